// The public functions that analyse recordings.
#include "api/handle.h"

#include "base/files.h"
#include "media/companions.h"
#include "output/plan.h"
#include "output/results.h"
#include "pipeline/live.h"
#include "slides/page.h"

#include <math.h>

ReelmapStatus reelmap_plan(Reelmap *reelmap, const char *const *inputs, const char *output,
                           int (*each)(void *user, const char *recording, const char *folder), void *user) {
    GError *error = NULL;
    const RmOptions *o = &reelmap->options;
    g_autoptr(GArray) plan = rm_plan(*inputs ? inputs : (const char *[]){o->room, NULL}, output, &error);
    if (plan && plan->len > 1 && (o->transcript || o->tracks || o->gestures || o->room)) {
        (void)rm_misuse(&error,
                        "a transcript, tracks, gestures or a room belong to one recording, and there are %u",
                        plan->len);
        return rm_conclude(reelmap, NULL, error);
    }
    for (guint i = 0; plan && i < plan->len; i++)
        if (each(user, g_array_index(plan, RmPlanned, i).recording, g_array_index(plan, RmPlanned, i).folder))
            break;
    return rm_conclude(reelmap, NULL, error);
}

static bool prepare(Reelmap *reelmap, const char *folder, RmOffer offer, RmPipeline *pipeline,
                    GError **error) {
    return rm_handle_pipeline_for(reelmap, reelmap->options.only, offer, pipeline, error) &&
           (!folder || rm_results_may_write(folder, rm_handle_has_logos(reelmap), error));
}

// Takes over the timeline, which may be NULL.
static json_t *write_results(RmTimeline *made, const char *recording, const char *folder, GError **error) {
    g_autoptr(RmTimeline) timeline = made;
    return timeline && (!folder || rm_results_write(timeline, recording, folder, error))
               ? json_incref(rm_timeline_json(timeline))
               : NULL;
}

ReelmapStatus reelmap_index(Reelmap *reelmap, const char *recording, const char *folder) {
    GError *error = NULL;
    RmPipeline pipeline;
    bool recorded = !rm_path_has_ending(recording, rm_text_endings) &&
                    !g_file_test(recording, G_FILE_TEST_IS_DIR) &&
                    g_strcmp0(recording, reelmap->options.room) != 0;
    RmTimeline *timeline =
        prepare(reelmap, folder, RM_WHOLE_TALK | (recorded ? RM_FRAMES : 0), &pipeline, &error)
            ? (recorded ? rm_pipeline_run : rm_pipeline_run_unrecorded)(&pipeline, recording,
                                                                        &reelmap->progress, &error)
            : NULL;
    json_t *result = write_results(timeline, recording, folder, &error);
    return rm_conclude(reelmap, result, error);
}

// The slides analysis, if it runs, has read the decks already.
static bool add_pages(Reelmap *reelmap, RmPipeline *pipeline, GError **error) {
    bool loaded = false;
    for (int t = 0; t < pipeline->task_count; t++)
        loaded |= pipeline->tasks[t].model == &reelmap->matcher;
    pipeline->tasks[pipeline->task_count++] = (RmTask){&rm_page_analysis, &reelmap->matcher, false};
    return loaded || rm_handle_matcher(reelmap, error);
}

ReelmapStatus reelmap_watch(Reelmap *reelmap, const char *source, const char *folder,
                            int (*each)(void *user, const char *line), void *user) {
    const RmOptions *o = &reelmap->options;
    GError *error = NULL;
    RmPipeline pipeline;
    RmTimeline *timeline = NULL;
    // The folder is made now, since a stream cannot be watched again.
    if (prepare(reelmap, folder, RM_FRAMES, &pipeline, &error) &&
        (!o->decks || add_pages(reelmap, &pipeline, &error)) && (!folder || rm_folder_make(folder, &error))) {
        pipeline.live = true;
        pipeline.wanted = (RmInterval){0, INFINITY};

        timeline = rm_live_run(&pipeline, source, (RmPatience){o->timeout, o->reconnect},
                               (RmListener){each, user}, &reelmap->progress, &error);
    }
    json_t *result = write_results(timeline, source, folder, &error);
    return rm_conclude(reelmap, result, error);
}
