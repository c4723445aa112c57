// The public functions that analyse still pictures.
#include "api/handle.h"

#include "base/files.h"
#include "base/json.h"
#include "base/limits.h"
#include "base/parallel.h"
#include "media/still.h"
#include "slides/photo.h"

#include <math.h>

typedef struct {
    const char *name, *stage;
    bool (*prepare)(Reelmap *reelmap, GError **error);
    json_t *(*ask)(const Reelmap *reelmap, RmStill still, GError **error);
} Question;

static bool prepare_to_classify(Reelmap *reelmap, GError **error) {
    return rm_handle_screen(reelmap, error);
}

static json_t *classify(const Reelmap *reelmap, RmStill still, GError **error) {
    const RmScreenModel *model = g_hash_table_lookup(reelmap->models, &rm_screen_analysis);
    float probabilities[RM_MAX_CLASSES];
    g_autoptr(RmImage) picture =
        rm_still_load(still, rm_screen_picture_side(model->graph), &(RmRect){0}, error);
    int class = picture ? rm_screen_classify(model, picture, probabilities, error) : -1;
    return class < 0 ? NULL
                     : json_pack("{s:s, s:f}", "label", model->classes.names[class], "confidence",
                                 round(probabilities[class] * 1000.0) / 1000);
}

static bool prepare_to_match(Reelmap *reelmap, GError **error) {
    return (reelmap->options.decks || rm_misuse(error, "matching needs a deck; give --deck")) &&
           rm_handle_matcher(reelmap, error);
}

static json_t *match(const Reelmap *reelmap, RmStill still, GError **error) {
    const char *folder = reelmap->options.straighten;
    g_autofree char *name = rm_path_stem(still.path ? still.path : "picture"),
                    *stem = folder && *folder ? g_build_filename(folder, name, NULL) : NULL;
    return rm_photo_match(&reelmap->matcher, still, stem, error);
}

static bool prepare_to_detect(Reelmap *reelmap, GError **error) {
    return rm_handle_sponsors(reelmap, error);
}

static json_t *detect(const Reelmap *reelmap, RmStill still, GError **error) {
    RmRect full;
    g_autoptr(RmImage) picture = rm_still_load(still, RM_SPOT_SIDE, &full, error);
    g_autoptr(GArray) found =
        picture ? rm_spot(&reelmap->sponsors.spotter, picture, RM_SURE_LOGO, error) : NULL;
    if (!found)
        return NULL;
    json_t *detections = json_array();
    for (guint i = 0; i < found->len; i++) {
        RmFound logo = g_array_index(found, RmFound, i);
        logo.box = rm_box_within(logo.box, picture, full);
        json_array_append_new(detections, rm_found_json(logo));
    }
    return json_pack("{s:o}", "detections", detections);
}

static const Question questions[] = {{"classify", "Classifying", prepare_to_classify, classify},
                                     {"match", "Matching", prepare_to_match, match},
                                     {"detect", "Detecting", prepare_to_detect, detect}};

typedef struct {
    const Reelmap *reelmap;
    const Question *question;
    const ReelmapPicture *pictures;
    json_t *answers; // an object for each picture
} Stills;

static bool answer_one(void *user, int index, G_GNUC_UNUSED GError **error) {
    const Stills *stills = user;
    ReelmapPicture p = stills->pictures[index];
    g_autoptr(GError) failure = NULL;
    json_t *own = json_array_get(stills->answers, index),
           *answer = p.path || p.pixels || rm_fail(&failure, "a picture needs a path or pixels")
                         ? stills->question->ask(stills->reelmap,
                                                 (RmStill){p.path, p.pixels, p.width, p.height, p.channels},
                                                 &failure)
                         : NULL;
    json_object_set_new(own, "file", p.path ? rm_json_name(p.path) : json_null());
    json_object_update_new(own,
                           answer ? answer : json_pack("{s:o}", "error", rm_json_name(failure->message)));
    return true;
}

ReelmapStatus reelmap_examine(Reelmap *reelmap, const char *question, const ReelmapPicture *pictures,
                              int count) {
    GError *error = NULL;
    json_auto_t *answers = json_array();
    Stills stills = {reelmap, NULL, pictures, answers};
    for (size_t i = 0; i < G_N_ELEMENTS(questions); i++)
        if (g_str_equal(question, questions[i].name))
            stills.question = &questions[i];
    for (int i = 0; i < count; i++)
        json_array_append_new(answers, json_object());
    bool answered =
        (stills.question ||
         rm_misuse(&error, "there is no question \"%s\"; try classify, match or detect", question)) &&
        stills.question->prepare(reelmap, &error) &&
        rm_parallel_for(count, answer_one, &stills, &reelmap->progress, stills.question->stage, &error);
    return rm_conclude(reelmap, answered ? json_incref(answers) : NULL, error);
}

static ReelmapStatus examine_files(Reelmap *reelmap, const char *question, const char *const *paths) {
    int count = (int)g_strv_length((char **)paths);
    g_autofree ReelmapPicture *pictures = g_new0(ReelmapPicture, count);
    for (int i = 0; i < count; i++)
        pictures[i].path = paths[i];
    return reelmap_examine(reelmap, question, pictures, count);
}

ReelmapStatus reelmap_classify(Reelmap *reelmap, const char *const *pictures) {
    return examine_files(reelmap, "classify", pictures);
}

ReelmapStatus reelmap_match(Reelmap *reelmap, const char *const *pictures) {
    return examine_files(reelmap, "match", pictures);
}

ReelmapStatus reelmap_detect(Reelmap *reelmap, const char *const *pictures) {
    return examine_files(reelmap, "detect", pictures);
}
