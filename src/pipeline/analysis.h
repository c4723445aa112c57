// What the pipeline knows of an analysis. Workers call `analyse` in any order, and `collect` sees the results
// in time order, so the number of workers never changes a track.
#pragma once

#include "base/image.h"
#include "base/progress.h"
#include "pipeline/activity.h"
#include "pipeline/metronome.h"
#include "timeline/timeline.h"

typedef struct RmAnalysis RmAnalysis;

typedef struct {
    const RmAnalysis *analysis;
    const void *model;
    bool unlisted; // it runs for the sake of another, and its track is not kept
} RmTask;

// A frame to analyse.
typedef struct {
    const RmVideo *video;
    const AVFrame *frame;
    RmRect place;         // what the frame is of the displayed picture, in its pixels
    const RmTask *needed; // the analysis that this one needs, and its result for the frame
    const void *needed_result;
    bool gated; // else only the watch or the metronome asked for it
} RmLook;

// The frame as displayed, shrunk to fit a square of `longest_side`.
RmImage *rm_look_picture(const RmLook *look, int longest_side, GError **error);

// How likely the needed analysis holds the label to be, from this frame alone; NAN if it has no such label.
float rm_look_odds(const RmLook *look, const char *label);

typedef struct {
    double since;               // the picture stands for the time from here to the next moment
    float change;               // the share of it that differs from the picture before; 1 for the first
    const RmActivity *activity; // since the moment before, for an analysis that watches closely
    double time;                // of the frame
    bool cut;                   // for a regular analysis: a new shot begins with it
} RmMoment;

// What an analysis that looks at no frames starts from.
typedef struct {
    const char *path;
    bool is_recording; // else the analysis reads the input itself, and sets the timeline's duration
    RmInterval wanted;
    int workers;
    const RmProgress *progress;
    RmTimeline *timeline;
    void *needed_state;
} RmOpening;

struct RmAnalysis {
    const char *track;
    const char *needs; // the track of an earlier analysis, which is finished before this one; or NULL

    const char *uses; // the same for a track that it can do without

    bool regular; // it looks at the metronome's frames, rather than the gate's

    // Its shipped model, which a handle keeps. NULL if it has none, or if the table of analyses makes it from
    // options.
    void *(*load_model)(GError **error);
    GDestroyNotify free_model;

    void *(*analyse)(const void *model, const RmLook *look, GError **error);
    GDestroyNotify free_result;
    // Fills in its part of the frame's line in a live run. May be NULL.
    void (*describe)(const void *model, const void *result, json_t *line);
    // For an analysis that others need.
    float (*odds)(const void *model, const void *result, const char *label);
    // For one that watches closely: whether small changes to such a picture would matter. It is then also
    // given the frames that the watch asks for, and at the end of a segment a moment with no result.
    bool (*is_worth_watching)(const void *result);

    // The state of one run over one recording. An analysis that only describes has none of these.
    void *(*begin)(const void *model, RmTimeline *timeline);
    bool (*collect)(void *state, RmMoment moment, const void *result, GError **error);
    bool (*finish)(void *state, double end, GError **error); // writes the track
    GDestroyNotify free_state;

    // In place of `analyse`, `begin` and `collect`, for an analysis that looks at no frames. `overhear` may
    // be NULL; it is given what a source's tap sees.
    void *(*open)(const void *model, const RmOpening *opening, GError **error);
    bool (*overhear)(void *state, const AVFormatContext *container, const AVPacket *packet, GError **error);
};
