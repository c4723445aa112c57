// The public functions that train and score.
#include "api/handle.h"

#include "base/files.h"
#include "logos/eval.h"
#include "logos/train/train.h"
#include "meeting/voices/network.h"
#include "meeting/voices/train.h"
#include "screen/eval.h"
#include "screen/train.h"
#include "slides/eval.h"
#include "slides/sets.h"
#include "slides/train/train.h"
#include "slides/video/score.h"

static json_t *train_screen(Reelmap *reelmap, const char *const *folders, const char *model, GError **error) {
    const RmOptions *o = &reelmap->options;
    RmScreenTraining training = {.folders = folders,
                                 .output = model,
                                 .reference = o->reference,
                                 .from = o->from,
                                 .freeze = o->freeze,
                                 .epochs = o->epochs,
                                 .batch = o->batch,
                                 .percentages = {o->split[0], o->split[1], o->split[2]},
                                 .rate = o->rate,
                                 .precision = o->precision,
                                 .seed = o->seed};
    return rm_screen_train(&training, &reelmap->progress, error);
}

static RmTraining training_of(const Reelmap *reelmap, const char *const *folders, const char *model) {
    const RmOptions *o = &reelmap->options;
    return (RmTraining){.folders = folders,
                        .output = model,
                        .from = o->from,
                        .freeze = o->freeze,
                        .epochs = o->epochs,
                        .batch = o->batch,
                        .rate = o->rate,
                        .seed = o->seed,
                        .int8 = o->precision == RM_INT8,
                        .bce = o->bce,
                        .margin = o->margin,
                        .password = o->password};
}

static json_t *train_slides(Reelmap *reelmap, const char *const *folders, const char *model, GError **error) {
    if (!rm_handle_matcher(reelmap, error))
        return NULL;
    RmTraining training = training_of(reelmap, folders, model);
    return rm_embedder_train(&training, reelmap->matcher.finder, &reelmap->progress, error);
}

static json_t *train_finder(Reelmap *reelmap, const char *const *folders, const char *model, GError **error) {
    RmTraining training = training_of(reelmap, folders, model);
    return rm_finder_train(&training, &reelmap->progress, error);
}

static json_t *train_logos(Reelmap *reelmap, const char *const *folders, const char *model, GError **error) {
    RmTraining training = training_of(reelmap, folders, model);
    RmLogoNetwork network = reelmap->options.network;
    return network == RM_LOGO_EMBEDDING
               ? rm_logo_embedder_train(&training, &reelmap->progress, error)
               : rm_detector_train(&training, network == RM_LOGO_BRANDS, &reelmap->progress, error);
}

static json_t *train_voices(Reelmap *reelmap, const char *const *folders, const char *model, GError **error) {
    RmTraining training = training_of(reelmap, folders, model);
    return rm_voices_train(&training, &reelmap->progress, error);
}

static json_t *train_skin(G_GNUC_UNUSED Reelmap *reelmap, const char *const *inputs, const char *model,
                          GError **error) {
    return rm_skin_train(inputs, model, error);
}

static json_t *eval_skin(Reelmap *reelmap, const char *const *inputs, GError **error) {
    return rm_handle_skin(reelmap, error) ? rm_skin_score(reelmap->skin, inputs, error) : NULL;
}

static json_t *eval_screen(Reelmap *reelmap, const char *const *inputs, GError **error) {
    RmPipeline pipeline;
    return rm_handle_pipeline(reelmap, "screen", &pipeline, error)
               ? rm_screen_eval(pipeline.tasks[0].model, &pipeline, inputs, &reelmap->progress, error)
               : NULL;
}

static json_t *eval_slides(Reelmap *reelmap, const char *const *inputs, GError **error) {
    g_autoptr(GPtrArray) sets = rm_sets_find(inputs, error);
    if (!sets || !rm_handle_embedder(reelmap, error) || !rm_handle_matcher(reelmap, error))
        return NULL;
    g_autoptr(GPtrArray) photographed = g_ptr_array_new();
    for (guint i = 0; i < sets->len; i++)
        if (!((const RmSlideSet *)sets->pdata[i])->recorded)
            g_ptr_array_add(photographed, sets->pdata[i]);
    const char *password = reelmap->options.password;
    json_auto_t *photos =
        rm_slides_score_photos(&reelmap->matcher, photographed, password, &reelmap->progress, error);
    RmPipeline pipeline;
    json_t *result = photos && rm_handle_pipeline(reelmap, "slides", &pipeline, error)
                         ? rm_slides_score_recordings(&pipeline, &reelmap->matcher, sets, password,
                                                      &reelmap->progress, error)
                         : NULL;
    if (result && photographed->len)
        json_object_set(result, "photos", photos);
    return result;
}

static bool sort_inputs(const char *const *inputs, GPtrArray *sets, GPtrArray *recordings, GError **error) {
    for (; *inputs; inputs++) {

        if (rm_path_has_ending(*inputs, rm_recording_endings)) {
            g_ptr_array_add(recordings, g_strdup(*inputs));
            continue;
        }
        GPtrArray *inside = rm_folder_search(*inputs, rm_recording_endings, error);
        if (!inside)
            return false;
        bool pictures = inside->len == 0;
        g_ptr_array_extend_and_steal(recordings, inside);
        if (!pictures)
            continue;
        g_ptr_array_add(sets, rm_logo_set_open(*inputs, RM_TO_TEST, error));
        if (!sets->pdata[sets->len - 1])
            return false;
    }
    return true;
}

static json_t *score_logos(Reelmap *reelmap, const GPtrArray *sets, const GPtrArray *recordings,
                           GError **error) {
    RmPipeline pipeline;
    json_auto_t *result = json_object();
    bool scored =
        rm_handle_pipeline(reelmap, "logos", &pipeline, error) &&
        (!sets->len || json_object_set_new(result, "logo_pictures",
                                           rm_logos_score_pictures(&reelmap->sponsors.spotter, sets,
                                                                   &reelmap->progress, error)) == 0) &&
        (!recordings->len || json_object_set_new(result, "brand_seconds",
                                                 rm_logos_score_recordings(&pipeline, recordings,
                                                                           &reelmap->progress, error)) == 0);
    return scored ? json_incref(result) : NULL;
}

// With nothing else to look for, the first input's own templates serve.
static json_t *eval_logos(Reelmap *reelmap, const char *const *inputs, GError **error) {
    g_autoptr(GPtrArray) sets = g_ptr_array_new_with_free_func((GDestroyNotify)rm_logo_set_free),
                         recordings = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *own = g_build_filename(*inputs ? *inputs : "", "templates", NULL);
    char *given = reelmap->options.logos;
    if (!rm_handle_has_logos(reelmap) && g_file_test(own, G_FILE_TEST_IS_DIR))
        reelmap->options.logos = own;
    json_t *result =
        sort_inputs(inputs, sets, recordings, error) ? score_logos(reelmap, sets, recordings, error) : NULL;
    reelmap->options.logos = given;
    return result;
}

typedef struct {
    const char *name;
    json_t *(*train)(Reelmap *reelmap, const char *const *folders, const char *model, GError **error);
    json_t *(*eval)(Reelmap *reelmap, const char *const *inputs, GError **error);
} Task;

static const Task tasks[] = {
    {RM_SCREEN_TASK, train_screen, eval_screen},     {RM_EMBEDDER_TASK, train_slides, eval_slides},
    {RM_FINDER_TASK, train_finder, eval_slides},     {RM_LOGO_BRANDS_TASK, train_logos, eval_logos},
    {RM_VOICES_TASK, train_voices, rm_eval_meeting}, {RM_MEETING_TASK, rm_train_meeting, rm_eval_meeting},
    {RM_SKIN_TASK, train_skin, eval_skin},
};

static const Task *task_named(const char *name, GError **error) {
    for (size_t i = 0; i < G_N_ELEMENTS(tasks); i++)
        if (g_str_equal(name, tasks[i].name))
            return &tasks[i];
    (void)rm_misuse(
        error, "there is no task \"%s\"; try screen, slides, finder, logos, voices, meeting or skin", name);
    return NULL;
}

ReelmapStatus reelmap_train(Reelmap *reelmap, const char *task, const char *const *folders,
                            const char *model) {
    GError *error = NULL;
    const Task *named = task_named(task, &error);
    json_t *result = named ? named->train(reelmap, folders, model, &error) : NULL;
    return rm_conclude(reelmap, result, error);
}

ReelmapStatus reelmap_eval(Reelmap *reelmap, const char *task, const char *const *inputs) {
    GError *error = NULL;
    const Task *named = task_named(task, &error);
    json_t *result = named ? named->eval(reelmap, inputs, &error) : NULL;
    return rm_conclude(reelmap, result, error);
}
