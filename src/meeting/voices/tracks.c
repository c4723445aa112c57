#include "meeting/voices/tracks.h"

#include "audio/crosstalk.h"
#include "audio/energy.h"
#include "base/files.h"
#include "base/limits.h"
#include "media/companions.h"

enum { LONGEST_PAUSE = 12, SHORTEST_SPEECH = 5 }; // steps

static void add_turns(GArray *turns, const GPtrArray *paths, const GPtrArray *tracks, guint steps,
                      double start) {
    g_autofree const float **decibels = g_new(const float *, tracks->len);
    g_autofree uint8_t **speech = g_new(uint8_t *, tracks->len);
    for (guint i = 0; i < tracks->len; i++) {
        RmHeard *heard = tracks->pdata[i];
        while (heard->speech->len < steps) {
            g_array_append_vals(heard->speech, &(uint8_t){0}, 1);
            g_array_append_vals(heard->decibels, &(float){-100}, 1);
        }
        decibels[i] = (float *)heard->decibels->data;
        speech[i] = (uint8_t *)heard->speech->data;
    }
    rm_drop_crosstalk(decibels, speech, (int)tracks->len, (int)steps);
    for (guint i = 0; i < tracks->len; i++) {
        g_autofree char *name = rm_track_owner(paths->pdata[i]);
        rm_tidy_runs(speech[i], (int)steps, LONGEST_PAUSE, SHORTEST_SPEECH);
        rm_turns_of_steps(turns, speech[i], (int)steps, start, name);
    }
    rm_cues_sort(turns);
}

GArray *rm_tracks_turns(const char *folder, const RmVoices *voices, RmInterval wanted, int workers,
                        double *duration, const RmProgress *progress, GError **error) {
    g_autoptr(GPtrArray) paths = rm_folder_search(folder, rm_recording_endings, error);
    if (!paths ||
        !((paths->len && paths->len <= RM_MAX_SPEAKERS) ||
          rm_fail(error, "%s: needs from 1 to %d sound files, one for each person", folder, RM_MAX_SPEAKERS)))
        return NULL;
    g_autoptr(GPtrArray) tracks = g_ptr_array_new_with_free_func((GDestroyNotify)rm_heard_free);
    guint steps = 0;
    for (guint i = 0; i < paths->len; i++) {
        RmHeard *heard = rm_heard_new(voices);
        g_ptr_array_add(tracks, heard);
        if (!rm_blocks_read(rm_heard_plan(heard, workers), paths->pdata[i], (RmSoundSink){.wanted = wanted},
                            progress, error))
            return NULL;
        g_array_unref(heard->cells);
        heard->cells = g_array_new(false, false, sizeof(RmCell));
        steps = MAX(steps, heard->speech->len);
    }
    GArray *turns = rm_cues_new();
    if (steps)
        add_turns(turns, paths, tracks, steps, wanted.start);
    *duration = wanted.start + (double)steps / RM_STEP_RATE;
    return turns;
}
