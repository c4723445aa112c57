// Marked cells of a grid, and the regions that they form.
#pragma once

#include "vision/geometry.h"

typedef struct {
    int columns, rows;
    uint8_t cells[];
} RmMask;

// With nothing marked. Free a mask with g_free().
RmMask *rm_mask_new(int columns, int rows);
RmMask *rm_mask_copy(const RmMask *mask);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RmMask, g_free)

// The cell of a grid at a point given as shares of its width and height, or the nearest.
int rm_cell_at(int columns, int rows, RmPoint point);

static inline bool rm_mask_has(const RmMask *mask, RmPoint point) {
    return mask && mask->cells[rm_cell_at(mask->columns, mask->rows, point)];
}

// Marks what lies within the grid.
void rm_mask_fill(RmMask *mask, RmRect box);
RmMask *rm_mask_grow(const RmMask *mask, int reach);

typedef struct {
    RmRect box;
    GArray *cells; // of int
} RmRegion;

// Of RmRegion. Marked cells belong together when no further apart than the reach in each direction.
GArray *rm_mask_regions(const RmMask *mask, int across, int down);

RmRect rm_rect_grow(RmRect box, int margin, int width, int height);
