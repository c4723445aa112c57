// Who said what, and when: the one form of transcripts, subtitles and lists of turns.
#pragma once

#include "timeline/timeline.h"

#include <stdint.h>

typedef struct {
    double start, end;
    char *speaker, *text; // either may be NULL
} RmCue;

// An empty array of RmCue, which owns their strings.
GArray *rm_cues_new(void);

// Copies the strings, with their white space tidied; one that is blank becomes NULL.
void rm_cues_add(GArray *cues, double start, double end, const char *speaker, const char *text);

// The spans of a track, with their labels as the speakers.
GArray *rm_cues_of_track(const json_t *track);

// Adds a cue for each run of marks. There are `rate` of them a second, and the first begins at `start`.
void rm_cues_add_runs(GArray *cues, const uint8_t *marks, int count, double start, double rate,
                      const char *speaker, const char *text);

// By start. Cues that start together keep their order.
void rm_cues_sort(GArray *cues);

// The latest end; 0 for none, or for NULL.
double rm_cues_end(const GArray *cues);

// Their names in order of appearance, which stay the cues'. It stops at one more than RM_MAX_SPEAKERS.
GPtrArray *rm_cues_speakers(const GArray *cues);
// -1 if the name is NULL, or not among them.
int rm_name_index(const GPtrArray *names, const char *name);

static inline RmCue *rm_cue_at(const GArray *cues, guint index) {
    return &g_array_index(cues, RmCue, index);
}

// A text's lines, whichever way they end, with no space around them.
GStrv rm_text_lines(const char *text);
