// The sound: each voice reaches every microphone from where its owner is, late, fainter, and with the room's
// echoes.
#include "audio/acoustics.h"
#include "base/vector.h"
#include "media/wav.h"
#include "meeting/synth/venue.h"

#include <string.h>

enum {
    CHANNELS = RM_PEOPLE + RM_VENUE_MICROPHONES,
    TRANSFORM = 1 << 15,
    RESPONSE = 1 << 13,
    BLOCK = TRANSFORM - RESPONSE
};
static const double AT_ONE_METRE = 0.012, LAPEL_DISTANCE = 0.22, FAN = 1.5, RUSTLE = 0.1;

typedef struct {
    const RmVenue *venue;
    const RmAgenda *agenda;
    GRand *random;
    RmFft *fft;
    float *voices[RM_PEOPLE]; // each one's whole part, as heard at one metre
    float complex *responses; // [place][channel][bin]
    float complex *sources;   // [place][bin], of the present block
    float tails[CHANNELS][RESPONSE], out[CHANNELS][BLOCK];
    double lapel_gains[RM_PEOPLE];
} Recorder;

// Speech alone, from the person's clips in turn, for as long as it is needed.
static void fill_turn(const GPtrArray *clips, float *samples, int count, GRand *random) {
    enum { FADE = 160 };
    for (int filled = 0; filled < count;) {
        const RmClip *clip = rm_any_of(clips, random);
        int frames = rm_clip_frames(clip), first = g_rand_int_range(random, 0, frames);
        while (!clip->voices[first])
            first = (first + 1) % frames;
        int end = first;
        while (end < frames && clip->voices[end])
            end++;
        int length = MIN((end - first) * RM_HOP, count - filled);
        rm_clip_play(clip, first * RM_HOP, 1, samples + filled, length);
        for (int i = 0; i < length; i++)
            samples[filled + i] *= (float)MIN(MIN(i, length - i), FADE) / FADE;
        filled += length;
    }
}

static float *speak_part(const Recorder *recorder, int person, const GPtrArray *clips, int count) {
    float *part = g_new0(float, count + BLOCK);
    double loudness = g_rand_double_range(recorder->random, -4, 4);
    for (guint i = 0; i < recorder->agenda->deeds->len; i++) {
        const RmDeed *deed = &g_array_index(recorder->agenda->deeds, RmDeed, i);
        int first = (int)(deed->start * RM_SOUND_RATE), length = (int)(deed->end * RM_SOUND_RATE) - first;
        if (deed->kind != RM_SPEAKS || deed->person != person)
            continue;
        g_autofree float *turn = g_new(float, length);
        fill_turn(clips, turn, length, recorder->random);
        double gain =
            AT_ONE_METRE *
            rm_gain_of(loudness + g_rand_double_range(recorder->random, length < RM_SOUND_RATE ? -9 : -3, 2));
        rm_add_scaled(part + first, turn, (float)gain, length);
    }
    return part;
}

// Nobody's mouth is just where the room file says. A lapel's own wearer is added apart.
static void make_responses(Recorder *recorder, int place) {
    enum { REACH = 16 };
    const RmVenue *venue = recorder->venue;
    RmFft *fft = recorder->fft;
    RmPosition mouth = venue->places[place];
    mouth.x += g_rand_double_range(recorder->random, -0.15, 0.15);
    mouth.y += g_rand_double_range(recorder->random, -0.15, 0.15);
    for (int channel = 0; channel < CHANNELS; channel++) {
        double distance = channel < RM_PEOPLE
                              ? fmax(rm_distance_between(mouth, venue->places[RM_FIRST_SEAT + channel]), 0.8)
                              : rm_distance_between(mouth, venue->microphones[channel - RM_PEOPLE]);
        double delay = REACH + distance / RM_SPEED_OF_SOUND * RM_SOUND_RATE;
        memset(fft->wave, 0, TRANSFORM * sizeof(float));
        for (int i = (int)delay - REACH + 1; i <= (int)delay + REACH; i++) {
            double x = G_PI * (i - delay) + 1e-9;
            fft->wave[i] = (float)(sin(x) / x * (0.5 + 0.5 * cos(x / REACH)) / distance);
        }
        rm_add_echoes(fft->wave, RESPONSE, (int)delay, venue->decay, venue->echo_strength, recorder->random);
        rm_fft_forward(fft);
        memcpy(recorder->responses + (size_t)(place * CHANNELS + channel) * fft->bins, fft->spectrum,
               fft->bins * sizeof(float complex));
    }
}

// Returns whether there is any sound there. The projector's fan is at the screen.
static bool gather_source(Recorder *recorder, int place, int first) {
    RmFft *fft = recorder->fft;
    memset(fft->wave, 0, TRANSFORM * sizeof(float));
    for (int person = 0; person < RM_PEOPLE; person++)
        if (rm_agenda_place(recorder->agenda, person, (first + BLOCK / 2.0) / RM_SOUND_RATE) == place)
            rm_add_scaled(fft->wave, recorder->voices[person] + first, 1, BLOCK);
    if (place == RM_SCREEN)
        rm_add_noise(fft->wave, BLOCK, FAN * AT_ONE_METRE * rm_gain_of(-recorder->venue->noise), 0.9,
                     recorder->random);
    if (rm_dot(fft->wave, fft->wave, BLOCK) == 0)
        return false;
    rm_fft_forward(fft);
    memcpy(recorder->sources + (size_t)place * fft->bins, fft->spectrum, fft->bins * sizeof(float complex));
    return true;
}

static void add_wearer(Recorder *recorder, int person, int first) {
    float *out = recorder->out[person];
    rm_add_scaled(out, recorder->voices[person] + first, (float)(1 / LAPEL_DISTANCE), BLOCK);
    if (rm_agenda_deed(recorder->agenda, person, RM_FIDGETS, (double)first / RM_SOUND_RATE) &&
        g_rand_double(recorder->random) < 0.4) {
        int length = g_rand_int_range(recorder->random, RM_SOUND_RATE / 20, RM_SOUND_RATE / 3);
        rm_add_noise(out + g_rand_int_range(recorder->random, 0, BLOCK - length), length,
                     RUSTLE * AT_ONE_METRE / LAPEL_DISTANCE, 0.7, recorder->random);
    }
    for (int i = 0; i < BLOCK; i++)
        out[i] *= (float)recorder->lapel_gains[person];
}

static void render_block(Recorder *recorder, int first) {
    RmFft *fft = recorder->fft;
    bool sounds[RM_VENUE_PLACES];
    for (int place = 0; place < RM_VENUE_PLACES; place++)
        sounds[place] = gather_source(recorder, place, first);
    for (int channel = 0; channel < CHANNELS; channel++) {
        memset(fft->spectrum, 0, fft->bins * sizeof(float complex));
        for (int place = 0; place < RM_VENUE_PLACES; place++) {
            const float complex *source = recorder->sources + (size_t)place * fft->bins,
                                *response =
                                    recorder->responses + (size_t)(place * CHANNELS + channel) * fft->bins;
            for (int bin = 0, bins = sounds[place] ? fft->bins : 0; bin < bins; bin++)
                fft->spectrum[bin] += rm_times(source[bin], response[bin]);
        }
        rm_fft_inverse(fft);
        rm_add_scaled(fft->wave, recorder->tails[channel], 1, RESPONSE);
        memcpy(recorder->out[channel], fft->wave, BLOCK * sizeof(float));
        memcpy(recorder->tails[channel], fft->wave + BLOCK, RESPONSE * sizeof(float));
        rm_add_noise(recorder->out[channel], BLOCK, AT_ONE_METRE * rm_gain_of(-recorder->venue->noise), 0.8,
                     recorder->random);
        if (channel < RM_PEOPLE)
            add_wearer(recorder, channel, first);
    }
}

static bool write_channels(const Recorder *recorder, RmWav *wav, int first, int channels, int count,
                           GError **error) {
    g_autofree float *samples = g_new(float, (size_t)count *channels);
    for (int c = 0; c < channels; c++)
        for (int i = 0; i < count; i++)
            samples[i * channels + c] = recorder->out[first + c][i];
    return rm_wav_add(wav, samples, count, error);
}

bool rm_venue_record(const RmVenue *venue, const RmAgenda *agenda, const GPtrArray *const *voices,
                     const char *lapels, const char *array, GRand *random, GError **error) {
    g_autoptr(RmWav) worn = rm_wav_open(lapels, RM_PEOPLE, error),
                     table = worn ? rm_wav_open(array, RM_VENUE_MICROPHONES, error) : NULL;
    if (!table)
        return false;
    int count = (int)(agenda->seconds * RM_SOUND_RATE);
    g_autoptr(RmFft) fft = rm_fft_new(TRANSFORM);
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);
    g_autofree float complex *spectra =
        g_new(float complex, (size_t)RM_VENUE_PLACES *(CHANNELS + 1) * fft->bins);
    g_autofree Recorder *recorder = g_new0(Recorder, 1);
    recorder->venue = venue;
    recorder->agenda = agenda;
    recorder->random = random;
    recorder->fft = fft;
    recorder->sources = spectra;
    recorder->responses = spectra + (size_t)RM_VENUE_PLACES * fft->bins;
    for (int person = 0; person < RM_PEOPLE; person++) {
        g_ptr_array_add(parts,
                        recorder->voices[person] = speak_part(recorder, person, voices[person], count));
        recorder->lapel_gains[person] = rm_gain_of(g_rand_double_range(random, -5, 3));
    }
    for (int place = 0; place < RM_VENUE_PLACES; place++)
        make_responses(recorder, place);
    for (int first = 0; first < count; first += BLOCK) {
        render_block(recorder, first);
        if (!write_channels(recorder, worn, 0, RM_PEOPLE, MIN(BLOCK, count - first), error) ||
            !write_channels(recorder, table, RM_PEOPLE, RM_VENUE_MICROPHONES, MIN(BLOCK, count - first),
                            error))
            return false;
    }
    return rm_wav_finish(worn, error) && rm_wav_finish(table, error);
}
