// Opens a media file safely, and finds its picture.
#pragma once

#include "media/source.h"

#include <libavformat/avformat.h>

// Whatever the file holds, nothing else is opened: no playlist's entries, and no network.
// With a `patience`, `path` may instead be a stream's address or an HLS playlist; waiting for it ends once
// its callback is true. A stream can name no file, and a playlist on disk no stream.
AVFormatContext *rm_container_open(const char *path, const AVIOInterruptCB *patience, GError **error);
void rm_container_close(AVFormatContext *container);

// The moving picture: not cover art. NULL if there is none.
AVStream *rm_container_video(const AVFormatContext *container);
bool rm_container_describe(const AVStream *stream, RmVideo *video, GError **error);
