// The public function that has a person label frames.
#include "api/handle.h"

#include "label/server.h"
#include "output/plan.h"

static bool choose_guessers(Reelmap *reelmap, RmSampling *sampling, GPtrArray *names, GError **error) {
    const RmOptions *o = &reelmap->options;
    if (!sampling->boxes) {
        const RmScreenModel *model = rm_handle_screen(reelmap, error);
        for (int i = 0; model && i < model->classes.count; i++)
            g_ptr_array_add(names, model->classes.names[i]);
        sampling->model = o->guess_by_rules ? NULL : model;
        return model != NULL;
    }
    const RmSponsors *sponsors = rm_handle_has_logos(reelmap) ? rm_handle_sponsors(reelmap, error) : NULL;
    g_autoptr(GArray) brands = sponsors ? rm_spotter_brands(sampling->spotter = &sponsors->spotter) : NULL;
    for (guint i = 0; brands && i < brands->len; i++)
        g_ptr_array_add(names, (char *)g_quark_to_string(g_array_index(brands, GQuark, i)));
    return sponsors || !rm_handle_has_logos(reelmap);
}

static json_t *label(Reelmap *reelmap, const char *const *inputs, const char *folder, RmServing serving,
                     GError **error) {
    const RmOptions *o = &reelmap->options;
    g_autoptr(GPtrArray) recordings = rm_plan(inputs, error),
                         names = g_ptr_array_new_null_terminated(1, NULL, true);
    for (guint i = recordings ? recordings->len : 0; i-- > 0;)
        if (!rm_is_recording(reelmap, recordings->pdata[i]))
            g_ptr_array_remove_index(recordings, i);
    g_auto(RmAnswers) answers = {0};
    g_auto(RmFrames) frames = {0};
    RmSampling sampling = {.pipeline = {.workers = o->workers, .wanted = {o->start, o->end}, .crop = o->crop},
                           .boxes = o->boxes || o->logos,
                           .count = o->count ? o->count : 200,
                           .is_labelled = rm_answers_has,
                           .user = &answers};
    bool served =
        recordings && choose_guessers(reelmap, &sampling, names, error) &&
        rm_answers_open(&answers, folder, sampling.boxes, (const char *const *)names->pdata, error) &&
        rm_frames_sample(&frames, recordings, &sampling, &reelmap->progress, error) &&
        (frames.frames->len || rm_fail(error, "there are no frames left to label")) &&
        rm_label_serve(frames.frames, &answers, serving, &reelmap->progress, error);
    return served ? json_pack("{s:i, s:s}", "labelled", g_hash_table_size(answers.written), "task",
                              sampling.boxes ? "logos" : "screen")
                  : NULL;
}

ReelmapStatus reelmap_label(Reelmap *reelmap, const char *const *recordings, const char *folder,
                            void (*ready)(void *user, const char *url), void *user) {
    GError *error = NULL;
    json_t *result =
        label(reelmap, recordings, folder, (RmServing){reelmap->options.port, ready, user}, &error);
    return rm_conclude(reelmap, result, error);
}
