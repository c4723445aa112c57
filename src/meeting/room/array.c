// The microphone array: how much sound comes from each place, a tenth of a second at a time.
#include "audio/energy.h"
#include "media/arrays.h"
#include "meeting/room/observe.h"
#include "nn/softmax.h"
#include "pipeline/blocks.h"

#include <math.h>

enum {
    TICK_FRAMES = 10,
    TICK_RATE = RM_FRAME_RATE / TICK_FRAMES,
    BLOCK_TICKS = 100,
    MARGIN = 2,
    LONGEST_PAUSE = 4,
    SHORTEST_SPEECH = 3
};
// A place speaks while its power is the greatest, and has risen this share of the way from the quiet to the
// clearest.
static const float RISE = 0.3f, LEAST_POWER = 0.04f;

typedef struct {
    float azimuth, strength, powers[RM_MAX_PLACES];
} Tick;

typedef struct {
    const RmObserving *observing;
    int places[RM_MAX_PLACES], count; // those with a position
    RmSteering *to_places, *around;
    GArray *powers;   // `count` for each tick
    GArray *bearings; // the azimuth and its strength for each tick, when they are exported
} Array;

static int ticks_of(const RmBlock *block) {
    return (block->frames + TICK_FRAMES - 1) / TICK_FRAMES;
}

static void *measure(const void *user, const RmBlock *block, GError **error) {
    const Array *array = user;
    int microphones = array->observing->room->microphone_count;
    if (block->channels != microphones &&
        !rm_fail(error, "its sound has %d channels, not %d", block->channels, microphones))
        return NULL;
    RmWave channels[RM_MAX_MICROPHONES];
    for (int m = 0; m < microphones; m++)
        channels[m] = rm_block_wave(block, m);
    g_autoptr(RmCrosser) crosser = rm_crosser_new();
    g_autofree float *spectra = g_new(float, rm_cross_spectra_size(microphones));
    Tick *ticks = g_new0(Tick, ticks_of(block));
    for (int i = 0; i < ticks_of(block); i++) {
        float around[RM_AZIMUTHS];
        rm_cross_spectra(crosser, channels, microphones, block->lead + i * TICK_FRAMES + 1, TICK_FRAMES,
                         spectra);
        rm_steer(array->to_places, spectra, ticks[i].powers);
        if (!array->around)
            continue;
        rm_steer(array->around, spectra, around);
        int best = rm_argmax(around, RM_AZIMUTHS);
        ticks[i].azimuth = (float)best;
        ticks[i].strength = around[best];
    }
    return ticks;
}

static bool collect(void *user, const RmBlock *block, const void *result, G_GNUC_UNUSED GError **error) {
    Array *array = user;
    for (const Tick *tick = result; tick < (const Tick *)result + ticks_of(block); tick++) {
        g_array_append_vals(array->powers, tick->powers, array->count);
        g_array_append_vals(array->bearings, &tick->azimuth, 2);
    }
    return true;
}

// [place][tick]. A steady noise, such as a projector's fan, gives its place a floor that is taken off.
static uint8_t *find_speech(const Array *array, int ticks) {
    enum { STEPS = 100 }; // brings powers into the range of levels
    const float *powers = (float *)array->powers->data;
    g_autofree float *values = g_new(float, ticks + 1), *floors = g_new(float, array->count + 1);
    for (int p = 0; p < array->count; p++) {
        for (int t = 0; t < ticks; t++)
            values[t] = STEPS * (powers[t * array->count + p] - 1);
        floors[p] = fmaxf(rm_level_at(values, ticks, 0.1) / STEPS + 1, 0);
    }
    g_autofree int *best = g_new0(int, ticks + 1);
    for (int t = 0; t < ticks && array->count; t++) {
        const float *own = powers + t * array->count;
        best[t] = rm_argmax(own, array->count);
        values[t] = STEPS * (own[best[t]] - 1);
    }
    float clearest = rm_level_at(values, array->count ? ticks : 0, 0.95) / STEPS + 1;
    uint8_t *speech = g_new0(uint8_t, (size_t)array->count * ticks + 1);
    for (int t = 0; t < ticks && array->count; t++) {
        float floor = fminf(floors[best[t]], clearest / 2);
        speech[best[t] * ticks + t] =
            powers[t * array->count + best[t]] > floor + fmaxf(RISE * (clearest - floor), LEAST_POWER);
    }
    for (int p = 0; p < array->count; p++)
        rm_tidy_runs(speech + p * ticks, ticks, LONGEST_PAUSE, SHORTEST_SPEECH);
    return speech;
}

static bool export(const Array *array, const uint8_t *speech, int ticks, GError **error) {
    const RmObserving *observing = array->observing;
    g_autoptr(GPtrArray) columns = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(columns, g_strdup("azimuth"));
    g_ptr_array_add(columns, g_strdup("strength"));
    for (int i = 0; i < 2 * array->count; i++)
        g_ptr_array_add(columns, g_strconcat(i % 2 ? "speech:" : "power:",
                                             observing->room->places[array->places[i / 2]].name, NULL));
    g_autoptr(RmArrayFiles) files = rm_array_files_open(observing->export->folder, "array", columns, error);
    for (int t = 0; files && t < ticks; t++) {
        float row[2 + 2 * RM_MAX_PLACES] = {g_array_index(array->bearings, float, 2 * t),
                                            g_array_index(array->bearings, float, 2 * t + 1)};
        for (int p = 0; p < array->count; p++) {
            row[2 + 2 * p] = g_array_index(array->powers, float, t * array->count + p);
            row[3 + 2 * p] = speech[p * ticks + t];
        }
        rm_array_files_add(files, observing->meeting->start + (double)t / TICK_RATE, row);
    }
    return files && rm_array_files_finish(files, observing->export->written, error);
}

// Someone at the whiteboard or the screen is heard on their lapel, if everyone wears one.
static bool is_unmiked(const RmRoom *room, int place) {
    for (int seat = RM_FIRST_SEAT; place < RM_FIRST_SEAT && seat < room->place_count; seat++)
        if (room->places[seat].lapel.path)
            return false;
    return !room->places[place].lapel.path;
}

bool rm_room_array(const RmObserving *observing, GArray *turns, GError **error) {
    const RmRoom *room = observing->room;
    RmMeeting *meeting = observing->meeting;
    if (!room->array.path)
        return true;
    g_autoptr(GArray) powers = g_array_new(false, false, sizeof(float)),
                      bearings = g_array_new(false, false, sizeof(float));
    Array array = {.observing = observing, .powers = powers, .bearings = bearings};
    RmPosition points[RM_MAX_PLACES];
    for (int place = 0; place < room->place_count; place++)
        if (room->places[place].located) {
            points[array.count] = room->places[place].position;
            array.places[array.count++] = place;
        }
    G_GNUC_UNUSED g_autoptr(RmSteering) to_places = array.to_places =
        rm_steering_new(room->microphones, room->microphone_count, points, array.count);
    G_GNUC_UNUSED g_autoptr(RmSteering) around = array.around =
        observing->export ? rm_steering_around(room->microphones, room->microphone_count) : NULL;
    if (!rm_blocks_read(
            (RmBlockPlan){BLOCK_TICKS * TICK_FRAMES, MARGIN, observing->workers, measure, collect, &array},
            room->array.path, (RmSoundSink){.apart = true, .wanted = rm_sensor_time(room->array, meeting)},
            observing->progress, error))
        return false;
    int ticks = (int)bearings->len / 2;
    g_autofree uint8_t *speech = find_speech(&array, ticks);
    for (int p = 0; p < array.count; p++) {
        float *steered = rm_meeting_sign(meeting, array.places[p], RM_STEERED);
        for (int t = 0; t < ticks; t++)
            steered[t / TICK_RATE] += (float)speech[p * ticks + t] / TICK_RATE;
        if (is_unmiked(room, array.places[p]))
            rm_cues_add_runs(turns, speech + p * ticks, ticks, meeting->start, TICK_RATE,
                             room->places[array.places[p]].name, NULL);
    }
    return !observing->export || export(&array, speech, ticks, error);
}
