#pragma once

float rm_dot(const float *a, const float *b, int count);

// The mean of the values within `reach` of each, of those that there are. `means` may be `values`.
void rm_moving_mean(const float *values, int count, int reach, float *means);

// Adds `factor` times `more` to `sums`.
void rm_add_scaled(float *restrict sums, const float *restrict more, float factor, int count);
