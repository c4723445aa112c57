// What the public functions share.
#pragma once

#include "api/options.h"
#include "logos/video/analysis.h"
#include "meeting/analyses.h"
#include "pipeline/pipeline.h"
#include "screen/analysis.h"
#include "screen/model.h"
#include "slides/match.h"

#include <reelmap/reelmap.h>

struct Reelmap {
    RmOptions options;
    RmProgress progress;
    // Shipped models, and decks, are loaded when first needed.
    GHashTable *models; // by the RmAnalysis that loads them
    RmMatcher matcher;
    RmSponsors sponsors;
    RmVoices *voices;
    RmSkin *skin;
    RmMeetingSetup meeting;
    bool has_own_actions; // the model of the actions is not the shipped one
    GString *settings;    // each option that has been set and can change a result, and each model's digest
    char *error, *result;
};

// Ends a public call: takes over the error, if there is one, and the result, which may be NULL.
ReelmapStatus rm_conclude(Reelmap *reelmap, json_t *result, GError *error);

// Of an analysis that has `load_model`.
const void *rm_handle_model(Reelmap *reelmap, const RmAnalysis *analysis, GError **error);

static inline const RmScreenModel *rm_handle_screen(Reelmap *reelmap, GError **error) {
    return rm_handle_model(reelmap, &rm_screen_analysis, error);
}

const RmSiamese *rm_handle_embedder(Reelmap *reelmap, GError **error);

// Its catalogue holds the decks that the options name, as they are on disk now.
const RmMatcher *rm_handle_matcher(Reelmap *reelmap, GError **error);

// Whether there are logos to look for, in a folder or in a model.
bool rm_handle_has_logos(const Reelmap *reelmap);

// Its gallery holds the templates as they are on disk now.
const RmSponsors *rm_handle_sponsors(Reelmap *reelmap, GError **error);

const RmSkin *rm_handle_skin(Reelmap *reelmap, GError **error);
const RmMeetingSetup *rm_handle_meeting(Reelmap *reelmap, GError **error);

// What a source can offer. Flags.
typedef enum { RM_FRAMES = 1, RM_WHOLE_TALK = 2 } RmOffer;

// The analyses that make these tracks, which have commas between them, and how to run them. NULL is all that
// the options and the source allow.
bool rm_handle_pipeline_for(Reelmap *reelmap, const char *tracks, RmOffer offer, RmPipeline *pipeline,
                            GError **error);

static inline bool rm_handle_pipeline(Reelmap *reelmap, const char *tracks, RmPipeline *pipeline,
                                      GError **error) {
    return rm_handle_pipeline_for(reelmap, tracks, RM_FRAMES | RM_WHOLE_TALK, pipeline, error);
}

// Whether an input to reelmap_index() has picture or sound of its own.
bool rm_is_recording(const Reelmap *reelmap, const char *input);

RmDigest rm_fingerprint(const Reelmap *reelmap, const char *recording);

// The meeting tasks of reelmap_train() and reelmap_eval().
json_t *rm_train_meeting(Reelmap *reelmap, const char *const *inputs, const char *output, GError **error);
json_t *rm_eval_meeting(Reelmap *reelmap, const char *const *inputs, GError **error);
