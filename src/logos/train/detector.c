// Teaches a detector on small crops, most of them around a logo.
#include "logos/detector.h"

#include "base/limits.h"
#include "base/parallel.h"
#include "logos/paint.h"
#include "logos/sets.h"
#include "logos/templates.h"
#include "logos/train/train.h"
#include "media/jpeg.h"
#include "nn/softmax.h"
#include "train/augment.h"
#include "train/heads.h"
#include "vision/warp.h"

#include <math.h>

enum { SIDE = 192, KEPT_SIDE = 1536, KEPT_QUALITY = 92, LEAST_EPOCH_STEPS = 250 };

// New brands need the rate of a new head.
static const double BRANDS_RATE = 0.0015;
static const float RARE = -3;

typedef struct {
    const RmBoxedPhoto *photo;
    GBytes *jpeg;
    GArray *labels;
    int width, height;
} Example;

typedef struct {
    RmLoop loop;
    GArray *examples, *set_sizes;
    GArray *brands;   // of GQuark; NULL when any logo will do
    GPtrArray *batch; // for each slot, a GArray of RmFound
} Job;

static void clear_example(void *data) {
    g_clear_pointer(&((Example *)data)->jpeg, g_bytes_unref);
    g_clear_pointer(&((Example *)data)->labels, g_array_unref);
}

static void clear_job(Job *job) {
    rm_graph_free(job->loop.graph);
    g_array_unref(job->examples);
    g_array_unref(job->set_sizes);
    g_clear_pointer(&job->brands, g_array_unref);
    g_ptr_array_unref(job->batch);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Job, clear_job)

static RmGraph *from_trunk(const char *path, guint32 seed, GError **error) {
    RmGraph *graph = rm_grid_network((RmBody){path, SIDE, SIDE, seed}, RM_GRID_BRANDS, error);
    if (graph)
        graph->layers[graph->outputs[0]]->weights[RM_BIAS].values[RM_GRID_LOGO] = RARE;
    return graph;
}

static const RmRecipe recipe = {
    .task = RM_LOGO_DETECTOR_TASK, .shipped = rm_detector_shipped, .from_trunk = from_trunk, .batch = 32};

guint rm_draw_set(const GArray *sizes, GRand *random) {
    double total = 0;
    guint chosen = 0;
    for (guint i = 0; i < sizes->len; i++) {
        double weight = sqrt(g_array_index(sizes, int, i));
        total += weight;
        chosen = g_rand_double(random) * total < weight ? i : chosen;
    }
    return chosen;
}

static bool load(void *user, int index, GError **error) {
    Example *example = &g_array_index(((Job *)user)->examples, Example, index);
    g_autoptr(RmImage) picture = rm_boxed_photo_read(example->photo, KEPT_SIDE, &example->labels, error);
    if (!picture)
        return false;
    example->width = picture->width;
    example->height = picture->height;
    return (example->jpeg = rm_jpeg_encode(picture, KEPT_QUALITY, error)) != NULL;
}

static const Example *draw_example(const Job *job, GRand *random) {
    guint set = rm_draw_set(job->set_sizes, random);
    int index = g_rand_int_range(random, 0, g_array_index(job->set_sizes, int, set));
    while (set-- > 0)
        index += g_array_index(job->set_sizes, int, set);
    return &g_array_index(job->examples, Example, index);
}

static double between(GRand *random, double low, double high) {
    return low * pow(high / low, g_rand_double(random));
}

static RmQuad draw_part(const Job *job, const Example *example, GRand *random) {
    double spread = job->brands ? 1.35 : 1.7, zoom = rm_detector_zoom(example->width, example->height) *
                                                     between(random, 1 / spread / 1.1, spread / 1.1);
    RmPoint centre = {g_rand_double(random) * example->width, 0};
    centre.y = g_rand_double(random) * example->height;
    if (example->labels->len && g_rand_double(random) < (job->brands ? 0.65 : 0.85)) {
        RmBox box =
            g_array_index(example->labels, RmLabel, g_rand_int_range(random, 0, (int)example->labels->len))
                .box;
        double size = sqrt(box.width * box.height),
               largest = fmin(0.9 * RM_LARGEST_LOGO / size, 0.95 * SIDE / fmax(box.width, box.height));
        if (zoom > largest || (!job->brands && g_rand_double(random) < 0.25))
            zoom = fmin(largest * between(random, 0.3, 1), 2.5);
        centre.x = box.x + box.width / 2 + (SIDE / zoom - box.width) * g_rand_double_range(random, -0.5, 0.5);
        centre.y =
            box.y + box.height / 2 + (SIDE / zoom - box.height) * g_rand_double_range(random, -0.5, 0.5);
    } else if (g_rand_double(random) < 0.3) {
        zoom *= between(random, 0.2, 1);
    }
    double stretch = between(random, 0.88, 1.14);
    return rm_quad_turned(centre, SIDE / zoom * stretch, SIDE / zoom / stretch,
                          g_rand_double_range(random, -0.04, 0.04));
}

// A box's corners are seldom inked, so the middles of its sides say better where it goes.
static RmBox map_box(const RmHomography *h, RmBox box) {
    RmPoint left = rm_homography_map(h, (RmPoint){box.x, box.y + box.height / 2}),
            right = rm_homography_map(h, (RmPoint){box.x + box.width, box.y + box.height / 2}),
            top = rm_homography_map(h, (RmPoint){box.x + box.width / 2, box.y}),
            bottom = rm_homography_map(h, (RmPoint){box.x + box.width / 2, box.y + box.height});
    double width = right.x - left.x, height = hypot(bottom.y - top.y, 0.7 * (right.y - left.y));
    return (RmBox){left.x, (top.y + bottom.y - height) / 2, width, height};
}

static RmImage *picture(void *task, int slot, GRand *random, GError **error) {
    const Job *job = task;
    const Example *example = draw_example(job, random);
    RmQuad part = draw_part(job, example, random);
    RmHomography into = rm_homography_invert(rm_homography_onto(part, SIDE, SIDE));
    GArray *truth = g_array_set_size(job->batch->pdata[slot], 0);
    for (guint i = 0; i < example->labels->len; i++) {
        RmLabel label = g_array_index(example->labels, RmLabel, i);
        g_array_append_vals(
            truth, &(RmFound){map_box(&into, label.box), rm_brands_index(job->brands, label.brand), 1}, 1);
    }
    g_autoptr(RmImage) decoded = rm_jpeg_decode(example->jpeg, 1, error);
    RmImage *input = decoded ? rm_image_rectify(decoded, part, SIDE, SIDE) : NULL;
    if (input && g_rand_double(random) < (job->brands ? 0.4 : 0.7))
        rm_recolour(input, random);
    return input;
}

static double loss(void *task, RmTrainer *trainer) {
    const Job *job = task;
    RmShape grid = job->loop.graph->layers[job->loop.graph->outputs[0]]->shape;
    double sum = 0;
    for (int slot = 0; slot < job->loop.batch; slot++)
        sum += rm_grid_loss(rm_trainer_output(trainer, 0) + slot * rm_shape_count(grid), grid,
                            job->batch->pdata[slot], 1.0f / (float)job->loop.batch,
                            rm_trainer_output_gradient(trainer, 0) + slot * rm_shape_count(grid));
    return sum;
}

// Gives the last layer a channel for each brand, and keeps what it knows of boxes.
static void add_brands(Job *job) {
    g_autoptr(RmGraph) old = job->loop.graph;
    const RmLayer *last = old->layers[old->outputs[0]];
    RmGraph *graph = job->loop.graph = rm_graph_new(SIDE, SIDE);
    rm_graph_append(graph, old, old->outputs[0] - 1, NULL);
    RmLayer wider = *last;
    wider.shape.channels += (int)job->brands->len;
    memset(wider.weights, 0, sizeof wider.weights);
    graph->outputs[graph->output_count++] = rm_graph_add(graph, wider, NULL);
    for (RmRole role = RM_WEIGHT; role <= RM_BIAS; role++)
        memcpy(graph->layers[graph->outputs[0]]->weights[role].values, last->weights[role].values,
               last->weights[role].count * sizeof(float));
    json_auto_t *names = json_array();
    for (guint i = 0; i < job->brands->len; i++)
        json_array_append_new(names, json_string(g_quark_to_string(g_array_index(job->brands, GQuark, i))));
    g_autofree char *text = json_dumps(names, 0);
    rm_graph_set(graph, RM_BRANDS_KEY, text);
}

static int gather(Job *job, const GPtrArray *sets, GString *run) {
    int boxes = 0;
    for (guint s = 0; s < sets->len; s++) {
        const GPtrArray *photos = ((const RmLogoSet *)sets->pdata[s])->photos;
        g_array_append_vals(job->set_sizes, &(int){(int)photos->len}, 1);
        for (guint i = 0; i < photos->len; i++) {
            const RmBoxedPhoto *photo = photos->pdata[i];
            g_array_append_vals(job->examples, &(Example){.photo = photo}, 1);
            g_string_append_printf(run, "%s %u ", photo->path, photo->labels->len);
            for (guint k = 0; job->brands && job->brands->len <= RM_MAX_CLASSES && k < photo->labels->len;
                 k++)
                rm_brands_add(job->brands, g_array_index(photo->labels, RmLabel, k).brand);
            boxes += (int)photo->labels->len;
        }
    }
    return boxes;
}

json_t *rm_detector_train(const RmTraining *training, bool name_brands, const RmProgress *progress,
                          GError **error) {
    g_auto(Job) job = {.loop = {.task = &job, .picture = picture, .loss = loss},
                       .examples = g_array_new(false, true, sizeof(Example)),
                       .set_sizes = g_array_new(false, false, sizeof(int)),
                       .brands = name_brands ? g_array_new(false, false, sizeof(GQuark)) : NULL,
                       .batch = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref)};
    g_array_set_clear_func(job.examples, clear_example);
    RmRecipe own = recipe;
    own.becomes = name_brands ? RM_LOGO_BRANDS_TASK : NULL;
    g_autoptr(GPtrArray) sets = rm_recipe_begin(&own, training, &job.loop, error)
                                    ? rm_logo_sets_open(training->folders, RM_TO_TRAIN, error)
                                    : NULL;
    g_autoptr(GString) run = g_string_new(NULL);
    if (!sets || !(gather(&job, sets, run) ||
                   rm_fail(error, "%s: no picture has a box; give boxes.csv, COCO JSON or YOLO text",
                           *training->folders)))
        return NULL;
    if (name_brands && job.brands->len > RM_MAX_CLASSES) {
        (void)rm_fail(error, "more than the limit of %d brands", RM_MAX_CLASSES);
        return NULL;
    }
    if (name_brands) {
        add_brands(&job);
        job.loop.schedule.rate = training->rate ? training->rate : BRANDS_RATE;
    }
    job.loop.run = run->str;
    for (int slot = 0; slot < job.loop.batch; slot++)
        g_ptr_array_add(job.batch, g_array_new(false, false, sizeof(RmFound)));
    int count = (int)job.examples->len;
    return rm_parallel_for(count, load, &job, progress, "Reading pictures", error)
               ? rm_recipe_run(&own, training, &job.loop, count,
                               MAX(count, LEAST_EPOCH_STEPS * job.loop.batch), progress, error)
               : NULL;
}
