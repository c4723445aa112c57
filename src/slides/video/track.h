// Turns showings into the slides track.
#pragma once

#include "slides/video/follower.h"

#define RM_SLIDES_TRACK "slides"

// `screen` is the finished screen track, which has a say in what counts as a slide. `catalogue` may be NULL.
bool rm_slides_write_track(RmTimeline *timeline, const json_t *screen, const GArray *showings,
                           const RmGallery *gallery, const RmMatcher *matcher, GError **error);
