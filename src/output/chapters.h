// A recording's chapters: its slides by their titles, and between them what was on screen, or else what the
// group was doing. They begin at 0 and leave no gap.
#pragma once

#include "media/cues.h"

// Cues whose text is the title. One shorter than `shortest` seconds joins a neighbour.
GArray *rm_chapters(const json_t *timeline, double shortest);

// As WebVTT, as lines for a YouTube description, in FFmpeg's metadata format, and as a CMX 3600 edit list.
GString *rm_chapters_vtt(const GArray *chapters);
GString *rm_chapters_youtube(const GArray *chapters);
GString *rm_chapters_ffmetadata(const GArray *chapters);
GString *rm_chapters_edl(const GArray *chapters, const char *name, double rate);
