// One HMM with a state for each class, so that segmenting and recognising are one search. Fed the group's raw
// features it is the early-fusion baseline; fed by the people's layer, the upper layer of the multi-layer
// HMM.
#include "meeting/models/method.h"

enum { COMPONENTS = 3 };

static size_t length(int classes) {
    return classes * rm_hmm_length((RmHmm){1, COMPONENTS, RM_GROUP_FEATURES, NULL});
}

static RmHmm state_of(const double *parameters, int class) {
    return (RmHmm){1, COMPONENTS, RM_GROUP_FEATURES, (double *)parameters + length(class)};
}

static void train(const RmLesson *lesson, double *parameters) {
    for (int class = 0; class < lesson->classes; class ++)
        rm_lesson_fit(lesson, class, -1, state_of(parameters, class));
}

static void label(const double *parameters, const RmQuestion *question, int *labels) {
    int classes = question->turnover.states;
    g_autofree double *scores = g_new(double, (size_t)question->series.frames *classes);
    for (int class = 0; class < classes; class ++)
        rm_hmm_score(state_of(parameters, class), question->series, scores + class, classes);
    rm_question_weigh(question, scores, 1, 1);
    rm_chain_path(question->turnover, scores, question->series.frames, labels);
}

const RmMethod rm_fusion_method = {"early-fusion", RM_GROUP_INPUT, length, train, label};
const RmMethod rm_layered_method = {"layered-hmm", RM_LAYERED_INPUT, length, train, label};
