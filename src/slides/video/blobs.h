// Where two straightened pictures of a slide differ, and what happened there to the ink.
#pragma once

#include "vision/mask.h"
#include "vision/plane.h"

// Changed pixels are grouped in squares of this side.
enum { RM_BLOCK = 4 };

typedef enum {
    RM_ADDED,    // on plain ground, or beside what was there
    RM_REMOVED,  // the reverse
    RM_REPLACED, // other ink where there was ink
    RM_RESTYLED, // the same ink, stronger or fainter
} RmBlobKind;

typedef struct {
    RmBlobKind kind;
    RmRect box;     // in pixels
    GArray *blocks; // of int
    int pixels;
    float covered; // the share of the earlier picture's edges that lie in it
    float ink;     // how much more there is than before, in pixels of full contrast
    bool small;    // a pointer or a character
    bool textual;  // strokes on the same plain ground, before and after
    bool outline;  // a rule or an empty frame
    bool moved;    // something small shifted within it, or went between it and another blob
} RmBlob;

typedef struct {
    GArray *blobs; // of RmBlob
    int width, height;
    int columns; // of blocks
    // Shares of the blocks that held edges before: those that are hidden, and of the rest those that changed.
    float hidden, upset;
} RmDifference;

// The planes are of one size, and `hidden` has a cell for each block. `filmed` allows for light and noise.
RmDifference rm_difference(const RmPlane *before, const RmPlane *after, const RmMask *hidden, bool filmed);
void rm_difference_clear(RmDifference *difference);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RmDifference, rm_difference_clear)
