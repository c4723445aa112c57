#include "meeting/room/skin.h"

#include "base/embed.h"
#include "base/files.h"
#include "media/table.h"
#include "meeting/models/file.h"
#include "sequence/gmm.h"

RM_EMBED(shipped_skin, "models/meeting/skin.json")

enum { ITERATIONS = 80, HELD_OUT = 5 };
static const double LEAST_VARIANCE = 1.5;
static const char *const keys[] = {"other", "skin"};

typedef struct {
    uint8_t colour[3];
    bool is_skin, held_out;
    double count;
} Sample;

RmSkin *rm_skin_parse(GBytes *file, GError **error) {
    g_autoptr(GBytes) bytes = file ? g_bytes_ref(file) : shipped_skin();
    json_auto_t *root = rm_model_file_parse(bytes, RM_SKIN_TASK, error);
    g_autofree RmSkin *skin = g_new0(RmSkin, 1);
    for (int i = 0; root && i < 2; i++)
        if (!rm_model_numbers(root, keys[i], skin->mixtures[i], RM_SKIN_VALUES, true) &&
            !rm_fail(error, "a skin model, but damaged"))
            return NULL;
    return root ? g_steal_pointer(&skin) : NULL;
}

static void add_colour(GArray *values, const uint8_t *colour) {
    float luma = 0.299f * (float)colour[0] + 0.587f * (float)colour[1] + 0.114f * (float)colour[2];
    g_array_append_vals(
        values, (float[]){luma, 0.564f * ((float)colour[2] - luma), 0.713f * ((float)colour[0] - luma)}, 3);
}

static RmSeries series_of(const GArray *values) {
    return (RmSeries){(float *)values->data, (int)values->len / 3, 3, 3};
}

static RmGmm mixture_of(const RmSkin *skin, int which) {
    return (RmGmm){RM_SKIN_COMPONENTS, 3, (double *)skin->mixtures[which]};
}

void rm_skin_odds(const RmSkin *skin, const uint8_t (*colours)[3], int count, float *odds) {
    g_autoptr(GArray) values = g_array_new(false, false, sizeof(float));
    g_autofree double *scores = g_new(double, (size_t)2 * count);
    for (int i = 0; i < count; i++)
        add_colour(values, colours[i]);
    for (int which = 0; which < 2; which++)
        rm_gmm_score(mixture_of(skin, which), series_of(values), scores + which, 2, NULL);
    for (int i = 0; i < count; i++)
        odds[i] = (float)(scores[2 * i + 1] - scores[2 * i]);
}

static bool add_sample(GArray *samples, char **row) {
    guint64 numbers[5];
    for (int i = 0; i < 5; i++)
        if (!g_ascii_string_to_unsigned(row[i], 10, 0,
                                        i < 3    ? 255
                                        : i == 3 ? 1
                                                 : G_MAXINT,
                                        &numbers[i], NULL))
            return false;
    guint32 hash = (guint32)(numbers[0] << 16 | numbers[1] << 8 | numbers[2]) * 2654435761u;
    g_array_append_vals(samples,
                        &(Sample){{numbers[0], numbers[1], numbers[2]},
                                  numbers[3],
                                  (hash >> 16) % HELD_OUT == 0,
                                  (double)numbers[4]},
                        1);
    return true;
}

static GArray *read_samples(const char *const *inputs, GError **error) {
    g_autoptr(GArray) samples = g_array_new(false, false, sizeof(Sample));
    for (; *inputs; inputs++) {
        g_autofree char *path = g_file_test(*inputs, G_FILE_TEST_IS_DIR)
                                    ? g_build_filename(*inputs, "skin.csv", NULL)
                                    : g_strdup(*inputs);
        g_autoptr(GPtrArray) rows =
            rm_table_read(path, (const char *[]){"r", "g", "b", "skin", "count", NULL}, error);
        for (guint i = 0; rows && i < rows->len; i++)
            if (!add_sample(samples, rows->pdata[i]) &&
                !rm_fail(error, "%s: row %u needs r, g and b from 0 to 255, a skin of 1 or 0, and a count",
                         path, i + 1))
                return NULL;
        if (!rows)
            return NULL;
    }
    return g_steal_pointer(&samples);
}

// Returns the number of pixels.
static double fit_mixture(RmGmm gmm, const GArray *samples, bool is_skin) {
    g_autoptr(GArray) values = g_array_new(false, false, sizeof(float)),
                      counts = g_array_new(false, false, sizeof(double));
    double pixels = 0;
    for (const Sample *sample = (Sample *)samples->data; sample < (Sample *)samples->data + samples->len;
         sample++)
        if (sample->is_skin == is_skin && !sample->held_out) {
            add_colour(values, sample->colour);
            // The root keeps a few flat backgrounds from taking every component.
            g_array_append_vals(counts, &(double){sqrt(sample->count)}, 1);
            pixels += sqrt(sample->count);
        }
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    RmFitting fitting = {(RmSeries[]){series_of(values)}, 1, LEAST_VARIANCE, ITERATIONS,
                         (const double *[]){(double *)counts->data}};
    rm_gmm_scatter(gmm, &fitting, random);
    rm_gmm_fit(gmm, &fitting);
    return pixels;
}

json_t *rm_skin_train(const char *const *inputs, const char *output, GError **error) {
    g_autoptr(GArray) samples =
        rm_model_file_may_write(output, RM_SKIN_TASK, error) ? read_samples(inputs, error) : NULL;
    if (!samples)
        return NULL;
    RmSkin skin;
    double pixels[2] = {fit_mixture(mixture_of(&skin, 0), samples, false),
                        fit_mixture(mixture_of(&skin, 1), samples, true)};
    if (!(pixels[0] && pixels[1]) && !rm_fail(error, "training needs many colours of skin, and many others"))
        return NULL;
    json_auto_t *root = rm_model_file_new(RM_SKIN_TASK);
    for (int which = 0; which < 2; which++) {
        for (int c = 0; c < RM_SKIN_COMPONENTS; c++)
            skin.mixtures[which][rm_gmm_length(c, 3)] *= pixels[which] / (pixels[0] + pixels[1]);
        rm_model_numbers(root, keys[which], skin.mixtures[which], RM_SKIN_VALUES, false);
    }
    return rm_model_file_write(root, output, error) ? json_pack("{s:i}", "training", samples->len) : NULL;
}

json_t *rm_skin_score(const RmSkin *skin, const char *const *inputs, GError **error) {
    g_autoptr(GArray) samples = read_samples(inputs, error);
    if (!samples)
        return NULL;
    g_autofree uint8_t(*colours)[3] = g_malloc_n(samples->len + 1, sizeof *colours);
    g_autofree float *odds = g_new(float, samples->len + 1);
    for (guint i = 0; i < samples->len; i++)
        memcpy(colours[i], g_array_index(samples, Sample, i).colour, sizeof *colours);
    rm_skin_odds(skin, colours, (int)samples->len, odds);
    json_t *result = json_object();
    for (int unseen = 0; unseen < 2; unseen++) {
        double pixels = 0, right = 0, distinct = 0, distinct_right = 0;
        for (guint i = 0; i < samples->len; i++) {
            Sample sample = g_array_index(samples, Sample, i);
            bool counts = !unseen || sample.held_out, is_right = counts && (odds[i] > 0) == sample.is_skin;
            pixels += counts * sample.count;
            right += is_right * sample.count;
            distinct += counts;
            distinct_right += is_right;
        }
        json_object_set_new(result, unseen ? "unseen" : "all",
                            json_pack("{s:f, s:f, s:f, s:f}", "pixels", pixels, "accuracy",
                                      right / fmax(pixels, 1), "colours", distinct, "colour_accuracy",
                                      distinct_right / fmax(distinct, 1)));
    }
    return json_pack("{s:o}", "skin", result);
}
