#include "logos/eval.h"

#include "base/json.h"
#include "base/parallel.h"
#include "logos/templates.h"
#include "train/confusion.h"

#include <math.h>

enum { RECALL_STEPS = 100, MOST_A_PICTURE = 100 };
static const double LEAST_OVERLAP = 0.5;
static const float LEAST_SCORE = 0.001f;

typedef struct {
    float score;
    bool right;
} Verdict;

// Each detection of the brand, surest first, takes the free true box that it overlaps most. Returns how many
// true boxes there are.
static int judge_picture(const GArray *labels, const GArray *found, GQuark brand, GArray *verdicts) {
    g_autofree bool *taken = g_new0(bool, labels->len + 1);
    for (guint i = 0, judged = 0; i < found->len && judged < MOST_A_PICTURE; i++) {
        RmFound logo = g_array_index(found, RmFound, i);
        guint best = labels->len;
        double most = LEAST_OVERLAP;
        if ((GQuark)logo.brand != brand)
            continue;
        for (guint t = 0; t < labels->len; t++) {
            RmLabel label = g_array_index(labels, RmLabel, t);
            if (label.brand == brand && !taken[t] && rm_box_overlap(label.box, logo.box) >= most)
                most = rm_box_overlap(label.box, logo.box), best = t;
        }
        taken[best] = true;
        g_array_append_vals(verdicts, &(Verdict){logo.score, best < labels->len}, 1);
        judged++;
    }
    int count = 0;
    for (guint t = 0; t < labels->len; t++)
        count += g_array_index(labels, RmLabel, t).brand == brand;
    return count;
}

static int surer_first(const void *a, const void *b) {
    float first = ((const Verdict *)a)->score, second = ((const Verdict *)b)->score;
    return (first < second) - (first > second);
}

static double average_precision(GArray *verdicts, int true_count) {
    double best[RECALL_STEPS + 1] = {0}, sum = 0;
    g_array_sort(verdicts, surer_first);
    for (guint i = 0, right = 0; i < verdicts->len; i++) {
        right += g_array_index(verdicts, Verdict, i).right;
        for (int step = 0; step <= RECALL_STEPS && step * (1.0 / RECALL_STEPS) <= (double)right / true_count;
             step++)
            best[step] = fmax(best[step], right / (i + 1.0));
    }
    for (int step = 0; step <= RECALL_STEPS; step++)
        sum += best[step];
    return sum / (RECALL_STEPS + 1);
}

static GArray *brands_in(const GArray *labels, const GArray *found) {
    GArray *brands = g_array_new(false, false, sizeof(GQuark));
    for (guint i = 0; labels && i < labels->len; i++)
        rm_brands_add(brands, g_array_index(labels, RmLabel, i).brand);
    for (guint i = 0; found && i < found->len && g_array_index(found, RmFound, i).score >= RM_SURE_LOGO; i++)
        rm_brands_add(brands, g_array_index(found, RmFound, i).brand);
    return brands;
}

// COCO's, at an overlap of 0.5, over the brands that have a box. `by_brand` receives each brand's.
static double mean_average_precision(const GPtrArray *truth, const GPtrArray *found, json_t *by_brand) {
    double sum = 0;
    for (guint p = 0; p < truth->len; p++) {
        const GArray *labels = truth->pdata[p];
        for (guint t = 0; t < labels->len; t++) {
            GQuark brand = g_array_index(labels, RmLabel, t).brand;
            if (json_object_get(by_brand, g_quark_to_string(brand)))
                continue;
            g_autoptr(GArray) verdicts = g_array_new(false, false, sizeof(Verdict));
            int true_count = 0;
            for (guint i = 0; i < truth->len; i++)
                true_count += judge_picture(truth->pdata[i], found->pdata[i], brand, verdicts);
            double precision = average_precision(verdicts, true_count);
            json_object_set_new(by_brand, g_quark_to_string(brand), json_real(precision));
            sum += precision;
        }
    }
    return sum / (double)MAX(json_object_size(by_brand), 1);
}

typedef struct {
    const RmSpotter *spotter;
    GPtrArray *photos, *truth, *found;
} Trial;

static bool spot_photo(void *user, int index, GError **error) {
    const Trial *trial = user;
    g_autoptr(RmImage) picture = rm_boxed_photo_read(trial->photos->pdata[index], RM_SPOT_SIDE,
                                                     (GArray **)&trial->truth->pdata[index], error);
    return picture && (trial->found->pdata[index] = rm_spot(trial->spotter, picture, LEAST_SCORE, error));
}

typedef struct {
    int right, claimed, real;
} Tally;

static json_t *tally_json(Tally t) {
    return json_pack("{s:o, s:o}", "precision", rm_json_ratio(t.right, t.claimed), "recall",
                     rm_json_ratio(t.right, t.real));
}

// At the default threshold.
static void count_picture(const GArray *labels, const GArray *found, Tally *brands, Tally *boxes) {
    g_autoptr(GArray) real = brands_in(labels, NULL), claimed = brands_in(NULL, found),
                      either = brands_in(labels, found),
                      verdicts = g_array_new(false, false, sizeof(Verdict));
    brands->real += (int)real->len;
    brands->claimed += (int)claimed->len;
    brands->right += (int)(real->len + claimed->len - either->len);
    for (guint b = 0; b < either->len; b++)
        boxes->real += judge_picture(labels, found, g_array_index(either, GQuark, b), verdicts);
    for (const Verdict *v = (const Verdict *)verdicts->data, *end = v + verdicts->len; v < end; v++) {
        boxes->claimed += v->score >= RM_SURE_LOGO;
        boxes->right += v->score >= RM_SURE_LOGO && v->right;
    }
}

static void free_list(void *list) {
    if (list)
        g_array_unref(list);
}

json_t *rm_logos_score_pictures(const RmSpotter *spotter, const GPtrArray *sets, const RmProgress *progress,
                                GError **error) {
    g_autoptr(GPtrArray) photos = g_ptr_array_new(), truth = g_ptr_array_new_with_free_func(free_list),
                         found = g_ptr_array_new_with_free_func(free_list);
    for (guint s = 0; s < sets->len; s++)
        g_ptr_array_extend(photos, ((const RmLogoSet *)sets->pdata[s])->photos, NULL, NULL);
    g_ptr_array_set_size(truth, (int)photos->len);
    g_ptr_array_set_size(found, (int)photos->len);
    if (!rm_parallel_for((int)photos->len, spot_photo, &(Trial){spotter, photos, truth, found}, progress,
                         "Detecting", error))
        return NULL;
    Tally brands = {0}, boxes = {0};
    int logo_free = 0, alarms = 0;
    json_t *by_brand = json_object(), *files = json_array();
    for (guint i = 0; i < photos->len; i++) {
        const GArray *labels = truth->pdata[i], *own = found->pdata[i];
        count_picture(labels, own, &brands, &boxes);
        logo_free += !labels->len;
        alarms += !labels->len && own->len && g_array_index(own, RmFound, 0).score >= RM_SURE_LOGO;
        json_t *detections = json_array();
        for (guint k = 0; k < own->len; k++)
            json_array_append_new(detections, rm_found_json(g_array_index(own, RmFound, k)));
        json_array_append_new(files, json_pack("{s:o, s:o}", "file",
                                               rm_json_name(((const RmBoxedPhoto *)photos->pdata[i])->path),
                                               "detections", detections));
    }
    double map = mean_average_precision(truth, found, by_brand);
    return json_pack("{s:i, s:o, s:o, s:o, s:i, s:i, s:o, s:o}", "count", photos->len, "map50",
                     boxes.real ? json_real(map) : json_null(), "by_picture", tally_json(brands), "by_box",
                     tally_json(boxes), "logo_free", logo_free, "false_alarms", alarms, "brands", by_brand,
                     "files", files);
}
