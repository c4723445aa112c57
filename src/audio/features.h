// Every measure of one microphone, frame by frame.
#pragma once

#include "audio/mel.h"
#include "audio/pitch.h"

typedef struct {
    float energy, speech, pitch, rate, mfcc[RM_MFCCS];
} RmFeatures;

enum { RM_FEATURE_COUNT = sizeof(RmFeatures) / sizeof(float) };

// Adds their names to an array that frees them.
void rm_feature_names(GPtrArray *names);

// For each of the wave's frames. Which of them have speech is decided by their energy, unless `speech` says.
void rm_features(RmWave wave, RmPitchTracker tracker, const uint8_t *speech, RmFeatures *features);
