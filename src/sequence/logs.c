#include "sequence/logs.h"

#include "base/simd.h"

#include <math.h>

// glibc has vector forms of these, but declares them only under -ffast-math, which would also drop NANs.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#pragma omp declare simd notinbranch
double exp(double);
#pragma omp declare simd notinbranch
double log(double);
#endif

static const double LEAST_LOG = -690;

RM_VECTORISED double rm_logs_level(double *logs, double *shares, int count) {
    double most = -INFINITY;
    for (int i = 0; i < count; i++)
        most = logs[i] > most ? logs[i] : most;
    double level = most > -INFINITY ? most : 0;
#pragma omp simd
    for (int i = 0; i < count; i++) {
        logs[i] -= level;
        shares[i] = exp(logs[i] > LEAST_LOG ? logs[i] : LEAST_LOG);
    }
    for (int i = 0; i < count; i++)
        shares[i] = logs[i] > LEAST_LOG ? shares[i] : 0;
    return most;
}

double rm_logs_share(double *logs, double *shares, int count) {
    double most = rm_logs_level(logs, shares, count), sum = 0;
    for (int i = 0; i < count; i++)
        sum += shares[i];
    rm_normalise(shares, count);
    return most + log(sum);
}

RM_VECTORISED void rm_logs_of(const double *values, double *logs, int count) {
#pragma omp simd
    for (int i = 0; i < count; i++)
        logs[i] = log(values[i]);
}

void rm_normalise(double *counts, int count) {
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += counts[i];
    double factor = sum > 0 ? 1 / sum : 1;
    for (int i = 0; i < count; i++)
        counts[i] *= factor;
}
