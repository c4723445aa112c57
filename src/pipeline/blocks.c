#include "pipeline/blocks.h"

#include "pipeline/workers.h"

struct RmBlocks {
    RmBlockPlan plan;
    RmWorkers *workers;
    GArray *held; // interleaved, from the next block's margin on
    int channels, first;
};

typedef struct {
    RmBlock block;
    void *result;
    GError *error;
} Job;

static void work(void *user, void *data) {
    const RmBlocks *blocks = user;
    Job *job = data;
    job->result = blocks->plan.measure(blocks->plan.user, &job->block, &job->error);
    g_clear_pointer(&job->block.samples, g_free);
}

static bool release(void *user, void *data, GError **error) {
    const RmBlocks *blocks = user;
    Job *job = data;
    if (!job->error)
        return blocks->plan.collect(blocks->plan.user, &job->block, job->result, error);
    g_propagate_error(error, g_steal_pointer(&job->error));
    return false;
}

static void free_job(void *data) {
    Job *job = data;
    g_free(job->block.samples);
    g_free(job->result);
    g_clear_error(&job->error);
    g_free(job);
}

RmBlocks *rm_blocks_new(RmBlockPlan plan, GError **error) {
    g_autoptr(RmBlocks) blocks = g_new(RmBlocks, 1);
    *blocks =
        (RmBlocks){plan, rm_workers_new(plan.workers, (RmJobFuncs){work, release, free_job, blocks}, error),
                   g_array_new(false, false, sizeof(float)), 1, 0};
    return blocks->workers ? g_steal_pointer(&blocks) : NULL;
}

void rm_blocks_free(RmBlocks *blocks) {
    if (!blocks)
        return;
    rm_workers_free(blocks->workers);
    g_array_unref(blocks->held);
    g_free(blocks);
}

static bool submit_ready(RmBlocks *blocks, bool at_end, GError **error) {
    for (;;) {
        int channels = blocks->channels, held = (int)blocks->held->len / channels;
        int lead = MIN(blocks->first, blocks->plan.margin),
            whole = (lead + blocks->plan.frames + blocks->plan.margin) * RM_HOP;
        int count = MIN(held, whole),
            frames = MIN(rm_frame_count((RmWave){NULL, count}) - lead, blocks->plan.frames);
        if (frames <= 0 || (count < whole && !at_end))
            return true;
        Job job = {
            .block = {g_new(float, (size_t)count *channels), count, channels, lead, blocks->first, frames}};
        for (int c = 0; c < channels; c++)
            for (int i = 0; i < count; i++)
                job.block.samples[(size_t)c * count + i] =
                    g_array_index(blocks->held, float, i *channels + c);
        blocks->first += blocks->plan.frames;
        int spent = (lead + blocks->plan.frames - MIN(blocks->first, blocks->plan.margin)) * RM_HOP;
        g_array_remove_range(blocks->held, 0, MIN(spent, held) * channels);
        if (!rm_workers_submit(blocks->workers, g_memdup2(&job, sizeof job), error))
            return false;
    }
}

bool rm_blocks_receive(void *user, const float *samples, int count, int channels, GError **error) {
    RmBlocks *blocks = user;
    blocks->channels = channels;
    g_array_append_vals(blocks->held, samples, count * channels);
    return submit_ready(blocks, false, error);
}

bool rm_blocks_finish(RmBlocks *blocks, GError **error) {
    return submit_ready(blocks, true, error) && rm_workers_drain(blocks->workers, error);
}

bool rm_blocks_read(RmBlockPlan plan, const char *path, RmSoundSink sink, const RmProgress *progress,
                    GError **error) {
    g_autoptr(RmBlocks) blocks = sink.user = rm_blocks_new(plan, error);
    sink.receive = rm_blocks_receive;
    return blocks && rm_sound_read(path, sink, progress, error) &&
           (rm_blocks_finish(blocks, error) || rm_blame(error, path));
}
