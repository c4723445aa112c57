// Who spoke when, from a folder with a sound file for each person.
#pragma once

#include "meeting/voices/heard.h"

// Sorted turns. `duration` receives the length of the longest file, as far as it was wanted.
GArray *rm_tracks_turns(const char *folder, const RmVoices *voices, RmInterval wanted, int workers,
                        double *duration, const RmProgress *progress, GError **error);
