#include "meeting/voices/heard.h"

#include "audio/energy.h"
#include "base/vector.h"

#include <math.h>

enum { BLOCK_FRAMES = RM_HEARD_FRAMES - 2 * RM_HEARD_MARGIN, BLOCK_STEPS = BLOCK_FRAMES / RM_STEP_FRAMES };
G_STATIC_ASSERT(BLOCK_STEPS % RM_CELL_STEPS == 0);

// Log odds, and decibels.
static const float SPEECH = -0.3f, SURE = 3, OVERLAP = 0, SILENT = -90;

typedef struct {
    uint8_t speech[BLOCK_STEPS], overlap[BLOCK_STEPS];
    float decibels[BLOCK_STEPS];
    RmCell cells[BLOCK_STEPS / RM_CELL_STEPS];
    int cell_count;
} Result;

RmHeard *rm_heard_new(const RmVoices *voices) {
    return g_memdup2(&(RmHeard){voices, g_array_new(false, false, 1), g_array_new(false, false, 1),
                                g_array_new(false, false, sizeof(float)),
                                g_array_new(false, false, sizeof(RmCell))},
                     sizeof(RmHeard));
}

void rm_heard_free(RmHeard *heard) {
    if (!heard)
        return;
    g_array_unref(heard->speech);
    g_array_unref(heard->overlap);
    g_array_unref(heard->decibels);
    g_array_unref(heard->cells);
    g_free(heard);
}

static int steps_of(const RmBlock *block) {
    return (block->frames + RM_STEP_FRAMES - 1) / RM_STEP_FRAMES;
}

// Music can hover about even odds for long. Speech is beyond doubt somewhere near.
static bool is_speech(const RmStep *steps, int count, int step) {
    enum { REACH = RM_STEP_RATE };
    bool sure = false;
    for (int other = MAX(step - REACH, 0); other <= MIN(step + REACH, count - 1); other++)
        sure |= steps[other].speech > SURE;
    return sure && steps[step].speech > SPEECH;
}

static void add_cell(Result *result, const RmStep *steps, int count, int first, int index) {
    float sum[RM_EMBEDDING_SIZE] = {0}, peak = 0;
    for (int step = first; step < MIN(first + RM_CELL_STEPS, count); step++) {
        result->speech[step] = is_speech(steps, count, step) && result->decibels[step] > SILENT;
        result->overlap[step] = result->speech[step] && steps[step].overlap > OVERLAP;
        if (result->speech[step])
            rm_add_scaled(sum, steps[step].voice, 1, RM_EMBEDDING_SIZE);
    }
    for (int i = 0; i < RM_EMBEDDING_SIZE; i++)
        peak = MAX(peak, fabsf(sum[i]));
    if (!(peak > 0 && isfinite(peak)))
        return;
    RmCell *cell = &result->cells[result->cell_count++];
    cell->index = index;
    cell->scale = peak / G_MAXINT8;
    for (int i = 0; i < RM_EMBEDDING_SIZE; i++)
        cell->voice[i] = (int8_t)lrintf(sum[i] / cell->scale);
}

static void *measure(const void *user, const RmBlock *block, GError **error) {
    RmWave wave = rm_block_wave(block, 0);
    int count = steps_of(block);
    g_autofree Result *result = g_new0(Result, 1);
    float decibels[BLOCK_FRAMES], loudest = SILENT;
    rm_sound_energy(wave, block->lead, count * RM_STEP_FRAMES, decibels);
    for (int frame = 0; frame < count * RM_STEP_FRAMES; frame++) {
        float *own = &result->decibels[frame / RM_STEP_FRAMES];
        *own = frame % RM_STEP_FRAMES ? MAX(*own, decibels[frame]) : decibels[frame];
        loudest = MAX(loudest, *own);
    }
    if (loudest == SILENT)
        return g_steal_pointer(&result);
    g_autofree RmStep *steps = g_new(RmStep, count);
    if (!rm_voices_hear(((const RmHeard *)user)->voices, wave, block->lead / RM_STEP_FRAMES, count, steps,
                        error))
        return NULL;
    for (int first = 0; first < count; first += RM_CELL_STEPS)
        add_cell(result, steps, count, first, (block->first / RM_STEP_FRAMES + first) / RM_CELL_STEPS);
    return g_steal_pointer(&result);
}

static bool collect(void *user, const RmBlock *block, const void *data, G_GNUC_UNUSED GError **error) {
    RmHeard *heard = user;
    const Result *result = data;
    g_array_append_vals(heard->speech, result->speech, steps_of(block));
    g_array_append_vals(heard->overlap, result->overlap, steps_of(block));
    g_array_append_vals(heard->decibels, result->decibels, steps_of(block));
    g_array_append_vals(heard->cells, result->cells, result->cell_count);
    return true;
}

RmBlockPlan rm_heard_plan(RmHeard *heard, int workers) {
    return (RmBlockPlan){BLOCK_FRAMES, RM_HEARD_MARGIN, workers, measure, collect, heard};
}

void rm_turns_of_steps(GArray *turns, const uint8_t *marks, int steps, double start, const char *speaker) {
    // A step is centred on its time.
    rm_cues_add_runs(turns, marks, steps, start - 0.5 / RM_STEP_RATE, RM_STEP_RATE, speaker, NULL);
}
