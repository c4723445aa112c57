#include "meeting/voices/corpus.h"

#include "audio/acoustics.h"
#include "audio/energy.h"
#include "base/files.h"
#include "base/parallel.h"
#include "media/rttm.h"

#include <string.h>

// Seconds that are read of each file.
static const double LONGEST_CLIP = 300, LONGEST_CONVERSATION = 4 * 3600;
enum { LEAST_SPEECH = 25 }; // frames

typedef enum { VOICE, CONVERSATION, NOISE, MUSIC } Kind;

typedef struct {
    const GPtrArray *paths;
    Kind *kinds;
    RmClip **clips;
} Loading;

static void free_clip(void *data) {
    RmClip *clip = data;
    if (!clip)
        return;
    g_free(clip->samples);
    g_free(clip->voices);
    g_free(clip);
}

static Kind kind_of(const char *path) {
    g_autofree char *turns = rm_path_beside(path, ".rttm"), *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(folder);
    return g_file_test(turns, G_FILE_TEST_EXISTS)   ? CONVERSATION
           : g_ascii_strcasecmp(name, "noise") == 0 ? NOISE
           : g_ascii_strcasecmp(name, "music") == 0 ? MUSIC
                                                    : VOICE;
}

static bool count_voices(const char *path, RmClip *clip, GError **error) {
    g_autofree char *listed = rm_path_beside(path, ".rttm");
    g_autoptr(GArray) turns = rm_rttm_read(listed, path, error);
    for (guint i = 0; turns && i < turns->len; i++) {
        const RmCue *turn = rm_cue_at(turns, i);
        for (long frame = lround(turn->start * RM_FRAME_RATE);
             frame < MIN(lround(turn->end * RM_FRAME_RATE), rm_clip_frames(clip)); frame++)
            clip->voices[frame] = MIN(clip->voices[frame] + 1, 2);
    }
    return turns != NULL;
}

// Returns the number of frames with speech.
static int keep_samples(RmClip *clip, RmWave wave, const float *decibels) {
    float peak = 1e-9f;
    for (int i = 0; i < wave.count; i++)
        peak = MAX(peak, fabsf(wave.samples[i]));
    for (int i = 0; i < wave.count; i++)
        clip->samples[i] = (int16_t)lrintf(wave.samples[i] * (G_MAXINT16 / peak));
    double power = 0;
    int spoken = 0;
    for (int frame = 0; frame < rm_frame_count(wave); frame++) {
        power += clip->voices[frame] ? rm_gain_of(2 * decibels[frame]) : 0;
        spoken += clip->voices[frame] > 0;
    }
    clip->level = (float)((spoken ? sqrt(power / spoken) : rm_root_mean_square(wave.samples, wave.count)) *
                          G_MAXINT16 / peak);
    return spoken;
}

static bool load_clip(void *user, int index, GError **error) {
    const Loading *loading = user;
    const char *path = loading->paths->pdata[index];
    Kind kind = loading->kinds[index] = kind_of(path);
    g_autoptr(GArray) samples =
        rm_sound_load(path, kind == CONVERSATION ? LONGEST_CONVERSATION : LONGEST_CLIP, error);
    if (!samples)
        return false;
    RmWave wave = {(float *)samples->data, (int)samples->len};
    int frames = rm_frame_count(wave);
    RmClip *clip = loading->clips[index] = g_memdup2(
        &(RmClip){g_new(int16_t, wave.count), wave.count, g_new0(uint8_t, frames), 0}, sizeof *clip);
    g_autofree float *decibels = g_new(float, frames);
    rm_sound_energy(wave, 0, frames, decibels);
    if (kind == VOICE)
        rm_speech_by_energy(decibels, frames, clip->voices);
    if (kind == CONVERSATION && !count_voices(path, clip, error))
        return false;
    if (keep_samples(clip, wave, decibels) < LEAST_SPEECH && kind == VOICE)
        g_clear_pointer(&loading->clips[index], free_clip);
    return true;
}

static void sort_clips(RmCorpus *corpus, const Loading *loading) {
    g_autoptr(GHashTable) speakers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GChecksum) listing = g_checksum_new(G_CHECKSUM_SHA256);
    for (guint i = 0; i < loading->paths->len; i++) {
        if (!loading->clips[i])
            continue;
        g_autofree char *folder = g_path_get_dirname(loading->paths->pdata[i]);
        GPtrArray *groups[] = {g_hash_table_lookup(speakers, folder), corpus->conversations, corpus->noises,
                               corpus->music};
        if (loading->kinds[i] == VOICE && !groups[VOICE]) {
            g_ptr_array_add(corpus->speakers, groups[VOICE] = g_ptr_array_new());
            g_hash_table_insert(speakers, g_steal_pointer(&folder), groups[VOICE]);
        }
        g_ptr_array_add(groups[loading->kinds[i]], loading->clips[i]);
        g_checksum_update(listing, loading->paths->pdata[i], -1);
    }
    corpus->listing = g_strdup(g_checksum_get_string(listing));
}

RmCorpus *rm_corpus_load(const char *const *folders, const RmProgress *progress, GError **error) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (; *folders; folders++) {
        GPtrArray *found = rm_folder_search(*folders, rm_recording_endings, error);
        if (!found)
            return NULL;
        g_ptr_array_extend_and_steal(paths, found);
    }
    g_autoptr(RmCorpus) corpus = g_new(RmCorpus, 1);
    *corpus = (RmCorpus){g_ptr_array_new_with_free_func(free_clip),
                         g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
                         g_ptr_array_new(),
                         g_ptr_array_new(),
                         g_ptr_array_new(),
                         NULL};
    g_ptr_array_set_size(corpus->clips, (int)paths->len);
    g_autofree Kind *kinds = g_new(Kind, paths->len);
    Loading loading = {paths, kinds, (RmClip **)corpus->clips->pdata};
    if (!rm_parallel_for((int)paths->len, load_clip, &loading, progress, "Reading sounds", error))
        return NULL;
    sort_clips(corpus, &loading);
    return g_steal_pointer(&corpus);
}

void rm_corpus_free(RmCorpus *corpus) {
    if (!corpus)
        return;
    g_ptr_array_unref(corpus->clips);
    g_ptr_array_unref(corpus->speakers);
    g_ptr_array_unref(corpus->conversations);
    g_ptr_array_unref(corpus->noises);
    g_ptr_array_unref(corpus->music);
    g_free(corpus->listing);
    g_free(corpus);
}

void rm_clip_play(const RmClip *clip, int first, double speed, float *samples, int count) {
    float gain = 1 / MAX(clip->level, 1);
    for (int i = 0; i < count; i++) {
        double place = first + i * speed;
        int whole = (int)place;
        if (whole < 1 || whole + 2 >= clip->count) {
            samples[i] = 0;
            continue;
        }
        // Catmull-Rom's cubic.
        const int16_t *s = clip->samples + whole;
        float x = (float)(place - whole), a = s[-1], b = s[0], c = s[1], d = s[2];
        samples[i] =
            gain * (b + x / 2 * (c - a + x * (2 * a - 5 * b + 4 * c - d + x * (3 * (b - c) + d - a))));
    }
}
