// The files that meeting programs save beside a recording, and that belong to it.
#pragma once

#include "base/error.h"

// Of files that can stand alone as input; and of those that a folder is searched for.
extern const char *const rm_text_endings[], *const rm_subtitle_endings[];

// Zoom's folder of one sound file a person.
#define RM_TRACKS_FOLDER "Audio Record"

bool rm_is_sound_copy(const char *sound, const char *video);

// By its name alone.
bool rm_is_transcript_of(const char *text, const char *recording);

// A key that a recording shares with its companions. One that is `named_apart` may instead belong to any
// recording in its folder.
char *rm_companion_family(const char *path, bool *named_apart);

// Those beside the recording, the likeliest first.
GPtrArray *rm_side_transcripts(const char *recording);

// The folder of tracks that belongs to the recording, or NULL.
char *rm_side_tracks(const char *recording);

// Whose track it is, by the file's name.
char *rm_track_owner(const char *path);
