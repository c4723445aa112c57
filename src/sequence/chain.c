#include "sequence/chain.h"

#include "base/simd.h"
#include "sequence/logs.h"

#include <glib.h>
#include <math.h>
#include <string.h>

// A sum of shares this small may have lost its terms to underflow, and is taken again in logarithms.
static const double DOUBTFUL = 1e-250;

static int best_of(const double *values, int count) {
    int best = 0;
    for (int i = 1; i < count; i++)
        best = values[i] > values[best] ? i : best;
    return best;
}

RM_VECTORISED static void best_arrivals(const double *before, const double *moves, int states,
                                        double *after) {
    for (int to = 0; to < states; to++)
        after[to] = -INFINITY;
    for (int from = 0; from < states; from++, moves += states)
#pragma omp simd
        for (int to = 0; to < states; to++)
            after[to] = before[from] + moves[to] > after[to] ? before[from] + moves[to] : after[to];
}

double rm_chain_path(RmChainModel chain, const double *scores, int frames, int *path) {
    if (frames == 0)
        return 0;
    int states = chain.states;
    g_autofree double *moves = g_new(double, (size_t)states *states),
                      *best = g_new(double, (size_t)frames *states);
    rm_logs_of(chain.moves, moves, states * states);
    rm_logs_of(chain.start, best, states);
    for (size_t at = 0; at < (size_t)frames * states; at += states) {
        if (at)
            best_arrivals(best + at - states, moves, states, best + at);
        for (int s = 0; s < states; s++)
            best[at + s] += scores[at + s];
    }
    // Working out the one step back that is needed costs less than noting them all.
    for (int t = frames - 1; t >= 0; t--) {
        double *row = best + (size_t)t * states;
        for (int s = 0; t + 1 < frames && s < states; s++)
            row[s] += moves[s * states + path[t + 1]];
        path[t] = best_of(row, states);
    }
    return best[(size_t)(frames - 1) * states + path[frames - 1]];
}

static int richest(const double *totals, int states) {
    int best = 0;
    for (int s = 1; s < states; s++)
        best = totals[s] > totals[best] ? s : best;
    return best;
}

void rm_sticky_path(int states, double cost, const double *factors, const double *scores, int frames,
                    int *path) {
    g_autofree int *came_from = g_new0(int, (size_t)frames *states);
    g_autofree double *totals = g_new0(double, states);
    for (size_t t = 0; t < (size_t)frames; t++) {
        int best = richest(totals, states);
        double after_change = totals[best] - cost * (factors ? factors[t] : 1);
        for (int s = 0; s < states; s++) {
            came_from[t * states + s] = after_change > totals[s] ? best : s;
            totals[s] = fmax(totals[s], after_change) + scores[t * states + s];
        }
    }
    for (int t = frames - 1, state = frames ? richest(totals, states) : 0; t >= 0; t--) {
        path[t] = state;
        state = came_from[(size_t)t * states + state];
    }
}

typedef struct {
    int states;
    double *logs, *shares; // of the states on one side of a step, levelled
    double *sums;          // what reaches each state on the other side
    double *spare;
} Step;

// Leaves the shares of what reaches one state in `spare`, and returns the log of their sum.
static double exact_sum(const Step *step, const double *matrix, int to) {
    double *terms = step->spare + step->states;
    for (int from = 0; from < step->states; from++)
        terms[from] = step->logs[from] + log(matrix[from * step->states + to]);
    return rm_logs_share(terms, step->spare, step->states);
}

// Carries `step->logs` through the matrix into `result`, and returns the level that was taken off them.
RM_VECTORISED static double take_step(const Step *step, const double *matrix, double *result) {
    int states = step->states;
    double level = rm_logs_level(step->logs, step->shares, states), *restrict sums = step->sums;
    memset(sums, 0, states * sizeof *sums);
    for (int from = 0; from < states; from++)
#pragma omp simd
        for (int to = 0; to < states; to++)
            sums[to] += step->shares[from] * matrix[from * states + to];
    rm_logs_of(sums, result, states);
    for (int to = 0; to < states; to++)
        if (sums[to] < DOUBTFUL)
            result[to] = exact_sum(step, matrix, to);
    return level;
}

// After a step backwards: each state's posterior is divided among the states that follow it.
RM_VECTORISED static void count_moves(const Step *step, const double *moves, const double *reversed,
                                      const double *posteriors, double *counts) {
    int states = step->states;
    for (int from = 0; from < states; from++, moves += states, counts += states) {
        if (step->sums[from] >= DOUBTFUL) {
            double factor = posteriors[from] / step->sums[from];
#pragma omp simd
            for (int to = 0; to < states; to++)
                counts[to] += factor * moves[to] * step->shares[to];
        } else if (posteriors[from] > 0) {
            exact_sum(step, reversed, from);
            for (int to = 0; to < states; to++)
                counts[to] += posteriors[from] * step->spare[to];
        }
    }
}

double rm_chain_posteriors(RmChainModel chain, const double *scores, int frames, double *posteriors,
                           double *move_counts) {
    if (frames == 0)
        return 0;
    size_t states = chain.states;
    g_autofree double *memory = g_new0(double, (7 + states) * states);
    Step step = {chain.states, memory, memory + states, memory + 2 * states, memory + 3 * states};
    double *later = memory + 5 * states, *both = later + states, *reversed = both + states, likelihood = 0;
    for (size_t i = 0; i < states * states; i++)
        reversed[i] = chain.moves[i % states * states + i / states];

    rm_logs_of(chain.start, posteriors, chain.states);
    for (size_t at = 0; at < frames * states; at += states) {
        if (at) {
            memcpy(step.logs, posteriors + at - states, states * sizeof(double));
            likelihood += take_step(&step, chain.moves, posteriors + at);
        }
        for (size_t s = 0; s < states; s++)
            posteriors[at + s] += scores[at + s];
    }
    for (int t = frames - 1; t >= 0; t--) {
        double *row = posteriors + t * states;
        if (t + 1 < frames) {
            for (size_t s = 0; s < states; s++)
                step.logs[s] = later[s] + scores[(t + 1) * states + s];
            take_step(&step, reversed, later);
        }
        for (size_t s = 0; s < states; s++)
            both[s] = row[s] + later[s];
        if (t + 1 == frames) {
            likelihood += rm_logs_share(both, row, chain.states);
            continue;
        }
        rm_logs_level(both, row, chain.states);
        rm_normalise(row, chain.states);
        if (move_counts)
            count_moves(&step, chain.moves, reversed, row, move_counts);
    }
    return likelihood;
}
