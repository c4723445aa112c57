// Allows for the light and noise of a filmed slide.
#include "slides/video/pair.h"

#include <math.h>

static const float LEAST_FLOOR = 5;

static float contrast_at(const RmPlane *plane, int x, int y) {
    float least = INFINITY, most = -INFINITY;
    for (ptrdiff_t v = MAX(y - AROUND, 0); v <= MIN(y + AROUND, plane->height - 1); v++) {
        for (int u = MAX(x - AROUND, 0); u <= MIN(x + AROUND, plane->width - 1); u++) {
            float value = plane->values[v * plane->width + u];
            least = MIN(least, value);
            most = MAX(most, value);
        }
    }
    return most - least;
}

RmPlane *rm_relight(const RmPlane *before, const RmPlane *after, float *floor) {
    enum { STRIDE = 13, UNIT = 128, FINE = 8 };
    Histogram gains = {0}, noise = {0}, contrasts = {0};
    int count = rm_plane_count(before), width = before->width;
    for (int i = 0; i < count; i += STRIDE) {
        count_value(&gains, UNIT * (before->values[i] + 8) / (after->values[i] + 8));
        if (i % (4 * STRIDE) == 0)
            count_value(&contrasts, contrast_at(before, i % width, i / width));
    }
    float gain = CLAMP(quantile(&gains, 0.5f) / UNIT, 0.7f, 1.4f),
          least = CLAMP(0.12f * quantile(&contrasts, 0.98f), LEAST_FLOOR, SHARED_FLOOR);
    RmPlane *relit = rm_plane_new(width, before->height);
    g_autoptr(RmPlane) slight = rm_plane_new(width, before->height);
    for (int i = 0; i < count; i++) {
        relit->values[i] = (after->values[i] + 8) * gain - 8;
        slight->values[i] = CLAMP(relit->values[i] - before->values[i], -2 * least, 2 * least);
    }
    g_autoptr(RmPlane) drift = rm_plane_average(slight, width / 16, width / 16);
    for (int i = 0; i < count; i++)
        relit->values[i] -= drift->values[i];
    for (int i = 0; i < count; i += STRIDE)
        count_value(&noise, FINE * fabsf(relit->values[i] - before->values[i]));
    *floor = CLAMP(10 * quantile(&noise, 0.3f) / FINE, least, 2 * SHARED_FLOOR);
    return relit;
}
