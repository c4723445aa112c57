// Loudness, and the speech and silence that it alone can tell apart.
#pragma once

#include "audio/frames.h"

// Each frame's mean square over 25 ms about its mean, in decibels below full scale.
void rm_sound_energy(RmWave wave, int first, int count, float *decibels);

// The level that this share of the frames stays below.
float rm_level_at(const float *decibels, int count, double share);

// Marks the frames that stand out from the quiet ones around them, as 1 among 0.
void rm_speech_by_energy(const float *decibels, int count, uint8_t *speech);

// Fills pauses of up to `longest_pause` frames, then drops runs shorter than `shortest_run`.
void rm_tidy_runs(uint8_t *marks, int count, int longest_pause, int shortest_run);
