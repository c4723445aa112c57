// A frame with a slide in it, decoded for comparing. Shots are counted references.
#pragma once

#include "slides/video/sight.h"
#include "vision/mask.h"
#include "vision/warp.h"

// Where small things last came or went that were not the slide's, as shares of the frame.
typedef struct {
    RmPoint places[2];
    int count;
} RmPointer;

typedef struct {
    RmSight sight;
    RmPyramid *pyramid;
    RmMask *unsure; // the parts of the frame that may show something other than the slide; or NULL
    RmPointer pointer;
    int picture; // its number in the timeline, or -1 while it is not kept there
} RmShot;

RmShot *rm_shot_new(const RmSight *sight, GError **error);
RmShot *rm_shot_ref(RmShot *shot);
void rm_shot_unref(RmShot *shot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RmShot, rm_shot_unref)

// Makes `*place` refer to the shot, which may be NULL.
void rm_shot_set(RmShot **place, RmShot *shot);

// Quads are shares of the frame's width and height.
RmPlane *rm_shot_straighten(const RmShot *shot, RmQuad quad, int width, int height);

// The size at which its slide is compared.
RmRect rm_shot_size(const RmShot *shot);

// Looks near `*quad` of the shot for the slide of `other`, and moves the quad there if it is found.
bool rm_shot_align(const RmShot *shot, const RmShot *other, RmQuad *quad);
