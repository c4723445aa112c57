// Writes H.264 in MP4 the way meeting programs do: yuv420p, no B-frames, and a keyframe every ten seconds
// whatever the picture does.
#pragma once

#include "base/error.h"
#include "base/image.h"

#include <libavutil/frame.h>

typedef struct RmEncoder RmEncoder;

// The sides must be even; `rate` is frames a second. Nothing appears at `path` before rm_encoder_finish.
RmEncoder *rm_encoder_open(const char *path, int width, int height, int rate, GError **error);

// One for people to watch instead: smaller for its quality, and with a channel of sound.
enum { RM_FILM_SOUND_RATE = 48000 };
RmEncoder *rm_encoder_open_film(const char *path, int width, int height, int rate, GError **error);
bool rm_encoder_add_sound(RmEncoder *encoder, const float *samples, int count, GError **error);

// Adds one frame, of the size that was opened.
bool rm_encoder_add(RmEncoder *encoder, const RmImage *image, GError **error);
// The same for a decoded frame that has the video's size and coding of colour, as the first says.
bool rm_encoder_takes(const RmEncoder *encoder, const AVFrame *frame);
bool rm_encoder_add_frame(RmEncoder *encoder, const AVFrame *frame, GError **error);
// Adds the last frame again, which is much quicker.
bool rm_encoder_repeat(RmEncoder *encoder, GError **error);

// Completes the file and moves it to `path`, replacing what is there.
bool rm_encoder_finish(RmEncoder *encoder, GError **error);

// An unfinished file is deleted.
void rm_encoder_free(RmEncoder *encoder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RmEncoder, rm_encoder_free)
