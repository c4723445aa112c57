#include "audio/rate.h"

#include "audio/mel.h"
#include "base/vector.h"

#include <math.h>

enum { BANDS = 4, SMOOTHING = 2, SLOWEST = 25 };
static const int band_edges[BANDS + 1] = {3, 10, 19, 26,
                                          32}; // in mel bands: about 0.3, 0.8, 1.5, 2.5 and 4 kHz
static const float LEAST_DIP = 1.5f;           // decibels between two syllables

static void smooth(float *values, int frames) {
    rm_moving_mean(values, frames, SMOOTHING, values);
    rm_moving_mean(values, frames, SMOOTHING, values);
}

// Adds 1 to `peaks` for each peak in speech. `powers` is spoilt.
static void add_syllables(float *powers, const uint8_t *speech, int frames, float *peaks) {
    rm_to_decibels(powers, frames);
    int extreme = 0;
    bool rising = true;
    for (int t = 1; t < frames; t++) {
        float onward = rising ? powers[t] - powers[extreme] : powers[extreme] - powers[t];
        if (onward < -LEAST_DIP) {
            peaks[extreme] += (float)(rising && speech[extreme]);
            rising = !rising;
        }
        extreme = onward > 0 || onward < -LEAST_DIP ? t : extreme;
    }
}

// Its root mean square frequency, once slow changes are taken out.
static void envelope_frequency(const float *powers, int frames, float *hertz) {
    g_autofree float *envelope = g_new(float, frames), *swing = g_new(float, frames);
    for (int t = 0; t < frames; t++)
        envelope[t] = sqrtf(powers[t]);
    rm_moving_mean(envelope, frames, SLOWEST, swing);
    for (int t = 0; t < frames; t++) {
        envelope[t] -= swing[t];
        float slope = envelope[t] - envelope[MAX(t - 1, 0)];
        swing[t] = envelope[t] * envelope[t];
        hertz[t] = slope * slope;
    }
    rm_moving_mean(swing, frames, RM_RATE_REACH, swing);
    rm_moving_mean(hertz, frames, RM_RATE_REACH, hertz);
    for (int t = 0; t < frames; t++)
        hertz[t] = sqrtf(fmaxf(hertz[t], 0) / fmaxf(swing[t], 1e-20f)) * RM_FRAME_RATE / (2 * (float)G_PI);
}

void rm_speaking_rate(const float *mels, const uint8_t *speech, int frames, float *rates) {
    g_autofree float *loudness = g_new0(float, frames), *agreement = g_new0(float, frames);
    g_autofree float *peaks = g_new0(float, frames), *spoken = g_new(float, frames);
    for (int t = 0; t < frames; t++) {
        float earlier = 0;
        for (int band = 0; band < BANDS; band++) {
            float loudest = -INFINITY;
            for (int mel = band_edges[band]; mel < band_edges[band + 1]; mel++)
                loudest = MAX(loudest, mels[t * RM_MFCC_BANDS + mel]);
            float amplitude = expf(loudest * (float)(G_LN10 / 20));
            loudness[t] += amplitude * amplitude;
            agreement[t] += amplitude * earlier;
            earlier += amplitude;
        }
        spoken[t] = speech[t];
    }
    smooth(loudness, frames);
    smooth(agreement, frames);
    envelope_frequency(loudness, frames, rates);
    add_syllables(loudness, speech, frames, peaks);
    add_syllables(agreement, speech, frames, peaks);
    rm_moving_mean(peaks, frames, RM_RATE_REACH, peaks);
    rm_moving_mean(spoken, frames, RM_RATE_REACH, spoken);
    for (int t = 0; t < frames; t++)
        rates[t] = speech[t] ? (rates[t] + RM_FRAME_RATE * peaks[t] / spoken[t]) / 3 : 0;
}
