// The frames that a person is asked to label.
#pragma once

#include "logos/spot.h"
#include "pipeline/pipeline.h"
#include "screen/model.h"

enum { RM_GLIMPSE_WIDTH = 16, RM_GLIMPSE_HEIGHT = 9, RM_GLIMPSE = RM_GLIMPSE_WIDTH * RM_GLIMPSE_HEIGHT * 3 };

typedef struct {
    char *source, *name; // the recording's stem, and a name for the frame that is the same in every run
    double time;
    RmTimeline *keeper; // holds the JPEG
    int picture;
    uint8_t glimpse[RM_GLIMPSE];
    json_t *guess; // a class's name, or a list of {"brand", "box"} in shares of the picture
    float confidence;
} RmFrame;

typedef struct {
    RmPipeline pipeline; // its tasks are not read
    bool boxes;          // logos are labelled, and not screens
    // What guesses. With no model it is rules of thumb; with no spotter, nothing.
    const RmScreenModel *model;
    const RmSpotter *spotter;
    int count;
    bool (*is_labelled)(void *user, const RmFrame *frame);
    void *user;
} RmSampling;

typedef struct {
    GArray *frames; // as unlike each other as can be, and the least certain first
    GPtrArray *keepers;
} RmFrames;

bool rm_frames_sample(RmFrames *frames, const GPtrArray *recordings, const RmSampling *sampling,
                      const RmProgress *progress, GError **error);
void rm_frames_clear(RmFrames *frames);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RmFrames, rm_frames_clear)
