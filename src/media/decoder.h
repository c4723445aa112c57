#pragma once

#include "media/source.h"

typedef struct RmDecoder RmDecoder;

// Receives frames in display order. The frame is the decoder's; the receiver may move its reference away.
typedef bool (*RmFrameFunc)(void *user, AVFrame *frame, GError **error);

RmDecoder *rm_decoder_new(const RmVideo *video, int threads, RmFrameFunc receive, void *user, GError **error);
void rm_decoder_free(RmDecoder *decoder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RmDecoder, rm_decoder_free)

// A NULL packet drains the decoder, which can then go on at a keyframe. Only the receiver makes this fail:
// a packet that cannot be decoded is counted and skipped.
bool rm_decoder_send(RmDecoder *decoder, const AVPacket *packet, GError **error);
// Whether the packets that follow are decoded without the deblocking filter.
void rm_decoder_skip_deblocking(RmDecoder *decoder, bool skip);
// Whether those of them that no other frame leans on are left out.
void rm_decoder_skip_leaves(RmDecoder *decoder, bool skip);
int rm_decoder_failures(const RmDecoder *decoder);

static inline double rm_frame_time(const AVFrame *frame) {
    return rm_seconds(frame->best_effort_timestamp);
}

static inline bool rm_frame_is_damaged(const AVFrame *frame) {
    return frame->decode_error_flags || frame->flags & AV_FRAME_FLAG_CORRUPT;
}
