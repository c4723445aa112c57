// What a fixed camera sees at one place, ten times a second: motion, what differs from the background, and
// the blobs of skin that are a head and two hands.
#pragma once

#include "base/image.h"
#include "meeting/room/tones.h"

enum { RM_SIGHT_RATE = 10 };

// Lengths are in heights of the region, from its top left. Everything is NAN where there is no such blob.
typedef struct {
    float x, y;
    float size;   // the root of its area
    float angle;  // of its long axis from upright, clockwise, in degrees
    float motion; // how far it has gone since the last look
} RmPart;

typedef struct {
    float intensity, x, y, dx, dy, spread_x, spread_y; // of all the motion
    float foreground;                                  // a share of the region
    RmPart body;                                       // the largest blob of that
    RmPart head, hands[2];                             // the hands from left to right in the picture
} RmSighting;

// Adds a name for each of those floats to an array that frees them.
void rm_sighting_names(GPtrArray *names);

typedef struct RmEye RmEye;

// `priors` must outlive it. At a place that is mostly `vacant`, only the foreground can be skin.
RmEye *rm_eye_new(int width, int height, bool vacant, const float *priors);
void rm_eye_free(RmEye *eye);

// The region has the size that the eye was made for.
RmSighting rm_eye_look(RmEye *eye, const RmImage *picture, RmRect region);
