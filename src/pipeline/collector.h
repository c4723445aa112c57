// Hands analysed samples to the analyses in order, and has them write their tracks.
#pragma once

#include "pipeline/job.h"

typedef struct {
    const RmPipeline *pipeline;
    RmTimeline *timeline;
    void *states[RM_MAX_TASKS];
    RmSignature last_gated, last_regular;
    bool has_gated, has_regular;
    RmDetail *seam; // from the latest activity, if a watch began or ended there
} RmCollector;

void rm_collector_begin(RmCollector *collector, const RmPipeline *pipeline, const char *source_name);
// After that, starts the analyses that look at no frames. The opening's timeline and state are filled in.
bool rm_collector_open(RmCollector *collector, RmOpening opening, GError **error);
void rm_collector_clear(RmCollector *collector);

bool rm_collector_take(RmCollector *collector, const RmJob *job, GError **error);
bool rm_collector_overhear(RmCollector *collector, const AVFormatContext *container, const AVPacket *packet,
                           GError **error);
bool rm_collector_finish(RmCollector *collector, double end, GError **error);
