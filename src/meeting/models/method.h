// A way of labelling each second of a meeting with a class. Its parameters are one array of numbers.
#pragma once

#include "meeting/models/group.h"
#include "sequence/hmm.h"

enum { RM_UNLABELLED = -1, RM_MAX_ACTIONS = 32 };

typedef struct {
    RmSeries series;
    const int *labels;
} RmLabelledSeries;

typedef struct {
    const RmLabelledSeries *examples;
    int count, classes;
} RmLesson;

typedef struct {
    RmSeries series;
    RmChainModel turnover; // how the classes follow each other, from second to second
    double sharpness;      // the weight of the features' likelihood, whose seconds are far from independent
    const double *bias;    // a log weight for each second and class
} RmQuestion;

typedef enum {
    RM_GROUP_INPUT,   // the group's features
    RM_LAYERED_INPUT, // the same, by way of the people's layer
    RM_VOTES_INPUT,   // the labels that the first RM_VOTERS methods give
} RmMethodInput;

typedef struct {
    const char *name;
    RmMethodInput input;
    size_t (*length)(int classes);
    void (*train)(const RmLesson *lesson, double *parameters); // which start as zeros
    void (*label)(const double *parameters, const RmQuestion *question, int *labels);
} RmMethod;

extern const RmMethod rm_bic_method, rm_layered_method, rm_multistream_method, rm_mixed_state_method,
    rm_fusion_method, rm_combined_method;

enum { RM_VOTERS = 4, RM_METHODS = 6, RM_DEFAULT_METHOD = 1 };
extern const RmMethod *const rm_methods[RM_METHODS];

// The RmSeries in which the class lasts, of one stream, or with -1 of all the features.
GArray *rm_lesson_runs(const RmLesson *lesson, int class, int stream);

// Fits the HMM to those runs by EM. Its states learn whatever phases the class has.
void rm_lesson_fit(const RmLesson *lesson, int class, int stream, RmHmm hmm);

// Weighs log likelihoods by the question's sharpness, and adds its bias. Each class has `each` of them a
// second, of which the first `biased` get the bias.
void rm_question_weigh(const RmQuestion *question, double *scores, int each, int biased);
