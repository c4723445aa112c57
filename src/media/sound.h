// The sound of a recording in one form: floats at 16 kHz, from the start of playback, with silence in any
// hole. Several sound tracks are added together, unless they are in other languages or are commentary.
#pragma once

#include "base/clock.h"
#include "base/progress.h"
#include "media/source.h"

enum { RM_SOUND_RATE = 16000 };

typedef struct {
    // Receives `count` samples of each channel, interleaved.
    bool (*receive)(void *user, const float *samples, int count, int channels, GError **error);
    void *user;
    bool apart;        // the first track's channels are kept apart, rather than mixed into one
    RmInterval wanted; // the first sample is that of its start; an end of 0 is the recording's
    int rate;          // 0 is RM_SOUND_RATE
} RmSoundSink;

typedef struct RmSound RmSound;

RmSound *rm_sound_new(RmSoundSink sink);
void rm_sound_free(RmSound *sound);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RmSound, rm_sound_free)

// Takes what a source's tap sees, and ignores all but sound. A packet that cannot be decoded is skipped.
bool rm_sound_feed(RmSound *sound, const AVFormatContext *container, const AVPacket *packet, GError **error);
bool rm_sound_finish(RmSound *sound, GError **error);

// The stretches that were lost, as RmIntervals.
const GArray *rm_sound_damage(const RmSound *sound);

// All of that for a file, which must have sound. `progress` may be NULL.
bool rm_sound_read(const char *path, RmSoundSink sink, const RmProgress *progress, GError **error);

// The first `seconds` of a file's mixed sound, as an array of floats.
GArray *rm_sound_load(const char *path, double seconds, GError **error);
