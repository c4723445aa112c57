// Training a network that starts from a shipped model, an earlier one, or ImageNet weights.
#pragma once

#include "train/loop.h"
#include "vision/geometry.h"

#include <jansson.h>

// Zero or NULL leaves a setting to the recipe.
typedef struct {
    const char *const *folders;
    const char *output;
    const char *from;   // a model for the same task, ImageNet safetensors or "none"; else the shipped model
    const char *freeze; // the last layer to leave as it is, or "none"
    const char *password;
    int epochs, batch;
    double rate;
    guint32 seed;
    bool int8; // the model is calibrated, and so runs in int8

    // For embeddings alone.
    bool bce;
    double margin;
} RmTraining;

typedef struct {
    const char *task;
    RmGraph *(*shipped)(GError **error);
    RmGraph *(*from_trunk)(const char *path, guint32 seed, GError **error);
    int batch;
    const char *becomes;                 // the task of the model that is written, if that is another
    RmGraph *(*untrained)(guint32 seed); // in place of `from_trunk`, for a network that sees no photos
    const char *examples;                // what it trains on, if not photos
} RmRecipe;

// Checks that the output may be written, and sets the loop's graph, which the caller frees, and its settings.
bool rm_recipe_begin(const RmRecipe *recipe, const RmTraining *training, RmLoop *loop, GError **error);

// Runs the loop, in which an epoch is `samples` pictures, and writes the model.
json_t *rm_recipe_run(const RmRecipe *recipe, const RmTraining *training, RmLoop *loop, int examples,
                      int samples, const RmProgress *progress, GError **error);

// Each corner moved at random by up to `amount` of the quad's width and height.
RmQuad rm_jitter(RmQuad quad, double amount, GRand *random);
