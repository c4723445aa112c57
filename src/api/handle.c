#include "api/handle.h"

#include "base/files.h"
#include "logos/crop.h"
#include "meeting/models/file.h"
#include "nn/onnx.h"
#include "nn/task.h"

const char *reelmap_version(void) {
    return RM_VERSION;
}

Reelmap *reelmap_new(void) {
    Reelmap *reelmap = g_new0(Reelmap, 1);
    reelmap->options = rm_options_default();
    reelmap->settings = g_string_new(NULL);
    reelmap->models = g_hash_table_new(NULL, NULL);
    reelmap->meeting.views =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)rm_meeting_model_free);
    return reelmap;
}

static void free_model(void *analysis, void *model, G_GNUC_UNUSED void *unused) {
    ((const RmAnalysis *)analysis)->free_model(model);
}

void reelmap_free(Reelmap **handle) {
    Reelmap *reelmap = g_steal_pointer(handle);
    if (!reelmap)
        return;
    rm_conclude(reelmap, NULL, NULL);
    rm_options_clear(&reelmap->options);
    g_hash_table_foreach(reelmap->models, free_model, NULL);
    g_hash_table_unref(reelmap->models);
    rm_catalogue_free(reelmap->matcher.catalogue);
    rm_siamese_free(reelmap->matcher.embedder);
    rm_finder_free(reelmap->matcher.finder);
    rm_logo_gallery_free(reelmap->sponsors.spotter.gallery);
    rm_siamese_free(reelmap->sponsors.spotter.embedder);
    rm_detector_free(reelmap->sponsors.spotter.detector);
    rm_detector_free(reelmap->sponsors.spotter.supervised);
    rm_voices_free(reelmap->voices);
    g_free(reelmap->skin);
    g_string_free(reelmap->settings, true);
    g_hash_table_unref(reelmap->meeting.views);
    g_free(reelmap);
}

const char *reelmap_error(const Reelmap *reelmap) {
    return reelmap->error ? reelmap->error : "";
}

const char *reelmap_result(const Reelmap *reelmap) {
    return reelmap->result ? reelmap->result : "null";
}

void reelmap_set_callbacks(Reelmap *reelmap, int (*progress)(void *user, const char *stage, double fraction),
                           void (*note)(void *user, const char *line), void *user) {
    reelmap->progress = (RmProgress){progress, note, user};
}

ReelmapStatus rm_conclude(Reelmap *reelmap, json_t *result, GError *error) {
    g_free(reelmap->error);
    free(reelmap->result);
    reelmap->error = error ? g_strdelimit(g_utf8_make_valid(error->message, -1), "\r\n", ' ') : NULL;
    reelmap->result = result ? rm_json_text(result, 0) : NULL;
    json_decref(result);
    ReelmapStatus status = !error                                                 ? REELMAP_OK
                           : g_error_matches(error, RM_ERROR, RM_ERROR_USAGE)     ? REELMAP_BAD_USAGE
                           : g_error_matches(error, RM_ERROR, RM_ERROR_CANCELLED) ? REELMAP_CANCELLED
                                                                                  : REELMAP_FAILED;
    g_clear_error(&error);
    return status;
}

// Puts a model that loaded in the place of the one before.
static bool replace(void *place, void *model, GDestroyNotify free_earlier) {
    if (model) {
        free_earlier(*(void **)place);
        *(void **)place = model;
    }
    return model != NULL;
}

static bool keep_model(Reelmap *reelmap, const RmAnalysis *analysis, void *model) {
    if (model) {
        analysis->free_model(g_hash_table_lookup(reelmap->models, analysis));
        g_hash_table_insert(reelmap->models, (void *)analysis, model);
    }
    return model != NULL;
}

static bool adopt_model(Reelmap *reelmap, RmGraph *graph, GError **error) {
    RmSpotter *spotter = &reelmap->sponsors.spotter;
    bool supervised = rm_task_is(graph, RM_LOGO_BRANDS_TASK);
    if (rm_task_is(graph, RM_VOICES_TASK))
        return replace(&reelmap->voices, rm_voices_new(graph, error), (GDestroyNotify)rm_voices_free);
    if (rm_task_is(graph, RM_FINDER_TASK))
        return replace(&reelmap->matcher.finder, rm_finder_new(graph, error), (GDestroyNotify)rm_finder_free);
    if (rm_task_is(graph, RM_EMBEDDER_TASK))
        return replace(&reelmap->matcher.embedder, rm_embedder_new(graph, error),
                       (GDestroyNotify)rm_siamese_free);
    if (rm_task_is(graph, RM_LOGO_EMBEDDING_TASK))
        return replace(&spotter->embedder, rm_logo_embedder_new(graph, error),
                       (GDestroyNotify)rm_siamese_free);
    if (supervised || rm_task_is(graph, RM_LOGO_DETECTOR_TASK))
        return replace(supervised ? &spotter->supervised : &spotter->detector, rm_detector_new(graph, error),
                       (GDestroyNotify)rm_detector_free);
    return keep_model(reelmap, &rm_screen_analysis, rm_screen_model_new(graph, error));
}

static bool adopt_file(Reelmap *reelmap, GBytes *file, GError **error) {
    if (*(const char *)g_bytes_get_data(file, NULL) != '{') {
        RmGraph *graph = rm_onnx_parse(file, error);
        return graph && adopt_model(reelmap, graph, error);
    }
    json_auto_t *skin = rm_model_file_parse(file, RM_SKIN_TASK, NULL);
    if (skin)
        return replace(&reelmap->skin, rm_skin_parse(file, error), g_free);
    RmMeetingModel *model = rm_meeting_model_parse(file, error);
    if (model)
        g_hash_table_replace(reelmap->meeting.views, model->view, model);
    reelmap->has_own_actions |= model && g_str_equal(model->view, RM_ACTIONS_VIEW);
    return model != NULL;
}

ReelmapStatus reelmap_set(Reelmap *reelmap, const char *option, const char *value) {
    GError *error = NULL;
    if (g_str_equal(option, "model")) {
        g_autoptr(GBytes) file = rm_file_read(value, &error);
        if (file && !adopt_file(reelmap, file, &error))
            rm_blame(&error, value);
        else if (file)
            g_string_append(reelmap->settings,
                            rm_digest(g_bytes_get_data(file, NULL), g_bytes_get_size(file)).hex);
    } else if (rm_options_set(&reelmap->options, option, value, &error) &&
               !g_strv_contains((const char *[]){"workers", "reuse", "force", "library", "password", NULL},
                                option)) {
        g_string_append_printf(reelmap->settings, "\n%s=%s", option, value);
    }
    return rm_conclude(reelmap, NULL, error);
}

const void *rm_handle_model(Reelmap *reelmap, const RmAnalysis *analysis, GError **error) {
    if (!g_hash_table_contains(reelmap->models, analysis))
        keep_model(reelmap, analysis, analysis->load_model(error));
    return g_hash_table_lookup(reelmap->models, analysis);
}

const RmMatcher *rm_handle_matcher(Reelmap *reelmap, GError **error) {
    RmMatcher *matcher = &reelmap->matcher;
    const RmOptions *o = &reelmap->options;
    g_clear_pointer(&matcher->catalogue, rm_catalogue_free);
    matcher->language = NULL;
    if (!matcher->finder && !(matcher->finder = rm_finder_new(NULL, error)))
        return NULL;
    if (!o->decks)
        return matcher;
    if (rm_handle_embedder(reelmap, error))
        matcher->catalogue = rm_catalogue_open((const char *const *)o->decks, o->password, matcher->embedder,
                                               &reelmap->progress, error);
    return matcher->catalogue ? matcher : NULL;
}

const RmSiamese *rm_handle_embedder(Reelmap *reelmap, GError **error) {
    if (!reelmap->matcher.embedder)
        reelmap->matcher.embedder = rm_embedder_new(NULL, error);
    return reelmap->matcher.embedder;
}

bool rm_handle_has_logos(const Reelmap *reelmap) {
    return reelmap->options.logos || reelmap->sponsors.spotter.supervised;
}

static bool take_terms(const RmOptions *o, RmTerms *terms, GError **error) {
    if ((o->audience > 0) != (o->cpm > 0))
        return rm_misuse(error, "a rate takes both --audience and --cpm");
    if (o->spot_price > 0 && o->cpm > 0)
        return rm_misuse(error, "give either --spot-price, or --audience and --cpm");
    *terms = (RmTerms){o->min_exposure, o->spot_price + o->audience * o->cpm / 1000};
    return true;
}

const RmSponsors *rm_handle_sponsors(Reelmap *reelmap, GError **error) {
    RmSpotter *spotter = &reelmap->sponsors.spotter;
    const char *folder = reelmap->options.logos;
    g_clear_pointer(&spotter->gallery, rm_logo_gallery_free);
    if (!(rm_handle_has_logos(reelmap) ||
          rm_misuse(error, "finding logos needs --logos, or a --model from train logos")) ||
        !take_terms(&reelmap->options, &reelmap->sponsors.terms, error))
        return NULL;
    if (!folder)
        return &reelmap->sponsors;
    if ((spotter->detector || (spotter->detector = rm_detector_new(NULL, error))) &&
        (spotter->embedder || (spotter->embedder = rm_logo_embedder_new(NULL, error))))
        spotter->gallery = rm_logo_gallery_open(folder, spotter->embedder, &reelmap->progress, error);
    return spotter->gallery ? &reelmap->sponsors : NULL;
}
