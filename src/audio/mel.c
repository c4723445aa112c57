#include "audio/mel.h"

#include "audio/fft.h"
#include "base/simd.h"

#include <math.h>
#include <string.h>

// Frames are weighed several at a time, one to a lane of a vector.
enum { SIZE = 512, BINS = SIZE / 2 + 1, LANES = 8, MOST_BANDS = 80 };

// The scale is linear up to 1 kHz, which is 15 mels, and logarithmic above.
static double hertz_of(double mel) {
    return mel < 15 ? mel * 200 / 3 : 1000 * pow(6.4, (mel - 15) / 27);
}

typedef struct {
    int bands, first[MOST_BANDS], count[MOST_BANDS];
    float weights[2 * BINS]; // no bin is in more than two bands
    float window[RM_WINDOW];
} Bank;

static void make_bank(Bank *bank) {
    double step = (15 + 27 * log(RM_SOUND_RATE / 2000.0) / log(6.4)) / (bank->bands + 1);
    double bin_width = (double)RM_SOUND_RATE / SIZE;
    float *weight = bank->weights;
    for (int band = 0; band < bank->bands; band++) {
        double low = hertz_of(band * step), peak = hertz_of((band + 1) * step),
               high = hertz_of((band + 2) * step);
        bank->first[band] = (int)(low / bin_width) + 1;
        for (int bin = bank->first[band]; bin < BINS && bin * bin_width < high; bin++, bank->count[band]++)
            *weight++ = (float)(fmin((bin * bin_width - low) / (peak - low),
                                     (high - bin * bin_width) / (high - peak)) *
                                2 / (high - low));
    }
    for (int i = 0; i < RM_WINDOW; i++)
        bank->window[i] = (float)(0.5 - 0.5 * cos(2 * G_PI * i / RM_WINDOW));
}

// The C library's logarithm takes one value at a time. This one is within 1e-5 dB of it.
RM_VECTORISED void rm_to_decibels(float *powers, int count) {
    for (int i = 0; i < count; i++) {
        union {
            float value;
            int32_t bits;
        } number = {powers[i] > 1e-10f ? powers[i] : 1e-10f};
        int32_t exponent = (number.bits - 0x3f3504f3) >> 23; // leaves a factor within sqrt(2) of 1
        number.bits -= exponent * (1 << 23);
        float x = (number.value - 1) / (number.value + 1), square = x * x;
        float series = 2 * x * (1 + square * (1.0f / 3 + square * (1.0f / 5 + square / 7)));
        powers[i] = (float)(10 / G_LN10) * (series + (float)exponent * (float)G_LN2);
    }
}

RM_VECTORISED static void weigh_frames(const Bank *bank, RmFft *fft, RmWave wave, int first, int count,
                                       float *mels) {
    float powers[BINS][LANES] = {0}, spare[RM_WINDOW];
    for (int lane = 0; lane < count; lane++) {
        const float *samples = rm_wave_around(wave, (first + lane) * RM_HOP, RM_WINDOW, spare);
        for (int i = 0; i < RM_WINDOW; i++)
            fft->wave[i] = samples[i] * bank->window[i];
        memset(fft->wave + RM_WINDOW, 0, (SIZE - RM_WINDOW) * sizeof(float));
        rm_fft_forward(fft);
        for (int bin = 0; bin < BINS; bin++)
            powers[bin][lane] = rm_power(fft->spectrum[bin]);
    }
    const float *weight = bank->weights;
    for (int band = 0; band < bank->bands; band++) {
        float sums[LANES] = {0};
        for (int bin = bank->first[band]; bin < bank->first[band] + bank->count[band]; bin++, weight++)
#pragma omp simd
            for (int lane = 0; lane < LANES; lane++)
                sums[lane] += *weight * powers[bin][lane];
        for (int lane = 0; lane < count; lane++)
            mels[lane * bank->bands + band] = sums[lane];
    }
}

void rm_mel_spectra(RmWave wave, int first, int count, int bands, float *decibels) {
    Bank bank = {.bands = bands};
    make_bank(&bank);
    g_autoptr(RmFft) fft = rm_fft_new(SIZE);
    for (int done = 0; done < count; done += LANES)
        weigh_frames(&bank, fft, wave, first + done, MIN(LANES, count - done),
                     decibels + (size_t)done * bands);
    rm_to_decibels(decibels, count * bands);
}

enum { PADDED_MFCCS = 16 };

static void *make_cosines(G_GNUC_UNUSED void *unused) {
    static float cosines[RM_MFCC_BANDS][PADDED_MFCCS];
    for (int band = 0; band < RM_MFCC_BANDS; band++)
        for (int k = 0; k < RM_MFCCS; k++)
            cosines[band][k] =
                (float)(sqrt((k ? 2.0 : 1.0) / RM_MFCC_BANDS) * cos(G_PI * k * (band + 0.5) / RM_MFCC_BANDS));
    return cosines;
}

RM_VECTORISED void rm_mfcc(const float *decibels, float *coefficients) {
    static GOnce once = G_ONCE_INIT;
    const float(*cosines)[PADDED_MFCCS] = g_once(&once, make_cosines, NULL);
    float sums[PADDED_MFCCS] = {0};
    for (int band = 0; band < RM_MFCC_BANDS; band++)
#pragma omp simd
        for (int k = 0; k < PADDED_MFCCS; k++)
            sums[k] += cosines[band][k] * decibels[band];
    memcpy(coefficients, sums, RM_MFCCS * sizeof(float));
}
