// The measures, on sounds whose answers are known by construction.
#include "audio/acoustics.h"
#include "audio/crosstalk.h"
#include "audio/energy.h"
#include "audio/features.h"
#include "audio/steer.h"
#include "nn/softmax.h"
#include "support/support.h"

enum { SECONDS = 6, SAMPLES = SECONDS * RM_SOUND_RATE, FRAMES = SECONDS * RM_FRAME_RATE };

// A buzz with a formant at 600 Hz, in syllables, from the first second to the fifth.
static float *vowels(double hertz, double syllables, GRand *random) {
    float *sound = g_new0(float, SAMPLES);
    for (int i = RM_SOUND_RATE; i < 5 * RM_SOUND_RATE; i++) {
        double time = (double)i / RM_SOUND_RATE;
        for (int k = 1; k * hertz < 3500; k++)
            sound[i] += (float)(0.05 * (1.3 - cos(2 * G_PI * syllables * time)) *
                                sin(2 * G_PI * k * hertz * time) / hypot(1, (k * hertz - 600) / 200));
    }
    rm_add_noise(sound, SAMPLES, 3e-4, 0.5, random);
    return sound;
}

static void pitch_rate_and_speech_are_those_of_the_sound(G_GNUC_UNUSED void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int trial = 0; trial < 12; trial++) {
        double hertz = g_rand_double_range(random, 70, 330), syllables = g_rand_double_range(random, 3, 6);
        g_autofree float *sound = vowels(hertz, syllables, random);
        RmFeatures features[FRAMES];
        rm_features((RmWave){sound, SAMPLES}, trial % 2, NULL, features);
        for (int t = 110; t < 490; t += 7) {
            assert_float_equal(features[t].pitch / hertz, 1, 0.04);
            assert_true(features[t].speech == 1);
        }
        assert_float_equal(features[300].rate, syllables, 0.5);
        assert_true(features[50].speech == 0 && features[50].pitch == 0 && features[50].rate == 0);
        assert_float_equal(features[50].energy, 20 * log10(3e-4), 1.5);
    }
}

static void a_neighbours_voice_is_no_speech_but_talking_over_them_is(G_GNUC_UNUSED void **state) {
    float decibels[2][FRAMES];
    uint8_t speech[2][FRAMES];
    for (int t = 0; t < FRAMES; t++) {
        // The first speaks, then the second, then both. The second microphone is 6 dB more sensitive.
        double first = t < 200 || t >= 400 ? 1e-2 : 0, second = t >= 200 ? 1e-2 : 0;
        decibels[0][t] = (float)(10 * log10(first + second / 30));
        decibels[1][t] = (float)(10 * log10(4 * (second + first / 30)));
        speech[0][t] = speech[1][t] = 1;
    }
    rm_drop_crosstalk((const float *[]){decibels[0], decibels[1]}, (uint8_t *[]){speech[0], speech[1]}, 2,
                      FRAMES);
    for (int t = 50; t < FRAMES; t += 100) {
        assert_int_equal(speech[0][t], t < 200 || t >= 400);
        assert_int_equal(speech[1][t], t >= 200);
    }
}

static void steering_finds_a_plane_wave(G_GNUC_UNUSED void **state) {
    enum { MICROPHONES = 4, COUNT = 4000 };
    const RmPosition square[MICROPHONES] = {
        {0.04, 0.04, 0}, {-0.04, 0.04, 0}, {-0.04, -0.04, 0}, {0.04, -0.04, 0}};
    g_autoptr(RmSteering) around = rm_steering_around(square, MICROPHONES);
    g_autoptr(RmCrosser) crosser = rm_crosser_new();
    g_autofree float *spectra = g_new(float, rm_cross_spectra_size(MICROPHONES));
    for (int azimuth = 10; azimuth < 360; azimuth += 47) {
        float sounds[MICROPHONES][COUNT] = {0}, powers[RM_AZIMUTHS];
        RmWave channels[MICROPHONES];
        for (int m = 0; m < MICROPHONES; m++) {
            double lead =
                (square[m].x * cos(azimuth * G_PI / 180) + square[m].y * sin(azimuth * G_PI / 180)) /
                RM_SPEED_OF_SOUND;
            for (int hertz = 200; hertz < 4400; hertz += 41)
                for (int i = 0; i < COUNT; i++)
                    sounds[m][i] += (float)(0.01 * sin(2 * G_PI * hertz * ((double)i / RM_SOUND_RATE + lead) +
                                                       hertz * hertz));
            channels[m] = (RmWave){sounds[m], COUNT};
        }
        rm_cross_spectra(crosser, channels, MICROPHONES, 3, 18, spectra);
        rm_steer(around, spectra, powers);
        assert_in_range(rm_argmax(powers, RM_AZIMUTHS), azimuth - 1, azimuth + 1);
        assert_float_equal(powers[azimuth], 1, 0.05);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pitch_rate_and_speech_are_those_of_the_sound),
        cmocka_unit_test(a_neighbours_voice_is_no_speech_but_talking_over_them_is),
        cmocka_unit_test(steering_finds_a_plane_wave),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
