#include "pipeline/collector.h"

#include <math.h>

// Across a join between segments, the picture before is a whole period old.
static const float CUT_AT_JOIN = 0.45f;

void rm_collector_begin(RmCollector *collector, const RmPipeline *pipeline, const char *source_name) {
    *collector = (RmCollector){.pipeline = pipeline, .timeline = rm_timeline_new(source_name)};
    for (guint i = 0; pipeline->skips && i < pipeline->skips->len; i++)
        rm_timeline_skip(collector->timeline, g_array_index(pipeline->skips, RmInterval, i));
    for (int t = 0; t < pipeline->task_count; t++)
        if (pipeline->tasks[t].analysis->begin)
            collector->states[t] =
                pipeline->tasks[t].analysis->begin(pipeline->tasks[t].model, collector->timeline);
}

bool rm_collector_open(RmCollector *collector, RmOpening opening, GError **error) {
    const RmTask *tasks = collector->pipeline->tasks;
    opening.timeline = collector->timeline;
    for (int t = 0; t < collector->pipeline->task_count; t++) {
        for (int needed = 0; needed < t; needed++)
            if (g_strcmp0(tasks[needed].analysis->track, tasks[t].analysis->needs) == 0)
                opening.needed_state = collector->states[needed];
        if (tasks[t].analysis->open &&
            !(collector->states[t] = tasks[t].analysis->open(tasks[t].model, &opening, error)))
            return false;
    }
    return true;
}

void rm_collector_clear(RmCollector *collector) {
    for (int t = 0; t < RM_MAX_TASKS; t++)
        g_clear_pointer(&collector->states[t], collector->pipeline->tasks[t].analysis->free_state);
    g_free(collector->seam);
    rm_timeline_free(collector->timeline);
}

static bool take_sample(RmCollector *collector, const RmVideo *video, const RmSample *sample,
                        GError **error) {
    const RmPipeline *pipeline = collector->pipeline;
    // The first picture also stands for any time before it, as it does in a player.
    RmMoment moment = {pipeline->wanted.start, 1, sample->activity,
                       fmax(sample->time, pipeline->wanted.start), sample->beat == RM_AFTER_CUT};
    if (collector->has_gated) {
        moment.since = fmax(sample->since, moment.since);
        moment.change = rm_signature_change(&collector->last_gated, &sample->signature);
    }
    if (sample->gated) {
        collector->last_gated = sample->signature;
        collector->has_gated = true;
    }
    if (sample->beat) {
        moment.cut |= sample->beat == RM_OPENING && collector->has_regular &&
                      rm_signature_change(&collector->last_regular, &sample->signature) > CUT_AT_JOIN;
        collector->last_regular = sample->signature;
        collector->has_regular = true;
    }
    if (sample->activity) {
        if (collector->seam && sample->activity->seam && !sample->activity->changes->len)
            rm_activity_bridge(sample->activity, video, collector->seam);
        g_free(collector->seam);
        collector->seam = g_steal_pointer(&sample->activity->seam);
    }
    for (int t = 0; t < pipeline->task_count; t++)
        if (collector->states[t] && rm_sample_concerns(sample, pipeline->tasks[t].analysis) &&
            !pipeline->tasks[t].analysis->collect(collector->states[t], moment, sample->results[t], error))
            return false;
    return true;
}

bool rm_collector_take(RmCollector *collector, const RmJob *job, GError **error) {
    for (guint i = 0; i < job->samples->len; i++)
        if (!take_sample(collector, job->video, &g_array_index(job->samples, RmSample, i), error))
            return false;
    return true;
}

bool rm_collector_overhear(RmCollector *collector, const AVFormatContext *container, const AVPacket *packet,
                           GError **error) {
    const RmTask *tasks = collector->pipeline->tasks;
    for (int t = 0; t < collector->pipeline->task_count; t++)
        if (tasks[t].analysis->overhear &&
            !tasks[t].analysis->overhear(collector->states[t], container, packet, error))
            return false;
    return true;
}

bool rm_collector_finish(RmCollector *collector, double end, GError **error) {
    const RmPipeline *pipeline = collector->pipeline;
    for (int t = 0; t < pipeline->task_count; t++)
        if (collector->states[t] && !pipeline->tasks[t].analysis->finish(collector->states[t], end, error))
            return false;
    for (int t = 0; t < pipeline->task_count; t++)
        if (pipeline->tasks[t].unlisted)
            rm_timeline_remove_track(collector->timeline, pipeline->tasks[t].analysis->track);
    return true;
}
