// Matching a picture file, with the answer as `reelmap match` gives it.
#pragma once

#include "media/still.h"
#include "slides/match.h"

#include <jansson.h>

// Photos are shrunk to fit a square of this size before they are matched.
enum { RM_PHOTO_SIDE = 1600 };

// {"deck", "page", "title", "confidence", "corners", "also"}. With `stem`, a path without its ending, each
// match is also written there as a JPEG, which "image" names.
json_t *rm_photo_match(const RmMatcher *matcher, RmStill still, const char *stem, GError **error);
