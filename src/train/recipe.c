#include "train/recipe.h"

#include "base/files.h"
#include "nn/calibrate.h"
#include "nn/onnx.h"
#include "nn/task.h"

#include <glib/gstdio.h>

enum { EPOCHS = 10, LEAST_EPOCH_STEPS = 4, CALIBRATION_PICTURES = 128 };

// A new head needs a high rate; a model that already works would be thrown off by it.
static const double NEW_RATE = 0.002, RETRAINING_RATE = 0.0002, DECAY = 0.02;

// The first stage finds edges as well as it ever will, and costs a third of a step.
static const char *const early_cuts[] = {"blocks.1.1.add", "layer1.1.act"};

static RmGraph *open_earlier(const RmRecipe *recipe, const char *path, GError **error) {
    if (!path)
        return recipe->shipped(error);
    g_autoptr(RmGraph) graph = rm_onnx_read(path, error), shipped = graph ? recipe->shipped(error) : NULL;
    if (!shipped)
        return NULL;
    bool fits = rm_task_check(graph, recipe->task, error) &&
                ((rm_shape_equal(graph->layers[0]->shape, shipped->layers[0]->shape) &&
                  rm_shape_equal(graph->layers[graph->outputs[0]]->shape,
                                 shipped->layers[shipped->outputs[0]]->shape)) ||
                 rm_fail(error, "its input or output differs from the shipped model's"));
    return fits || rm_blame(error, path) ? g_steal_pointer(&graph) : NULL;
}

static const char *task_written(const RmRecipe *recipe) {
    return recipe->becomes ? recipe->becomes : recipe->task;
}

bool rm_recipe_begin(const RmRecipe *recipe, const RmTraining *training, RmLoop *loop, GError **error) {
    if (!rm_task_may_write(training->output, task_written(recipe), error))
        return false;
    bool fresh =
        recipe->untrained
            ? g_strcmp0(training->from, "none") == 0
            : training->from && rm_path_has_ending(training->from, (const char *[]){"safetensors", NULL});
    loop->graph = !fresh              ? open_earlier(recipe, training->from, error)
                  : recipe->untrained ? recipe->untrained(training->seed)
                                      : recipe->from_trunk(training->from, training->seed, error);
    if (!loop->graph)
        return false;
    loop->batch = training->batch ? training->batch : recipe->batch;
    loop->schedule = (RmSchedule){training->rate ? training->rate
                                  : fresh        ? NEW_RATE
                                                 : RETRAINING_RATE,
                                  DECAY, 0, true};
    loop->seed = training->seed;
    loop->stage = "Training";
    for (size_t i = 0; i < G_N_ELEMENTS(early_cuts); i++)
        loop->last_frozen = MAX(loop->last_frozen, rm_graph_find(loop->graph, early_cuts[i]));
    if (training->freeze)
        loop->last_frozen =
            g_str_equal(training->freeze, "none") ? 0 : rm_graph_find(loop->graph, training->freeze);
    return loop->last_frozen >= 0 || rm_misuse(error, "the network has no layer named %s", training->freeze);
}

static bool calibrate(const RmLoop *loop, GError **error) {
    g_autoptr(GPtrArray) pictures = g_ptr_array_new_with_free_func((GDestroyNotify)rm_image_free);
    g_autoptr(GRand) random = g_rand_new_with_seed(loop->seed);
    for (int i = 0; i < CALIBRATION_PICTURES; i++) {
        if (loop->choose && i % loop->batch == 0)
            loop->choose(loop->task, i);
        g_ptr_array_add(pictures, loop->picture(loop->task, i % loop->batch, random, error));
        if (!pictures->pdata[i])
            return false;
    }
    return rm_calibrate(loop->graph, (RmImage **)pictures->pdata, CALIBRATION_PICTURES, error);
}

json_t *rm_recipe_run(const RmRecipe *recipe, const RmTraining *training, RmLoop *loop, int examples,
                      int samples, const RmProgress *progress, GError **error) {
    g_autofree char *checkpoint = g_strconcat(training->output, ".checkpoint", NULL);
    loop->checkpoint = checkpoint;
    loop->steps_per_epoch = MAX(LEAST_EPOCH_STEPS, (samples + loop->batch - 1) / loop->batch);
    loop->schedule.steps = loop->steps_per_epoch * (training->epochs ? training->epochs : EPOCHS);
    rm_progress_note(progress, "%d %s to train on", examples, recipe->examples ? recipe->examples : "photos");
    loop->graph->calibrated = false;
    bool trained = rm_loop_run(loop, progress, error) && (!training->int8 || calibrate(loop, error));
    loop->checkpoint = NULL;
    rm_task_mark(loop->graph, task_written(recipe));
    if (!trained || !rm_onnx_write(loop->graph, training->output, true, error))
        return NULL;
    g_remove(checkpoint);
    return json_pack("{s:i, s:s}", "training", examples, "precision", training->int8 ? "int8" : "fp32");
}

RmQuad rm_jitter(RmQuad quad, double amount, GRand *random) {
    RmQuad moved = rm_quad_of_box(0, 0, 1, 1);
    for (int i = 0; i < 4; i++) {
        moved.corners[i].x += amount * g_rand_double_range(random, -1, 1);
        moved.corners[i].y += amount * g_rand_double_range(random, -1, 1);
    }
    return rm_homography_map_quad(rm_homography_onto(quad, 1, 1), moved);
}
