// Mel spectra and their cepstra, on Slaney's scale: a 25 ms Hann window in a transform of 512 points, and
// triangles of equal area from 0 to 8 kHz.
#pragma once

#include "audio/frames.h"

enum { RM_MFCC_BANDS = 40, RM_MFCCS = 13 };

// Fills `decibels` with `bands` values for each of `count` frames, none below -100.
void rm_mel_spectra(RmWave wave, int first, int count, int bands, float *decibels);

// From one frame's RM_MFCC_BANDS decibels, by the orthonormal DCT-II.
void rm_mfcc(const float *decibels, float *coefficients);

// In place; powers below 1e-10 count as that.
void rm_to_decibels(float *powers, int count);
