// A few seconds of made-up conversation to train on, with the truth about it.
#pragma once

#include "meeting/voices/corpus.h"
#include "meeting/voices/network.h"

enum { RM_SCENE_STEPS = RM_TRAINING_FRAMES / RM_STEP_FRAMES, RM_SCENE_TURNS = 4 };

// A voice played faster or slower counts as another person's.
enum { RM_SPEEDS = 3 };

typedef struct {
    uint8_t voices[RM_SCENE_STEPS]; // how many speak
    int turn_count;
    struct {
        int person; // below the number of speakers times RM_SPEEDS
        bool speaks[RM_SCENE_STEPS];
    } turns[RM_SCENE_TURNS];
} RmScene;

RmImage *rm_scene_picture(const RmCorpus *corpus, RmScene *scene, GRand *random);
