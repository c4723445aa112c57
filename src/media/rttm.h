// NIST's list of who spoke when.
#pragma once

#include "media/cues.h"

// Sorted cues without text. Of a file that lists several recordings, those of `recording`, which is a path
// or NULL.
GArray *rm_rttm_read(const char *path, const char *recording, GError **error);

// A field cannot hold a space, so spaces in names become underscores.
char *rm_rttm_text(const GArray *cues, const char *recording);
