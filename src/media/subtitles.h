// The text subtitles inside a recording.
#pragma once

#include "media/cues.h"

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>

typedef struct {
    AVCodecContext *decoder;

    GArray *captions; // NULL until there is one
} RmSubtitles;

// Takes what a source's tap sees. It follows the first track that is text, and not just forced subtitles.
void rm_subtitles_feed(RmSubtitles *subtitles, const AVFormatContext *container, const AVPacket *packet);
void rm_subtitles_clear(RmSubtitles *subtitles);
