#include "logos/grid.h"

#include "nn/softmax.h"
#include "train/heads.h"

#include <math.h>
#include <string.h>

// Offsets and sizes are in this many pixels. Cells this near a box's centre stand for it, however small it
// is.
static const double UNIT = 32, LEAST_REACH = 11, SMALLEST_LOGO = 6, MOST_LOG_SIZE = 4;
static const float BOX_WEIGHT = 0.6f;

// One cell's channels lie a plane apart.
typedef struct {
    const float *values;
    ptrdiff_t plane;
    double x, y;
} Cell;

static Cell cell_at(const float *cells, RmShape grid, int index) {
    int column = index % grid.width, row = index / grid.width;
    return (Cell){cells + index, (ptrdiff_t)grid.width * grid.height, (column + 0.5) * RM_GRID_STRIDE,
                  (row + 0.5) * RM_GRID_STRIDE};
}

static float channel(Cell cell, int which) {
    return cell.values[which * cell.plane];
}

static RmBox box_of(Cell cell) {
    double width = UNIT * exp(CLAMP(channel(cell, RM_GRID_WIDTH), -MOST_LOG_SIZE, MOST_LOG_SIZE)),
           height = UNIT * exp(CLAMP(channel(cell, RM_GRID_HEIGHT), -MOST_LOG_SIZE, MOST_LOG_SIZE));
    return (RmBox){cell.x + UNIT * channel(cell, RM_GRID_ACROSS) - width / 2,
                   cell.y + UNIT * channel(cell, RM_GRID_DOWN) - height / 2, width, height};
}

static float *brand_logits(Cell cell, int brands) {
    float *logits = g_new0(float, brands);
    for (int i = 0; i < brands; i++)
        logits[i] = channel(cell, RM_GRID_BRANDS + i);
    return logits;
}

void rm_grid_decode(const float *cells, RmShape grid, float least, GArray *found) {
    int brands = grid.channels - RM_GRID_BRANDS;
    for (int i = 0; i < grid.width * grid.height; i++) {
        Cell cell = cell_at(cells, grid, i);
        float score = rm_sigmoid(channel(cell, RM_GRID_LOGO));
        if (!(score >= least))
            continue;
        RmFound own = {box_of(cell), -1, score};
        if (brands) {
            g_autofree float *logits = brand_logits(cell, brands), *odds = g_new0(float, brands);
            rm_softmax(logits, brands, odds);
            own.brand = rm_argmax(odds, brands);
            own.score *= odds[own.brand];
        }
        if (own.score >= least && isfinite(own.box.x + own.box.y))
            g_array_append_val(found, own);
    }
}

static int surer_first(const void *a, const void *b) {
    float first = ((const RmFound *)a)->score, second = ((const RmFound *)b)->score;
    return (first < second) - (first > second);
}

void rm_found_sort(GArray *found) {
    g_array_sort(found, surer_first);
}

void rm_found_merge(GArray *found, double overlap) {
    rm_found_sort(found);
    RmFound *all = (RmFound *)found->data;
    g_autofree double *votes = g_new0(double, found->len);
    guint kept = 0;
    for (guint i = 0; i < found->len; i++) {
        guint k = 0;
        while (k < kept &&
               (all[k].brand != all[i].brand || rm_box_overlap(all[k].box, all[i].box) <= overlap))
            k++;
        double vote = pow(all[i].score, 3);
        votes[k] += vote;
        if (k == kept)
            all[kept++] = all[i];
        else
            all[k].box = rm_box_between(all[k].box, all[i].box, vote / votes[k]);
    }
    g_array_set_size(found, kept);
}

// Under 1 for the cells that stand for the box.
static double remoteness(Cell cell, RmBox box) {
    return fmax(fabs(box.x + box.width / 2 - cell.x) / fmax(box.width / 4, LEAST_REACH),
                fabs(box.y + box.height / 2 - cell.y) / fmax(box.height / 4, LEAST_REACH));
}

// Logos that are cut off, or of a size for another copy of the picture, count neither way.
static bool is_fair(RmBox box, RmShape grid) {
    double area = box.width * box.height;
    RmBox picture = {0, 0, grid.width * RM_GRID_STRIDE, grid.height * RM_GRID_STRIDE};
    return sqrt(area) >= SMALLEST_LOGO && sqrt(area) <= RM_LARGEST_LOGO &&
           rm_box_shared_area(box, picture) > 0.8 * area;
}

static double box_loss(Cell cell, RmBox box, float weight, float *gradient) {
    double targets[] = {(box.x + box.width / 2 - cell.x) / UNIT, (box.y + box.height / 2 - cell.y) / UNIT,
                        log(box.width / UNIT), log(box.height / UNIT)},
           scales[] = {2 * UNIT / fmax(box.width, 16), 2 * UNIT / fmax(box.height, 16), 1, 1}, loss = 0;
    for (int i = 0; i < 4; i++) {
        double miss = scales[i] * (channel(cell, RM_GRID_ACROSS + i) - targets[i]),
               smooth = hypot(miss, 0.04);
        loss += weight * smooth;
        gradient[(RM_GRID_ACROSS + i) * cell.plane] = (float)(weight * scales[i] * miss / smooth);
    }
    return loss;
}

static double brand_loss(Cell cell, int brands, int brand, float weight, float *gradient) {
    g_autofree float *logits = brand_logits(cell, brands), *slopes = g_new0(float, brands);
    double loss = weight * rm_cross_entropy(logits, brands, brand, 0.02f, weight, slopes);
    for (int i = 0; i < brands; i++)
        gradient[(RM_GRID_BRANDS + i) * cell.plane] = slopes[i];
    return loss;
}

// The score learns how well the cell's own box fits. `weight` is held fixed, though it may depend on the
// score.
static double score_loss(Cell cell, float target, float weight, float *gradient) {
    float score = rm_sigmoid(channel(cell, RM_GRID_LOGO));
    gradient[RM_GRID_LOGO * cell.plane] = weight * (score - target);
    return -weight * (target * logf(score + 1e-7f) + (1 - target) * logf(1 - score + 1e-7f));
}

double rm_grid_loss(const float *cells, RmShape grid, const GArray *truth, float weight, float *gradient) {
    memset(gradient, 0, rm_shape_count(grid) * sizeof *gradient);
    double loss = 0;
    for (int i = 0; i < grid.width * grid.height; i++) {
        Cell cell = cell_at(cells, grid, i);
        const RmFound *own = NULL;
        for (guint t = 0; t < truth->len; t++) {
            const RmFound *other = &g_array_index(truth, RmFound, t);
            if (remoteness(cell, other->box) < (own ? remoteness(cell, own->box) : 1))
                own = other;
        }
        if (!own) { // the many easy cells would outweigh the rest
            float score = rm_sigmoid(channel(cell, RM_GRID_LOGO));
            loss += score_loss(cell, 0, weight * (0.02f + score), gradient + i);
        } else if (is_fair(own->box, grid)) {
            double cell_count = fmax(own->box.width / 2, 2 * LEAST_REACH) *
                                fmax(own->box.height / 2, 2 * LEAST_REACH) / RM_GRID_STRIDE / RM_GRID_STRIDE;
            float share = weight / (float)sqrt(cell_count),
                  fit = (float)rm_box_overlap(box_of(cell), own->box);
            loss += score_loss(cell, 0.3f + 0.7f * fit, 1.5f * share, gradient + i) +
                    box_loss(cell, own->box, BOX_WEIGHT * share, gradient + i);
            if (grid.channels > RM_GRID_BRANDS)
                loss += brand_loss(cell, grid.channels - RM_GRID_BRANDS, own->brand, share, gradient + i);
        }
    }
    return loss;
}
