// Transcripts as meeting programs and speech recognisers save them. docs/meetings.md lists the forms.
#pragma once

#include "media/cues.h"

// Sorted cues, each with text and at most one speaker. What had to be guessed is added to `remarks`, an array
// that frees its strings.
GArray *rm_transcript_read(const char *path, GPtrArray *remarks, GError **error);

// The same from captions whose text is still as written, with its markup, line breaks and names.
GArray *rm_transcript_of_captions(const GArray *captions);

// Adds such a caption, taking over its text.
static inline void rm_caption_add(GArray *captions, double start, double end, char *text) {
    g_array_append_vals(captions, &(RmCue){start, end, NULL, text}, 1);
}

// Each Chinese or Japanese character counts as one.
int rm_count_words(const char *text);
bool rm_is_word_by_itself(gunichar character);
