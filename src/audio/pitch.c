#include "audio/pitch.h"

#include "audio/energy.h"
#include "base/simd.h"
#include "base/vector.h"

#include <math.h>
#include <string.h>

enum { LOWEST = 55, HIGHEST = 500, CANDIDATES = 5, ORDER = 4 };
enum { MOST_LAGS = 80, MOST_SPAN = 192 }; // at 4 kHz

// In units of correlation: for a jump of an octave, and for voicing to
// start or stop.
static const float JUMP_COST = 0.6f, VOICING_COST = 0.3f, WEAKEST = 0.2f;
// Frames further below the loud ones than this many decibels are ever less likely to be voiced.
static const float QUIET = 27;

static const struct {
    int factor, window;             // the decimation, and the samples that are compared
    float cutoff, voiced, low_cost; // the last two in units of correlation; the cost is of each octave down
} trackers[] = {{4, 96, 1100, 0.55f, 0.03f}, {8, 56, 850, 0.2f, 0.12f}};

typedef struct {
    int count;
    float octaves[CANDIDATES], strengths[CANDIDATES]; // the first stands for no voice
    uint8_t origins[CANDIDATES];
} Candidates;

static float *low_band(RmWave wave, int factor, double cutoff, int count) {
    enum { TAPS = 96 };
    float taps[TAPS], spare[TAPS], *band = g_new(float, count), drift = 0;
    for (int i = 0; i < TAPS; i++) {
        double x = i - TAPS / 2.0 + 0.5;
        taps[i] = (float)(sin(2 * G_PI * cutoff / RM_SOUND_RATE * x) / (G_PI * x) *
                          (0.54 + 0.46 * cos(2 * G_PI * x / TAPS)));
    }
    float following = (float)(2 * G_PI * LOWEST * factor / RM_SOUND_RATE); // takes out rumble
    for (int i = 0; i < count; i++) {
        band[i] = rm_dot(taps, rm_wave_around(wave, i * factor, TAPS, spare), TAPS) - drift;
        drift += following * band[i];
    }
    return band;
}

// Linear prediction by Levinson's recursion, and what it leaves.
static void inverse_filter(const float *samples, int count, const float *window, float *residue) {
    float shaped[MOST_SPAN] = {0}, lags[ORDER + 1], filter[ORDER + 1] = {1};
    for (int i = 1; i < count; i++)
        shaped[i] = (samples[i] - samples[i - 1]) * window[i];
    for (int lag = 0; lag <= ORDER; lag++)
        lags[lag] = rm_dot(shaped, shaped + lag, count - lag);
    float error = lags[0] * 1.05f + 1e-20f; // as if with some noise, which spares a lone harmonic
    for (int order = 1; order <= ORDER; order++) {
        float reflection = 0, before[ORDER + 1];
        memcpy(before, filter, sizeof filter);
        for (int k = 0; k < order; k++)
            reflection -= filter[k] * lags[order - k] / error;
        for (int k = 1; k <= order; k++)
            filter[k] += reflection * before[order - k];
        error *= 1 - reflection * reflection;
    }
    for (int i = 0; i < count; i++) {
        residue[i] = 0;
        for (int k = 0; i >= ORDER && k <= ORDER; k++)
            residue[i] += filter[k] * samples[i - k];
    }
}

// Each pair of windows lies evenly about the middle of the samples.
RM_VECTORISED static void correlate(const float *samples, int window, int least, int most,
                                    float *correlations) {
    double energies[MOST_SPAN + 1] = {0};
    for (int i = 0; i < window + most; i++)
        energies[i + 1] = energies[i] + samples[i] * samples[i];
    for (int lag = least; lag <= most; lag++) {
        int a = (most - lag) / 2, b = a + lag;
        float sum = 0;
#pragma omp simd reduction(+ : sum)
        for (int i = 0; i < window; i++)
            sum += samples[a + i] * samples[b + i];
        correlations[lag] =
            2 * sum /
            (float)(energies[a + window] - energies[a] + energies[b + window] - energies[b] + 1e-20);
    }
}

static void add_peaks(const float *correlations, int least, int most, RmPitchTracker tracker,
                      Candidates *found) {
    float rate = (float)RM_SOUND_RATE / (float)trackers[tracker].factor;
    for (int lag = least + 1; lag < most; lag++) {
        float left = correlations[lag - 1], peak = correlations[lag], right = correlations[lag + 1];
        if (peak <= left || peak < right || peak < WEAKEST)
            continue;
        float shift = (right - left) / (2 * (2 * peak - left - right));
        float octave = log2f(rate / ((float)lag + shift) / HIGHEST);
        float strength = peak + (right - left) * shift / 4 + trackers[tracker].low_cost * octave;
        int place = found->count;
        for (int i = 1; found->count == CANDIDATES && i < CANDIDATES; i++)
            place = i == 1 || found->strengths[i] < found->strengths[place] ? i : place;
        if (place < found->count && strength <= found->strengths[place])
            continue;
        found->count += place == found->count;
        found->octaves[place] = octave;
        found->strengths[place] = strength;
    }
}

// Turns the strengths into those of the best track that ends at each candidate.
static void follow(const Candidates *before, Candidates *own) {
    for (int to = 0; to < own->count; to++) {
        float best = -INFINITY;
        for (int from = 0; from < before->count; from++) {
            float cost = from && to   ? JUMP_COST * fabsf(before->octaves[from] - own->octaves[to])
                         : from || to ? VOICING_COST
                                      : 0;
            if (before->strengths[from] - cost > best) {
                best = before->strengths[from] - cost;
                own->origins[to] = from;
            }
        }
        own->strengths[to] += best - before->strengths[0];
    }
}

void rm_pitch(RmWave wave, const float *decibels, RmPitchTracker tracker, float *hertz) {
    int frames = rm_frame_count(wave), factor = trackers[tracker].factor, rate = RM_SOUND_RATE / factor;
    int least = rate / HIGHEST - 1, most = rate / LOWEST + 1, span = trackers[tracker].window + most;
    g_autofree float *low = low_band(wave, factor, trackers[tracker].cutoff, wave.count / factor);
    g_autofree Candidates *all = g_new0(Candidates, frames);
    float loud = rm_level_at(decibels, frames, 0.98), window[MOST_SPAN], spare[MOST_SPAN] = {0},
          residue[MOST_SPAN] = {0};
    for (int i = 0; i < span; i++)
        window[i] = (float)(0.54 - 0.46 * cos(2 * G_PI * i / (span - 1)));
    for (int frame = 0; frame < frames; frame++) {
        float unvoiced = trackers[tracker].voiced + fmaxf(loud - QUIET - decibels[frame], 0) / 20,
              correlations[MOST_LAGS];
        all[frame] = (Candidates){.count = 1, .strengths = {unvoiced}};
        if (unvoiced < 1 + 2 * VOICING_COST) {
            const float *samples =
                rm_wave_around((RmWave){low, wave.count / factor}, frame * RM_HOP / factor, span, spare);
            if (tracker == RM_PITCH_SIFT)
                inverse_filter(samples, span, window, residue);
            correlate(tracker == RM_PITCH_SIFT ? residue : samples, trackers[tracker].window, least, most,
                      correlations);
            add_peaks(correlations, least, most, tracker, &all[frame]);
        }
        if (frame)
            follow(&all[frame - 1], &all[frame]);
    }
    int chosen = 0;
    for (int i = 1; frames && i < all[frames - 1].count; i++)
        chosen = all[frames - 1].strengths[i] > all[frames - 1].strengths[chosen] ? i : chosen;
    for (int frame = frames - 1; frame >= 0; frame--) {
        hertz[frame] = chosen ? HIGHEST * exp2f(all[frame].octaves[chosen]) : 0;
        chosen = all[frame].origins[chosen];
    }
}
