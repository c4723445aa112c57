// All the methods, trained for one set of classes.
#pragma once

#include "meeting/models/method.h"

// A meeting's group features, for RM_GROUP_INPUT and RM_LAYERED_INPUT.
typedef struct {
    int seconds;
    float *features[2];
} RmGroup;

RmGroup rm_group_of(const RmMeeting *meeting, const double *people, RmSenses senses);
void rm_group_clear(RmGroup *group);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RmGroup, rm_group_clear)

typedef struct {
    GStrv names;
    int classes;
    double scales[2][2 * RM_GROUP_FEATURES];
    double turnover[(1 + RM_MAX_ACTIONS) * RM_MAX_ACTIONS]; // each class's share, then the moves
    double sharpness[RM_METHODS], *parameters[RM_METHODS];
} RmRecogniser;

// Untrained. It copies the names, of which there are from 1 to RM_MAX_ACTIONS.
RmRecogniser *rm_recogniser_new(const char *const *names);
void rm_recogniser_free(RmRecogniser *recogniser);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RmRecogniser, rm_recogniser_free)

// Every class must occur among the labels.
void rm_recogniser_train(RmRecogniser *recogniser, const RmGroup *groups, const int *const *labels,
                         int count);

// A class for each second. `bias` is as in RmQuestion, or NULL.
int *rm_recogniser_label(const RmRecogniser *recogniser, int method, const RmGroup *group,
                         const double *bias);

// Whether it learnt from sight; and unless `group` is NULL, from any sight that the group has.
bool rm_recogniser_knows_sight(const RmRecogniser *recogniser, const RmGroup *group);
