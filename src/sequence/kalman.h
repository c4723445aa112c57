// A linear dynamical system that a discrete state drives:
//   x[t] = A x[t-1] + u[state[t]] + w,  w ~ N(0, Q);     y[t] = x[t] + v,  v ~ N(0, R), with R diagonal.
// Before the first frame, x ~ N(0, I). Values of y may be missing.
#pragma once

#include "sequence/chain.h"
#include "sequence/series.h"

enum { RM_MAX_LDS_SIZE = 16 };

// A view of values that the caller holds.
typedef struct {
    int size, states;
    double *a, *q, *r, *u;
} RmLds;

static inline size_t rm_lds_length(int size, int states) {
    return (size_t)size * (2 * size + 1 + states);
}

static inline RmLds rm_lds_over(double *values, int size, int states) {
    double *r = values + 2 * size * size;
    return (RmLds){size, states, values, values + size * size, r, r + size};
}

typedef struct {
    RmSeries series;
    const int *states;
} RmDriven;

// Rauch-Tung-Striebel smoothing; returns the log likelihood. The results have frames + 1 entries, the first
// for the time before the series. Entry t > 0 of `lagged` is the covariance of entries t and t - 1.
double rm_lds_smooth(RmLds lds, RmDriven driven, double *means, double *covariances, double *lagged);

// A start for EM, and one step of it, which returns the log likelihood before the update. R stays at
// `least_variance` or more.
void rm_lds_reset(RmLds lds);
double rm_lds_learn(RmLds lds, const RmDriven *driven, int count, double least_variance);

typedef struct {
    RmLds lds;
    RmChainModel chain;
    double weight; // of the system's log likelihood
    double gate;   // a value more deviations than this from its prediction costs and moves x no more
} RmSwitching;

// The likeliest states, by Pavlović et al.'s approximate Viterbi, in which each state keeps the Kalman filter
// of its best path. `scores` is the other streams' evidence, as for a chain. Returns the path's log
// probability.
double rm_switching_path(const RmSwitching *model, RmSeries series, const double *scores, int *path);
