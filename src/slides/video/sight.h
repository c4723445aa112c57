// What a worker makes of one frame: whether a slide may be in it, and where.
#pragma once

#include "pipeline/analysis.h"
#include "slides/match.h"

// The screen track's labels that matter here.
#define RM_SHARED_LABEL "deck"
#define RM_CAMERA_LABEL "no-share"

typedef struct {
    GBytes *jpeg; // the whole frame; NULL when nothing like a slide is there
    int width, height;
    RmQuad quad; // of the slide, as shares of the frame's width and height
    bool filmed;
    bool software;    // the screen analysis is sure of it, so its small changes do not matter
    bool passed_over; // for that reason; nothing else is set

    float shared; // how likely the screen analysis holds a shared slide to be
    float slide;  // and the finder a slide of any kind
} RmSight;

RmSight *rm_sight_take(const RmMatcher *matcher, const RmLook *look, GError **error);
RmSight *rm_sight_copy(const RmSight *sight);
void rm_sight_free(RmSight *sight);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RmSight, rm_sight_free)
