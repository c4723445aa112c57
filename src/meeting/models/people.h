// The first layer of the multi-layer HMM: one model, for any person, of speaking, writing and being idle.
#pragma once

#include "meeting/meeting.h"

typedef enum { RM_IS_IDLE, RM_IS_SPEAKING, RM_IS_WRITING, RM_DOINGS } RmDoing;
extern const char *const rm_doing_names[RM_DOINGS];

// The number of its parameters.
size_t rm_people_length(void);

// `truths` says, with the signs of talk and writing, what the people of each meeting really did.
void rm_people_train(const RmMeeting *const *meetings, const RmMeeting *const *truths, int count,
                     RmSenses senses, double *parameters);

// An RmDoing for each second.
int *rm_people_path(const double *parameters, const RmMeeting *meeting, int place);

// The group's features, with each person's talk and writing as this layer judges them.
float *rm_people_group_features(const double *parameters, const RmMeeting *meeting, RmSenses senses);
