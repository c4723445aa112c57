#include "label/frames.h"

#include "base/digest.h"
#include "base/files.h"
#include "base/limits.h"
#include "media/scale.h"
#include "media/still.h"

#include <math.h>
#include <string.h>

enum { SCREEN_SIDE = 1280, QUALITY = 88 };

typedef struct {
    const RmSampling *sampling;
    const char *recording;
    GArray *all;
} Sampler;

typedef struct {
    GBytes *jpeg;
    uint8_t glimpse[RM_GLIMPSE];
} Taken;

static void *take(const void *model, const RmLook *look, GError **error) {
    g_autoptr(RmImage) picture =
        rm_look_picture(look, ((const Sampler *)model)->sampling->boxes ? RM_SPOT_SIDE : SCREEN_SIDE, error);
    Taken taken = {.jpeg = picture ? rm_jpeg_encode(picture, QUALITY, error) : NULL};
    if (!taken.jpeg)
        return NULL;
    g_autoptr(RmImage) glimpse = rm_image_resize(picture, NULL, RM_GLIMPSE_WIDTH, RM_GLIMPSE_HEIGHT);
    memcpy(taken.glimpse, glimpse->pixels, RM_GLIMPSE);
    return g_memdup2(&taken, sizeof taken);
}

static void free_taken(void *taken) {
    g_bytes_unref(((Taken *)taken)->jpeg);
    g_free(taken);
}

typedef struct {
    const Sampler *sampler;
    RmTimeline *timeline;
} State;

static void *begin(const void *model, RmTimeline *timeline) {
    // A run that starts again leaves the frames of its first attempt behind.
    GArray *all = ((const Sampler *)model)->all;
    while (all->len && !g_array_index(all, RmFrame, all->len - 1).keeper)
        g_array_set_size(all, all->len - 1);
    return g_memdup2(&(State){model, timeline}, sizeof(State));
}

static bool collect(void *data, RmMoment moment, const void *result, GError **error) {
    const State *state = data;
    const Taken *taken = result;
    g_autofree char *whole = g_canonicalize_filename(state->sampler->recording, NULL),
                    *stem = rm_path_stem(whole);
    RmFrame frame = {.source = g_filename_display_name(stem + strspn(stem, ".")),
                     .time = moment.time,
                     .name = g_strdup_printf("%.8s-%08ld", rm_digest(whole, strlen(whole)).hex,
                                             lround(moment.time * 1000)),
                     .picture = rm_timeline_keep_picture(state->timeline, taken->jpeg, error)};
    memcpy(frame.glimpse, taken->glimpse, RM_GLIMPSE);
    g_array_append_val(state->sampler->all, frame);
    return frame.picture >= 0;
}

static bool finish(G_GNUC_UNUSED void *state, G_GNUC_UNUSED double end, G_GNUC_UNUSED GError **error) {
    return true;
}

static const RmAnalysis sampler_analysis = {.track = "frames",
                                            .analyse = take,
                                            .free_result = free_taken,
                                            .begin = begin,
                                            .collect = collect,
                                            .finish = finish,
                                            .free_state = g_free};

static int distance_between(const RmFrame *a, const RmFrame *b) {
    int sum = 0;
    for (int i = 0; i < RM_GLIMPSE; i++)
        sum += abs(a->glimpse[i] - b->glimpse[i]);
    return sum;
}

// Each next is the farthest from all that are chosen, or were labelled before.
static void choose(GArray *all, const RmSampling *sampling, GArray *chosen) {
    RmFrame *frames = (RmFrame *)all->data;
    g_autofree int *nearest = g_new(int, all->len + 1);
    g_autoptr(GArray) settled = g_array_new(false, false, sizeof(guint));
    for (guint i = 0; i < all->len; i++) {
        nearest[i] = G_MAXINT;
        if (sampling->is_labelled(sampling->user, &frames[i]))
            g_array_append_val(settled, i);
    }
    for (guint done = 0; all->len && (int)chosen->len < sampling->count;) {
        guint best = 0;
        for (; done < settled->len; done++)
            for (guint i = 0; i < all->len; i++) {
                int distance = distance_between(&frames[i], &frames[g_array_index(settled, guint, done)]);
                nearest[i] = MIN(nearest[i], distance);
            }
        for (guint i = 1; i < all->len; i++)
            best = nearest[i] > nearest[best] ? i : best;
        if (nearest[best] == 0)
            return;
        g_array_append_val(settled, best);
        g_array_append_val(chosen, frames[best]);
        frames[best].source = frames[best].name = NULL;
    }
}

// Cameras have few flat areas, and software has far more edges than slides.
static void guess_by_rules(RmFrame *frame, const RmImage *picture) {
    double flat = 0, edges = 0, light = 0, count = (double)picture->width * picture->height;
    for (size_t i = 4; i < rm_image_bytes(picture); i += 3) {
        int step = abs(picture->pixels[i] - picture->pixels[i - 3]);
        flat += step == 0 && picture->pixels[i] > 60;
        edges += step > 40;
        light += picture->pixels[i] > 235;
    }
    double shared = fmax(flat / count - 0.45, edges / count * 10 - 0.25), busy = edges / count * 30 - 1;
    frame->guess = json_string(shared < 0             ? RM_NO_SHARE
                               : busy < 0             ? "deck"
                               : light > 0.75 * count ? "other"
                                                      : "demo");
    frame->confidence = (float)fmin(0.5 + (shared < 0 ? -shared : fmin(shared, fabs(busy))), 0.9);
}

static bool guess_boxes(RmFrame *frame, const RmImage *picture, const RmSpotter *spotter, GError **error) {
    g_autoptr(GArray) found = spotter ? rm_spot(spotter, picture, RM_SURE_LOGO, error) : NULL;
    frame->guess = json_array();
    frame->confidence = 1;
    for (guint i = 0; found && i < found->len; i++) {
        RmFound logo = g_array_index(found, RmFound, i);
        json_array_append_new(frame->guess,
                              json_pack("{s:s, s:[f, f, f, f]}", "brand", g_quark_to_string(logo.brand),
                                        "box", logo.box.x / picture->width, logo.box.y / picture->height,
                                        logo.box.width / picture->width, logo.box.height / picture->height));
        frame->confidence = fminf(frame->confidence, logo.score);
    }
    return found || !spotter;
}

static bool guess(RmFrame *frame, const RmSampling *sampling, GError **error) {
    g_autoptr(GBytes) jpeg = rm_timeline_kept_picture(frame->keeper, frame->picture, error);
    g_autoptr(RmImage) picture =
        jpeg ? rm_still_decode(jpeg,
                               sampling->boxes   ? RM_SPOT_SIDE
                               : sampling->model ? rm_screen_picture_side(sampling->model->graph)
                                                 : SCREEN_SIDE / 2,
                               error)
             : NULL;
    if (!picture || sampling->boxes)
        return picture && guess_boxes(frame, picture, sampling->spotter, error);
    if (!sampling->model) {
        guess_by_rules(frame, picture);
        return true;
    }
    float probabilities[RM_MAX_CLASSES];
    int class = rm_screen_classify(sampling->model, picture, probabilities, error);
    if (class >= 0) {
        frame->guess = json_string(sampling->model->classes.names[class]);
        frame->confidence = probabilities[class];
    }
    return class >= 0;
}

static int less_certain_first(const void *a, const void *b) {
    return (((const RmFrame *)a)->confidence > ((const RmFrame *)b)->confidence) -
           (((const RmFrame *)a)->confidence < ((const RmFrame *)b)->confidence);
}

static void clear_frame(void *data) {
    RmFrame *frame = data;
    g_free(frame->source);
    g_free(frame->name);
    json_decref(frame->guess);
}

static GArray *new_frames(void) {
    GArray *frames = g_array_new(false, false, sizeof(RmFrame));
    g_array_set_clear_func(frames, clear_frame);
    return frames;
}

bool rm_frames_sample(RmFrames *frames, const GPtrArray *recordings, const RmSampling *sampling,
                      const RmProgress *progress, GError **error) {
    g_autoptr(GArray) all = new_frames();
    *frames = (RmFrames){new_frames(), g_ptr_array_new_with_free_func((GDestroyNotify)rm_timeline_free)};
    for (guint r = 0; r < recordings->len; r++) {
        Sampler sampler = {sampling, recordings->pdata[r], all};
        RmPipeline pipeline = sampling->pipeline;
        pipeline.tasks[0] = (RmTask){&sampler_analysis, &sampler, true};
        pipeline.task_count = 1;
        guint first = all->len;
        RmTimeline *timeline = rm_pipeline_run(&pipeline, sampler.recording, progress, error);
        if (!timeline)
            return false;
        g_ptr_array_add(frames->keepers, timeline);
        for (guint i = first; i < all->len; i++)
            g_array_index(all, RmFrame, i).keeper = timeline;
    }
    choose(all, sampling, frames->frames);
    for (guint i = 0; i < frames->frames->len; i++)
        if (!guess(&g_array_index(frames->frames, RmFrame, i), sampling, error) ||
            !rm_progress(progress, "Guessing", (double)i / frames->frames->len, error))
            return false;
    g_array_sort(frames->frames, less_certain_first);
    return true;
}

void rm_frames_clear(RmFrames *frames) {
    g_clear_pointer(&frames->frames, g_array_unref);
    g_clear_pointer(&frames->keepers, g_ptr_array_unref);
}
