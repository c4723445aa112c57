#include "meeting/voices/scene.h"

#include "audio/acoustics.h"
#include "base/vector.h"

#include <string.h>

enum { SAMPLES = RM_TRAINING_FRAMES * RM_HOP, STEP_SAMPLES = RM_STEP_FRAMES * RM_HOP, TRANSFORM = 1 << 16 };
static const double speeds[RM_SPEEDS] = {0.9, 1, 1.1};

static bool chance(GRand *random, double share) {
    return g_rand_double(random) < share;
}

static double gain_between(GRand *random, double least, double most) {
    return rm_gain_of(g_rand_double_range(random, least, most));
}

// Those with more to say come up more often.
static int any_person(const RmCorpus *corpus, GRand *random) {
    for (;;) {
        int speaker = g_rand_int_range(random, 0, (int)corpus->speakers->len);
        const GPtrArray *clips = corpus->speakers->pdata[speaker];
        double seconds = (double)clips->len * ((const RmClip *)clips->pdata[0])->count / RM_SOUND_RATE;
        if (chance(random, sqrt(seconds / 60)))
            return speaker * RM_SPEEDS + g_rand_int_range(random, 0, RM_SPEEDS);
    }
}

// The first sample of a piece that begins with speech, mostly at the start of a phrase.
static int any_opening(const RmClip *clip, int length, GRand *random) {
    int frames = rm_clip_frames(clip), frame = g_rand_int_range(random, 0, MAX(frames - length / RM_HOP, 1));
    while (!clip->voices[frame])
        frame = (frame + 1) % frames;
    if (chance(random, 0.5))
        while (frame > 0 && clip->voices[frame - 1])
            frame--;
    return MAX(frame - 3, 0) * RM_HOP;
}

// Returns where the turn ends.
static int add_turn(const RmCorpus *corpus, RmScene *scene, int start, int length, float *sound,
                    GRand *random) {
    enum { FADE = 200 };
    int person = scene->turns[scene->turn_count].person = any_person(corpus, random);
    const RmClip *clip = rm_any_of(corpus->speakers->pdata[person / RM_SPEEDS], random);
    double speed = speeds[person % RM_SPEEDS];
    int first = any_opening(clip, length, random);
    length = MIN(MIN(length, SAMPLES - start), (int)((clip->count - first) / speed));
    g_autofree float *own = g_new(float, length);
    rm_clip_play(clip, first, speed, own, length);
    float gain = (float)gain_between(random, chance(random, 0.25) ? -18 : -5, 3);
    float tilt = (float)g_rand_double_range(random, -0.4, 0.4);
    for (int i = 1; i < length; i++)
        sound[start + i] += gain * (own[i] + tilt * own[i - 1]) * (float)MIN(MIN(i, length - i), FADE) / FADE;
    int end = start;
    for (int step = (start + STEP_SAMPLES - 1) / STEP_SAMPLES; step * STEP_SAMPLES < start + length; step++) {
        bool speaks = clip->voices[(first + (int)((step * STEP_SAMPLES - start) * speed)) / RM_HOP];
        scene->turns[scene->turn_count].speaks[step] = speaks;
        scene->voices[step] += speaks;
        end = speaks ? step * STEP_SAMPLES : end;
    }
    scene->turn_count++;
    return end;
}

static int samples_between(GRand *random, double least, double most) {
    return (int)(g_rand_double_range(random, least, most) * RM_SOUND_RATE);
}

static void add_turns(const RmCorpus *corpus, RmScene *scene, float *sound, GRand *random) {
    int start = chance(random, 0.65) ? 0 : samples_between(random, 0, 0.8), end = 0;
    while (start < SAMPLES - RM_SOUND_RATE / 3 && scene->turn_count < RM_SCENE_TURNS) {
        int length =
            chance(random, 0.15) ? samples_between(random, 0.3, 0.8) : samples_between(random, 1.2, 3.6);
        int own_end = add_turn(corpus, scene, start, length, sound, random);
        end = MAX(end, own_end);
        int gap = chance(random, 0.3) ? -samples_between(random, 0.2, 1.6) : samples_between(random, 0, 0.7);
        start = MAX(end + gap, 0);
    }
}

static void add_conversation(const RmCorpus *corpus, RmScene *scene, float *sound, GRand *random) {
    const RmClip *clip = NULL;
    do
        clip = rm_any_of(corpus->conversations, random);
    while (!chance(random, clip->count / (120.0 * RM_SOUND_RATE)));
    double speed = g_rand_double_range(random, 0.88, 1.12);
    int first = g_rand_int_range(random, 0, MAX(clip->count - (int)(SAMPLES * speed), 1));
    rm_clip_play(clip, first, speed, sound, SAMPLES);
    for (int step = 0; step < RM_SCENE_STEPS; step++) {
        int frame = (first + (int)(step * STEP_SAMPLES * speed)) / RM_HOP;
        scene->voices[step] = frame < rm_clip_frames(clip) ? clip->voices[frame] : 0;
    }
}

static void add_background(const GPtrArray *clips, double gain, float *sound, GRand *random) {
    if (!clips->len)
        return;
    const RmClip *clip = rm_any_of(clips, random);
    g_autofree float *own = g_new(float, SAMPLES);
    int first = g_rand_int_range(random, 0, MAX(clip->count - SAMPLES, 1));
    rm_clip_play(clip, first, g_rand_double_range(random, 0.8, 1.2), own, SAMPLES);
    rm_add_scaled(sound, own, (float)gain, SAMPLES);
}

// Beeps, ring tones and hold music, which calls are full of and recorded music is not.
static void add_notes(double gain, float *sound, GRand *random) {
    enum { PARTS = 3, HARMONICS = 6 };
    g_autofree float *notes = g_new0(float, SAMPLES);
    double beat = g_rand_double_range(random, 0.1, chance(random, 0.3) ? 6 : 1),
           fading = chance(random, 0.5) ? g_rand_double_range(random, 0, 8) : 0;
    double brightness = chance(random, 0.4) ? 0 : g_rand_double(random),
           sounding = chance(random, 0.3) ? 0.5 : 1;
    for (int part = g_rand_int_range(random, 0, PARTS); part < PARTS; part++) {
        double root = 90 * exp2(g_rand_double_range(random, 0, 3.5));
        for (int start = 0; start < SAMPLES; start += (int)(beat * RM_SOUND_RATE)) {
            double hertz = root * exp2(g_rand_int_range(random, 0, 12) / 12.0);
            for (int k = 1; k <= (brightness > 0 ? HARMONICS : 1) && 2 * k * hertz < RM_SOUND_RATE; k++) {
                float complex turn = (float complex)cexp((2 * G_PI * I * k * hertz - fading) / RM_SOUND_RATE),
                              phase = (float)pow(brightness, k - 1);
                for (int i = start; i < MIN(start + (int)(sounding * beat * RM_SOUND_RATE), SAMPLES);
                     i++, phase = rm_times(phase, turn))
                    notes[i] += cimagf(phase);
            }
        }
    }
    rm_add_scaled(sound, notes, (float)(gain / rm_root_mean_square(notes, SAMPLES)), SAMPLES);
}

// A transform this long takes longer to plan than to run.
static RmFft *threads_fft(void) {
    static GPrivate kept = G_PRIVATE_INIT((GDestroyNotify)rm_fft_free);
    if (!g_private_get(&kept))
        g_private_set(&kept, rm_fft_new(TRANSFORM));
    return g_private_get(&kept);
}

static void pass_through_room(float *sound, bool echoes, GRand *random) {
    RmFft *fft = threads_fft();
    g_autofree float complex *room = NULL;
    if (echoes) {
        memset(fft->wave, 0, TRANSFORM * sizeof(float));
        fft->wave[0] = 1;
        rm_add_echoes(fft->wave, TRANSFORM - SAMPLES, 0, g_rand_double_range(random, 0.15, 0.8),
                      gain_between(random, -30, 10), random);
        rm_fft_forward(fft);
        room = g_memdup2(fft->spectrum, fft->bins * sizeof *room);
    }
    memcpy(fft->wave, sound, SAMPLES * sizeof(float));
    memset(fft->wave + SAMPLES, 0, (TRANSFORM - SAMPLES) * sizeof(float));
    rm_fft_forward(fft);
    for (int bin = 0; room && bin < fft->bins; bin++)
        fft->spectrum[bin] = rm_times(fft->spectrum[bin], room[bin]);
    rm_colour_spectrum(fft, 4, random);
    rm_fft_inverse(fft);
    memcpy(sound, fft->wave, SAMPLES * sizeof(float));
}

RmImage *rm_scene_picture(const RmCorpus *corpus, RmScene *scene, GRand *random) {
    *scene = (RmScene){0};
    g_autofree float *sound = g_new0(float, SAMPLES);
    bool empty = chance(random, 0.11), real = !empty && corpus->conversations->len && chance(random, 0.08);
    if (real)
        add_conversation(corpus, scene, sound, random);
    else if (!empty)
        add_turns(corpus, scene, sound, random);
    if (chance(random, empty ? 0.25 : 0.02))
        add_notes(empty ? gain_between(random, -10, 6) : gain_between(random, -28, -8), sound, random);
    else if (chance(random, empty ? 0.55 : 0.08))
        add_background(corpus->music, empty ? gain_between(random, -15, 3) : gain_between(random, -28, -8),
                       sound, random);
    else if (chance(random, empty ? 0.9 : 0.35))
        add_background(corpus->noises, gain_between(random, -35, empty ? 0 : -7), sound, random);
    if (chance(random, 0.4))
        rm_add_noise(sound, SAMPLES, gain_between(random, -50, -15), 1 - gain_between(random, -45, 0),
                     random);
    pass_through_room(sound, chance(random, real ? 0.15 : 0.45), random);
    float gain = (float)gain_between(random, chance(random, 0.3) ? -55 : -38, -14);
    for (int i = 0; i < SAMPLES; i++)
        sound[i] = CLAMP(sound[i] * gain, -1, 1);
    if (chance(random, 0.7)) // the rounding of 16-bit samples, or a little more
        rm_add_noise(sound, SAMPLES, gain_between(random, -101, -88), 0, random);
    return rm_voices_picture((RmWave){sound, SAMPLES}, RM_TRAINING_FRAMES);
}
