#include "audio/crosstalk.h"

#include "audio/energy.h"

#include <math.h>

enum { LEAST_EVIDENCE = 20 };
// In decibels. A leak also comes late, as echo, and so its source is held while it fades.
static const float CLEAR_OF_LEAK = 6, UNKNOWN_LEAK = -10, CLEAR_LEAD = 3, FADING = 0.6f;

// For each frame, the microphone that speaks and is clearly the loudest, or -1.
static int *find_leaders(const float *const *decibels, uint8_t *const *speech, int microphones, int frames) {
    int *leaders = g_new(int, frames);
    for (int t = 0; t < frames; t++) {
        int best = 0;
        float second = -INFINITY;
        for (int m = 1; m < microphones; m++) {
            second = fmaxf(second, fminf(decibels[m][t], decibels[best][t]));
            best = decibels[m][t] > decibels[best][t] ? m : best;
        }
        leaders[t] = speech[best][t] && decibels[best][t] > second + CLEAR_LEAD ? best : -1;
    }
    return leaders;
}

static float leak_between(const float *source, const float *own, const GArray *led) {
    g_autofree float *differences = g_new(float, led->len);
    for (guint i = 0; i < led->len; i++)
        differences[i] = own[g_array_index(led, int, i)] - source[g_array_index(led, int, i)];
    return led->len < LEAST_EVIDENCE ? UNKNOWN_LEAK : rm_level_at(differences, (int)led->len, 0.5);
}

void rm_drop_crosstalk(const float *const *decibels, uint8_t *const *speech, int microphones, int frames) {
    g_autofree int *leaders = find_leaders(decibels, speech, microphones, frames);
    for (int source = 0; source < microphones; source++) {
        g_autoptr(GArray) led = g_array_new(false, false, sizeof(int));
        for (int t = 0; t < frames; t++)
            if (leaders[t] == source)
                g_array_append_val(led, t);
        for (int own = 0; own < microphones; own++) {
            float leak = own == source ? -INFINITY : leak_between(decibels[source], decibels[own], led),
                  held = -INFINITY;
            for (int t = 0; t < frames; t++) {
                held = fmaxf(held - FADING, decibels[source][t]);
                speech[own][t] &= decibels[own][t] > held + fminf(leak + CLEAR_OF_LEAK, 0);
            }
        }
    }
}
