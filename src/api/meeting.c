// The public functions' part in meetings: their setup, features, training and scoring.
#include "api/handle.h"

#include "base/files.h"
#include "base/json.h"
#include "media/companions.h"
#include "meeting/eval.h"
#include "meeting/features.h"
#include "meeting/models/file.h"

const RmSkin *rm_handle_skin(Reelmap *reelmap, GError **error) {
    return reelmap->skin = reelmap->skin ? reelmap->skin : rm_skin_parse(NULL, error);
}

const RmMeetingSetup *rm_handle_meeting(Reelmap *reelmap, GError **error) {
    const RmOptions *o = &reelmap->options;
    if (o->room && !rm_handle_skin(reelmap, error))
        return NULL;
    reelmap->meeting =
        (RmMeetingSetup){o->transcript,         o->turns,  o->tracks,  o->gestures,   o->room,
                         o->speakers,           o->method, o->lexicon, reelmap->skin, &reelmap->voices,
                         reelmap->meeting.views};
    return &reelmap->meeting;
}

static GPtrArray *write_features(Reelmap *reelmap, const char *input, const char *folder, GError **error) {
    const RmOptions *o = &reelmap->options;
    const RmMeetingSetup *given = rm_handle_meeting(reelmap, error);
    if (!given || (o->end <= o->start && !rm_misuse(error, "the end must come after the start")))
        return NULL;
    RmObserving observing = {
        .workers = o->workers, .progress = &reelmap->progress, .skin = reelmap->skin, .pitch = o->pitch};
    RmMeetingSetup setup = *given;
    if (g_strcmp0(input, o->room) != 0) {
        if (!rm_path_has_ending(input, rm_text_endings))
            return rm_write_sound_features(input, folder, (RmInterval){o->start, o->end}, observing, error);
        *(rm_path_has_ending(input, (const char *[]){"rttm", NULL}) ? &setup.turns : &setup.transcript) =
            input;
    }
    return rm_write_room_features(&setup, folder, (RmInterval){o->start, o->end}, observing, error);
}

ReelmapStatus reelmap_features(Reelmap *reelmap, const char *input, const char *folder) {
    GError *error = NULL;
    g_autoptr(GPtrArray) written = write_features(reelmap, input, folder, &error);
    json_t *files = written ? json_array() : NULL;
    for (guint i = 0; written && i < written->len; i++)
        json_array_append_new(files, rm_json_name(written->pdata[i]));
    return rm_conclude(reelmap, files ? json_pack("{s:o}", "files", files) : NULL, error);
}

static const char *view_of(const Reelmap *reelmap) {
    return reelmap->options.view ? reelmap->options.view : RM_ACTIONS_VIEW;
}

static GPtrArray *find_labelled(Reelmap *reelmap, const char *const *inputs, RmPipeline *speakers,
                                GError **error) {
    return rm_handle_skin(reelmap, error) && rm_handle_pipeline(reelmap, "speakers", speakers, error)
               ? rm_labelled_find(inputs, view_of(reelmap), speakers, reelmap->skin, &reelmap->progress,
                                  error)
               : NULL;
}

json_t *rm_train_meeting(Reelmap *reelmap, const char *const *inputs, const char *output, GError **error) {
    RmPipeline speakers;
    g_autoptr(GPtrArray) labelled = rm_model_file_may_write(output, RM_MEETING_TASK, error)
                                        ? find_labelled(reelmap, inputs, &speakers, error)
                                        : NULL;
    g_autoptr(RmMeetingModel) model =
        labelled ? rm_meeting_model_train(labelled, view_of(reelmap), RM_BY_ALL, error) : NULL;
    if (!model)
        return NULL;
    model->method = reelmap->options.method < 0 ? model->method : reelmap->options.method;
    return rm_meeting_model_write(model, output, error) ? json_pack("{s:i}", "training", labelled->len)
                                                        : NULL;
}

static bool score_actions(Reelmap *reelmap, const GPtrArray *labelled, json_t *result, GError **error) {
    bool actions = g_str_equal(view_of(reelmap), RM_ACTIONS_VIEW);
    if (actions && !rm_actions_model(&reelmap->meeting, error))
        return false;
    const RmMeetingModel *model = g_hash_table_lookup(reelmap->meeting.views, view_of(reelmap));
    return json_object_set_new(result, "actions",
                               rm_score_actions(labelled, view_of(reelmap),
                                                !actions || reelmap->has_own_actions ? model : NULL, model,
                                                &reelmap->progress, error)) == 0;
}

json_t *rm_eval_meeting(Reelmap *reelmap, const char *const *inputs, GError **error) {
    RmPipeline speakers;
    g_autoptr(GPtrArray) labelled = find_labelled(reelmap, inputs, &speakers, error);
    json_auto_t *result = json_object();
    if (!labelled || (labelled->len && !score_actions(reelmap, labelled, result, error)))
        return NULL;
    GError *failure = NULL;
    json_object_set_new(
        result, "diarization",
        rm_score_speakers(inputs, &speakers, reelmap->options.turns, &reelmap->progress, &failure));
    if (failure)
        g_propagate_error(error, failure);
    return !failure &&
                   (json_object_size(result) ||
                    rm_fail(error,
                            "nothing to score: there is no NAME.%s.csv, and no recording with a NAME.rttm",
                            view_of(reelmap)))
               ? json_incref(result)
               : NULL;
}
