#include "base/vector.h"

#include "base/simd.h"

#include <glib.h>

RM_VECTORISED float rm_dot(const float *a, const float *b, int count) {
    float sum = 0;
#pragma omp simd reduction(+ : sum)
    for (int i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

RM_VECTORISED void rm_add_scaled(float *restrict sums, const float *restrict more, float factor, int count) {
    for (int i = 0; i < count; i++)
        sums[i] += factor * more[i];
}

void rm_moving_mean(const float *values, int count, int reach, float *means) {
    g_autofree double *sums = g_new0(double, count + 1);
    for (int i = 0; i < count; i++)
        sums[i + 1] = sums[i] + values[i];
    for (int i = 0; i < count; i++) {
        int first = MAX(i - reach, 0), end = MIN(i + reach + 1, count);
        means[i] = (float)((sums[end] - sums[first]) / (end - first));
    }
}
