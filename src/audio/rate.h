// Syllables a second of speech, as the mean of three estimators (after Morgan and Fosler-Lussier): the mean
// frequency of the loudness envelope, the peaks of that envelope, and the peaks of four bands' correlation.
#pragma once

#include <stdint.h>

enum { RM_RATE_REACH = 150 }; // frames on either side that a rate is taken over

// `mels` has RM_MFCC_BANDS decibels for each frame. The rate is 0 where there is no speech.
void rm_speaking_rate(const float *mels, const uint8_t *speech, int frames, float *rates);
