// Mixtures of Gaussians with diagonal covariance. Missing values are integrated out.
#pragma once

#include "sequence/series.h"

// A view of values that the caller holds: for each component its weight, its means, then its variances.
typedef struct {
    int components, size;
    double *values;
} RmGmm;

static inline size_t rm_gmm_length(int components, int size) {
    return (size_t)components * (1 + 2 * size);
}

// Frame t's log likelihood goes to scores[t * stride]. `shares` may be NULL; else it receives each
// component's share of each frame.
void rm_gmm_score(RmGmm gmm, RmSeries series, double *scores, int stride, double *shares);

// The sums of an E step. They start as zeros, and those of separate runs may be added.
static inline size_t rm_gmm_sums_length(RmGmm gmm) {
    return (size_t)gmm.components * (1 + 3 * gmm.size);
}
// Frame t counts weights[t * stride] times, or once if `weights` is NULL.
void rm_gmm_add(RmGmm gmm, RmSeries series, const double *shares, const double *weights, int stride,
                double *sums);
// The M step. What was never observed stays as it is.
void rm_gmm_update(RmGmm gmm, const double *sums, double least_variance);

typedef struct {
    const RmSeries *series;
    int count;
    double least_variance;
    int iterations;
    const double *const *weights; // of each series' frames, for a mixture alone; or NULL
} RmFitting;

// A start for EM: the data's own variances, and means drawn towards random frames.
void rm_gmm_scatter(RmGmm gmm, const RmFitting *fitting, GRand *random);

// EM. Returns the log likelihood before the last update.
double rm_gmm_fit(RmGmm gmm, const RmFitting *fitting);
