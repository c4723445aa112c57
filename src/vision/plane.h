// One channel of a picture as floats, and the filters on it.
#pragma once

#include "base/vector.h"

#include "base/image.h"

typedef struct {
    int width, height;
    float values[]; // rows are packed
} RmPlane;

// The values are not set. Free a plane with g_free().
RmPlane *rm_plane_new(int width, int height);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RmPlane, g_free)

static inline int rm_plane_count(const RmPlane *plane) {
    return plane->width * plane->height;
}

static inline uint8_t rm_byte(float value) {
    return (uint8_t)(CLAMP(value, 0.0f, 255.0f) + 0.5f);
}

// Brightness, from 0 to 255.
RmPlane *rm_plane_from_image(const RmImage *image);
RmPlane *rm_plane_from_bytes(const uint8_t *bytes, int width, int height);

// Rounded, and held between 0 and 255.
uint8_t *rm_plane_to_bytes(const RmPlane *plane);

// Means of two by two. An odd last row or column is dropped.
RmPlane *rm_plane_halve(const RmPlane *plane);

// Gaussian, with a deviation in pixels for each direction. Edges repeat.
RmPlane *rm_plane_blur(const RmPlane *plane, float across, float down);

// The mean of each pixel's surroundings, out to a radius in each direction. Its cost hardly grows with them.
RmPlane *rm_plane_average(const RmPlane *plane, int across, int down);

RmPlane *rm_plane_subtract(const RmPlane *a, const RmPlane *b);
RmPlane *rm_plane_multiply(const RmPlane *a, const RmPlane *b);
void rm_plane_clear_rim(RmPlane *plane, int width);

double rm_plane_dot(const RmPlane *a, const RmPlane *b);
// The cosine between two planes; 0 if either is all zeros.
double rm_plane_likeness(const RmPlane *a, const RmPlane *b);
