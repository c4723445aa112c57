// Probabilities held as their logarithms.
#pragma once

// Subtracts the largest from every value, and returns it. `shares` receives their exponentials, those below
// 1e-300 as 0. Values that are all -INFINITY stay so.
double rm_logs_level(double *logs, double *shares, int count);

// `shares` becomes the probabilities that the values stand for. Returns the logarithm of their sum.
double rm_logs_share(double *logs, double *shares, int count);

void rm_logs_of(const double *values, double *logs, int count);

// Scales counts to add up to 1, unless they are all 0.
void rm_normalise(double *counts, int count);
