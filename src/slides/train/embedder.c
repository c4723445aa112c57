// Teaches the embedding. A batch is runs of pages from a few decks, since a page's hardest negatives are its
// neighbours in the same template.
#include "slides/embedder.h"

#include "slides/train/pairs.h"
#include "slides/train/train.h"
#include "train/losses.h"
#include "vision/contrast.h"
#include "vision/warp.h"

#include <math.h>

enum { RUN = 8 };

static const RmRecipe recipe = {
    .task = RM_EMBEDDER_TASK, .shipped = rm_embedder_shipped, .from_trunk = rm_embedder_network, .batch = 64};
static const double MARGIN = 0.5;

// Builds and near twins are for the comparison of aligned pictures to tell apart.
static const double TOO_ALIKE = 0.93;

typedef struct {
    RmLoop loop;
    const RmTraining *training;
    GPtrArray *pairs; // of RmPair, deck after deck
    const RmPair **batch;
    bool *alike;
} Job;

static void clear_job(Job *job) {
    rm_graph_free(job->loop.graph);
    g_ptr_array_unref(job->pairs);
    g_free(job->batch);
    g_free(job->alike);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Job, clear_job)

static void choose(void *task, int step) {
    const Job *job = task;
    g_autoptr(GRand) random = g_rand_new_with_seed_array((guint32[]){job->loop.seed, step}, 2);
    g_autoptr(GPtrArray) inks = g_ptr_array_new_with_free_func(g_free);
    int n = job->loop.batch / 2, count = (int)job->pairs->len;
    for (int i = 0, at = 0; i < n; i++) {
        at = i % RUN ? (at + g_rand_int_range(random, 1, 4)) % count : g_rand_int_range(random, 0, count);
        job->batch[i] = job->pairs->pdata[at];
        g_ptr_array_add(inks, rm_ink(job->batch[i]->thumb, 2));
        for (int j = 0; j <= i; j++)
            job->alike[i * n + j] = job->alike[j * n + i] =
                job->batch[i] == job->batch[j] ||
                rm_plane_likeness(inks->pdata[i], inks->pdata[j]) > TOO_ALIKE;
    }
}

static int by_value(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

// Exported decks hold each page once, complete, but the room sees it appear bit by bit.
static void undo_builds(RmPlane *thumb, GRand *random) {
    enum { SAMPLES = 63, RAMP = 3 };
    bool beside = g_rand_double(random) < 0.25;
    int left = beside ? g_rand_int_range(random, 4, 7) * thumb->width / 10 : thumb->width / 32,
        top = (int)(g_rand_double_range(random, beside ? 0.15 : 0.25, beside ? 0.3 : 0.65) * thumb->height),
        right = thumb->width * 31 / 32, bottom = thumb->height * 15 / 16;
    float samples[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        int row = g_rand_int_range(random, top, bottom);
        samples[i] = thumb->values[row * thumb->width + g_rand_int_range(random, left, right)];
    }
    qsort(samples, SAMPLES, sizeof *samples, by_value);
    g_autoptr(RmPlane) ground = rm_plane_average(thumb, thumb->width / 4, thumb->height / 4);
    for (int y = top; y < bottom; y++) {
        for (int x = left; x < right; x++) {
            int i = y * thumb->width + x,
                inside = MIN(MIN(x - left, right - 1 - x), MIN(y - top, bottom - 1 - y));
            float blank = (samples[SAMPLES / 2] * 2 + ground->values[i]) / 3;
            thumb->values[i] += (blank - thumb->values[i]) * (float)MIN(inside + 1, RAMP) / RAMP;
        }
    }
}

// Through corners as loose as a finder's, with the camera's tone and focus varied further.
static RmPlane *vary(const uint8_t *photo, GRand *random) {
    g_autoptr(RmPlane) kept = rm_plane_from_bytes(photo, RM_PAIR_WIDTH, RM_PAIR_HEIGHT);
    float across = (float)g_rand_double_range(random, 0.3, 1.2),
          down = (float)g_rand_double_range(random, 0.3, 1.2);
    g_autoptr(RmPlane) soft = rm_plane_blur(kept, across, down);
    RmQuad page = rm_quad_grow(rm_quad_of_box(0, 0, RM_PAIR_WIDTH, RM_PAIR_HEIGHT),
                               -RM_PAIR_MARGIN / (1 + 2 * RM_PAIR_MARGIN));
    double looseness = pow(g_rand_double(random), 1.5);
    page = rm_quad_grow(page, 0.08 * looseness * g_rand_double_range(random, -1, 1));
    RmPlane *thumb =
        rm_plane_rectify(soft, rm_jitter(page, 0.07 * looseness, random), RM_THUMB_WIDTH, RM_THUMB_HEIGHT);
    if (g_rand_double(random) < 0.25)
        undo_builds(thumb, random);
    float gain = (float)g_rand_double_range(random, 0.5, 1.2),
          bend = (float)g_rand_double_range(random, -0.4, 0.4) / 255;
    for (int i = 0; i < rm_plane_count(thumb); i++)
        thumb->values[i] *= gain * (1 + bend * (255 - thumb->values[i]));
    return thumb;
}

static RmImage *picture(void *task, int slot, GRand *random, G_GNUC_UNUSED GError **error) {
    const RmPair *pair = ((const Job *)task)->batch[slot / 2];
    g_autoptr(RmPlane) photo =
        slot % 2 ? vary(pair->photos->pdata[g_rand_int_range(random, 0, (int)pair->photos->len)], random)
                 : NULL;
    return rm_embedder_input(photo ? photo : pair->thumb);
}

static double loss(void *task, RmTrainer *trainer) {
    const Job *job = task;
    RmPairBatch batch = {job->loop.batch / 2, rm_trainer_output(trainer, 0), job->alike,
                         rm_trainer_output_gradient(trainer, 0)};
    return job->training->bce
               ? rm_pair_loss(&batch)
               : rm_triplet_loss(&batch, (float)(job->training->margin ? job->training->margin : MARGIN));
}

json_t *rm_embedder_train(const RmTraining *training, const RmFinder *finder, const RmProgress *progress,
                          GError **error) {
    g_auto(Job) job = {.loop = {.task = &job, .choose = choose, .picture = picture, .loss = loss},
                       .training = training,
                       .pairs = g_ptr_array_new()};
    g_autoptr(GPtrArray) sets =
        rm_recipe_begin(&recipe, training, &job.loop, error) ? rm_sets_find(training->folders, error) : NULL;
    g_autoptr(GPtrArray) decks =
        sets ? rm_pairs_load(sets, training->password, finder, progress, error) : NULL;
    if (!decks)
        return NULL;
    int photos = 0, pairs = MAX(job.loop.batch / 2, 2);
    for (guint d = 0; d < decks->len; d++) {
        const GArray *deck = decks->pdata[d];
        for (guint i = 0; i < deck->len; i++) {
            g_ptr_array_add(job.pairs, &g_array_index(deck, RmPair, i));
            photos += (int)g_array_index(deck, RmPair, i).photos->len;
        }
    }
    if (job.pairs->len < 2) {
        (void)rm_fail(error, "training takes photos of two pages at least, in which the screen can be found");
        return NULL;
    }
    g_autoptr(GString) run = g_string_new(NULL);
    g_string_printf(run, "%d %g %d", training->bce, training->margin, photos);
    for (guint s = 0; s < sets->len; s++)
        g_string_append(run, ((const RmSlideSet *)sets->pdata[s])->folder);
    job.loop.run = run->str;
    job.loop.batch = 2 * pairs;
    job.batch = g_new0(const RmPair *, pairs);
    job.alike = g_new0(bool, (size_t)pairs *pairs);
    return rm_recipe_run(&recipe, training, &job.loop, photos, 2 * photos, progress, error);
}
