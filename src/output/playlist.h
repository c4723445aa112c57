// Moments of recordings, one after another. A moment is {"folder", "start", "end"}, and may have a "label", a
// "text", a "kind" and a "scene", as a search's hits do.
#pragma once

#include "base/progress.h"

#include <jansson.h>

// A file with a moment on each line.
json_t *rm_moments_read(const char *path, GError **error);

// By the ending of `path`: a page, an M3U or an MP4. Speech is widened by `pad` seconds, or to its scene, and
// moments that then run into each other are joined. The result is {"file", "moments", "seconds"}.
json_t *rm_playlist_write(const json_t *moments, double pad, const char *path, bool force,
                          const RmProgress *progress, GError **error);
