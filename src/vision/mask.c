#include "vision/mask.h"

#include <math.h>
#include <string.h>

RmMask *rm_mask_new(int columns, int rows) {
    RmMask *mask = g_malloc0(sizeof *mask + (size_t)columns * rows);
    mask->columns = columns;
    mask->rows = rows;
    return mask;
}

RmMask *rm_mask_copy(const RmMask *mask) {
    return mask ? g_memdup2(mask, sizeof *mask + (size_t)mask->columns * mask->rows) : NULL;
}

int rm_cell_at(int columns, int rows, RmPoint point) {
    double x = point.x * columns, y = point.y * rows;
    return (y > 0 ? (int)MIN(y, rows - 1) : 0) * columns + (x > 0 ? (int)MIN(x, columns - 1) : 0);
}

RmRect rm_rect_grow(RmRect box, int margin, int width, int height) {
    int x = MAX(box.x - margin, 0), y = MAX(box.y - margin, 0);
    return (RmRect){x, y, MIN(box.x + box.width + margin, width) - x,
                    MIN(box.y + box.height + margin, height) - y};
}

void rm_mask_fill(RmMask *mask, RmRect box) {
    box = rm_rect_grow(box, 0, mask->columns, mask->rows);
    for (ptrdiff_t y = box.y; box.width > 0 && y < box.y + box.height; y++)
        memset(mask->cells + y * mask->columns + box.x, 1, box.width);
}

RmMask *rm_mask_grow(const RmMask *mask, int reach) {
    RmMask *grown = rm_mask_new(mask->columns, mask->rows);
    for (int i = 0; i < mask->columns * mask->rows; i++)
        if (mask->cells[i])
            rm_mask_fill(grown, (RmRect){i % mask->columns - reach, i / mask->columns - reach, 2 * reach + 1,
                                         2 * reach + 1});
    return grown;
}

// Takes the region's cells out of the mask.
static RmRegion take_region(RmMask *mask, int seed, int across, int down) {
    GArray *cells = g_array_new(false, false, sizeof(int));
    g_array_append_val(cells, seed);
    mask->cells[seed] = 0;
    int columns = mask->columns, left = columns, right = 0, top = mask->rows, bottom = 0;
    for (guint i = 0; i < cells->len; i++) {
        int column = g_array_index(cells, int, i) % columns, row = g_array_index(cells, int, i) / columns;
        left = MIN(left, column);
        right = MAX(right, column);
        top = MIN(top, row);
        bottom = MAX(bottom, row);
        for (int y = MAX(row - down, 0); y <= MIN(row + down, mask->rows - 1); y++) {
            for (int x = MAX(column - across, 0); x <= MIN(column + across, columns - 1); x++) {
                int near = y * columns + x;
                if (mask->cells[near])
                    g_array_append_val(cells, near);
                mask->cells[near] = 0;
            }
        }
    }
    return (RmRegion){{left, top, right - left + 1, bottom - top + 1}, cells};
}

static void clear_region(void *region) {
    g_array_unref(((RmRegion *)region)->cells);
}

GArray *rm_mask_regions(const RmMask *mask, int across, int down) {
    g_autoptr(RmMask) left = rm_mask_copy(mask);
    GArray *regions = g_array_new(false, false, sizeof(RmRegion));
    g_array_set_clear_func(regions, clear_region);
    for (int i = 0; i < mask->columns * mask->rows; i++) {
        if (left->cells[i]) {
            RmRegion region = take_region(left, i, across, down);
            g_array_append_val(regions, region);
        }
    }
    return regions;
}
