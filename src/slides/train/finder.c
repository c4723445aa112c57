// Teaches the finder both of its looks: at a whole picture, and at one screen roughly straightened.
#include "base/parallel.h"
#include "media/still.h"
#include "slides/cells.h"
#include "slides/sets.h"
#include "slides/train/train.h"
#include "train/augment.h"

#include <math.h>

enum { KEPT_SIDE = 720, KEPT_QUALITY = 88 };

static const RmRecipe recipe = {
    .task = RM_FINDER_TASK, .shipped = rm_finder_shipped, .from_trunk = rm_finder_network, .batch = 32};

typedef struct {
    RmScreen screens[RM_MOST_SCREENS];
    int count;
} Truth;

typedef struct {
    const RmSetPhoto *photo;
    GBytes *jpeg;
    RmPoint size;
    Truth truth;
} Example;

typedef struct {
    RmLoop loop;
    GArray *examples;
    Truth *batch; // in pixels of the input
} Job;

static void clear_example(void *data) {
    g_clear_pointer(&((Example *)data)->jpeg, g_bytes_unref);
}

static void clear_job(Job *job) {
    rm_graph_free(job->loop.graph);
    g_array_unref(job->examples);
    g_free(job->batch);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Job, clear_job)

static bool load(void *user, int index, GError **error) {
    Example *example = &g_array_index(((Job *)user)->examples, Example, index);
    RmRect full;
    g_autoptr(RmImage) picture =
        rm_still_load((RmStill){.path = example->photo->path}, KEPT_SIDE, &full, error);
    if (!picture)
        return false;
    example->size = (RmPoint){picture->width, picture->height};
    for (guint i = 0; i < MIN(example->photo->screens->len, RM_MOST_SCREENS); i++) {
        RmMarked marked = g_array_index(example->photo->screens, RmMarked, i);
        example->truth.screens[example->truth.count++] = (RmScreen){
            rm_quad_scale(marked.corners, example->size.x / full.width, example->size.y / full.height), 1,
            marked.slide};
    }
    return (example->jpeg = rm_jpeg_encode(picture, KEPT_QUALITY, error)) != NULL;
}

static RmQuad around_screen(RmQuad screen, GRand *random) {
    RmQuad guess = rm_jitter(screen, 0.13 * pow(g_rand_double(random), 1.5), random);
    return rm_quad_grow(guess, g_rand_double_range(random, 0.11, 0.19));
}

// Most of the picture, with the middle of each screen still in it.
static RmQuad most_of(const Example *example, GRand *random) {
    RmQuad whole = rm_quad_of_box(0, 0, example->size.x, example->size.y);
    if (g_rand_double(random) < 0.25)
        return whole;
    double width = g_rand_double_range(random, 0.72, 1.1),
           height = width * g_rand_double_range(random, 0.88, 1.12), x = (1 - width) * g_rand_double(random),
           y = (1 - height) * g_rand_double(random);
    RmQuad part = rm_quad_scale(rm_quad_of_box(x, y, width, height), example->size.x, example->size.y);
    part = g_rand_boolean(random) ? rm_jitter(part, 0.05, random) : part;
    for (int i = 0; i < example->truth.count; i++)
        for (int corner = 0; corner < 4; corner++)
            if (!rm_quad_contains(part,
                                  rm_quad_grow(example->truth.screens[i].corners, -0.12).corners[corner]))
                return whole;
    return part;
}

static RmQuad mirrored(RmQuad quad) {
    return (RmQuad){{quad.corners[1], quad.corners[0], quad.corners[3], quad.corners[2]}};
}

static RmImage *picture(void *task, int slot, GRand *random, GError **error) {
    const Job *job = task;
    const Example *example =
        &g_array_index(job->examples, Example, g_rand_int_range(random, 0, (int)job->examples->len));
    const Truth *truth = &example->truth;
    RmQuad part =
        truth->count && g_rand_double(random) < 0.4
            ? around_screen(truth->screens[g_rand_int_range(random, 0, truth->count)].corners, random)
            : most_of(example, random);
    part = rm_quad_is_convex(part) ? part : most_of(example, random);
    bool mirror = g_rand_double(random) < 0.25; // rooms have no handedness, though text has
    part = mirror ? mirrored(part) : part;
    RmHomography into = rm_homography_invert(rm_homography_onto(part, RM_FINDER_WIDTH, RM_FINDER_HEIGHT));
    Truth *seen = &job->batch[slot];
    seen->count = 0;
    for (int i = 0; i < truth->count; i++) {
        RmQuad corners = rm_homography_map_quad(into, truth->screens[i].corners);
        seen->screens[seen->count] =
            (RmScreen){mirror ? mirrored(corners) : corners, 1, truth->screens[i].slide};
        seen->count += rm_quad_is_convex(seen->screens[seen->count].corners);
    }
    int shrink = rm_quad_area(part) > 4.0 * RM_FINDER_WIDTH * RM_FINDER_HEIGHT ? 2 : 1;
    g_autoptr(RmImage) decoded = rm_jpeg_decode(example->jpeg, shrink, error);
    RmImage *input =
        decoded ? rm_cells_input(decoded, rm_quad_scale(part, 1.0 / shrink, 1.0 / shrink)) : NULL;
    if (input && g_rand_double(random) < 0.6)
        rm_recolour(input, random);
    return input;
}

static double loss(void *task, RmTrainer *trainer) {
    const Job *job = task;
    RmShape grid = job->loop.graph->layers[job->loop.graph->outputs[0]]->shape;
    double sum = 0;
    for (int slot = 0; slot < job->loop.batch; slot++)
        sum += rm_cells_loss(rm_trainer_output(trainer, 0) + slot * rm_shape_count(grid), grid,
                             job->batch[slot].screens, job->batch[slot].count, 1.0f / (float)job->loop.batch,
                             rm_trainer_output_gradient(trainer, 0) + slot * rm_shape_count(grid));
    return sum / job->loop.batch;
}

json_t *rm_finder_train(const RmTraining *training, const RmProgress *progress, GError **error) {
    g_auto(Job) job = {.loop = {.task = &job, .picture = picture, .loss = loss},
                       .examples = g_array_new(false, true, sizeof(Example))};
    g_array_set_clear_func(job.examples, clear_example);
    g_autoptr(GPtrArray) sets =
        rm_recipe_begin(&recipe, training, &job.loop, error) ? rm_sets_find(training->folders, error) : NULL;
    if (!sets)
        return NULL;
    g_autoptr(GString) run = g_string_new(NULL);
    for (guint s = 0; s < sets->len; s++) {
        const RmSlideSet *set = sets->pdata[s];
        for (guint i = 0; i < set->photos->len && rm_set_photo(set, i)->screens; i++) {
            g_array_append_vals(job.examples, &(Example){.photo = rm_set_photo(set, i)}, 1);
            g_string_append(run, rm_set_photo(set, i)->path);
        }
    }
    int count = (int)job.examples->len;
    if (!count)
        (void)rm_fail(error, "no set has a corners.csv, which the finder learns from");
    job.loop.run = run->str;
    job.batch = g_new0(Truth, job.loop.batch);
    return count && rm_parallel_for(count, load, &job, progress, "Reading photos", error)
               ? rm_recipe_run(&recipe, training, &job.loop, count, count, progress, error)
               : NULL;
}
