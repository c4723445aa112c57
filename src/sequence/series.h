// Observations in time order. NAN marks a value that is missing.
#pragma once

#include <glib.h>
#include <math.h>
#include <stdbool.h>

typedef struct {
    const float *values;
    int frames, size, stride; // a frame's `size` values begin `stride` after the last frame's
} RmSeries;

static inline const float *rm_series_at(RmSeries series, int frame) {
    return series.values + (size_t)frame * series.stride;
}

static inline RmSeries rm_series_frames(RmSeries series, int first, int count) {
    return (RmSeries){rm_series_at(series, first), count, series.size, series.stride};
}

static inline RmSeries rm_series_columns(RmSeries series, int first, int count) {
    return (RmSeries){series.values + first, series.frames, count, series.stride};
}

// Whether its first frame has any value.
static inline bool rm_series_is_observed(RmSeries series) {
    for (int d = 0; series.frames && d < series.size; d++)
        if (!isnan(series.values[d]))
            return true;
    return false;
}
