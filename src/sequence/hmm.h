// Hidden Markov models that emit mixtures of Gaussians.
#pragma once

#include "sequence/chain.h"
#include "sequence/gmm.h"

// A view of values that the caller holds: the start probabilities, the moves, then each state's mixture.
typedef struct {
    int states, components, size;
    double *values;
} RmHmm;

static inline size_t rm_hmm_length(RmHmm hmm) {
    return hmm.states * (1 + hmm.states + rm_gmm_length(hmm.components, hmm.size));
}

static inline RmChainModel rm_hmm_chain(RmHmm hmm) {
    return (RmChainModel){hmm.states, hmm.values, hmm.values + hmm.states};
}

static inline RmGmm rm_hmm_mixture(RmHmm hmm, int state) {
    size_t first = (size_t)hmm.states * (1 + hmm.states) + state * rm_gmm_length(hmm.components, hmm.size);
    return (RmGmm){hmm.components, hmm.size, hmm.values + first};
}

// The log likelihood of frame t in state s goes to scores[t * stride + s].
void rm_hmm_score(RmHmm hmm, RmSeries series, double *scores, int stride);

// A start for EM, in which states tend to last.
void rm_hmm_scatter(RmHmm hmm, const RmFitting *fitting, GRand *random);

// Baum-Welch, on every core. Returns the log likelihood before the last update.
double rm_hmm_fit(RmHmm hmm, const RmFitting *fitting);
