// From a decoded frame to the picture that a player shows.
#pragma once

#include "base/image.h"
#include "media/source.h"

// Narrows the frame, without copying, to a rectangle given in displayed pixels. False if that lies outside.
bool rm_view_crop(const RmVideo *video, AVFrame *frame, RmRect crop, GError **error);

// The size of the frame as displayed.
RmRect rm_view_size(const RmVideo *video, const AVFrame *frame);

// Whether it needs no turning, stretching or deinterlacing.
bool rm_view_is_as_stored(const RmVideo *video, const AVFrame *frame);

// Upright, in sRGB, with square pixels, and shrunk to fit a square of `longest_side`.
RmImage *rm_view_picture(const RmVideo *video, const AVFrame *frame, int longest_side, GError **error);
