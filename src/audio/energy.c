#include "audio/energy.h"

#include "audio/mel.h"
#include "base/simd.h"

#include <math.h>
#include <string.h>

// Speech is this far above the noise at least, and this far below the loud frames at most.
static const float ABOVE_NOISE = 7, BELOW_PEAK = 32, QUIETEST = -75;
enum { LONGEST_PAUSE = 25, SHORTEST_SPEECH = 10 };

RM_VECTORISED void rm_sound_energy(RmWave wave, int first, int count, float *decibels) {
    float spare[RM_WINDOW];
    for (int frame = 0; frame < count; frame++) {
        const float *samples = rm_wave_around(wave, (first + frame) * RM_HOP, RM_WINDOW, spare);
        float sum = 0, squares = 0;
#pragma omp simd reduction(+ : sum, squares)
        for (int i = 0; i < RM_WINDOW; i++) {
            sum += samples[i];
            squares += samples[i] * samples[i];
        }
        decibels[frame] = (squares - sum * sum / RM_WINDOW) / RM_WINDOW;
    }
    rm_to_decibels(decibels, count);
}

float rm_level_at(const float *decibels, int count, double share) {
    enum { FLOOR = -100, STEPS = 4, BINS = 130 * STEPS };
    int histogram[BINS] = {0}, bin = 0;
    for (int i = 0; i < count; i++)
        histogram[CLAMP((int)((decibels[i] - FLOOR) * STEPS), 0, BINS - 1)]++;
    for (int below = histogram[0]; below < share * count; below += histogram[bin])
        bin++;
    return FLOOR + (float)bin / STEPS;
}

void rm_speech_by_energy(const float *decibels, int count, uint8_t *speech) {
    float noise = rm_level_at(decibels, count, 0.05), peak = rm_level_at(decibels, count, 0.98);
    float threshold =
        fmaxf(fmaxf(noise + fmaxf(ABOVE_NOISE, (peak - noise) / 4), peak - BELOW_PEAK), QUIETEST);
    for (int i = 0; i < count; i++)
        speech[i] = decibels[i] > threshold;
    rm_tidy_runs(speech, count, LONGEST_PAUSE, SHORTEST_SPEECH);
}

static int run_end(const uint8_t *marks, int count, int start) {
    const uint8_t *other = memchr(marks + start, !marks[start], count - start);
    return other ? (int)(other - marks) : count;
}

void rm_tidy_runs(uint8_t *marks, int count, int longest_pause, int shortest_run) {
    for (int start = 0, end; start < count; start = end) {
        end = run_end(marks, count, start);
        if (!marks[start] && start > 0 && end < count && end - start <= longest_pause)
            memset(marks + start, 1, end - start);
    }
    for (int start = 0, end; start < count; start = end) {
        end = run_end(marks, count, start);
        if (end - start < shortest_run)
            memset(marks + start, 0, end - start);
    }
}
