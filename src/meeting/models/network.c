// An HMM for each class, joined into one network, so that segmenting and recognising are one search. Fed the
// group's raw features it is the early-fusion baseline; fed by the people's layer, the multi-layer HMM.
#include "meeting/models/method.h"

enum { STATES = 3, COMPONENTS = 1 };

static size_t length(int classes) {
    return classes * rm_hmm_length((RmHmm){STATES, COMPONENTS, RM_GROUP_FEATURES, NULL});
}

static RmHmm hmm_of(const double *parameters, int class) {
    return (RmHmm){STATES, COMPONENTS, RM_GROUP_FEATURES, (double *)parameters + length(class)};
}

static void train(const RmLesson *lesson, double *parameters) {
    for (int class = 0; class < lesson->classes; class ++)
        rm_lesson_fit(lesson, class, -1, hmm_of(parameters, class));
}

static void label(const double *parameters, const RmQuestion *question, int *labels) {
    int classes = question->turnover.states, states = classes * STATES, frames = question->series.frames;
    g_autofree double *start = g_new(double, states), *moves = g_new(double, (size_t)states *states);
    g_autofree double *scores = g_new(double, (size_t)frames *states);
    for (int to = 0; to < states; to++) {
        RmChainModel own = rm_hmm_chain(hmm_of(parameters, to / STATES));
        start[to] = question->turnover.start[to / STATES] * own.start[to % STATES];
        for (int from = 0; from < states; from++)
            moves[from * states + to] =
                question->turnover.moves[from / STATES * classes + to / STATES] *
                (from / STATES == to / STATES ? own.moves[from % STATES * STATES + to % STATES]
                                              : own.start[to % STATES]);
    }
    for (int class = 0; class < classes; class ++)
        rm_hmm_score(hmm_of(parameters, class), question->series, scores + class * STATES, states);
    rm_question_weigh(question, scores, STATES, STATES);
    rm_chain_path((RmChainModel){states, start, moves}, scores, frames, labels);
    for (int t = 0; t < frames; t++)
        labels[t] /= STATES;
}

const RmMethod rm_fusion_method = {"early-fusion", RM_GROUP_INPUT, length, train, label};
const RmMethod rm_layered_method = {"layered-hmm", RM_LAYERED_INPUT, length, train, label};
