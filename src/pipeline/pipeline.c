#include "pipeline/pipeline.h"

#include "base/clock.h"
#include "pipeline/collector.h"
#include "pipeline/workers.h"

#include <math.h>

// The plain path reports progress, and can be cancelled, after each so many packets.
enum { PACKETS_PER_REPORT = 100 };

typedef struct {
    const RmPipeline *pipeline;
    const RmProgress *progress;
    bool plain_only;
    RmSource *source;
    RmCollector collector;
    RmWorkers *workers;
    RmScanner *scanner; // the plain path's, while that is in use
    RmJob common;
    bool met_dependent_segment;
    int overheard;
    GError *tap_error;
} Run;

static void clear_run(Run *run) {
    rm_workers_free(run->workers);
    rm_scanner_free(run->scanner);
    rm_collector_clear(&run->collector);
    rm_source_free(run->source);
    g_clear_error(&run->tap_error);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, clear_run)

static bool report_within(const Run *run, double reached, double duration, GError **error) {
    RmInterval wanted = run->pipeline->wanted;
    double length = fmin(wanted.end, duration) - wanted.start;
    return rm_progress(run->progress, "Indexing", length > 0 ? (reached - wanted.start) / length : 0, error);
}

static bool report(const Run *run, double reached, GError **error) {
    return report_within(run, reached, rm_source_declared_duration(run->source), error);
}

// Where no picture is decoded, it falls to the sound to report progress.
static bool overhear(void *user, const AVFormatContext *container, const AVPacket *packet) {
    Run *run = user;
    bool reports = !run->common.video && ++run->overheard % (10 * PACKETS_PER_REPORT) == 0;
    return (!reports || report_within(run, fmax(rm_seconds(packet->pts), 0), rm_seconds(container->duration),
                                      &run->tap_error)) &&
           rm_collector_overhear(&run->collector, container, packet, &run->tap_error);
}

static bool release(void *user, void *data, GError **error) {
    Run *run = user;
    RmJob *job = data;
    if (!rm_job_check(job, error))
        return false;
    if (job->dependent) {
        run->met_dependent_segment = true;
        return false;
    }
    return rm_collector_take(&run->collector, job, error) &&
           (run->scanner || report(run, job->reached, error));
}

static bool submit_frame(void *user, const RmPass *pass, GError **error) {
    Run *run = user;
    return rm_workers_submit(run->workers, rm_job_for_frame(&run->common, pass), error);
}

static bool scan_plainly(Run *run, const RmSegment *segment, GError **error) {
    RmScan scan = rm_job_scan(&run->common);
    scan.threads = MIN(run->pipeline->workers, 16);
    scan.pass = submit_frame;
    scan.user = run;
    if (!run->scanner && !(run->scanner = rm_scanner_new(&scan, error)))
        return false;
    for (guint first = 0, count = segment->packets->len; first < count; first += PACKETS_PER_REPORT)
        if (!report(run, segment->start + (segment->end - segment->start) * first / count, error) ||
            !rm_scanner_feed(run->scanner, segment, first, MIN(first + PACKETS_PER_REPORT, count), error))
            return false;
    return true;
}

static bool leave_plain_path(Run *run, GError **error) {
    if (!run->scanner)
        return true;
    if (!rm_scanner_finish(run->scanner, false, error))
        return false;
    const GArray *damage = rm_scanner_damage(run->scanner);
    for (guint i = 0; i < damage->len; i++) {
        RmInterval lost = g_array_index(damage, RmInterval, i);
        rm_timeline_warn(run->collector.timeline, "the picture is damaged from %s to %s",
                         rm_clock(floor(lost.start)).text, rm_clock(floor(lost.end) + 1).text);
    }
    g_clear_pointer(&run->scanner, rm_scanner_free);
    return true;
}

// `read_all` is left false when the wanted time ended before the recording did.
static bool dispatch_segments(Run *run, bool *read_all, GError **error) {
    RmInterval wanted = run->pipeline->wanted;
    for (;;) {
        g_autoptr(RmSegment) segment = rm_source_read(run->source);
        *read_all = !segment;
        if (run->tap_error) {
            g_propagate_error(error, g_steal_pointer(&run->tap_error));
            return false;
        }
        if (!segment || segment->start >= wanted.end)
            return leave_plain_path(run, error) && rm_workers_drain(run->workers, error);
        if (!run->common.video || (segment->end <= wanted.start && segment->next_keyframe)) {
            g_clear_pointer(&run->scanner, rm_scanner_free);
        } else if (run->plain_only || !segment->whole) {
            if (!scan_plainly(run, segment, error))
                return false;
        } else if (!leave_plain_path(run, error) ||
                   !rm_workers_submit(run->workers,
                                      rm_job_for_segment(&run->common, g_steal_pointer(&segment)), error)) {
            return false;
        }
    }
}

static bool has_task(const RmPipeline *pipeline, bool that_looks) {
    for (int t = 0; t < pipeline->task_count; t++)
        if ((pipeline->tasks[t].analysis->analyse != NULL) == that_looks)
            return true;
    return false;
}

static bool finish(Run *run, bool read_all, GError **error) {
    RmInterval wanted = run->pipeline->wanted;
    double position = rm_source_position(run->source), declared = rm_source_declared_duration(run->source);
    if (position <= wanted.start && wanted.start > 0)
        return rm_fail(error, "the recording ends before %s", rm_clock(wanted.start).text);
    if (run->common.video ? !run->collector.has_gated : position <= 0)
        return rm_fail(error, "none of it can be decoded%s",
                       rm_source_is_seekable(run->source) ? "" : " from a pipe");
    if (!run->common.video && !has_task(run->pipeline, false))
        rm_timeline_warn(run->collector.timeline, "the recording has no picture");
    if (read_all && rm_source_was_cut_off(run->source))
        rm_timeline_warn(run->collector.timeline,
                         "the recording is cut off: nothing can be read from %s to %s",
                         rm_clock(position).text, declared > position ? rm_clock(declared).text : "its end");
    rm_timeline_set_duration(run->collector.timeline, read_all ? position : fmax(position, declared));
    return rm_collector_finish(&run->collector, fmin(position, wanted.end), error);
}

static bool begin(Run *run, const char *path, bool is_recording, GError **error) {
    const RmPipeline *pipeline = run->pipeline;
    rm_collector_begin(&run->collector, pipeline, path);
    return rm_collector_open(
        &run->collector,
        (RmOpening){path, is_recording, pipeline->wanted, pipeline->workers, run->progress, NULL, NULL},
        error);
}

static bool run_once(Run *run, const char *path, GError **error) {
    const RmPipeline *pipeline = run->pipeline;
    if (!begin(run, path, true, error) ||
        !(run->source = rm_source_open(path, pipeline->wanted.start, &(RmTap){overhear, run}, error)))
        return false;
    // A pipe gives no second chance, so it cannot risk a dependent segment.
    run->plain_only |= !rm_source_is_seekable(run->source);
    run->common = (RmJob){.pipeline = pipeline,
                          .video = has_task(pipeline, true) ? rm_source_video(run->source) : NULL};
    run->workers = rm_job_workers(pipeline->workers, release, run, error);
    bool read_all = false;
    return (run->workers && dispatch_segments(run, &read_all, error) && finish(run, read_all, error)) ||
           rm_blame(error, path);
}

RmTimeline *rm_pipeline_run(const RmPipeline *pipeline, const char *path, const RmProgress *progress,
                            GError **error) {
    for (bool plain_only = pipeline->exact;; plain_only = true) {
        g_auto(Run) run = {.pipeline = pipeline, .progress = progress, .plain_only = plain_only};
        if (run_once(&run, path, error))
            return g_steal_pointer(&run.collector.timeline);
        if (!run.met_dependent_segment)
            return NULL;
    }
}

RmTimeline *rm_pipeline_run_unrecorded(const RmPipeline *pipeline, const char *path,
                                       const RmProgress *progress, GError **error) {
    g_auto(Run) run = {.pipeline = pipeline, .progress = progress};
    if (!begin(&run, path, false, error))
        return NULL;
    double duration = rm_timeline_duration(run.collector.timeline), start = pipeline->wanted.start;
    bool ran =
        (duration > start || start == 0 || rm_fail(error, "it ends before %s", rm_clock(start).text)) &&
        rm_collector_finish(&run.collector, fmin(duration, pipeline->wanted.end), error);
    return ran || rm_blame(error, path) ? g_steal_pointer(&run.collector.timeline) : NULL;
}
