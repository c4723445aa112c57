// What the network has heard of a recording, kept small enough to hold a day of it.
#pragma once

#include "media/cues.h"
#include "meeting/voices/network.h"
#include "pipeline/blocks.h"

enum { RM_CELL_STEPS = 5, RM_CELL_RATE = RM_STEP_RATE / RM_CELL_STEPS };

// A fifth of a second with speech in it.
typedef struct {
    int index;   // among all cells, with speech or without
    float scale; // of `voice`
    int8_t voice[RM_EMBEDDING_SIZE];
} RmCell;

typedef struct {
    const RmVoices *voices;
    GArray *speech, *overlap; // a byte for each step
    GArray *decibels;         // a float for each step
    GArray *cells;
} RmHeard;

RmHeard *rm_heard_new(const RmVoices *voices);
void rm_heard_free(RmHeard *heard);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RmHeard, rm_heard_free)

// How to fill it from blocks of sound.
RmBlockPlan rm_heard_plan(RmHeard *heard, int workers);

// Adds a turn for each run of marked steps. Step 0 is at `start` seconds.
void rm_turns_of_steps(GArray *turns, const uint8_t *marks, int steps, double start, const char *speaker);
