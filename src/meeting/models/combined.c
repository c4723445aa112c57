// The four models together: an HMM over the classes whose observations are the models' own labels. It learns
// how each of them confuses the classes, and so trusts each where it is good.
#include "meeting/models/method.h"
#include "sequence/logs.h"

#include <math.h>

static const double DOUBT = 0.02; // the share of a voter's confusion that is spread evenly

// The parameters are [voter][true class][vote].
static size_t length(int classes) {
    return (size_t)RM_VOTERS * classes * classes;
}

static void train(const RmLesson *lesson, double *parameters) {
    int classes = lesson->classes;
    for (const RmLabelledSeries *example = lesson->examples; example < lesson->examples + lesson->count;
         example++)
        for (int t = 0; t < example->series.frames; t++)
            for (int voter = 0; example->labels[t] != RM_UNLABELLED && voter < RM_VOTERS; voter++)
                parameters[(voter * classes + example->labels[t]) * classes +
                           (int)rm_series_at(example->series, t)[voter]]++;
    for (int row = 0; row < RM_VOTERS * classes; row++)
        rm_normalise(parameters + row * classes, classes);
}

static void label(const double *parameters, const RmQuestion *question, int *labels) {
    int classes = question->turnover.states, frames = question->series.frames;
    g_autofree double *scores = g_new0(double, (size_t)frames *classes),
                      *logs = g_new(double, length(classes));
    for (size_t i = 0; i < length(classes); i++)
        logs[i] = log(parameters[i] + DOUBT / classes);
    for (int i = 0; i < frames * classes; i++)
        for (int voter = 0; voter < RM_VOTERS; voter++)
            scores[i] += logs[(voter * classes + i % classes) * classes +
                              (int)rm_series_at(question->series, i / classes)[voter]];
    rm_question_weigh(question, scores, 1, 1);
    rm_chain_path(question->turnover, scores, frames, labels);
}

const RmMethod rm_combined_method = {"combined", RM_VOTES_INPUT, length, train, label};
