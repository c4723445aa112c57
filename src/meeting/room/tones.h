// The skin model, adapted to one place in one recording. Skin is what has a likely colour and also moves, so
// a wooden table drops out, and a face darker or paler than any that the model learnt from comes in.
#pragma once

#include "meeting/room/skin.h"

// Colours are taken at five bits a channel.
enum { RM_TONES = 1 << 15 };

static inline int rm_tone_of(const uint8_t *pixel) {
    return (pixel[0] >> 3) << 10 | (pixel[1] >> 3) << 5 | pixel[2] >> 3;
}

// The log odds of each tone before anything has been seen.
float *rm_tone_priors(const RmSkin *skin);

typedef struct {
    float seen[RM_TONES], moved[RM_TONES]; // pixels, which the caller counts
    uint8_t is_skin[RM_TONES];
} RmTones;

// Decides `is_skin` from the counts so far, and lets those fade.
void rm_tones_adapt(RmTones *tones, const float *priors);
