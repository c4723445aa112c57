#include "sequence/gmm.h"

#include "base/simd.h"
#include "sequence/logs.h"

#include <math.h>
#include <string.h>

static const double LEAST_COUNT = 1e-9, LEAST_VARIANCE = 1e-12;

static double *component_of(RmGmm gmm, int component) {
    return gmm.values + rm_gmm_length(component, gmm.size);
}

// `terms` holds the component's means, half precisions and log normalisers.
RM_VECTORISED static void score_component(const double *terms, double log_weight, RmSeries series,
                                          double *scores, int stride) {
    const double *means = terms, *precisions = means + series.size, *norms = precisions + series.size;
    for (int t = 0; t < series.frames; t++) {
        const float *frame = rm_series_at(series, t);
        double sum = 0;
#pragma omp simd reduction(+ : sum)
        for (int d = 0; d < series.size; d++) {
            double distance = frame[d] - means[d], term = norms[d] + distance * distance * precisions[d];
            sum += isnan(distance) ? 0 : term;
        }
        scores[(size_t)t * stride] = log_weight - sum;
    }
}

void rm_gmm_score(RmGmm gmm, RmSeries series, double *scores, int stride, double *shares) {
    int count = gmm.components, size = gmm.size;
    g_autofree double *terms = g_new0(double, 3 * size + count);
    g_autofree double *each = count > 1 ? g_new(double, (size_t)series.frames *count) : NULL;
    for (int c = 0; c < count; c++) {
        const double *own = component_of(gmm, c);
        for (int d = 0; d < size; d++) {
            double variance = fmax(own[1 + size + d], LEAST_VARIANCE);
            terms[d] = own[1 + d];
            terms[size + d] = 0.5 / variance;
            terms[2 * size + d] = 0.5 * log(2 * G_PI * variance);
        }
        score_component(terms, log(fmax(own[0], 0)), series, each ? each + c : scores, each ? count : stride);
    }
    for (size_t t = 0; t < (size_t)series.frames; t++)
        if (each)
            scores[t * stride] = rm_logs_share(each + t * count, shares ? shares + t * count : terms, count);
        else if (shares)
            shares[t] = 1;
}

RM_VECTORISED void rm_gmm_add(RmGmm gmm, RmSeries series, const double *shares, const double *weights,
                              int stride, double *sums) {
    int size = gmm.size;
    for (size_t t = 0; t < (size_t)series.frames; t++) {
        const float *frame = rm_series_at(series, (int)t);
        for (int c = 0; c < gmm.components; c++) {
            double weight =
                (shares ? shares[t * gmm.components + c] : 1) * (weights ? weights[t * stride] : 1);
            double *own = sums + (size_t)c * (1 + 3 * size);
            if (weight < 1e-18)
                continue;
            own[0] += weight;
#pragma omp simd
            for (int d = 0; d < size; d++) {
                double value = frame[d], seen = isnan(value) ? 0 : weight;
                value = isnan(value) ? 0 : value;
                own[1 + d] += seen;
                own[1 + size + d] += seen * value;
                own[1 + 2 * size + d] += seen * value * value;
            }
        }
    }
}

void rm_gmm_update(RmGmm gmm, const double *sums, double least_variance) {
    int size = gmm.size, step = 1 + 3 * size;
    double total = 0;
    for (int c = 0; c < gmm.components; c++)
        total += sums[c * step];
    for (int c = 0; c < gmm.components && total > LEAST_COUNT; c++, sums += step) {
        double *own = component_of(gmm, c);
        own[0] = sums[0] / total;
        for (int d = 0; d < size; d++) {
            if (sums[1 + d] < LEAST_COUNT)
                continue;
            double mean = own[1 + d] = sums[1 + size + d] / sums[1 + d];
            own[1 + size + d] = fmax(sums[1 + 2 * size + d] / sums[1 + d] - mean * mean, least_variance);
        }
    }
}

// Drawn by weight, by keeping each frame with the chance of its share of the weight so far.
static const float *any_frame(const RmFitting *fitting, GRand *random) {
    const float *kept = NULL;
    double total = 0, next = 0;
    for (int s = 0; s < fitting->count; s++)
        for (int t = 0; t < fitting->series[s].frames; t++) {
            total += fitting->weights ? fitting->weights[s][t] : 1;
            if (total > next) {
                kept = rm_series_at(fitting->series[s], t);
                next = total / (1 - g_rand_double(random));
            }
        }
    return kept;
}

void rm_gmm_scatter(RmGmm gmm, const RmFitting *fitting, GRand *random) {
    RmGmm whole = {1, gmm.size, gmm.values};
    g_autofree double *sums = g_new0(double, rm_gmm_sums_length(whole));
    for (int i = 0; i <= 2 * gmm.size; i++)
        gmm.values[i] = i > gmm.size;
    for (int s = 0; s < fitting->count; s++)
        rm_gmm_add(whole, fitting->series[s], NULL, fitting->weights ? fitting->weights[s] : NULL, 1, sums);
    rm_gmm_update(whole, sums, fitting->least_variance);
    for (int c = gmm.components - 1; c >= 0; c--) {
        double *own = memmove(component_of(gmm, c), gmm.values, rm_gmm_length(1, gmm.size) * sizeof(double));
        const float *frame = any_frame(fitting, random);
        own[0] = 1.0 / gmm.components;
        for (int d = 0; frame && d < gmm.size; d++)
            own[1 + d] += isnan(frame[d]) ? 0 : (frame[d] - own[1 + d]) / 2;
    }
}

double rm_gmm_fit(RmGmm gmm, const RmFitting *fitting) {
    double likelihood = 0;
    for (int iteration = 0; iteration < fitting->iterations; iteration++) {
        g_autofree double *sums = g_new0(double, rm_gmm_sums_length(gmm));
        likelihood = 0;
        for (int s = 0; s < fitting->count; s++) {
            RmSeries series = fitting->series[s];
            const double *weights = fitting->weights ? fitting->weights[s] : NULL;
            g_autofree double *scores = g_new0(double, series.frames),
                              *shares = g_new(double, (size_t)series.frames *gmm.components);
            rm_gmm_score(gmm, series, scores, 1, shares);
            rm_gmm_add(gmm, series, shares, weights, 1, sums);
            for (int t = 0; t < series.frames; t++)
                likelihood += scores[t] * (weights ? weights[t] : 1);
        }
        rm_gmm_update(gmm, sums, fitting->least_variance);
    }
    return likelihood;
}
