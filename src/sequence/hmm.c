#include "sequence/hmm.h"

#include "sequence/logs.h"

#include <string.h>

// The series are dealt into this many lots, whatever the number of cores, so that the sums never differ.
enum { LOTS = 16 };

void rm_hmm_score(RmHmm hmm, RmSeries series, double *scores, int stride) {
    for (int s = 0; s < hmm.states; s++)
        rm_gmm_score(rm_hmm_mixture(hmm, s), series, scores + s, stride, NULL);
}

void rm_hmm_scatter(RmHmm hmm, const RmFitting *fitting, GRand *random) {
    for (int s = 0; s < hmm.states; s++) {
        hmm.values[s] = 1.0 / hmm.states;
        for (int to = 0; to < hmm.states; to++)
            hmm.values[(1 + s) * hmm.states + to] = 0.2 / hmm.states + (s == to ? 0.8 : 0);
        rm_gmm_scatter(rm_hmm_mixture(hmm, s), fitting, random);
    }
}

// The sums are laid out like the model, with the log likelihood after them.
static size_t mixture_sums(RmHmm hmm, int state) {
    return (size_t)hmm.states * (1 + hmm.states) + state * rm_gmm_sums_length(rm_hmm_mixture(hmm, 0));
}

static void add_series(RmHmm hmm, RmSeries series, double *sums) {
    size_t cells = (size_t)series.frames * hmm.states, shares_each = (size_t)series.frames * hmm.components;
    g_autofree double *scores = g_new(double, cells), *posteriors = g_new(double, cells);
    g_autofree double *shares = hmm.components > 1 ? g_new(double, cells *hmm.components) : NULL;
    for (int s = 0; s < hmm.states; s++)
        rm_gmm_score(rm_hmm_mixture(hmm, s), series, scores + s, hmm.states,
                     shares ? shares + s * shares_each : NULL);
    sums[mixture_sums(hmm, hmm.states)] +=
        rm_chain_posteriors(rm_hmm_chain(hmm), scores, series.frames, posteriors, sums + hmm.states);
    for (int s = 0; s < hmm.states; s++) {
        sums[s] += posteriors[s];
        rm_gmm_add(rm_hmm_mixture(hmm, s), series, shares ? shares + s * shares_each : NULL, posteriors + s,
                   hmm.states, sums + mixture_sums(hmm, s));
    }
}

static void update(RmHmm hmm, double *sums, double least_variance) {
    for (int row = 0; row <= hmm.states; row++) {
        double *counts = sums + row * hmm.states, total = 0;
        for (int s = 0; s < hmm.states; s++)
            total += counts[s];
        rm_normalise(counts, hmm.states);
        if (total > 0)
            memcpy(hmm.values + row * hmm.states, counts, hmm.states * sizeof *counts);
    }
    for (int s = 0; s < hmm.states; s++)
        rm_gmm_update(rm_hmm_mixture(hmm, s), sums + mixture_sums(hmm, s), least_variance);
}

double rm_hmm_fit(RmHmm hmm, const RmFitting *fitting) {
    size_t length = mixture_sums(hmm, hmm.states) + 1;
    double likelihood = 0;
    for (int iteration = 0; iteration < fitting->iterations; iteration++) {
        g_autofree double *sums = g_new0(double, LOTS *length);
#pragma omp parallel for schedule(dynamic)
        for (int lot = 0; lot < LOTS; lot++)
            for (int s = lot; s < fitting->count; s += LOTS)
                if (fitting->series[s].frames)
                    add_series(hmm, fitting->series[s], sums + lot * length);
        for (size_t i = length; i < LOTS * length; i++)
            sums[i % length] += sums[i];
        likelihood = sums[length - 1];
        update(hmm, sums, fitting->least_variance);
    }
    return likelihood;
}
