// The table of analyses, and which of them a run takes.
#include "api/handle.h"

#include "slides/video/analysis.h"

static const void *slides_model(Reelmap *reelmap, GError **error) {
    return rm_handle_matcher(reelmap, error);
}

static const void *logos_model(Reelmap *reelmap, GError **error) {
    return rm_handle_sponsors(reelmap, error);
}

static const void *meeting_model(Reelmap *reelmap, GError **error) {
    return rm_handle_meeting(reelmap, error);
}

// An analysis comes after the one that it needs.
static const struct {
    const RmAnalysis *analysis;
    const void *(*model)(Reelmap *reelmap, GError **error); // NULL unless options shape it
    bool (*has_input)(const Reelmap *reelmap);              // NULL if it needs only the recording
} analyses[] = {
    {&rm_screen_analysis, NULL, NULL},
    {&rm_slides_analysis, slides_model, NULL},
    {&rm_logos_analysis, logos_model, rm_handle_has_logos},
    {&rm_speakers_analysis, meeting_model, NULL},
    {&rm_actions_analysis, meeting_model, NULL},
};
G_STATIC_ASSERT(G_N_ELEMENTS(analyses) < RM_MAX_TASKS);

static bool is_offered(size_t index, RmOffer offer) {
    return offer & (analyses[index].analysis->analyse ? RM_FRAMES : RM_WHOLE_TALK);
}

static bool choose_analyses(const Reelmap *reelmap, const char *only, RmOffer offer, bool *chosen,
                            GError **error) {
    g_auto(GStrv) tracks = g_strsplit(only ? only : "", ",", 0);
    for (size_t i = 0; i < G_N_ELEMENTS(analyses); i++)
        chosen[i] =
            !*tracks && is_offered(i, offer) && (!analyses[i].has_input || analyses[i].has_input(reelmap));
    for (char **track = tracks; *track; track++) {
        size_t i = 0;
        while (i < G_N_ELEMENTS(analyses) &&
               g_ascii_strcasecmp(g_strstrip(*track), analyses[i].analysis->track) != 0)
            i++;
        if (i == G_N_ELEMENTS(analyses))
            return rm_misuse(error, "there is no track \"%s\"", *track);
        if (!is_offered(i, offer))
            return offer & RM_FRAMES
                       ? rm_misuse(error, "watch does not listen, so it has no track \"%s\"", *track)
                       : rm_fail(error, "the track \"%s\" needs a recording", *track);
        chosen[i] = true;
    }
    return true;
}

static bool is_needed(size_t index, const bool *chosen) {
    for (size_t i = index + 1; i < G_N_ELEMENTS(analyses); i++)
        if ((g_strcmp0(analyses[i].analysis->needs, analyses[index].analysis->track) == 0 ||
             g_strcmp0(analyses[i].analysis->uses, analyses[index].analysis->track) == 0) &&
            is_needed(i, chosen))
            return true;
    return chosen[index];
}

bool rm_handle_pipeline_for(Reelmap *reelmap, const char *tracks, RmOffer offer, RmPipeline *pipeline,
                            GError **error) {
    const RmOptions *o = &reelmap->options;
    *pipeline = (RmPipeline){.workers = o->workers,
                             .exact = o->exact,
                             .wanted = {o->start, o->end},
                             .crop = o->crop,
                             .skips = o->skips};
    bool chosen[G_N_ELEMENTS(analyses)];
    if (o->end <= o->start)
        return rm_misuse(error, "the end must come after the start");
    if (o->spot_price + o->audience + o->cpm > 0 && !rm_handle_has_logos(reelmap))
        return rm_misuse(error, "a rate needs --logos");
    if (!choose_analyses(reelmap, tracks, offer, chosen, error))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(analyses); i++) {
        if (!is_needed(i, chosen) || !is_offered(i, offer))
            continue;
        const RmAnalysis *analysis = analyses[i].analysis;
        const void *model = analyses[i].model      ? analyses[i].model(reelmap, error)
                            : analysis->load_model ? rm_handle_model(reelmap, analysis, error)
                                                   : analysis;
        if (!model)
            return false;
        pipeline->tasks[pipeline->task_count++] = (RmTask){analysis, model, !chosen[i]};
    }
    return true;
}
