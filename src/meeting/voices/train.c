// Each turn's embedding is classified among all the people, with a margin on the cosine (Wang et al.'s
// CosFace). A person's anchor starts as their first embedding, so any set of people can follow any other.
#include "meeting/voices/train.h"

#include "base/vector.h"
#include "meeting/voices/scene.h"
#include "nn/softmax.h"

#include <math.h>

enum { BATCH = 32, LEAST_TURN_STEPS = 8, FULL_TURN_STEPS = 30 };
static const float SHARPNESS = 24, MARGIN = 0.15f, ANCHOR_RATE = 0.3f, ACTIVITY_WEIGHT = 5,
                   NEGLIGIBLE = 1e-4f;

typedef struct {
    const RmCorpus *corpus;
    RmScene *scenes;
    int batch, people;
    RmEmbedding *anchors; // all zeros until the person is met
    float *logits, *pulls;
    double sums[3]; // since the last epoch: of turns, of their losses, and of the activity's
    const RmProgress *progress;
    int steps;
} Task;

static RmImage *picture(void *user, int slot, GRand *random, G_GNUC_UNUSED GError **error) {
    Task *task = user;
    return rm_scene_picture(task->corpus, &task->scenes[slot], random);
}

static void move_anchor(RmEmbedding *anchor, const RmEmbedding *towards, float share) {
    RmEmbedding moved = *anchor;
    rm_add_scaled(moved.values, towards->values, share, RM_EMBEDDING_SIZE);
    rm_embedding_from(moved.values, anchor);
}

// Adds the loss's derivative by the embedding to `gradient`.
static double classify(Task *task, const RmEmbedding *own, int person, float weight, float *gradient) {
    if (rm_embedding_cosine(&task->anchors[person], &task->anchors[person]) == 0) {
        task->anchors[person] = *own;
        return 0;
    }
    for (int p = 0; p < task->people; p++)
        task->logits[p] =
            SHARPNESS * (rm_embedding_cosine(own, &task->anchors[p]) - (p == person ? MARGIN : 0));
    double loss = rm_cross_entropy(task->logits, task->people, person, 0, weight, task->pulls);
    for (int p = 0; p < task->people; p++) {
        if (fabsf(task->pulls[p]) < NEGLIGIBLE / 10 || task->logits[p] == 0)
            continue;
        rm_add_scaled(gradient, task->anchors[p].values, SHARPNESS * task->pulls[p], RM_EMBEDDING_SIZE);
        if (fabsf(task->pulls[p]) > NEGLIGIBLE)
            move_anchor(&task->anchors[p], own, -ANCHOR_RATE * task->pulls[p]);
    }
    return loss;
}

static void learn_turn(Task *task, int person, const bool *speaks, const float *voice, float *gradient) {
    float sum[RM_EMBEDDING_SIZE] = {0}, pull[RM_EMBEDDING_SIZE] = {0}, mask[RM_SCENE_STEPS];
    int steps = 0;
    for (int step = 0; step < RM_SCENE_STEPS; step++) {
        mask[step] = speaks[step];
        steps += speaks[step];
    }
    if (steps < LEAST_TURN_STEPS)
        return;
    for (int i = 0; i < RM_EMBEDDING_SIZE; i++)
        sum[i] = rm_dot(voice + i * RM_SCENE_STEPS, mask, RM_SCENE_STEPS);
    RmEmbedding own;
    float length = rm_embedding_from(sum, &own);
    task->sums[0]++;
    task->sums[1] += classify(task, &own, person, (float)MIN(steps, FULL_TURN_STEPS) / FULL_TURN_STEPS, pull);
    float along = rm_dot(pull, own.values, RM_EMBEDDING_SIZE);
    for (int i = 0; i < RM_EMBEDDING_SIZE; i++)
        rm_add_scaled(gradient + i * RM_SCENE_STEPS, mask,
                      (pull[i] - along * own.values[i]) / length / (float)task->batch, RM_SCENE_STEPS);
}

static double loss(void *user, RmTrainer *trainer) {
    enum { VOICE_VALUES = RM_EMBEDDING_SIZE * RM_SCENE_STEPS, ACTIVITY_VALUES = 2 * RM_SCENE_STEPS };
    Task *task = user;
    const float *voices = rm_trainer_output(trainer, RM_VOICE_OUTPUT),
                *activity = rm_trainer_output(trainer, RM_ACTIVITY_OUTPUT);
    float *voice_gradients = rm_trainer_output_gradient(trainer, RM_VOICE_OUTPUT);
    float *activity_gradients = rm_trainer_output_gradient(trainer, RM_ACTIVITY_OUTPUT);
    memset(voice_gradients, 0, (size_t)task->batch * VOICE_VALUES * sizeof(float));
    float share = 1.0f / (float)(task->batch * RM_SCENE_STEPS);
    for (int slot = 0; slot < task->batch; slot++) {
        const RmScene *scene = &task->scenes[slot];
        for (int turn = 0; turn < scene->turn_count; turn++)
            learn_turn(task, scene->turns[turn].person, scene->turns[turn].speaks,
                       voices + (size_t)slot * VOICE_VALUES, voice_gradients + (size_t)slot * VOICE_VALUES);
        for (int i = 0, at = slot * ACTIVITY_VALUES; i < ACTIVITY_VALUES; i++, at++)
            task->sums[2] += share * rm_binary_cross_entropy(
                                         activity[at], scene->voices[i % RM_SCENE_STEPS] > i / RM_SCENE_STEPS,
                                         ACTIVITY_WEIGHT * share, &activity_gradients[at]);
    }
    task->steps++;
    return task->sums[1] / fmax(task->sums[0], 1) + task->sums[2] / task->steps;
}

static bool after_epoch(void *user, int epoch, G_GNUC_UNUSED double mean, G_GNUC_UNUSED GError **error) {
    Task *task = user;
    rm_progress_note(task->progress, "epoch %d: loss %.3f on who speaks, %.3f on how many", epoch,
                     task->sums[1] / fmax(task->sums[0], 1), task->sums[2] / task->steps);
    task->sums[0] = task->sums[1] = task->sums[2] = task->steps = 0;
    return true;
}

static const RmRecipe recipe = {.task = RM_VOICES_TASK,
                                .shipped = rm_voices_shipped,
                                .untrained = rm_voices_untrained,
                                .batch = BATCH,
                                .examples = "recordings"};

json_t *rm_voices_train(const RmTraining *training, const RmProgress *progress, GError **error) {
    RmLoop loop = {.picture = picture, .loss = loss, .after_epoch = after_epoch};
    bool begun = rm_recipe_begin(&recipe, training, &loop, error);
    G_GNUC_UNUSED g_autoptr(RmGraph) graph = loop.graph;
    g_autoptr(RmCorpus) corpus = begun ? rm_corpus_load(training->folders, progress, error) : NULL;
    if (!corpus || !(corpus->speakers->len >= 2 ||
                     rm_fail(error, "training needs the voices of two people or more, a folder each")))
        return NULL;
    int people = (int)corpus->speakers->len * RM_SPEEDS, clips = (int)corpus->clips->len;
    g_autofree RmScene *scenes = g_new(RmScene, loop.batch);
    g_autofree RmEmbedding *anchors = g_new0(RmEmbedding, people);
    g_autofree float *logits = g_new(float, people), *pulls = g_new(float, people);
    loop.task = &(Task){corpus, scenes, loop.batch, people, anchors, logits, pulls, {0}, progress, 0};
    loop.run = corpus->listing;
    return rm_recipe_run(&recipe, training, &loop, clips, clips, progress, error);
}
