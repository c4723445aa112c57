// Inference along a Markov chain, whatever it emits. `scores` holds the log likelihood of each frame in each
// state, frame by frame.
#pragma once

typedef struct {
    int states;
    const double *start, *moves; // probabilities; a row of `moves` for each state that is left
} RmChainModel;

// Viterbi's likeliest path, and its log probability.
double rm_chain_path(RmChainModel chain, const double *scores, int frames, int *path);

// Forward-backward. Returns the log likelihood. `posteriors` is laid out like `scores`; the expected number
// of each move is added to `move_counts`, unless that is NULL.
double rm_chain_posteriors(RmChainModel chain, const double *scores, int frames, double *posteriors,
                           double *move_counts);

// The likeliest path when any change of state costs the same log probability, times that frame's entry in
// `factors` unless that is NULL.
void rm_sticky_path(int states, double cost, const double *factors, const double *scores, int frames,
                    int *path);
