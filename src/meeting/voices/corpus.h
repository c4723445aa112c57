// Sounds to learn from or to mix, held in memory. Below the given folders:
//   a recording with an RTTM of the same name is a conversation;
//   one in a folder named "noise" or "music" has no speaker;
//   any other is of one speaker, whom its folder names.
#pragma once

#include "audio/frames.h"

typedef struct {
    int16_t *samples;
    int count;
    uint8_t *voices; // how many speak in each frame
    float level;     // the root mean square of its speech, or of all of it if it has none
} RmClip;

typedef struct {
    GPtrArray *clips;                          // owns them all
    GPtrArray *speakers;                       // for each, an array of their clips
    GPtrArray *conversations, *noises, *music; // of clips
    char *listing;                             // a digest of the files' names
} RmCorpus;

RmCorpus *rm_corpus_load(const char *const *folders, const RmProgress *progress, GError **error);
void rm_corpus_free(RmCorpus *corpus);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RmCorpus, rm_corpus_free)

// `count` samples from sample `first` on, played at that speed, with a level of 1. Silence follows the clip.
void rm_clip_play(const RmClip *clip, int first, double speed, float *samples, int count);

static inline int rm_clip_frames(const RmClip *clip) {
    return rm_frame_count((RmWave){NULL, clip->count});
}

static inline void *rm_any_of(const GPtrArray *items, GRand *random) {
    return items->pdata[g_rand_int_range(random, 0, (int)items->len)];
}
