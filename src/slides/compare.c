#include "slides/compare.h"

#include "nn/softmax.h"
#include "vision/contrast.h"

#include <math.h>

// Sizes are shares of the width, so that they suit every resolution.
static int pixels(const RmPlane *plane, double share) {
    return (int)ceil(plane->width * share);
}

static RmPlane *ink_of(const RmPlane *plane, float blur) {
    g_autoptr(RmPlane) soft = rm_plane_blur(plane, hypotf(blur, 0.6f), hypotf(blur, 0.6f));
    RmPlane *ink = rm_ink(soft, pixels(plane, 0.013));
    rm_plane_clear_rim(ink, pixels(plane, 0.018));
    return ink;
}

static RmPlane *marks_of(const RmPlane *ink) {
    g_autoptr(RmPlane) detail = rm_without_runs(ink, pixels(ink, 0.026));
    return rm_even_out(detail, pixels(ink, 0.026));
}

RmPrint rm_print_take(const RmPlane *plane, float blur) {
    RmPlane *ink = ink_of(plane, blur);
    return (RmPrint){ink, marks_of(ink)};
}

void rm_print_clear(RmPrint *print) {
    g_clear_pointer(&print->ink, g_free);
    g_clear_pointer(&print->marks, g_free);
}

float rm_print_blur(const RmPrint *screen, const RmPlane *page) {
    static const float blurs[] = {0, 0.7f, 1.1f, 1.6f, 2.3f};
    double most = -1;
    float best = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(blurs); i++) {
        g_auto(RmPrint) print = rm_print_take(page, blurs[i]);
        double likeness = rm_plane_likeness(screen->marks, print.marks);
        if (likeness <= most)
            break;
        most = likeness;
        best = blurs[i];
    }
    return best;
}

enum { COLUMNS = 24, ROWS = 18, TILES = COLUMNS * ROWS };

// The mean product of two planes in each tile.
static void tile_means(const RmPlane *a, const RmPlane *b, float means[TILES]) {
    int width = a->width / COLUMNS, height = a->height / ROWS;
    g_autofree float *sums = g_new(float, a->width);
    for (int row = 0; row < ROWS; row++) {
        memset(sums, 0, a->width * sizeof *sums);
        for (ptrdiff_t y = (ptrdiff_t)row * height; y < (ptrdiff_t)(row + 1) * height; y++)
            for (int x = 0; x < a->width; x++)
                sums[x] += a->values[y * a->width + x] * b->values[y * a->width + x];
        for (int column = 0; column < COLUMNS; column++) {
            float sum = 0;
            for (int x = column * width; x < (column + 1) * width; x++)
                sum += sums[x];
            means[row * COLUMNS + column] = sum / (float)(width * height);
        }
    }
}

double rm_print_prefers(const RmPrint *screen, const RmPrint *page, const RmPrint *rival) {
    g_autoptr(RmPlane) difference = rm_plane_subtract(page->ink, rival->ink);
    float apart[TILES], own[TILES], other[TILES], seen[TILES], seen_own[TILES], seen_apart[TILES];
    tile_means(difference, difference, apart);
    tile_means(page->ink, page->ink, own);
    tile_means(rival->ink, rival->ink, other);
    tile_means(screen->ink, screen->ink, seen);
    tile_means(screen->ink, page->ink, seen_own);
    tile_means(screen->ink, difference, seen_apart);
    // How strongly the screen shows the pages' ink, from the tiles in which it clearly does.
    double gains = 0, weights = 1e-9;
    for (int t = 0; t < TILES; t++) {
        float cross = seen_own[t], energy = own[t];
        if (other[t] > own[t]) {
            cross -= seen_apart[t];
            energy = other[t];
        }
        double fit = cross > 0 && energy > 9 ? cross * cross / (energy * (seen[t] + 1e-3)) : 0;
        if (fit > 0) {
            gains += fit * fit * logf(cross / energy);
            weights += fit * fit;
        }
    }
    double gain = 0.8 * exp(gains / weights), votes = 0, total = 0;
    for (int t = 0; t < TILES; t++) {
        if (apart[t] < 2 || apart[t] < 0.02 * fmaxf(own[t], other[t]))
            continue;
        // Where both pages have ink, the tile has a gain of its own.
        double common = (own[t] + other[t] - apart[t]) / 2, middle = (own[t] + other[t] + 2 * common) / 4,
               seen_middle = seen_own[t] - seen_apart[t] / 2,
               trust = 2 * fminf(own[t], other[t]) / (own[t] + other[t]),
               local = seen_middle > 0 ? pow(seen_middle / middle, trust) * pow(gain, 1 - trust) : gain;
        double vote = 2 * (seen_apart[t] / local - (own[t] - other[t]) / 2) / apart[t];
        // What neither page explains, such as a person in the way, takes the tile's say away.
        double unexplained =
            fmin(seen[t] - 2 * local * seen_own[t] + local * local * own[t],
                 seen[t] - 2 * local * (seen_own[t] - seen_apart[t]) + local * local * other[t]);
        double signal = local * local * apart[t],
               weight = signal / (signal + fmax(unexplained, 0) + 0.3) * apart[t] / (apart[t] + 20);
        votes += weight * CLAMP(vote, -1, 1);
        total += weight;
    }
    return votes / (total + 0.05);
}

// 0 up to `low`, and 1 from `high`.
static double ramp(double value, double low, double high) {
    return CLAMP((value - low) / (high - low), 0, 1);
}

// The share of the other pages that are the same in each tile.
static void find_template(const RmPrint *page, const float *own, const RmPrint *const *others, int count,
                          float shared[TILES]) {
    for (int i = 0; i < count; i++) {
        float other[TILES], both[TILES];
        tile_means(others[i]->marks, others[i]->marks, other);
        tile_means(others[i]->marks, page->marks, both);
        for (int t = 0; t < TILES; t++)
            shared[t] += both[t] > 0.8f * sqrtf(own[t] * other[t]) ? 1.0f / (float)count : 0;
    }
}

// A poor picture of the right page fits evenly; a good one of the wrong page fits in some tiles and not at
// all in others. Marks that the screen lacks count for nothing, since they may be builds to come. The weights
// are a logistic regression on the tuning sets.
float rm_print_confidence(const RmPrint *screen, const RmPrint *page, const RmPrint *const *others,
                          int count) {
    const double marked = 0.15, least_likeness = 0.13;
    float seen[TILES], own[TILES], fits[TILES], shared[TILES] = {0};
    tile_means(screen->marks, screen->marks, seen);
    tile_means(page->marks, page->marks, own);
    tile_means(screen->marks, page->marks, fits);
    find_template(page, own, others, count, shared);
    double weights[TILES], total = 1, sum = 0, squares = 0.3, cubes = 0;
    for (int t = 0; t < TILES; t++) {
        fits[t] /= sqrtf(seen[t] * own[t] + 1e-4f);
        weights[t] = own[t] / (own[t] + marked) * seen[t] / (seen[t] + marked);
        double fit = fmax(fits[t], 0);
        total += weights[t];
        sum += weights[t] * fits[t];
        squares += weights[t] * fit * fit;
        cubes += weights[t] * fit * fit * fit;
    }
    double good_fit = fmax(cubes / squares, 0.3), variance = 0, confirmed = 0, contradicted = 0;
    for (int t = 0; t < TILES; t++) {
        double inked = own[t] / (own[t] + marked);
        variance += weights[t] * pow(fits[t] - sum / total, 2) / total;
        confirmed += inked * pow(1 - shared[t], 2) * ramp(fits[t], 0.35, 0.7);
        contradicted += inked * ramp(seen[t], 0.1, 0.5) * (1 - ramp(fits[t] / good_fit, 0.2, 0.6));
    }
    if (confirmed < 1 || rm_plane_likeness(screen->marks, page->marks) < least_likeness)
        return 0;
    return rm_sigmoid((float)(0.15 + 2.5 * log1p(confirmed) - log1p(contradicted) - 20 * sqrt(variance)));
}
