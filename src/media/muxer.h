// A media file that appears under its name only once it is complete.
#pragma once

#include "base/draft.h"

#include <libavformat/avformat.h>

typedef struct {
    RmDraft *file;
    AVFormatContext *context;
} RmMuxer;

// `format` is FFmpeg's name for it. Streams and the header are the caller's to add.
bool rm_muxer_open(RmMuxer *muxer, const char *format, const char *path, GError **error);
bool rm_muxer_finish(RmMuxer *muxer, GError **error);
void rm_muxer_clear(RmMuxer *muxer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RmMuxer, rm_muxer_clear)

// False, with the failure set, if FFmpeg's `status` is one.
bool rm_muxer_accept(const RmMuxer *muxer, int status, GError **error);
