// What a room and a microphone do to a sound, for training and for rendered meetings.
#pragma once

#include "audio/fft.h"
#include "audio/frames.h"

#include <math.h>

// Adds a room's echoes to an impulse response whose direct sound is 1 at sample `onset`. They fall by 60 dB
// in `decay` seconds, the high notes sooner, and have `strength` times the direct sound's energy.
void rm_add_echoes(float *response, int length, int onset, double decay, double strength, GRand *random);

// Colours the spectrum as some microphone or telephone line might, by up to about `decibels`.
void rm_colour_spectrum(RmFft *fft, double decibels, GRand *random);

// Adds noise of that root mean square. `darkness` runs from 0, a hiss, towards 1, a rumble.
void rm_add_noise(float *samples, int count, double level, double darkness, GRand *random);

double rm_root_mean_square(const float *samples, int count);

static inline double rm_gain_of(double decibels) {
    return pow(10, decibels / 20);
}
