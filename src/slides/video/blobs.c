#include "slides/video/pair.h"

#include "base/simd.h"

#include <math.h>

// A pixel has changed when it differs by more than the floor and this share of the contrast around it.
// Encoders blur and sharpen edges by less.
static const float CONTRAST_SHARE = 0.27f;

// As a share of the slide's width.
static const double SMALL = 0.05;

static const float SAME_SHAPE = 0.93f;

enum { LEAST_PIXELS = 3 };

// The darkest and lightest of each block, and the largest difference in it.
typedef struct {
    float least[2], most[2], difference;
} Block;

RM_VECTORISED static void survey_row(const Pair *pair, int row, int columns, Block *blocks) {
    int width = pair->before->width;
    g_autofree float *lines = g_new0(float, 5L * width);
    const float *restrict a = pair->before->values + (ptrdiff_t)row * RM_BLOCK * width,
                          *restrict b = pair->after->values + (ptrdiff_t)row * RM_BLOCK * width;
    for (ptrdiff_t x = 0; x < width; x++) {
        float low_a = a[x], high_a = a[x], low_b = b[x], high_b = b[x], difference = 0;
        for (ptrdiff_t y = 0; y < RM_BLOCK; y++) {
            float p = a[y * width + x], q = b[y * width + x];
            low_a = MIN(low_a, p), high_a = MAX(high_a, p), low_b = MIN(low_b, q), high_b = MAX(high_b, q);
            difference = MAX(difference, fabsf(p - q));
        }
        lines[x] = low_a, lines[width + x] = low_b, lines[2L * width + x] = high_a,
        lines[3L * width + x] = high_b;
        lines[4L * width + x] = difference;
    }
    for (ptrdiff_t column = 0; column < columns; column++) {
        Block block = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}, 0};
        for (const float *at = lines + column * RM_BLOCK; at < lines + (column + 1) * RM_BLOCK; at++) {
            for (ptrdiff_t i = 0; i < 2; i++) {
                block.least[i] = MIN(block.least[i], at[i * width]);
                block.most[i] = MAX(block.most[i], at[(2 + i) * width]);
            }
            block.difference = MAX(block.difference, at[4L * width]);
        }
        blocks[column] = block;
    }
}

// In one of the two planes, over the block and those beside it.
static float contrast_near(const Block *blocks, const RmMask *grid, int block, int plane) {
    RmRect near = rm_rect_grow((RmRect){block % grid->columns, block / grid->columns, 1, 1}, 1, grid->columns,
                               grid->rows);
    float least = INFINITY, most = -INFINITY;
    for (int y = near.y; y < near.y + near.height; y++) {
        for (int x = near.x; x < near.x + near.width; x++) {
            least = MIN(least, blocks[y * grid->columns + x].least[plane]);
            most = MAX(most, blocks[y * grid->columns + x].most[plane]);
        }
    }
    return most - least;
}

static bool holds_edge(const Pair *pair, const Block *block) {
    return block->most[0] - block->least[0] > 2 * pair->floor;
}

static RmRect pixels_of(int block, int columns) {
    return (RmRect){block % columns * RM_BLOCK, block / columns * RM_BLOCK, RM_BLOCK, RM_BLOCK};
}

static bool mark_pixels(const Pair *pair, RmRect box, float threshold) {
    bool any = false;
    FOR_PIXELS(box, x, y) {
        int i = y * pair->before->width + x;
        any |= pair->changed[i] = fabsf(pair->after->values[i] - pair->before->values[i]) > threshold;
    }
    return any;
}

static float correlation(const RmPlane *a, const RmPlane *b, RmRect box, float *slope) {
    double n = 0, p = 0, q = 0, pp = 0, qq = 0, pq = 0;
    FOR_PIXELS(box, x, y) {
        double u = a->values[y * a->width + x], v = b->values[y * a->width + x];
        n++, p += u, q += v, pp += u * u, qq += v * v, pq += u * v;
    }
    pp -= p * p / n, qq -= q * q / n, pq -= p * q / n;
    *slope = (float)sqrt((qq + n) / (pp + n));
    return (float)(pq / sqrt((pp + n) * (qq + n)));
}

// The brightness around a box, where nothing changed; failing that, within it.
static float ground_of(const Pair *pair, RmRect box, int reach) {
    const RmPlane *plane = pair->before;
    Histogram still = {0}, all = {0};
    RmRect around = rm_rect_grow(box, reach, plane->width, plane->height);
    FOR_PIXELS(around, x, y) {
        int i = y * plane->width + x;
        if (x < box.x || y < box.y || x >= box.x + box.width || y >= box.y + box.height)
            count_value(&still, plane->values[i]);
        else if ((x ^ y) % 8 == 0)
            count_value(&all, plane->values[i]);
    }
    return quantile(still.total ? &still : &all, 0.5f);
}

// The share of the box that is within `tolerance` of the ground.
static float plain_share(const RmPlane *plane, RmRect box, float ground, float tolerance) {
    int plain = 0;
    FOR_PIXELS(box, x, y) {
        plain += fabsf(plane->values[y * plane->width + x] - ground) < tolerance;
    }
    return (float)plain / (float)(box.width * box.height);
}

typedef struct {
    int gained, lost; // pixels, where there is an edge
    float strongest;
} Tally;

static RmRect changed_box(const Pair *pair, const RmRegion *region, int columns, int *pixels) {
    int left = G_MAXINT, top = G_MAXINT, right = 0, bottom = 0;
    for (guint b = 0; b < region->cells->len; b++) {
        RmRect block = pixels_of(g_array_index(region->cells, int, b), columns);
        FOR_PIXELS(block, x, y) {
            if (pair->changed[y * pair->before->width + x]) {
                left = MIN(left, x), top = MIN(top, y), right = MAX(right, x), bottom = MAX(bottom, y);
                ++*pixels;
            }
        }
    }
    return (RmRect){left, top, right - left + 1, bottom - top + 1};
}

static Tally weigh_ink(const Pair *pair, const Block *blocks, int columns, float ground, RmBlob *blob) {
    Tally tally = {0};
    for (guint b = 0; b < blob->blocks->len; b++) {
        int index = g_array_index(blob->blocks, int, b);
        RmRect box = pixels_of(index, columns);
        const Block *block = &blocks[index];
        FOR_PIXELS(box, x, y) {
            int i = y * pair->before->width + x;
            if (!pair->changed[i])
                continue;
            float more = fabsf(pair->after->values[i] - ground) - fabsf(pair->before->values[i] - ground);
            blob->ink += more / 255;
            tally.gained += more > 0 && block->most[1] - block->least[1] > pair->floor;
            tally.lost += more < 0 && block->most[0] - block->least[0] > pair->floor;
        }
        blob->covered += holds_edge(pair, block) ? 1.0f / (float)MAX(pair->edges, 1) : 0;
        tally.strongest = MAX(tally.strongest, block->difference);
    }
    return tally;
}

static bool is_outline(const Pair *pair, const RmBlob *blob) {
    RmRect box = blob->box,
           inner = {box.x + RM_BLOCK, box.y + RM_BLOCK, box.width - 2 * RM_BLOCK, box.height - 2 * RM_BLOCK};
    if (MIN(box.width, box.height) <= 3)
        return MAX(box.width, box.height) > 6 * MIN(box.width, box.height);
    int within = 0;
    FOR_PIXELS(inner, x, y) {
        within += pair->changed[y * pair->before->width + x];
    }
    return !blob->small && inner.height > 2 * RM_BLOCK && inner.width > 2 * RM_BLOCK &&
           6 * within < blob->pixels;
}

static void classify(const Pair *pair, const Block *blocks, int columns, RmBlob *blob) {
    int width = pair->before->width, height = pair->before->height;
    blob->small = MAX(blob->box.width, blob->box.height) <= SMALL * width;
    float ground = ground_of(pair, blob->box, (blob->small ? 4 : 1) * RM_BLOCK), slope = 1;
    Tally tally = weigh_ink(pair, blocks, columns, ground, blob);
    float tolerance = MAX(pair->floor, 0.25f * tally.strongest);

    RmRect around = rm_rect_grow(blob->box, (blob->small ? 4 : 2) * RM_BLOCK, width, height);
    float plain = blob->small ? tolerance : pair->floor;
    blob->textual = MIN(plain_share(pair->before, around, ground, plain),
                        plain_share(pair->after, around, ground, plain)) > 0.4f;
    blob->outline = is_outline(pair, blob);
    bool gains = tally.gained > tally.lost;
    // Within one character, new strokes may leave the old ones be: 3 becomes 8.
    bool inked = blob->small &&
                 plain_share(gains ? pair->before : pair->after,
                             rm_rect_grow(blob->box, AROUND, width, height), ground, 1.5f * tolerance) < 0.9f;
    if (correlation(pair->before, pair->after, rm_rect_grow(blob->box, 2, width, height), &slope) >
            SAME_SHAPE &&
        fabsf(logf(slope)) > 0.25f)
        blob->kind = RM_RESTYLED;
    else if (inked || 6 * MIN(tally.gained, tally.lost) > MAX(tally.gained, tally.lost))
        blob->kind = RM_REPLACED;
    else
        blob->kind = gains ? RM_ADDED : RM_REMOVED;
}

static void clear_blob(void *blob) {
    g_array_unref(((RmBlob *)blob)->blocks);
}

static RmMask *mark_blocks(Pair *pair, const Block *blocks, const RmMask *hidden, RmDifference *difference) {
    RmMask *marked = rm_mask_new(hidden->columns, hidden->rows);
    int edges = 0, visible = 0, upset = 0;
    for (int i = 0; i < hidden->columns * hidden->rows; i++) {
        if (!hidden->cells[i] && blocks[i].difference > pair->floor) {
            float contrast = MAX(contrast_near(blocks, hidden, i, 0), contrast_near(blocks, hidden, i, 1));
            marked->cells[i] =
                mark_pixels(pair, pixels_of(i, hidden->columns), pair->floor + CONTRAST_SHARE * contrast);
        }
        bool edge = holds_edge(pair, &blocks[i]);
        edges += edge;
        visible += edge && !hidden->cells[i];
        upset += edge && marked->cells[i];
    }
    pair->edges = visible;
    difference->hidden = (float)(edges - visible) / (float)MAX(edges, 1);
    difference->upset = (float)upset / (float)MAX(visible, 1);
    return marked;
}

RmDifference rm_difference(const RmPlane *before, const RmPlane *after, const RmMask *hidden, bool filmed) {
    float blur = filmed ? 1 : 0.6f;
    g_autoptr(RmPlane) old = rm_plane_blur(before, blur, blur), new = rm_plane_blur(after, blur, blur),
                       relit = NULL;
    g_autofree uint8_t *changed = g_malloc0(rm_plane_count(before));
    Pair pair = {old, new, SHARED_FLOOR, changed, 0};
    if (filmed)
        relit = rm_relight(old, new, &pair.floor);
    pair.after = filmed ? relit : new;
    int columns = hidden->columns;
    g_autofree Block *blocks = g_new0(Block, (size_t)columns * hidden->rows);
    for (int row = 0; row < hidden->rows; row++)
        survey_row(&pair, row, columns, blocks + (ptrdiff_t)row * columns);

    RmDifference difference = {.blobs = g_array_new(false, false, sizeof(RmBlob)),
                               .width = before->width,
                               .height = before->height,
                               .columns = columns};
    g_array_set_clear_func(difference.blobs, clear_blob);
    g_autoptr(RmMask) marked = mark_blocks(&pair, blocks, hidden, &difference);
    g_autoptr(GArray) regions = rm_mask_regions(marked, 4, 2);
    for (guint i = 0; i < regions->len; i++) {
        const RmRegion *region = &g_array_index(regions, RmRegion, i);
        RmBlob blob = {0};
        blob.box = changed_box(&pair, region, columns, &blob.pixels);
        if (blob.pixels < LEAST_PIXELS)
            continue;
        blob.blocks = g_array_ref(region->cells);
        classify(&pair, blocks, columns, &blob);
        g_array_append_val(difference.blobs, blob);
    }
    rm_find_moves(&pair, difference.blobs);
    return difference;
}

void rm_difference_clear(RmDifference *difference) {
    g_clear_pointer(&difference->blobs, g_array_unref);
}
