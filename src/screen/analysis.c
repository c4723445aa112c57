#include "screen/analysis.h"

#include "media/still.h"
#include "screen/model.h"
#include "screen/smooth.h"

#include <math.h>

enum { THUMBNAIL_QUALITY = 80 };

// Anything shorter would be an empty span once times are rounded.
static const double SHORTEST_MOMENT = 0.002;

// A picture that is of the same class as the last one kept, and not much changed, shares its thumbnail for
// this long. Hours of faces would otherwise fill the temporary folder.
static const double THUMBNAIL_SECONDS = 30, FRESH_PICTURE = 0.5;

typedef struct {
    int class;
    GBytes *thumbnail;
    float probabilities[];
} Result;

typedef struct {
    RmMoment moment;
    int picture;
} Entry;

typedef struct {
    const RmScreenModel *model;
    RmTimeline *timeline;
    GArray *entries, *probabilities; // one, and one per class, for each moment
    Entry kept;                      // the latest with a thumbnail of its own
    int kept_class;
} State;

static void *load_model(GError **error) {
    return rm_screen_model_open(NULL, error);
}

static void free_result(void *data) {
    Result *result = data;
    g_clear_pointer(&result->thumbnail, g_bytes_unref);
    g_free(result);
}

static void *analyse(const void *data, const RmLook *look, GError **error) {
    const RmScreenModel *model = data;
    g_autoptr(RmImage) picture = rm_look_picture(look, rm_screen_picture_side(model->graph), error);
    if (!picture)
        return NULL;
    Result *result = g_malloc0(sizeof *result + model->classes.count * sizeof(float));
    result->class = rm_screen_classify(model, picture, result->probabilities, error);
    if (result->class >= 0 && (result->thumbnail = rm_jpeg_encode(picture, THUMBNAIL_QUALITY, error)))
        return result;
    free_result(result);
    return NULL;
}

static float odds(const void *model, const void *result, const char *label) {
    int class = rm_screen_class(&((const RmScreenModel *)model)->classes, label);
    return class < 0 ? NAN : ((const Result *)result)->probabilities[class];
}

static void describe(const void *model, const void *result, json_t *line) {
    json_object_set_new(
        line, "screen",
        json_string(((const RmScreenModel *)model)->classes.names[((const Result *)result)->class]));
}

static void *begin(const void *data, RmTimeline *timeline) {
    const RmScreenModel *model = data;
    State state = {.model = model,
                   .timeline = timeline,
                   .entries = g_array_new(false, false, sizeof(Entry)),
                   .probabilities = g_array_new(false, false, model->classes.count * sizeof(float))};
    return g_memdup2(&state, sizeof state);
}

static void free_state(void *data) {
    State *state = data;
    g_array_unref(state->entries);
    g_array_unref(state->probabilities);
    g_free(state);
}

// Forgets the last moments if `time` leaves them no length.
static void end_moments_at(State *state, double time) {
    guint count = state->entries->len;
    while (count > 1 && g_array_index(state->entries, Entry, count - 1).moment.since > time - SHORTEST_MOMENT)
        count--;
    g_array_set_size(state->entries, count);
    g_array_set_size(state->probabilities, count);
}

static bool collect(void *data, RmMoment moment, const void *analysed, GError **error) {
    State *state = data;
    const Result *result = analysed;
    end_moments_at(state, moment.since);
    if (moment.change >= FRESH_PICTURE || result->class != state->kept_class ||
        moment.since > state->kept.moment.since + THUMBNAIL_SECONDS) {
        state->kept = (Entry){moment, rm_timeline_keep_picture(state->timeline, result->thumbnail, error)};
        state->kept_class = result->class;
    }
    Entry entry = {moment, state->kept.picture};
    g_array_append_val(state->entries, entry);
    g_array_append_vals(state->probabilities, result->probabilities, 1);
    return entry.picture >= 0;
}

// A span's confidence is its label's mean probability, and its picture the one that earned the label most.
static RmSpan join_moments(const Entry *entries, const RmOpinion *opinions, int count, int label,
                           double end) {
    RmSpan span = {.start = entries[0].moment.since, .end = end};
    double most = -1;
    for (int i = 0; i < count; i++) {
        double earned = opinions[i].seconds * opinions[i].probabilities[label];
        span.confidence += earned / fmax(span.end - span.start, SHORTEST_MOMENT);
        if (earned > most) {
            most = earned;
            span.picture = entries[i].picture;
        }
    }
    return span;
}

static bool finish(void *data, double end, G_GNUC_UNUSED GError **error) {
    State *state = data;
    end_moments_at(state, end);
    const Entry *entries = (const Entry *)state->entries->data;
    int count = (int)state->entries->len, classes = state->model->classes.count;
    g_autofree RmOpinion *opinions = g_new0(RmOpinion, count);
    for (int i = 0; i < count; i++)
        opinions[i] = (RmOpinion){
            (i + 1 < count ? entries[i + 1].moment.since : end) - entries[i].moment.since,
            entries[i].moment.change, (const float *)state->probabilities->data + (size_t)i * classes};
    g_autofree int *labels = g_new0(int, count);
    rm_smooth(opinions, count, classes, labels);

    g_autoptr(GArray) spans = g_array_new(false, false, sizeof(RmSpan));
    for (int first = 0, next = 1; first < count; first = next++) {
        while (next < count && labels[next] == labels[first])
            next++;
        RmSpan span = join_moments(entries + first, opinions + first, next - first, labels[first],
                                   next < count ? entries[next].moment.since : end);
        span.label = state->model->classes.names[labels[first]];
        g_array_append_val(spans, span);
    }
    rm_timeline_add_track(state->timeline, rm_screen_analysis.track, (const RmSpan *)spans->data,
                          (int)spans->len);
    return true;
}

const RmAnalysis rm_screen_analysis = {.track = "screen",
                                       .load_model = load_model,
                                       .free_model = (GDestroyNotify)rm_screen_model_free,
                                       .analyse = analyse,
                                       .free_result = free_result,
                                       .describe = describe,
                                       .odds = odds,
                                       .begin = begin,
                                       .collect = collect,
                                       .finish = finish,
                                       .free_state = free_state};
