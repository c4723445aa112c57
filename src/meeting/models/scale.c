#include "meeting/models/scale.h"

#include "sequence/gmm.h"

#include <math.h>

// In deviations. Nothing that the training showed lies further out, so the models have no view on it.
static const double FARTHEST = 8;

void rm_scale_learn(const RmSeries *series, int count, int size, double *scale) {
    g_autofree double *values = g_new0(double, rm_gmm_length(1, size));
    values[0] = 1;
    RmGmm whole = {1, size, values};
    g_autofree double *sums = g_new0(double, rm_gmm_sums_length(whole));
    for (int i = 0; i < count; i++)
        rm_gmm_add(whole, series[i], NULL, NULL, 0, sums);
    rm_gmm_update(whole, sums, 0);
    for (int d = 0; d < size; d++) {
        scale[d] = values[1 + d];
        scale[size + d] = values[1 + size + d] > 1e-8 ? sqrt(values[1 + size + d]) : 0;
    }
}

void rm_scale_apply(const double *scale, int size, float *values, int frames) {
    for (size_t i = 0; i < (size_t)frames * size; i++) {
        double deviation = scale[size + i % size],
               value = deviation > 0 ? (values[i] - scale[i % size]) / deviation : NAN;
        values[i] = (float)CLAMP(value, -FARTHEST, FARTHEST);
    }
}
