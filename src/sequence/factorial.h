// A dynamic Bayesian network with an action over several streams (Dielmann and Renals). While the action
// lasts, each stream follows that action's own chain of sub-states. When it changes they all start afresh and
// a counter rises, on which the chance of the next change depends.
#pragma once

#include "sequence/chain.h"

typedef struct {
    int actions, streams;
    int counts;                 // the counter stops at the last of these
    const double *start, *next; // of the actions; `next` has a row for the one that ends
    const double *ending;       // [count][action]: the chance that it ends after a frame
    const RmChainModel *chains; // [action][stream], all with the same number of states
} RmFactorial;

// The actions of the likeliest path through every variable, and its log probability. `scores` is
// [frame][action][stream][sub-state].
double rm_factorial_path(const RmFactorial *model, const double *scores, int frames, int *actions);
