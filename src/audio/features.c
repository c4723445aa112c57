#include "audio/features.h"

#include "audio/energy.h"
#include "audio/rate.h"

void rm_feature_names(GPtrArray *names) {
    static const char *const own[] = {"energy", "speech", "pitch", "rate"};
    for (size_t i = 0; i < G_N_ELEMENTS(own); i++)
        g_ptr_array_add(names, g_strdup(own[i]));
    for (int k = 0; k < RM_MFCCS; k++)
        g_ptr_array_add(names, g_strdup_printf("mfcc%d", k));
}

void rm_features(RmWave wave, RmPitchTracker tracker, const uint8_t *speech, RmFeatures *features) {
    int frames = rm_frame_count(wave);
    g_autofree float *energy = g_new(float, frames), *pitch = g_new(float, frames),
                     *rates = g_new(float, frames);
    g_autofree float *mels = g_new(float, (size_t)frames *RM_MFCC_BANDS);
    g_autofree uint8_t *loud = g_new(uint8_t, frames);
    rm_sound_energy(wave, 0, frames, energy);
    rm_speech_by_energy(energy, frames, loud);
    speech = speech ? speech : loud;
    rm_pitch(wave, energy, tracker, pitch);
    rm_mel_spectra(wave, 0, frames, RM_MFCC_BANDS, mels);
    rm_speaking_rate(mels, speech, frames, rates);
    for (int t = 0; t < frames; t++) {
        features[t] = (RmFeatures){energy[t], speech[t], pitch[t], rates[t], {0}};
        rm_mfcc(mels + (size_t)t * RM_MFCC_BANDS, features[t].mfcc);
    }
}
