// What the steps of rm_difference() share.
#pragma once

#include "slides/video/blobs.h"

// Between shared pictures, a smaller difference is none.
#define SHARED_FLOOR 14.0f

// How far around a pixel or a blob its ground is looked at.
enum { AROUND = 2 };

typedef struct {
    const RmPlane *before, *after;
    float floor;
    uint8_t *changed; // for each pixel
    int edges;        // blocks of `before` that hold one, and are not hidden
} Pair;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names to declare
#define FOR_PIXELS(box, across, down)                                                                        \
    for (int down = (box).y; (down) < (box).y + (box).height; (down)++)                                      \
        for (int across = (box).x; (across) < (box).x + (box).width; (across)++)
// NOLINTEND(bugprone-macro-parentheses)

typedef struct {
    int counts[256], total;
} Histogram;

static inline void count_value(Histogram *histogram, float value) {
    histogram->counts[(int)CLAMP(value, 0, 255)]++;
    histogram->total++;
}

static inline float quantile(const Histogram *histogram, float share) {
    int level = 0;
    for (int below = 0;
         level < 255 && (float)(below += histogram->counts[level]) < share * (float)histogram->total;)
        level++;
    return (float)level + 0.5f;
}

// `after` in the light of `before`, and the floor that their noise and contrast call for.
RmPlane *rm_relight(const RmPlane *before, const RmPlane *after, float *floor);

// Whether the box holds what it held before, a little to one side.
bool rm_is_nudged(const Pair *pair, RmRect changed);

// Marks the two blobs, if any, that are where a pointer was and is.
void rm_find_moves(const Pair *pair, GArray *blobs);
