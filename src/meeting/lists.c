#include "meeting/lists.h"

#include "base/limits.h"
#include "media/rttm.h"
#include "media/transcript.h"

#include <math.h>

guint rm_count_speakers(const GArray *cues) {
    g_autoptr(GPtrArray) names = cues ? rm_cues_speakers(cues) : g_ptr_array_new();
    return names->len;
}

bool rm_check_speakers(const GArray *cues, const char *source, GError **error) {
    return rm_count_speakers(cues) <= RM_MAX_SPEAKERS ||
           rm_fail(error, "%s: names more than the limit of %d people", source, RM_MAX_SPEAKERS);
}

static bool read_transcript(RmLists *lists, const char *path, GPtrArray *remarks, GError **error) {
    g_autoptr(GPtrArray) own = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) cues = rm_transcript_read(path, own, error);
    if (!cues || !rm_check_speakers(cues, path, error))
        return false;
    if (cues->len)
        lists->transcript = g_steal_pointer(&cues);
    else
        g_ptr_array_add(own, g_strdup("the transcript is empty"));
    g_autofree char *name = g_filename_display_basename(path);
    for (guint i = 0; remarks && i < own->len; i++)
        g_ptr_array_add(remarks, g_strconcat(name, ": ", own->pdata[i], NULL));
    return true;
}

bool rm_lists_read(RmLists *lists, const RmRoom *room, const char *turns, const char *transcript,
                   const char *gestures, const char *recording, GPtrArray *remarks, GError **error) {
    turns = turns || !room ? turns : room->turns;
    transcript = transcript || !room ? transcript : room->transcript;
    gestures = gestures || !room ? gestures : room->gestures;
    return (!turns || ((lists->turns = rm_rttm_read(turns, recording, error)) &&
                       rm_check_speakers(lists->turns, turns, error))) &&
           (!transcript || read_transcript(lists, transcript, remarks, error)) &&
           (!gestures || ((lists->gestures = rm_gestures_read(gestures, remarks, error)) &&
                          rm_check_speakers(lists->gestures, gestures, error)));
}

void rm_lists_clear(RmLists *lists) {
    g_clear_pointer(&lists->turns, g_array_unref);
    g_clear_pointer(&lists->transcript, g_array_unref);
    g_clear_pointer(&lists->gestures, g_array_unref);
}

double rm_lists_end(const RmLists *lists) {
    return fmax(fmax(rm_cues_end(lists->turns), rm_cues_end(lists->transcript)),
                rm_cues_end(lists->gestures));
}
