// Sound is measured a hundred times a second. Frame k is centred on sample k * RM_HOP.
#pragma once

#include "media/sound.h"

enum { RM_FRAME_RATE = 100, RM_HOP = RM_SOUND_RATE / RM_FRAME_RATE, RM_WINDOW = 400 };

// Some sound. Whatever lies outside it is silence.
typedef struct {
    const float *samples;
    int count;
} RmWave;

static inline int rm_frame_count(RmWave wave) {
    return (wave.count + RM_HOP - 1) / RM_HOP;
}

// The `size` samples around `centre`: the wave's own, or near its ends a copy in `spare`.
static inline const float *rm_wave_around(RmWave wave, int centre, int size, float *spare) {
    int first = centre - size / 2;
    if (first >= 0 && first + size <= wave.count)
        return wave.samples + first;
    for (int i = 0; i < size; i++)
        spare[i] = first + i >= 0 && first + i < wave.count ? wave.samples[first + i] : 0;
    return spare;
}
