#include "audio/acoustics.h"

#include "base/vector.h"

// From -1 to 1. GRand takes ten times as long, and noise needs millions.
static float next_noise(guint32 *state) {
    *state = *state * 1664525 + 1013904223;
    return (float)(gint32)*state / (float)G_MAXINT32;
}

double rm_root_mean_square(const float *samples, int count) {
    return sqrt(rm_dot(samples, samples, count) / (double)MAX(count, 1)) + 1e-12;
}

static void add_at_level(float *samples, const float *more, int count, double level) {
    rm_add_scaled(samples, more, (float)(level / rm_root_mean_square(more, count)), count);
}

void rm_add_echoes(float *response, int length, int onset, double decay, double strength, GRand *random) {
    enum { FIRST_ECHO = 40, DENSE_FROM = 1200 }; // samples
    int count = MIN(length - onset - FIRST_ECHO, (int)(decay * RM_SOUND_RATE));
    g_autofree float *echoes = g_new(float, count);
    guint32 state = g_rand_int(random);
    float level = 1, fading = (float)pow(1e-3, 1 / (decay * RM_SOUND_RATE)), dull = 0;
    for (int i = 0; i < count; i++, level *= fading) {
        float density = MIN(0.02f + (float)(i * i) / (DENSE_FROM * DENSE_FROM), 1);
        float echo = fabsf(next_noise(&state)) < density ? next_noise(&state) / sqrtf(density) : 0;
        dull += (1 - 0.8f * (float)i / (float)count) * (echo - dull);
        echoes[i] = level * dull;
    }
    add_at_level(response + onset + FIRST_ECHO, echoes, count, sqrt(strength / count));
}

void rm_colour_spectrum(RmFft *fft, double decibels, GRand *random) {
    enum { KNOTS = 8, STEPS = 256 };
    double knots[KNOTS + 1], tilt = g_rand_double_range(random, -2, 1.5);
    for (int k = 0; k <= KNOTS; k++)
        knots[k] = decibels * (g_rand_double_range(random, -1, 1) + tilt * k / KNOTS);
    double kind = g_rand_double(random);
    double low = kind < 0.12 ? g_rand_double_range(random, 100, 300) : g_rand_double_range(random, 20, 120);
    double high = kind < 0.12   ? g_rand_double_range(random, 3300, 3900)
                  : kind < 0.35 ? g_rand_double_range(random, 4500, 8000)
                                : 20000;
    for (int step = 0; step < STEPS; step++) {
        double hertz = (step + 0.5) / STEPS * RM_SOUND_RATE / 2, place = sqrt((step + 0.5) / STEPS) * KNOTS;
        int k = (int)place;
        float gain = (float)(rm_gain_of(knots[k] + (place - k) * (knots[k + 1] - knots[k])) /
                             sqrt((1 + pow(low / hertz, 4)) * (1 + pow(hertz / high, 80))));
        for (int bin = step * fft->bins / STEPS; bin < (step + 1) * fft->bins / STEPS; bin++)
            fft->spectrum[bin] *= gain;
    }
}

void rm_add_noise(float *samples, int count, double level, double darkness, GRand *random) {
    g_autofree float *noise = g_new(float, count);
    guint32 state = g_rand_int(random);
    float last = 0;
    for (int i = 0; i < count; i++)
        noise[i] = last = (float)darkness * last + next_noise(&state);
    add_at_level(samples, noise, count, level);
}
