#include "sequence/factorial.h"

#include "sequence/logs.h"

#include <glib.h>
#include <math.h>
#include <string.h>

// A node is a count with an action. It holds a token for each combination of the streams' sub-states.
typedef struct {
    double score;
    int began, before; // the action's first frame, and the node that came before it
} Token;

typedef struct {
    const RmFactorial *model;
    int states, tokens, nodes;
    double *starts, *moves; // logs, [action][stream]
    double *next, *ending, *lasting;
} Search;

static double *logs_of(const double *values, int count) {
    double *logs = g_new(double, count);
    rm_logs_of(values, logs, count);
    return logs;
}

// The streams move independently, so the best move is found one stream at a time.
static void move_on(const Search *search, int action, Token *tokens, Token *spare) {
    int states = search->states;
    for (int stream = 0, step = 1; stream < search->model->streams; stream++, step *= states) {
        const double *moves = search->moves + (action * search->model->streams + stream) * states * states;
        for (int block = 0; block < search->tokens; block += step * states)
            for (int first = block; first < block + step; first++)
                for (int to = 0; to < states; to++) {
                    int best = 0;
                    for (int from = 1; from < states; from++)
                        if (tokens[first + from * step].score + moves[from * states + to] >
                            tokens[first + best * step].score + moves[best * states + to])
                            best = from;
                    spare[first + to * step] = tokens[first + best * step];
                    spare[first + to * step].score += moves[best * states + to];
                }
        memcpy(tokens, spare, search->tokens * sizeof *tokens);
    }
}

// For each combination, the sum of its sub-states' `values`, which are [stream][sub-state].
static void combine(const Search *search, const double *values, double *sums) {
    sums[0] = 0;
    for (int stream = 0, step = 1; stream < search->model->streams; stream++, step *= search->states)
        for (int state = search->states - 1; state >= 0; state--)
            for (int i = 0; i < step; i++)
                sums[state * step + i] = sums[i] + values[stream * search->states + state];
}

// The best way into a node at frame t, given the best token that each node held a frame before.
static Token arrival(const Search *search, int node, int t, const Token *bests) {
    const RmFactorial *model = search->model;
    int count = node / model->actions, action = node % model->actions;
    Token token = {t == 0 && count == 0 ? log(model->start[action]) : -INFINITY, t, -1};
    int last = (count + (count == model->counts - 1)) * model->actions;
    for (int from = MAX(count - 1, 0) * model->actions; t > 0 && from < last; from++) {
        double score = bests[from].score + search->ending[from] +
                       search->next[from % model->actions * model->actions + action];
        if (score > token.score)
            token = (Token){score, t, from};
    }
    return token;
}

static void search_frames(const Search *search, const double *scores, int frames, Token *bests) {
    int actions = search->model->actions, width = search->model->streams * search->states,
        size = search->tokens;
    g_autofree Token *all = g_new0(Token, (size_t)(search->nodes + 1) * size);
    g_autofree double *fresh = g_new(double, (size_t)(actions + 1) * size);
    double *emitted = fresh + actions * size;
    for (int action = 0; action < actions; action++)
        combine(search, search->starts + action * width, fresh + action * size);
    for (int t = 0; t < frames; t++, bests += search->nodes)
        for (int action = 0; action < actions; action++, scores += width) {
            combine(search, scores, emitted);
            for (int node = action; node < search->nodes; node += actions) {
                Token *tokens = all + node * size,
                      entering = arrival(search, node, t, t ? bests - search->nodes : NULL);
                move_on(search, action, tokens, all + search->nodes * size);
                for (int i = 0; i < size; i++) {
                    tokens[i].score += search->lasting[node];
                    if (t == 0 || entering.score + fresh[action * size + i] > tokens[i].score)
                        tokens[i] = (Token){entering.score + fresh[action * size + i], t, entering.before};
                    tokens[i].score += emitted[i];
                    if (i == 0 || tokens[i].score > bests[node].score)
                        bests[node] = tokens[i];
                }
            }
        }
}

double rm_factorial_path(const RmFactorial *model, const double *scores, int frames, int *actions) {
    if (frames == 0)
        return 0;
    int states = model->chains[0].states, chains = model->actions * model->streams,
        nodes = model->counts * model->actions;
    g_autofree double *starts = g_new0(double, (size_t)chains *states),
                      *moves = g_new(double, (size_t)chains *states *states);
    g_autofree double *next = logs_of(model->next, model->actions * model->actions),
                      *ending = logs_of(model->ending, nodes);
    g_autofree double *lasting = g_new(double, nodes);
    for (int c = 0; c < chains; c++) {
        rm_logs_of(model->chains[c].start, starts + c * states, states);
        rm_logs_of(model->chains[c].moves, moves + c * states * states, states * states);
    }
    for (int node = 0; node < nodes; node++)
        lasting[node] = log1p(-model->ending[node]);
    g_autofree Token *bests = g_new0(Token, (size_t)frames * nodes);
    Search search = {model,  states, (int)lround(pow(states, model->streams)), nodes, starts, moves, next,
                     ending, lasting};
    search_frames(&search, scores, frames, bests);

    const Token *last = bests + (size_t)(frames - 1) * nodes;
    int node = 0;
    for (int other = 1; other < nodes; other++)
        node = last[other].score > last[node].score ? other : node;
    double score = last[node].score;
    for (int t = frames - 1; t >= 0;) {
        Token token = bests[(size_t)t * nodes + MAX(node, 0)];
        for (; t >= token.began; t--)
            actions[t] = MAX(node, 0) % model->actions;
        node = token.before;
    }
    return score;
}
