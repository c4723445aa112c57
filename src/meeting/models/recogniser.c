#include "meeting/models/recogniser.h"

#include "meeting/models/errors.h"
#include "meeting/models/people.h"
#include "meeting/models/scale.h"
#include "sequence/logs.h"

static const double sharpnesses[] = {0.1, 0.18, 0.3, 0.5, 0.8};
static const double SECONDS_WEIGHT = 3; // of the share of wrong seconds, beside the action error rate
static const double PRIOR_MOVES = 0.2;  // between any two classes

RmGroup rm_group_of(const RmMeeting *meeting, const double *people, RmSenses senses) {
    return (RmGroup){meeting->seconds,
                     {rm_group_features(meeting, senses), rm_people_group_features(people, meeting, senses)}};
}

void rm_group_clear(RmGroup *group) {
    g_free(group->features[0]);
    g_free(group->features[1]);
}

RmRecogniser *rm_recogniser_new(const char *const *names) {
    RmRecogniser *recogniser = g_new0(RmRecogniser, 1);
    recogniser->names = g_strdupv((GStrv)names);
    recogniser->classes = (int)g_strv_length(recogniser->names);
    for (int method = 0; method < RM_METHODS; method++)
        recogniser->parameters[method] = g_new0(double, rm_methods[method]->length(recogniser->classes));
    return recogniser;
}

void rm_recogniser_free(RmRecogniser *recogniser) {
    if (!recogniser)
        return;
    for (int method = 0; method < RM_METHODS; method++)
        g_free(recogniser->parameters[method]);
    g_strfreev(recogniser->names);
    g_free(recogniser);
}

// The caller frees its values.
static RmSeries input_for(const RmRecogniser *recogniser, int method, const RmGroup *group,
                          const double *bias) {
    RmMethodInput input = rm_methods[method]->input;
    int size = input == RM_VOTES_INPUT ? RM_VOTERS : RM_GROUP_FEATURES;
    float *values = g_new(float, (size_t)group->seconds *size + 1);
    if (input != RM_VOTES_INPUT)
        rm_scale_apply(recogniser->scales[input], size,
                       memcpy(values, group->features[input], (size_t)group->seconds * size * sizeof(float)),
                       group->seconds);
    for (int voter = 0; input == RM_VOTES_INPUT && voter < RM_VOTERS; voter++) {
        g_autofree int *votes = rm_recogniser_label(recogniser, voter, group, bias);
        for (int t = 0; t < group->seconds; t++)
            values[t * size + voter] = (float)votes[t];
    }
    return (RmSeries){values, group->seconds, size, size};
}

static int *answer(const RmRecogniser *recogniser, int method, RmSeries series, double sharpness,
                   const double *bias) {
    int classes = recogniser->classes, *labels = g_new0(int, series.frames + 1);
    g_autofree double *none = bias ? NULL : g_new0(double, (size_t)series.frames *classes + 1);
    RmQuestion question = {series,
                           {classes, recogniser->turnover, recogniser->turnover + classes},
                           sharpness,
                           bias ? bias : none};
    if (series.frames)
        rm_methods[method]->label(recogniser->parameters[method], &question, labels);
    return labels;
}

int *rm_recogniser_label(const RmRecogniser *recogniser, int method, const RmGroup *group,
                         const double *bias) {
    RmSeries series = input_for(recogniser, method, group, bias);
    G_GNUC_UNUSED g_autofree const float *values = series.values;
    return answer(recogniser, method, series, recogniser->sharpness[method], bias);
}

static void learn_turnover(RmRecogniser *recogniser, const RmGroup *groups, const int *const *labels,
                           int count) {
    int classes = recogniser->classes;
    for (int i = 0; i < (1 + classes) * classes; i++)
        recogniser->turnover[i] = PRIOR_MOVES;
    for (int m = 0; m < count; m++)
        for (int t = 1; t < groups[m].seconds; t++)
            if (labels[m][t] != RM_UNLABELLED && labels[m][t - 1] != RM_UNLABELLED) {
                recogniser->turnover[labels[m][t]]++;
                recogniser->turnover[(1 + labels[m][t - 1]) * classes + labels[m][t]]++;
            }
    for (int row = 0; row <= classes; row++)
        rm_normalise(recogniser->turnover + row * classes, classes);
}

// Each method gets the sharpness at which it errs least on what it was trained on, in actions and in seconds.
static double best_sharpness(const RmRecogniser *recogniser, int method, const RmLesson *lesson) {
    double best = 0, least = INFINITY;
    for (size_t i = 0; i < G_N_ELEMENTS(sharpnesses); i++) {
        RmActionErrors errors = {0};
        for (const RmLabelledSeries *example = lesson->examples; example < lesson->examples + lesson->count;
             example++) {
            g_autofree int *found = answer(recogniser, method, example->series, sharpnesses[i], NULL);
            rm_count_action_errors(example->labels, found, example->series.frames, &errors);
        }
        double error = rm_action_error_rate(errors) - SECONDS_WEIGHT * errors.seconds_right / errors.seconds;
        best = error < least ? sharpnesses[i] : best;
        least = fmin(least, error);
    }
    return best;
}

void rm_recogniser_train(RmRecogniser *recogniser, const RmGroup *groups, const int *const *labels,
                         int count) {
    g_autofree RmSeries *raw = g_new(RmSeries, count);
    for (int input = 0; input < 2; input++) {
        for (int m = 0; m < count; m++)
            raw[m] = (RmSeries){groups[m].features[input], groups[m].seconds, RM_GROUP_FEATURES,
                                RM_GROUP_FEATURES};
        rm_scale_learn(raw, count, RM_GROUP_FEATURES, recogniser->scales[input]);
    }
    learn_turnover(recogniser, groups, labels, count);
    g_autofree RmLabelledSeries *examples = g_new(RmLabelledSeries, count);
    RmLesson lesson = {examples, count, recogniser->classes};
    for (int method = 0; method < RM_METHODS; method++) {
        for (int m = 0; m < count; m++)
            examples[m] = (RmLabelledSeries){input_for(recogniser, method, &groups[m], NULL), labels[m]};
        rm_methods[method]->train(&lesson, recogniser->parameters[method]);
        recogniser->sharpness[method] = best_sharpness(recogniser, method, &lesson);
        for (int m = 0; m < count; m++)
            g_free((float *)examples[m].series.values);
    }
}

bool rm_recogniser_knows_sight(const RmRecogniser *recogniser, const RmGroup *group) {
    for (int d = RM_AT_WHITEBOARD; d < RM_GROUP_FEATURES; d++)
        if (recogniser->scales[0][RM_GROUP_FEATURES + d] > 0 &&
            (!group || (group->seconds && !isnan(group->features[0][d]))))
            return true;
    return false;
}
