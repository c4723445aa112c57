#pragma once

#include "base/progress.h"
#include "media/cues.h"

// Copies a recording's picture and sound into an MP4 as they are, with a chapter for each cue.
bool rm_remux(const char *recording, const GArray *chapters, const char *path, const RmProgress *progress,
              GError **error);
