#include "pipeline/job.h"

#include "media/view.h"
#include "pipeline/shortcut.h"

// A packet this small is nearly all skipped blocks. Deblocking leaves those as they are, yet finding that out
// takes a fifth of the time.
enum { ROUGH_BYTES = 500 };

// Regular looks cost several times their decoding, so a segment's may use several threads.
enum { MOST_ANALYSTS = 2 };

static RmJob *new_job(const RmJob *common, double reached) {
    RmJob *job = g_memdup2(&(RmJob){.pipeline = common->pipeline, .video = common->video}, sizeof *job);
    job->samples = g_array_new(false, true, sizeof(RmSample));
    job->reached = reached;
    return job;
}

static RmSample *add_sample(RmJob *job, const RmPass *pass) {
    bool skipped = rm_free_stretch(job->pipeline->skips, pass->time).start > pass->time;
    RmSample sample = {.since = pass->since,
                       .time = pass->time,
                       .beat = skipped ? RM_OFF_BEAT : pass->beat,
                       .signature = *pass->signature,
                       .gated = pass->gated || (job->pipeline->live && pass->beat),
                       .activity = pass->activity};
    g_array_append_val(job->samples, sample);
    return &g_array_index(job->samples, RmSample, job->samples->len - 1);
}

RmJob *rm_job_for_segment(const RmJob *common, RmSegment *segment) {
    RmJob *job = new_job(common, segment->end);
    job->segment = segment;
    return job;
}

RmJob *rm_job_for_frame(const RmJob *common, const RmPass *pass) {
    RmJob *job = new_job(common, pass->since);
    add_sample(job, pass);
    if (pass->frame && !(job->frame = av_frame_clone(pass->frame)))
        (void)rm_fail(&job->error, "out of memory");
    return job;
}

RmScan rm_job_scan(const RmJob *job) {
    const RmPipeline *pipeline = job->pipeline;
    RmScan scan = {.video = job->video, .wanted = pipeline->wanted, .crop = pipeline->crop};
    scan.regular = pipeline->live;
    for (int t = 0; t < pipeline->task_count; t++) {
        scan.watched |= pipeline->tasks[t].analysis->is_worth_watching != NULL;
        scan.regular |= pipeline->tasks[t].analysis->regular;
    }
    return scan;
}

bool rm_sample_concerns(const RmSample *sample, const RmAnalysis *analysis) {
    return !analysis->analyse            ? false
           : analysis->regular           ? sample->beat != RM_OFF_BEAT
           : analysis->is_worth_watching ? sample->activity != NULL
                                         : sample->gated;
}

void rm_job_free(void *data) {
    RmJob *job = data;
    for (guint i = 0; i < job->samples->len; i++) {
        RmSample *sample = &g_array_index(job->samples, RmSample, i);
        rm_activity_free(sample->activity);
        for (int t = 0; t < job->pipeline->task_count; t++)
            g_clear_pointer(&sample->results[t], job->pipeline->tasks[t].analysis->free_result);
    }
    g_array_unref(job->samples);
    rm_segment_free(job->segment);
    av_frame_free(&job->frame);
    g_clear_error(&job->error);
    g_free(job);
}

static bool analyse_task(const RmJob *job, const AVFrame *frame, RmSample *sample, int t, GError **error) {
    const RmTask *tasks = job->pipeline->tasks;
    RmLook look = {.video = job->video,
                   .frame = frame,
                   .place = rm_view_size(job->video, frame),
                   .gated = sample->gated};
    look.place.x = job->pipeline->crop.x;
    look.place.y = job->pipeline->crop.y;
    for (int needed = 0; needed < t; needed++) {
        if (g_strcmp0(tasks[needed].analysis->track, tasks[t].analysis->needs) != 0)
            continue;
        if (!sample->results[needed] && !analyse_task(job, frame, sample, needed, error))
            return false;
        look.needed = &tasks[needed];
        look.needed_result = sample->results[needed];
    }
    return (sample->results[t] = tasks[t].analysis->analyse(tasks[t].model, &look, error)) != NULL;
}

static bool analyse(const RmJob *job, const AVFrame *frame, RmSample *sample, GError **error) {
    for (int t = 0; frame && t < job->pipeline->task_count; t++)
        if (rm_sample_concerns(sample, job->pipeline->tasks[t].analysis) &&
            !analyse_task(job, frame, sample, t, error))
            return false;
    return true;
}

// A segment's frames are analysed on a thread beside its decoder, which a short recording has a core for.
typedef struct {
    RmJob *job;
    RmWorkers *analyst; // NULL when one thread was asked for
} SegmentScan;

static bool adopt_sample(void *parent, void *data, GError **error) {
    RmJob *job = data;
    g_array_append_vals(((RmJob *)parent)->samples, job->samples->data, 1);
    g_array_set_size(job->samples, 0);
    return rm_job_check(job, error);
}

static bool analyse_passed(void *user, const RmPass *pass, GError **error) {
    const SegmentScan *scan = user;
    if (scan->analyst)
        return rm_workers_submit(scan->analyst, rm_job_for_frame(scan->job, pass), error);
    return analyse(scan->job, pass->frame, add_sample(scan->job, pass), error);
}

static bool is_worth_watching(void *user, bool *answer, GError **error) {
    const SegmentScan *scan = user;
    if (scan->analyst && !rm_workers_drain(scan->analyst, error))
        return false;
    const GArray *samples = scan->job->samples;
    for (int t = 0; samples->len && t < scan->job->pipeline->task_count; t++) {
        const RmAnalysis *analysis = scan->job->pipeline->tasks[t].analysis;
        const void *result = g_array_index(samples, RmSample, samples->len - 1).results[t];
        *answer |= analysis->is_worth_watching && result && analysis->is_worth_watching(result);
    }
    return true;
}

static bool scan_segment(RmJob *job, GError **error) {
    g_autoptr(RmWorkers) analyst = NULL;
    RmScan scan = rm_job_scan(job);
    int workers = job->pipeline->workers;
    if (workers > 1 &&
        !(analyst = rm_job_workers(scan.regular ? MIN(workers, MOST_ANALYSTS) : 1, adopt_sample, job, error)))
        return false;
    scan.threads = 1;
    scan.rough_bytes = ROUGH_BYTES;
    scan.thinned = !scan.regular;
    scan.pass = analyse_passed;
    scan.user = &(SegmentScan){job, analyst};
    RmShortcut shortcut = {scan.watched ? is_worth_watching : NULL, scan.user};
    bool followed = job->segment->next_keyframe && job->segment->end < scan.wanted.end;
    g_autoptr(RmScanner) scanner = rm_scanner_new(&scan, error);
    if (!scanner ||
        !(scan.regular ? rm_scanner_feed(scanner, job->segment, 0, job->segment->packets->len, error)
                       : rm_shortcut_feed(scanner, job->video, job->segment, shortcut, error)) ||
        !rm_scanner_finish(scanner, followed, error))
        return false;
    job->dependent = rm_scanner_damage(scanner)->len > 0;
    return !analyst || rm_workers_drain(analyst, error);
}

static void work(G_GNUC_UNUSED void *user, void *data) {
    RmJob *job = data;
    if (job->segment)
        scan_segment(job, &job->error);
    else
        analyse(job, job->frame, &g_array_index(job->samples, RmSample, 0), &job->error);
    // What waits on the heap stays small.
    g_clear_pointer(&job->segment, rm_segment_free);
    av_frame_free(&job->frame);
}

RmWorkers *rm_job_workers(int count, bool (*release)(void *user, void *job, GError **error), void *user,
                          GError **error) {
    return rm_workers_new(count, (RmJobFuncs){work, release, rm_job_free, user}, error);
}

bool rm_job_check(RmJob *job, GError **error) {
    if (!job->error)
        return true;
    g_propagate_error(error, g_steal_pointer(&job->error));
    return false;
}
