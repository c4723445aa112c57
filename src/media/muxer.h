// An MP4 file that appears only when it is complete.
#pragma once

#include "base/error.h"

#include <libavformat/avformat.h>

typedef struct {
    char *path, *partial_path;
    AVFormatContext *context;
} RmMuxer;

// Add the streams to `context` and write its header next.
bool rm_muxer_open(RmMuxer *muxer, const char *path, GError **error);
// Turns a status of FFmpeg's into a failure that names the file.
bool rm_muxer_accept(const RmMuxer *muxer, int status, GError **error);
// Completes the file and moves it to its path, replacing what is there.
bool rm_muxer_finish(RmMuxer *muxer, GError **error);

// An unfinished file is deleted.
void rm_muxer_clear(RmMuxer *muxer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RmMuxer, rm_muxer_clear)
