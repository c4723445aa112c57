// Runs analyses over a recording.
//
// Each segment that can be decoded alone is one job: a worker decodes it as far as is worth it, and analyses
// what the gate passes. Anything else takes the plain path: one decoder sees every packet, and the frames
// that pass become the jobs.
#pragma once

#include "base/progress.h"
#include "pipeline/analysis.h"
#include "pipeline/scanner.h"

enum { RM_MAX_TASKS = 8 };

typedef struct {
    RmTask tasks[RM_MAX_TASKS];
    int task_count, workers;
    bool exact; // the plain path throughout
    RmInterval wanted;
    RmRect crop;
    const GArray *skips; // of RmInterval, or NULL
    bool live;           // every frame that the metronome picks is described
} RmPipeline;

RmTimeline *rm_pipeline_run(const RmPipeline *pipeline, const char *path, const RmProgress *progress,
                            GError **error);

// For input that is no recording, such as a transcript. None of the analyses may look at frames.
RmTimeline *rm_pipeline_run_unrecorded(const RmPipeline *pipeline, const char *path,
                                       const RmProgress *progress, GError **error);
