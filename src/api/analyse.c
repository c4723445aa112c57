// The public functions that analyse recordings.
#include "api/handle.h"

#include "base/files.h"
#include "media/companions.h"
#include "output/claims.h"
#include "output/plan.h"
#include "output/results.h"
#include "pipeline/live.h"
#include "slides/page.h"

#include <math.h>

// One more recording for a library joins the others there.
static bool is_library(const char *folder) {
    g_autofree char *index = g_build_filename(folder, "library.sqlite", NULL),
                    *own = g_build_filename(folder, "timeline.json", NULL);
    return g_file_test(index, G_FILE_TEST_EXISTS) && !g_file_test(own, G_FILE_TEST_EXISTS);
}

ReelmapStatus reelmap_plan(Reelmap *reelmap, const char *const *inputs, const char *output,
                           int (*each)(void *user, const char *recording, const char *folder), void *user) {
    GError *error = NULL;
    const RmOptions *o = &reelmap->options;
    g_autoptr(GPtrArray) plan = rm_plan(*inputs ? inputs : (const char *[]){o->room, NULL}, &error);
    if (plan && plan->len > 1 && (o->transcript || o->tracks || o->gestures || o->room)) {
        (void)rm_misuse(&error,
                        "a transcript, tracks, gestures or a room belong to one recording, and there are %u",
                        plan->len);
        return rm_conclude(reelmap, NULL, error);
    }
    const char *library = !output                                                       ? RM_DEFAULT_LIBRARY
                          : plan && (plan->len > 1 || o->library || is_library(output)) ? output
                                                                                        : NULL;
    g_autoptr(RmClaims) claims = library ? rm_claims_new(library) : NULL;
    for (guint i = 0; plan && i < plan->len; i++) {
        g_auto(RmClaim) claim =
            library ? rm_claim_folder(claims, plan->pdata[i]) : (RmClaim){g_strdup(output), -1};
        if (each(user, plan->pdata[i], claim.folder))
            break;
    }
    return rm_conclude(reelmap, plan ? json_pack("{s:b}", "library", library != NULL) : NULL, error);
}

static bool prepare(Reelmap *reelmap, const char *folder, RmOffer offer, RmPipeline *pipeline,
                    GError **error) {
    const RmOptions *o = &reelmap->options;
    if (!rm_handle_pipeline_for(reelmap, o->only, offer, pipeline, error))
        return false;
    for (int t = 0; t < pipeline->task_count; t++)
        if (pipeline->tasks[t].model == &reelmap->matcher && !pipeline->tasks[t].unlisted && !o->no_ocr)
            reelmap->matcher.language = o->language ? o->language : "eng";
    // An interrupt is how a watch ends, so it must not also cancel the reading that follows.
    reelmap->matcher.progress = offer & RM_WHOLE_TALK ? &reelmap->progress : NULL;
    return !folder || rm_results_may_write(folder, rm_handle_has_logos(reelmap), error);
}

bool rm_is_recording(const Reelmap *reelmap, const char *input) {
    return !rm_path_has_ending(input, rm_text_endings) && !g_file_test(input, G_FILE_TEST_IS_DIR) &&
           g_strcmp0(input, reelmap->options.room) != 0;
}

// The earlier results, if they are whole and came of the same run.
static json_t *unchanged_results(const char *recording, const char *folder, const char *run) {
    g_autofree char *home = NULL, *report = g_build_filename(folder, "report.html", NULL);
    json_auto_t *earlier = rm_results_read(folder, &home, NULL);
    if (g_strcmp0(json_string_value(json_object_get(earlier, "run")), run) != 0 ||
        !rm_results_are_free_for(folder, recording) || !g_file_test(report, G_FILE_TEST_EXISTS))
        return NULL;
    json_object_set_new(earlier, "unchanged", json_true());
    return json_incref(earlier);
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
    const RmOptions *o = &reelmap->options;
    bool recorded = rm_is_recording(reelmap, recording),
         reusable = o->reuse && folder && !o->room && !g_str_equal(recording, "-");
    RmDigest run = reusable ? rm_fingerprint(reelmap, recording) : (RmDigest){""};
    json_t *earlier = reusable && !o->force ? unchanged_results(recording, folder, run.hex) : NULL;
    if (earlier)
        return rm_conclude(reelmap, earlier, NULL);
    RmTimeline *timeline =
        prepare(reelmap, folder, RM_WHOLE_TALK | (recorded ? RM_FRAMES : 0), &pipeline, &error)
            ? (recorded ? rm_pipeline_run : rm_pipeline_run_unrecorded)(&pipeline, recording,
                                                                        &reelmap->progress, &error)
            : NULL;
    if (timeline && folder && o->library && !rm_results_are_free_for(folder, recording) &&
        !rm_fail(&error, "%s: it holds another recording's results, so it is not replaced", folder))
        g_clear_pointer(&timeline, rm_timeline_free);
    if (timeline && reusable)
        json_object_set_new(rm_timeline_json(timeline), "run", json_string(run.hex));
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
