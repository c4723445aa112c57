// Teaches the embedding: a brand's template against its boxes in pictures.
#include "base/parallel.h"
#include "logos/cohort.h"
#include "logos/crop.h"
#include "logos/sets.h"
#include "logos/templates.h"
#include "logos/train/train.h"
#include "media/jpeg.h"
#include "nn/net.h"
#include "train/augment.h"
#include "train/heads.h"
#include "train/losses.h"
#include "vision/warp.h"

#include <math.h>

// A view is a box with half its size again around it. Neighbouring generated brands share a style, and so are
// drawn in runs.
enum { VIEW_WIDTH = 144, VIEW_HEIGHT = 96, VIEW_QUALITY = 93, READ_SIDE = 1536, RUN = 4 };
static const double VIEW_MARGIN = 0.25, MARGIN = 0.7, SCENERY_SHARE = 0.06;

typedef struct {
    GQuark name;
    GPtrArray *templates, *seen; // of GBytes: views as JPEG
} Brand;

typedef struct {
    GBytes *anchor, *photo;
    GQuark brand; // 0 for scenery
    bool clean;   // the anchor is a template
} Pair;

typedef struct {
    RmLoop loop;
    const RmTraining *training;
    const RmProgress *progress;
    GPtrArray *sets;    // for each, a GArray of Brand
    GArray *set_sizes;  // in boxes
    GPtrArray *scenery; // views of anything, so that it has a place away from the brands
    int brands;
    Pair *batch;
    bool *alike;
} Job;

static void clear_brand(void *data) {
    g_ptr_array_unref(((Brand *)data)->templates);
    g_ptr_array_unref(((Brand *)data)->seen);
}

static void clear_job(Job *job) {
    rm_graph_free(job->loop.graph);
    g_ptr_array_unref(job->sets);
    g_array_unref(job->set_sizes);
    g_ptr_array_unref(job->scenery);
    g_free(job->batch);
    g_free(job->alike);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Job, clear_job)

static RmGraph *from_trunk(const char *path, guint32 seed, GError **error) {
    return rm_embedding_network((RmBody){path, RM_CROP_WIDTH, RM_CROP_HEIGHT, seed}, 128, error);
}

static const RmRecipe recipe = {.task = RM_LOGO_EMBEDDING_TASK,
                                .shipped = rm_logo_embedder_shipped,
                                .from_trunk = from_trunk,
                                .batch = 256};

static GPtrArray *new_views(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
}

static bool add_view(GPtrArray *views, const RmImage *picture, RmBox box, GError **error) {
    g_autoptr(RmImage) view =
        rm_image_rectify(picture, rm_quad_grow(rm_box_quad(box), VIEW_MARGIN), VIEW_WIDTH, VIEW_HEIGHT);
    GBytes *jpeg = rm_jpeg_encode(view, VIEW_QUALITY, error);
    if (jpeg)
        g_ptr_array_add(views, jpeg);
    return jpeg != NULL;
}

// The views of each photo, and then of each template.
typedef struct {
    const GPtrArray *photos;
    const GArray *templates;
    GPtrArray *views;
} Loader;

static bool load_photo(const RmBoxedPhoto *photo, GPtrArray *views, guint32 seed, GError **error) {
    g_autoptr(GArray) labels = NULL;
    g_autoptr(RmImage) picture = rm_boxed_photo_read(photo, READ_SIDE, &labels, error);
    for (guint i = 0; picture && i < labels->len; i++)
        if (!add_view(views, picture, g_array_index(labels, RmLabel, i).box, error))
            return false;
    if (!picture)
        return false;
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    RmBox box = {.width = picture->width * g_rand_double_range(random, 0.06, 0.3)};
    box.height = picture->height * g_rand_double_range(random, 0.06, 0.3);
    box.x = (picture->width - box.width) * g_rand_double(random);
    box.y = (picture->height - box.height) * g_rand_double(random);
    return add_view(views, picture, box, error);
}

static bool load(void *user, int index, GError **error) {
    const Loader *loader = user;
    GPtrArray *views = loader->views->pdata[index];
    if (index < (int)loader->photos->len)
        return load_photo(loader->photos->pdata[index], views, index, error);
    g_auto(RmMark) mark = {0};
    bool loaded = rm_mark_read(g_array_index(loader->templates, RmTemplate, index - loader->photos->len).path,
                               &mark, error);
    for (int reversed = 0; loaded && reversed < 2; reversed++) {
        RmBox box;
        g_autoptr(RmImage) picture = rm_mark_picture(&mark, reversed, 0, &box);
        loaded = add_view(views, picture, box, error);
    }
    return loaded;
}

static int by_name(const void *a, const void *b) {
    return strcmp(g_quark_to_string(((const Brand *)a)->name), g_quark_to_string(((const Brand *)b)->name));
}

// `places` leads from a name to its index plus one.
static Brand *brand_named(GArray *brands, GHashTable *places, GQuark name, bool create) {
    guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, GUINT_TO_POINTER(name)));
    if (!place && create) {
        g_array_append_vals(brands, &(Brand){name, new_views(), new_views()}, 1);
        g_hash_table_insert(places, GUINT_TO_POINTER(name), GUINT_TO_POINTER(place = brands->len));
    }
    return place ? &g_array_index(brands, Brand, place - 1) : NULL;
}

static void file_views(Job *job, const Loader *loader) {
    GArray *brands = g_array_new(false, false, sizeof(Brand));
    g_array_set_clear_func(brands, clear_brand);
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    int boxes = 0;
    for (guint i = 0; i < loader->photos->len; i++) {
        const GArray *labels = ((const RmBoxedPhoto *)loader->photos->pdata[i])->labels;
        const GPtrArray *views = loader->views->pdata[i];
        for (guint k = 0; k < labels->len; k++, boxes++)
            g_ptr_array_add(brand_named(brands, places, g_array_index(labels, RmLabel, k).brand, true)->seen,
                            g_bytes_ref(views->pdata[k]));
        g_ptr_array_add(job->scenery, g_bytes_ref(views->pdata[labels->len]));
    }
    for (guint i = loader->photos->len; i < loader->views->len; i++) {
        const char *name = g_array_index(loader->templates, RmTemplate, i - loader->photos->len).brand;
        const Brand *brand = brand_named(brands, places, g_quark_from_string(name), false);
        if (brand)
            g_ptr_array_extend(brand->templates, loader->views->pdata[i],
                               (GCopyFunc)(void (*)(void))g_bytes_ref, NULL);
    }
    g_array_sort(brands, by_name);
    g_ptr_array_add(job->sets, brands);
    g_array_append_val(job->set_sizes, boxes);
}

static bool load_set(Job *job, const RmLogoSet *set, const RmProgress *progress, GError **error) {
    g_autoptr(GArray) templates = set->templates ? rm_templates_find(set->templates, error) : NULL;
    g_autoptr(GPtrArray) views = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    while (views->len < set->photos->len + (templates ? templates->len : 0))
        g_ptr_array_add(views, new_views());
    Loader loader = {set->photos, templates, views};
    if ((set->templates && !templates) ||
        !rm_parallel_for((int)views->len, load, &loader, progress, "Reading pictures", error))
        return false;
    file_views(job, &loader);
    return true;
}

static GBytes *any_of(const GPtrArray *views, GRand *random) {
    return views->pdata[g_rand_int_range(random, 0, (int)views->len)];
}

static void choose(void *task, int step) {
    const Job *job = task;
    g_autoptr(GRand) random = g_rand_new_with_seed_array((guint32[]){job->loop.seed, step}, 2);
    const GArray *brands = NULL;
    int n = job->loop.batch / 2;
    for (int i = 0, at = 0; i < n; i++) {
        if (i % RUN == 0) {
            brands = job->sets->pdata[rm_draw_set(job->set_sizes, random)];
            at = g_rand_int_range(random, 0, (int)brands->len);
        }
        const Brand *brand = &g_array_index(brands, Brand, at++ % brands->len);
        Pair *pair = &job->batch[i];
        *pair = (Pair){.photo = any_of(brand->seen, random), .brand = brand->name};
        pair->clean = brand->templates->len && g_rand_double(random) < 0.85;
        pair->anchor = any_of(pair->clean ? brand->templates : brand->seen, random);
        if (g_rand_double(random) < SCENERY_SHARE) {
            GBytes *view = any_of(job->scenery, random);
            *pair = (Pair){view, view, 0, false};
        }
        for (int j = 0; j <= i; j++)
            job->alike[i * n + j] = job->alike[j * n + i] =
                job->batch[j].photo == pair->photo || (pair->brand && job->batch[j].brand == pair->brand);
    }
}

// As loosely as a detector boxes it, and now and then with an end cut off.
static RmQuad loosen(RmQuad box, GRand *random) {
    double looseness = g_rand_double(random), sides[4];
    for (int i = 0; i < 4; i++)
        sides[i] = looseness * g_rand_double_range(random, -0.13, i % 2 ? 0.17 : 0.12);
    if (g_rand_double(random) < 0.12)
        sides[g_rand_int_range(random, 0, 4)] = -0.22;
    RmQuad moved = rm_quad_of_box(-sides[0], -sides[1], 1 + sides[0] + sides[2], 1 + sides[1] + sides[3]);
    return rm_jitter(rm_homography_map_quad(rm_homography_onto(box, 1, 1), moved), 0.07 * looseness, random);
}

static RmImage *picture(void *task, int slot, GRand *random, GError **error) {
    const Pair *pair = &((const Job *)task)->batch[slot / 2];
    g_autoptr(RmImage) view = rm_jpeg_decode(slot % 2 ? pair->photo : pair->anchor, 1, error);
    RmQuad box =
        rm_quad_grow(rm_quad_of_box(0, 0, VIEW_WIDTH, VIEW_HEIGHT), -VIEW_MARGIN / (1 + 2 * VIEW_MARGIN));
    if (!view)
        return NULL;
    if (slot % 2 == 0 && pair->clean)
        return rm_crop_take(view, box);
    if (g_rand_double(random) < 0.4)
        rm_recolour(view, random);
    for (size_t i = g_rand_double(random) < 0.1 ? rm_image_bytes(view) : 0; i-- > 0;)
        view->pixels[i] = 255 - view->pixels[i];
    return rm_crop_take(view, loosen(box, random));
}

static double loss(void *task, RmTrainer *trainer) {
    const Job *job = task;
    RmPairBatch batch = {job->loop.batch / 2, rm_trainer_output(trainer, 0), job->alike,
                         rm_trainer_output_gradient(trainer, 0)};
    return job->training->bce ? rm_pair_loss(&batch)
                              : rm_soft_triplet_loss(
                                    &batch, (float)(job->training->margin ? job->training->margin : MARGIN));
}

// The cohort is the photos of a few more batches.
static bool take_cohort(Job *job, GError **error) {
    RmGraph *graph = job->loop.graph;
    g_autoptr(RmNet) net = rm_net_new(graph, graph->outputs, 1, RM_FLOAT, error);
    g_autoptr(GRand) random = g_rand_new_with_seed(job->loop.seed);
    g_autofree RmEmbedding *cohort = g_new0(RmEmbedding, RM_COHORT_SIZE);
    for (int i = 0, pairs = job->loop.batch / 2; net && i < RM_COHORT_SIZE; i++) {
        if (i % pairs == 0)
            choose(job, -1 - i);
        if (i % 8 == 0)
            job->batch[i % pairs].photo = any_of(job->scenery, random);
        g_autoptr(RmImage) crop = picture(job, 2 * (i % pairs) + 1, random, error);
        if (!crop)
            return false;
        rm_net_feed(net, crop);
        const float *output = rm_net_output(net, 0, error);
        if (!output)
            return false;
        rm_embedding_from(output, &cohort[i]);
    }
    // A few brands would make a cohort of themselves, so the one that the model came with then stays.
    if (net && (job->brands >= RM_COHORT_SIZE / 4 || !rm_graph_get(graph, RM_COHORT_KEY)))
        rm_cohort_store(graph, cohort);
    return net != NULL;
}

static bool after_epoch(void *task, int epoch, double mean_loss, GError **error) {
    Job *job = task;
    int epochs = job->loop.schedule.steps / job->loop.steps_per_epoch;
    rm_progress_note(job->progress, "epoch %d of %d: loss %.3f", epoch, epochs, mean_loss);
    return epoch < epochs || take_cohort(job, error);
}

json_t *rm_logo_embedder_train(const RmTraining *training, const RmProgress *progress, GError **error) {
    g_auto(Job) job = {.loop = {.task = &job,
                                .choose = choose,
                                .picture = picture,
                                .loss = loss,
                                .after_epoch = after_epoch},
                       .training = training,
                       .progress = progress,
                       .sets = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
                       .set_sizes = g_array_new(false, false, sizeof(int)),
                       .scenery = new_views()};
    g_autoptr(GPtrArray) sets = rm_recipe_begin(&recipe, training, &job.loop, error)
                                    ? rm_logo_sets_open(training->folders, RM_TO_TRAIN, error)
                                    : NULL;
    if (!sets)
        return NULL;
    g_autoptr(GString) run = g_string_new(NULL);
    int boxes = 0, pairs = MAX(job.loop.batch / 2, 2);
    for (guint s = 0; s < sets->len; s++) {
        if (!load_set(&job, sets->pdata[s], progress, error))
            return NULL;
        boxes += g_array_index(job.set_sizes, int, s);
        job.brands += (int)((const GArray *)job.sets->pdata[s])->len;
        g_string_append_printf(run, "%s %d %d %g ", training->folders[s], boxes, training->bce,
                               training->margin);
    }
    if (job.brands < 2) {
        (void)rm_fail(error, "training the embedding takes boxes of two brands at least");
        return NULL;
    }
    job.loop.run = run->str;
    job.loop.batch = 2 * pairs;
    job.batch = g_new0(Pair, pairs);
    job.alike = g_new0(bool, (size_t)pairs *pairs);
    return rm_recipe_run(&recipe, training, &job.loop, (int)job.scenery->len, boxes, progress, error);
}
