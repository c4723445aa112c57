// Brings features to a mean of 0 and a deviation of 1.
#pragma once

#include "sequence/series.h"

// `scale` receives the means, then the deviations. A feature that is missing or never varies gets a deviation
// of 0, and is left out from then on.
void rm_scale_learn(const RmSeries *series, int count, int size, double *scale);
void rm_scale_apply(const double *scale, int size, float *values, int frames);
