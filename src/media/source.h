// A recording, read from start to end as segments: runs of video packets that begin at a keyframe.
// Times are seconds from the start of playback; packets carry them in microseconds.
#pragma once

#include "base/error.h"

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>

typedef struct RmSource RmSource;

// What it takes to decode the picture and show it as a player would.
typedef struct {
    const AVCodec *codec;
    const AVCodecParameters *parameters;
    AVRational pixel_aspect;                       // the container's, which overrides each frame's; or 0
    bool transposed, flipped_across, flipped_down; // applied in this order
} RmVideo;

typedef struct {
    GPtrArray *packets; // in decoding order
    double start, end;  // `end` is the next segment's start, or the end of the picture
    bool keyed;         // it begins at a keyframe
    bool whole;         // keyed, and complete up to the next keyframe or the end: it can be decoded alone
    AVPacket *next_keyframe; // the next segment's first packet, if that is a keyframe
} RmSegment;

// File endings, in lower case. Sound files are recordings too.
extern const char *const rm_recording_endings[], *const rm_sound_endings[];

// Is shown the packets of sound and subtitles as they go by, from the moment that the source is opened.
// Reading ends when it returns false.
typedef struct {
    bool (*see)(void *user, const AVFormatContext *container, const AVPacket *packet);
    void *user;
} RmTap;

// `path` is a file, or "-" for standard input. Segments that end before `start` may be skipped. `tap` may be
// NULL.
RmSource *rm_source_open(const char *path, double start, const RmTap *tap, GError **error);
// For a live run: the same, or a stream's address, or an HLS playlist. Waiting ends once `gives_up` is true.
RmSource *rm_source_open_live(const char *path, int (*gives_up)(void *user), void *user, GError **error);

bool rm_is_address(const char *source);
// Without the password and the query that an address may have.
char *rm_source_name(const char *source);

// Whether it has no known end; and whether it delivers several seconds at a time, as HLS does.
bool rm_source_is_endless(const RmSource *source);
bool rm_source_comes_in_bursts(const RmSource *source);

// The next packet alone, without waiting for the one after. Do not mix it with rm_source_read().
RmSegment *rm_source_read_packet(RmSource *source);

void rm_source_free(RmSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RmSource, rm_source_free)

// NULL when there is only sound.
const RmVideo *rm_source_video(const RmSource *source);

// False for a pipe, which can be read only once.
bool rm_source_is_seekable(const RmSource *source);

// What the file claims, or 0; and how far picture or sound has been read.
double rm_source_declared_duration(const RmSource *source);
double rm_source_position(const RmSource *source);

// NULL at the end, or where the rest cannot be read.
RmSegment *rm_source_read(RmSource *source);
void rm_segment_free(RmSegment *segment);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RmSegment, rm_segment_free)

// Valid once the source has been read to its end: true if less came than the file promised.
bool rm_source_was_cut_off(const RmSource *source);

static inline double rm_seconds(int64_t microseconds) {
    return (double)microseconds / AV_TIME_BASE;
}
