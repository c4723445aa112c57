// The multi-stream DBN. Each action has a chain of sub-states for each stream, learnt with no labels of their
// own, and the counter of actions so far scales the chance that one ends.
#include "meeting/models/method.h"
#include "sequence/factorial.h"

#include <math.h>

enum { SUB_STATES = 2, COMPONENTS = 2, COUNTS = 6 };
static const double PRIOR_CHANGES = 5; // that a count is taken to have had at the usual rate

// The parameters are a factor for each count, then the chains, class by class.
static RmHmm chain_of(const double *parameters, int class, int stream, size_t *end) {
    RmHmm hmm = {SUB_STATES, COMPONENTS, 0, NULL};
    size_t offset = COUNTS;
    for (int i = 0; i <= class * RM_STREAMS + stream; i++) {
        offset += i ? rm_hmm_length(hmm) : 0;
        hmm.size = rm_stream_starts[i % RM_STREAMS + 1] - rm_stream_starts[i % RM_STREAMS];
    }
    hmm.values = parameters ? (double *)parameters + offset : NULL;
    if (end)
        *end = offset + rm_hmm_length(hmm);
    return hmm;
}

static size_t length(int classes) {
    size_t end = 0;
    chain_of(NULL, classes - 1, RM_STREAMS - 1, &end);
    return end;
}

static void learn_counter(const RmLesson *lesson, double *factors) {
    double changes[COUNTS] = {0}, seconds[COUNTS] = {0}, all_changes = 1, all_seconds = 1;
    for (const RmLabelledSeries *example = lesson->examples; example < lesson->examples + lesson->count;
         example++)
        for (int t = 1, count = 0; t < example->series.frames; t++, all_seconds++) {
            bool changed = example->labels[t] != example->labels[t - 1];
            seconds[count]++;
            changes[count] += changed;
            all_changes += changed;
            count = MIN(count + changed, COUNTS - 1);
        }
    for (int count = 0; count < COUNTS; count++)
        factors[count] =
            (changes[count] + PRIOR_CHANGES) / (seconds[count] * all_changes / all_seconds + PRIOR_CHANGES);
}

static void train(const RmLesson *lesson, double *parameters) {
    learn_counter(lesson, parameters);
    for (int i = 0; i < lesson->classes * RM_STREAMS; i++)
        rm_lesson_fit(lesson, i / RM_STREAMS, i % RM_STREAMS,
                      chain_of(parameters, i / RM_STREAMS, i % RM_STREAMS, NULL));
}

static void label(const double *parameters, const RmQuestion *question, int *labels) {
    int classes = question->turnover.states, width = classes * RM_STREAMS * SUB_STATES;
    double next[RM_MAX_ACTIONS * RM_MAX_ACTIONS], ending[COUNTS * RM_MAX_ACTIONS];
    RmChainModel chains[RM_MAX_ACTIONS * RM_STREAMS];
    g_autofree double *scores = g_new(double, (size_t)question->series.frames *width);
    for (int class = 0; class < classes; class ++) {
        const double *moves = question->turnover.moves + class * classes;
        double leaving = fmax(1 - moves[class], 1e-9);
        for (int to = 0; to < classes; to++)
            next[class * classes + to] = to == class ? 0 : moves[to] / leaving;
        for (int count = 0; count < COUNTS; count++)
            ending[count * classes + class] = fmin(leaving * parameters[count], 0.5);
    }
    for (int i = 0; i < classes * RM_STREAMS; i++) {
        RmHmm hmm = chain_of(parameters, i / RM_STREAMS, i % RM_STREAMS, NULL);
        chains[i] = rm_hmm_chain(hmm);
        rm_hmm_score(hmm, rm_stream_of(question->series, i % RM_STREAMS), scores + i * SUB_STATES, width);
    }
    rm_question_weigh(question, scores, RM_STREAMS * SUB_STATES, SUB_STATES);
    rm_factorial_path(
        &(RmFactorial){classes, RM_STREAMS, COUNTS, question->turnover.start, next, ending, chains}, scores,
        question->series.frames, labels);
}

const RmMethod rm_multistream_method = {"multistream-dbn", RM_GROUP_INPUT, length, train, label};
