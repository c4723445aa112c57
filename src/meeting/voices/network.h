// The network that listens. It reads a mel spectrogram as a picture, with time across and three bands to a
// pixel. For each 40 ms step it says whether anyone speaks, whether two do, and how the voice sounds: the sum
// of those vectors over any stretch is the stretch's embedding.
#pragma once

#include "audio/frames.h"
#include "nn/pool.h"
#include "vision/embedding.h"

#define RM_VOICES_TASK "voices"

enum { RM_STEP_FRAMES = 4, RM_STEP_RATE = RM_FRAME_RATE / RM_STEP_FRAMES };
enum { RM_VOICE_OUTPUT, RM_ACTIVITY_OUTPUT };
enum { RM_TRAINING_FRAMES = 320 }; // the width that model files have

RmGraph *rm_voices_untrained(guint32 seed);
RmGraph *rm_voices_shipped(GError **error);

RmImage *rm_voices_picture(RmWave wave, int frames);

typedef struct {
    float speech, overlap; // log odds of at least one voice, and of at least two
    float voice[RM_EMBEDDING_SIZE];
} RmStep;

// It hears this many frames at once. Steps within the margin of either end lack context.
enum { RM_HEARD_FRAMES = 2800, RM_HEARD_MARGIN = 120 };

typedef struct RmVoices RmVoices;

// Takes over the graph, even on failure. NULL is the shipped one. It serves any number of threads.
RmVoices *rm_voices_new(RmGraph *graph, GError **error);
void rm_voices_free(RmVoices *voices);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RmVoices, rm_voices_free)

// `count` steps from step `first` on.
bool rm_voices_hear(const RmVoices *voices, RmWave wave, int first, int count, RmStep *steps, GError **error);
