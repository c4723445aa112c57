// The text files that tell of a meeting.
#pragma once

#include "meeting/room/room.h"

// Each is NULL where there is no such file. So is a transcript with nothing in it.
typedef struct {
    GArray *turns, *transcript, *gestures;
} RmLists;

// Reads the files that are given, or else those that the room names. Everything from `room` to `remarks` may
// be NULL. `recording` chooses among several in an RTTM, and `remarks` receives warnings.
bool rm_lists_read(RmLists *lists, const RmRoom *room, const char *turns, const char *transcript,
                   const char *gestures, const char *recording, GPtrArray *remarks, GError **error);
void rm_lists_clear(RmLists *lists);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RmLists, rm_lists_clear)

double rm_lists_end(const RmLists *lists);

// Of cues that may be NULL. Past the limit it fails, blaming `source`.
guint rm_count_speakers(const GArray *cues);
bool rm_check_speakers(const GArray *cues, const char *source, GError **error);
