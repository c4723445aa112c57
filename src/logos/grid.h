// The detector's output: a box and a score for each cell of a grid over the picture.
#pragma once

#include "base/image.h"
#include "nn/graph.h"

// A detector that names brands has a channel for each after these.
enum { RM_GRID_LOGO, RM_GRID_ACROSS, RM_GRID_DOWN, RM_GRID_WIDTH, RM_GRID_HEIGHT, RM_GRID_BRANDS };

// Larger logos are left to a smaller copy of the picture. A size is the root of an area, in pixels.
#define RM_LARGEST_LOGO 150.0

typedef struct {
    RmBox box;
    int brand; // -1 for none
    float score;
} RmFound;

// Appends (RmFound) the cells that score `least` or more.
void rm_grid_decode(const float *cells, RmShape grid, float least, GArray *found);

// Surest first.
void rm_found_sort(GArray *found);

// Sorts, and merges each box into a better one that it overlaps by more than that.
void rm_found_merge(GArray *found, double overlap);

// Sets `gradient` to the derivative of the loss, times `weight`. `truth` holds RmFound.
double rm_grid_loss(const float *cells, RmShape grid, const GArray *truth, float weight, float *gradient);
