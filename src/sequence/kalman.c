#include "sequence/kalman.h"

#include "sequence/logs.h"
#include "sequence/matrix.h"

#include <math.h>
#include <string.h>

enum { MOST = RM_MAX_LDS_SIZE, SQUARE = MOST * MOST };
static const double RIDGE = 1e-9;

// How each value of a frame corrects the estimate. It does not depend on the values, nor so on the states.
typedef struct {
    double gains[MOST][MOST], deviations[MOST], log_norm;
} Correction;

static void set_identity(double *matrix, int size, double value) {
    for (int i = 0; i < size * size; i++)
        matrix[i] = i % (size + 1) ? 0 : value;
}

static void predict_covariance(RmLds lds, const double *before, double *after) {
    double moved[SQUARE];
    rm_multiply(lds.a, before, true, lds.size, moved);
    rm_multiply(moved, lds.a, true, lds.size, after);
    for (int i = 0; i < lds.size * lds.size; i++)
        after[i] += lds.q[i];
}

static void predict_mean(RmLds lds, const double *before, int state, double *after) {
    for (int i = 0; i < lds.size; i++) {
        after[i] = lds.u[state * lds.size + i];
        for (int k = 0; k < lds.size; k++)
            after[i] += lds.a[i * lds.size + k] * before[k];
    }
}

// R is diagonal, so the values can be taken in one at a time, and a missing one left out.
static void correct_covariance(RmLds lds, const float *frame, double *covariance, Correction *correction) {
    int size = lds.size;
    correction->log_norm = 0;
    for (int d = 0; d < size; d++) {
        if (isnan(frame[d]))
            continue;
        double variance = fmax(covariance[d * size + d] + lds.r[d], RIDGE), *gain = correction->gains[d];
        correction->deviations[d] = sqrt(variance);
        correction->log_norm += 0.5 * log(2 * G_PI * variance);
        for (int i = 0; i < size; i++)
            gain[i] = covariance[d * size + i] / variance;
        for (int i = 0; i < size; i++)
            for (int k = 0; k < size; k++)
                covariance[i * size + k] -= gain[i] * gain[k] * variance;
    }
}

// Returns the frame's log likelihood.
static double correct_mean(const Correction *correction, const float *frame, int size, double gate,
                           double *mean) {
    double likelihood = -correction->log_norm;
    for (int d = 0; d < size; d++) {
        if (isnan(frame[d]))
            continue;
        double surprise = (frame[d] - mean[d]) / correction->deviations[d];
        surprise = CLAMP(surprise, -gate, gate);
        likelihood -= surprise * surprise / 2;
        for (int i = 0; i < size; i++)
            mean[i] += correction->gains[d][i] * surprise * correction->deviations[d];
    }
    return likelihood;
}

// Brings what later frames tell into one filtered estimate. The entry after it is smoothed already.
static void smooth_back(RmLds lds, int next_state, double *mean, double *covariance, double *next_lagged) {
    int size = lds.size, square = size * size;
    double expected[MOST], predicted[SQUARE], factor[SQUARE], gain[SQUARE], part[SQUARE];
    predict_mean(lds, mean, next_state, expected);
    predict_covariance(lds, covariance, predicted);
    rm_cholesky(memcpy(factor, predicted, square * sizeof(double)), size);
    rm_multiply(covariance, lds.a, true, size, gain);
    rm_cholesky_solve(factor, size, gain, size);
    for (int i = 0; i < square; i++) {
        mean[i / size] += gain[i] * (mean[size + i % size] - expected[i % size]);
        predicted[i] = covariance[square + i] - predicted[i];
    }
    rm_multiply(gain, predicted, false, size, part);
    rm_multiply(part, gain, true, size, factor);
    for (int i = 0; i < square; i++)
        covariance[i] += factor[i];
    rm_multiply(covariance + square, gain, true, size, next_lagged);
}

double rm_lds_smooth(RmLds lds, RmDriven driven, double *means, double *covariances, double *lagged) {
    size_t size = lds.size, square = size * size;
    double likelihood = 0;
    memset(means, 0, size * sizeof *means);
    set_identity(covariances, lds.size, 1);
    for (int t = 0; t < driven.series.frames; t++) {
        const float *frame = rm_series_at(driven.series, t);
        Correction correction = {0};
        predict_covariance(lds, covariances + t * square, covariances + (t + 1) * square);
        correct_covariance(lds, frame, covariances + (t + 1) * square, &correction);
        predict_mean(lds, means + t * size, driven.states[t], means + (t + 1) * size);
        likelihood += correct_mean(&correction, frame, lds.size, INFINITY, means + (t + 1) * size);
    }
    for (int t = driven.series.frames - 1; t >= 0; t--)
        smooth_back(lds, driven.states[t], means + t * size, covariances + t * square,
                    lagged + (t + 1) * square);
    return likelihood;
}

void rm_lds_reset(RmLds lds) {
    set_identity(lds.a, lds.size, 0.5);
    set_identity(lds.q, lds.size, 0.2);
    memset(lds.u, 0, (size_t)lds.states * lds.size * sizeof(double));
    for (int d = 0; d < lds.size; d++)
        lds.r[d] = 0.3;
}

// x[t] is regressed on z[t], which is x[t-1] followed by a 1 for the state.
typedef struct {
    int width;
    double *zz, *xz, xx[SQUARE], errors[MOST], seen[MOST], frames;
} Moments;

static double add_moments(RmLds lds, RmDriven driven, Moments *sums) {
    size_t size = lds.size, square = size * size, entries = driven.series.frames + 1, width = sums->width;
    g_autofree double *means = g_new(double, entries *size), *covariances = g_new(double, entries *square),
                      *lagged = g_new(double, entries *square);
    double likelihood = rm_lds_smooth(lds, driven, means, covariances, lagged);
    for (size_t t = 1; t < entries; t++, sums->frames++) {
        const double *x = means + t * size, *before = x - size, *own = covariances + t * square;
        const float *frame = rm_series_at(driven.series, (int)t - 1);
        size_t state = size + driven.states[t - 1];
        sums->zz[state * width + state]++;
        for (size_t i = 0; i < size; i++) {
            for (size_t k = 0; k < size; k++) {
                sums->zz[i * width + k] += (own - square)[i * size + k] + before[i] * before[k];
                sums->xz[i * width + k] += lagged[t * square + i * size + k] + x[i] * before[k];
                sums->xx[i * size + k] += own[i * size + k] + x[i] * x[k];
            }
            sums->zz[state * width + i] += before[i]; // only the lower triangle is read
            sums->xz[i * width + state] += x[i];
            sums->errors[i] += isnan(frame[i]) ? 0 : pow(frame[i] - x[i], 2) + own[i * size + i];
            sums->seen[i] += !isnan(frame[i]);
        }
    }
    return likelihood;
}

double rm_lds_learn(RmLds lds, const RmDriven *driven, int count, double least_variance) {
    int size = lds.size, width = size + lds.states;
    g_autofree double *zz = g_new0(double, (size_t)width *width), *xz = g_new0(double, (size_t)size *width);
    Moments sums = {.width = width, .zz = zz, .xz = xz};
    double likelihood = 0;
    for (int i = 0; i < count; i++)
        likelihood += add_moments(lds, driven[i], &sums);
    for (int i = 0; i < width; i++)
        zz[i * width + i] += RIDGE;
    g_autofree double *weights = g_memdup2(xz, (size_t)size * width * sizeof *xz);
    rm_cholesky(zz, width);
    rm_cholesky_solve(zz, width, weights, size);
    for (int i = 0; i < size && sums.frames > 0; i++) {
        memcpy(lds.a + i * size, weights + i * width, size * sizeof *weights);
        for (int state = 0; state < lds.states; state++)
            lds.u[state * size + i] = weights[i * width + size + state];
        for (int k = 0; k <= i; k++) {
            double rest = sums.xx[i * size + k];
            for (int z = 0; z < width; z++)
                rest -= weights[i * width + z] * xz[k * width + z];
            lds.q[i * size + k] = lds.q[k * size + i] = rest / sums.frames;
        }
        lds.r[i] = sums.seen[i] > 0 ? fmax(sums.errors[i] / sums.seen[i], least_variance) : lds.r[i];
    }
    return likelihood;
}

typedef struct {
    double score, mean[MOST];
} Filter;

static Filter extend(const RmSwitching *model, const Correction *correction, const float *frame,
                     const Filter *from, int state, double move) {
    Filter filter;
    predict_mean(model->lds, from->mean, state, filter.mean);
    filter.score = from->score + move +
                   model->weight * correct_mean(correction, frame, model->lds.size, model->gate, filter.mean);
    return filter;
}

double rm_switching_path(const RmSwitching *model, RmSeries series, const double *scores, int *path) {
    int states = model->chain.states, last = 0;
    g_autofree double *moves = g_new(double, (size_t)states *states);
    g_autofree Filter *filters = g_new0(Filter, (size_t)2 * states);
    g_autofree int *origins = g_new0(int, (size_t)series.frames *states);
    double covariances[2][SQUARE];
    rm_logs_of(model->chain.moves, moves, states * states);
    set_identity(covariances[0], model->lds.size, 1);
    for (int t = 0; t < series.frames; t++) {
        const float *frame = rm_series_at(series, t);
        Filter *before = filters + t % 2 * states, *after = filters + (t + 1) % 2 * states;
        Correction correction = {0};
        predict_covariance(model->lds, covariances[t % 2], covariances[(t + 1) % 2]);
        correct_covariance(model->lds, frame, covariances[(t + 1) % 2], &correction);
        for (int to = 0; to < states; to++) {
            // Of the other states, only the likeliest to lead here is tried.
            int other = states > 1 && to == 0;
            for (int from = 0; from < states; from++)
                if (from != to && before[from].score + moves[from * states + to] >
                                      before[other].score + moves[other * states + to])
                    other = from;
            Filter stayed = extend(model, &correction, frame, &before[to], to,
                                   t ? moves[to * states + to] : log(model->chain.start[to]));
            Filter moved = extend(model, &correction, frame, &before[other], to,
                                  t ? moves[other * states + to] : -INFINITY);
            origins[(size_t)t * states + to] = moved.score > stayed.score ? other : to;
            after[to] = moved.score > stayed.score ? moved : stayed;
            after[to].score += scores[(size_t)t * states + to];
            last = to == 0 || after[to].score > after[last].score ? to : last;
        }
    }
    double score = filters[series.frames % 2 * states + last].score;
    for (int t = series.frames - 1; t >= 0; t--) {
        path[t] = last;
        last = origins[(size_t)t * states + last];
    }
    return score;
}
