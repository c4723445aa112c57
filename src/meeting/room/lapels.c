// Lapel microphones. They are read twice: who speaks is known only once all of them have been heard.
#include "audio/crosstalk.h"
#include "audio/energy.h"
#include "audio/features.h"
#include "media/arrays.h"
#include "meeting/room/observe.h"
#include "pipeline/blocks.h"

#include <math.h>

enum { BLOCK_FRAMES = 3000, MARGIN = 200, LONGEST_PAUSE = 30, SHORTEST_SPEECH = 15 };

typedef struct {
    int place;
    float *decibels;
    uint8_t *speech;
    RmArrayFiles *files;
    float level; // of its wearer's speech
} Lapel;

// The lapels that share a file.
typedef struct {
    const RmObserving *observing;
    Lapel *lapels[RM_MAX_PLACES];
    int count;
} Recording;

static RmWave wave_of(const Recording *recording, const RmBlock *block, int lapel) {
    return rm_block_wave(block,
                         MIN(recording->observing->room->places[recording->lapels[lapel]->place].channel,
                             block->channels - 1));
}

static void *measure_energy(const void *user, const RmBlock *block, G_GNUC_UNUSED GError **error) {
    const Recording *recording = user;
    for (int i = 0; i < recording->count; i++)
        rm_sound_energy(wave_of(recording, block, i), block->lead, block->frames,
                        recording->lapels[i]->decibels + block->first);
    return NULL;
}

static void *measure_features(const void *user, const RmBlock *block, G_GNUC_UNUSED GError **error) {
    const Recording *recording = user;
    int frames = rm_frame_count(rm_block_wave(block, 0));
    RmFeatures *features = g_new(RmFeatures, (size_t)recording->count * frames);
    for (int i = 0; i < recording->count; i++)
        rm_features(wave_of(recording, block, i), recording->observing->pitch,
                    recording->lapels[i]->speech + block->first - block->lead, features + (size_t)i * frames);
    return features;
}

static void take_frame(const RmObserving *observing, const Lapel *lapel, int frame, RmFeatures own) {
    RmMeeting *meeting = observing->meeting;
    for (int k = 0; !own.speech && k < RM_MFCCS; k++) // they would be the neighbours'
        own.mfcc[k] = NAN;
    own.pitch *= own.speech;
    if (lapel->files)
        rm_array_files_add(lapel->files, meeting->start + (double)frame / RM_FRAME_RATE, &own.energy);
    // Decibels above a level 30 under the wearer's own, so that microphones of any gain compare.
    const float values[] = {own.speech * (own.energy - lapel->level + 30), own.pitch, own.rate};
    for (RmSign sign = RM_LOUDNESS; sign <= RM_RATE; sign++)
        rm_meeting_sign(meeting, lapel->place, sign)[frame / RM_FRAME_RATE] +=
            values[sign - RM_LOUDNESS] / RM_FRAME_RATE;
}

static bool collect(void *user, const RmBlock *block, const void *result, G_GNUC_UNUSED GError **error) {
    const Recording *recording = user;
    const RmFeatures *features = result;
    for (int i = 0; features && i < recording->count; i++)
        for (int t = 0; t < block->frames; t++)
            take_frame(recording->observing, recording->lapels[i], block->first + t,
                       features[(size_t)i * rm_frame_count(rm_block_wave(block, 0)) + block->lead + t]);
    return true;
}

static bool read_all(const RmObserving *observing, Lapel *lapels, int count, RmBlockPlan plan,
                     GError **error) {
    const RmPlace *places = observing->room->places;
    for (int i = 0; i < count; i++) {
        RmSensor sensor = places[lapels[i].place].lapel;
        Recording recording = {.observing = observing};
        for (int k = 0; k < count; k++)
            if (rm_same_sensor(sensor, places[lapels[k].place].lapel))
                recording.lapels[recording.count++] = &lapels[k];
        plan.user = &recording;
        RmSoundSink sink = {.apart = true, .wanted = rm_sensor_time(sensor, observing->meeting)};
        if (recording.lapels[0] == &lapels[i] &&
            !rm_blocks_read(plan, sensor.path, sink, observing->progress, error))
            return false;
    }
    return true;
}

static void find_speech(const RmObserving *observing, Lapel *lapels, int count, int frames, GArray *turns) {
    const float *decibels[RM_MAX_PLACES];
    uint8_t *speech[RM_MAX_PLACES];
    g_autofree float *chosen = g_new(float, frames + 1);
    for (int i = 0; i < count; i++)
        rm_speech_by_energy(decibels[i] = lapels[i].decibels, frames, speech[i] = lapels[i].speech);
    rm_drop_crosstalk(decibels, speech, count, frames);
    for (int i = 0; i < count; i++) {
        int spoken = 0;
        rm_tidy_runs(speech[i], frames, SHORTEST_SPEECH / 3,
                     SHORTEST_SPEECH / 2); // scraps of cross-talk must not join up
        rm_tidy_runs(speech[i], frames, LONGEST_PAUSE, SHORTEST_SPEECH);
        rm_cues_add_runs(turns, speech[i], frames, observing->meeting->start, RM_FRAME_RATE,
                         observing->room->places[lapels[i].place].name, NULL);
        for (int t = 0; t < frames; t++)
            if (speech[i][t])
                chosen[spoken++] = decibels[i][t];
        lapels[i].level = rm_level_at(chosen, spoken, 0.5);
    }
}

static void clear_lapel(void *data) {
    Lapel *lapel = data;
    g_free(lapel->decibels);
    g_free(lapel->speech);
    rm_array_files_free(lapel->files);
}

bool rm_room_lapels(const RmObserving *observing, GArray *turns, GError **error) {
    int frames = observing->meeting->seconds * RM_FRAME_RATE;
    g_autoptr(GArray) all = g_array_new(false, false, sizeof(Lapel));
    g_autoptr(GPtrArray) columns = g_ptr_array_new_with_free_func(g_free);
    g_array_set_clear_func(all, clear_lapel);
    rm_feature_names(columns);
    for (int place = 0; place < observing->room->place_count; place++) {
        if (!observing->room->places[place].lapel.path)
            continue;
        g_autofree char *name = rm_place_file("lapel", place);
        Lapel lapel = {
            place, g_new(float, frames + 1), g_new0(uint8_t, frames + 1),
            observing->export ? rm_array_files_open(observing->export->folder, name, columns, error) : NULL,
            0};
        for (int t = 0; t < frames; t++)
            lapel.decibels[t] = -100;
        g_array_append_val(all, lapel);
        if (observing->export && !lapel.files)
            return false;
    }
    Lapel *lapels = (Lapel *)all->data;
    int count = (int)all->len;
    if (!count ||
        !read_all(observing, lapels, count,
                  (RmBlockPlan){BLOCK_FRAMES, 2, observing->workers, measure_energy, collect, NULL}, error))
        return !count;
    find_speech(observing, lapels, count, frames, turns);
    if (!read_all(observing, lapels, count,
                  (RmBlockPlan){BLOCK_FRAMES, MARGIN, observing->workers, measure_features, collect, NULL},
                  error))
        return false;
    for (int i = 0; observing->export && i < count; i++)
        if (!rm_array_files_finish(lapels[i].files, observing->export->written, error))
            return false;
    return true;
}
