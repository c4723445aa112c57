#include "base/files.h"
#include "base/json.h"
#include "media/rttm.h"
#include "meeting/der.h"
#include "meeting/eval.h"

static const double COLLAR = 0.25;

static json_t *json_of(RmDiarizationError error) {
    return json_pack("{s:f, s:f, s:f, s:f, s:o?}", "speech", error.speech, "missed", error.missed,
                     "false_alarm", error.false_alarm, "confused", error.confused, "der",
                     error.speech > 0
                         ? json_real((error.missed + error.false_alarm + error.confused) / error.speech)
                         : NULL);
}

static GArray *turns_found(const char *recording, const RmPipeline *speakers, const RmProgress *progress,
                           GError **error) {
    g_autoptr(RmTimeline) timeline = rm_pipeline_run(speakers, recording, progress, error);
    return timeline ? rm_cues_of_track(rm_timeline_track(timeline, "speakers")) : NULL;
}

json_t *rm_score_speakers(const char *const *inputs, const RmPipeline *speakers, const char *turns,
                          const RmProgress *progress, GError **error) {
    g_autoptr(GPtrArray) truths = rm_inputs_ending_in(inputs, ".rttm", error);
    json_auto_t *files = json_array();
    RmDiarizationError all = {0};
    for (guint i = 0; truths && i < truths->len; i++) {
        const char *path = truths->pdata[i];
        g_autofree char *base = rm_path_beside(path, ""), *recording = rm_recording_at(base);
        if (!recording && !turns)
            continue;
        g_autoptr(GArray) truth = rm_rttm_read(path, NULL, error);
        g_autoptr(GArray) found = !truth  ? NULL
                                  : turns ? rm_rttm_read(turns, path, error)
                                          : turns_found(recording, speakers, progress, error);
        if (!found)
            return NULL;
        RmDiarizationError own = rm_diarization_error(truth, found, COLLAR);
        g_autoptr(GPtrArray) true_names = rm_cues_speakers(truth), found_names = rm_cues_speakers(found);
        json_t *row = json_of(own);
        json_object_update_new(row,
                               json_pack("{s:o, s:i, s:i}", "file", rm_json_name(turns ? path : recording),
                                         "speakers", true_names->len, "speakers_found", found_names->len));
        json_array_append_new(files, row);
        all = (RmDiarizationError){all.speech + own.speech, all.missed + own.missed,
                                   all.false_alarm + own.false_alarm, all.confused + own.confused};
    }
    json_t *result = json_array_size(files) ? json_of(all) : NULL;
    json_object_set(result, "files", files);
    return result;
}
