#include "audio/steer.h"

#include "audio/fft.h"
#include "base/simd.h"
#include "base/vector.h"

#include <math.h>
#include <string.h>

// From 250 Hz to 4.25 kHz. Each pair has its bins' real parts, then their imaginary ones.
enum { SIZE = 512, FIRST_BIN = 8, BINS = 128, FRAME_STEP = 2 };

struct RmSteering {
    int points, size;
    float *phases; // for each point, the cross spectra that a sound from there would give
};

double rm_distance_between(RmPosition a, RmPosition b) {
    return hypot(hypot(a.x - b.x, a.y - b.y), a.z - b.z);
}

int rm_cross_spectra_size(int microphones) {
    return microphones * (microphones - 1) * BINS;
}

RmSteering *rm_steering_new(const RmPosition *microphones, int count, const RmPosition *points,
                            int point_count) {
    int size = rm_cross_spectra_size(count);
    float *phases = g_new(float, (size_t)point_count *size), *pair = phases;
    for (int p = 0; p < point_count; p++)
        for (int a = 0; a < count; a++)
            for (int b = a + 1; b < count; b++, pair += 2 * BINS) {
                double lead = (rm_distance_between(points[p], microphones[b]) -
                               rm_distance_between(points[p], microphones[a])) /
                              RM_SPEED_OF_SOUND;
                double complex turn = cexp(2 * G_PI * I * lead * RM_SOUND_RATE / SIZE),
                               phase = cpow(turn, FIRST_BIN) * 2 / size;
                for (int bin = 0; bin < BINS; bin++, phase *= turn) {
                    pair[bin] = (float)creal(phase);
                    pair[BINS + bin] = (float)cimag(phase);
                }
            }
    return g_memdup2(&(RmSteering){point_count, size, phases}, sizeof(RmSteering));
}

RmSteering *rm_steering_around(const RmPosition *microphones, int count) {
    const double far = 1000;
    RmPosition points[RM_AZIMUTHS];
    for (int degree = 0; degree < RM_AZIMUTHS; degree++)
        points[degree] = (RmPosition){microphones[0].x + far * cos(degree * G_PI / 180),
                                      microphones[0].y + far * sin(degree * G_PI / 180), microphones[0].z};
    return rm_steering_new(microphones, count, points, RM_AZIMUTHS);
}

void rm_steering_free(RmSteering *steering) {
    if (steering)
        g_free(steering->phases);
    g_free(steering);
}

RM_VECTORISED static void whiten(RmFft *fft, const float *samples, const float *window, float *spectrum) {
    for (int i = 0; i < SIZE; i++)
        fft->wave[i] = samples[i] * window[i];
    rm_fft_forward(fft);
    const float *bins = (const float *)(fft->spectrum + FIRST_BIN);
#pragma omp simd
    for (int bin = 0; bin < BINS; bin++) {
        float real = bins[2 * bin], imaginary = bins[2 * bin + 1],
              factor = 1 / sqrtf(real * real + imaginary * imaginary + 1e-20f);
        spectrum[bin] = real * factor;
        spectrum[BINS + bin] = imaginary * factor;
    }
}

RM_VECTORISED static void add_pair(const float *restrict a, const float *restrict b, float weight,
                                   float *restrict sums) {
    for (int bin = 0; bin < BINS; bin++) {
        sums[bin] += weight * (a[bin] * b[bin] + a[BINS + bin] * b[BINS + bin]);
        sums[BINS + bin] += weight * (a[BINS + bin] * b[bin] - a[bin] * b[BINS + bin]);
    }
}

struct RmCrosser {
    RmFft *fft;
    float window[SIZE];
};

RmCrosser *rm_crosser_new(void) {
    RmCrosser *crosser = g_new(RmCrosser, 1);
    crosser->fft = rm_fft_new(SIZE);
    for (int i = 0; i < SIZE; i++)
        crosser->window[i] = (float)(0.5 - 0.5 * cos(2 * G_PI * i / SIZE));
    return crosser;
}

void rm_crosser_free(RmCrosser *crosser) {
    rm_fft_free(crosser->fft);
    g_free(crosser);
}

void rm_cross_spectra(RmCrosser *crosser, const RmWave *channels, int microphones, int first, int count,
                      float *spectra) {
    float whitened[RM_MAX_MICROPHONES][2 * BINS], spare[SIZE];
    int taken = (count + FRAME_STEP - 1) / FRAME_STEP;
    memset(spectra, 0, rm_cross_spectra_size(microphones) * sizeof *spectra);
    for (int frame = first; frame < first + count; frame += FRAME_STEP) {
        for (int m = 0; m < microphones; m++)
            whiten(crosser->fft, rm_wave_around(channels[m], frame * RM_HOP, SIZE, spare), crosser->window,
                   whitened[m]);
        float *pair = spectra;
        for (int a = 0; a < microphones; a++)
            for (int b = a + 1; b < microphones; b++, pair += 2 * BINS)
                add_pair(whitened[a], whitened[b], 1.0f / (float)taken, pair);
    }
}

void rm_steer(const RmSteering *steering, const float *spectra, float *powers) {
    for (int p = 0; p < steering->points; p++)
        powers[p] = rm_dot(steering->phases + (size_t)p * steering->size, spectra, steering->size);
}
