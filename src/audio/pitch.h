// The voice's fundamental frequency, from 55 to 500 Hz. Each frame's likeliest periods come from the
// normalised correlation of the low band, and the track is the smoothest way through them.
#pragma once

#include "audio/frames.h"

typedef enum {
    RM_PITCH_CORRELATION, // of the band itself, at 4 kHz
    RM_PITCH_SIFT,        // Markel's: at 2 kHz, after an inverse filter of order 4 has taken out the formants
} RmPitchTracker;

// Hertz for each of the wave's frames, 0 where it is unvoiced. `decibels` is their energy.
void rm_pitch(RmWave wave, const float *decibels, RmPitchTracker tracker, float *hertz);
