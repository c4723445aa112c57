// Cuts sound into blocks that overlap by a margin. Workers measure them in any order, and the results are
// collected in time order, so memory stays flat and the number of workers changes nothing.
#pragma once

#include "audio/frames.h"

typedef struct {
    float *samples; // channel by channel
    int count, channels;
    int lead;          // frames of margin before the block's own
    int first, frames; // its own, counted from the start of the sound
} RmBlock;

static inline RmWave rm_block_wave(const RmBlock *block, int channel) {
    return (RmWave){block->samples + (size_t)channel * block->count, block->count};
}

typedef struct {
    int frames, margin, workers;
    void *(*measure)(const void *user, const RmBlock *block, GError **error); // a result for g_free()
    bool (*collect)(void *user, const RmBlock *block, const void *result, GError **error);
    void *user;
} RmBlockPlan;

typedef struct RmBlocks RmBlocks;

RmBlocks *rm_blocks_new(RmBlockPlan plan, GError **error);
void rm_blocks_free(RmBlocks *blocks);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RmBlocks, rm_blocks_free)

// A sound sink's receiver, whose user is the RmBlocks.
bool rm_blocks_receive(void *user, const float *samples, int count, int channels, GError **error);
bool rm_blocks_finish(RmBlocks *blocks, GError **error);

// All of that for a file. Of `sink`, the receiver and its user are not read.
bool rm_blocks_read(RmBlockPlan plan, const char *path, RmSoundSink sink, const RmProgress *progress,
                    GError **error);
