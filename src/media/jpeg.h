// JPEG as Reelmap writes it, and reads it back. Users' pictures go through still.h.
#pragma once

#include "base/error.h"
#include "base/image.h"

// `quality` runs from 1 to 100.
GBytes *rm_jpeg_encode(const RmImage *image, int quality, GError **error);
GBytes *rm_jpeg_encode_grey(const RmImage *image, int quality, GError **error);

// False if it is no JPEG.
bool rm_jpeg_size(GBytes *jpeg, int *width, int *height);

// `shrink` is 1, 2, 4 or 8: it divides each side, rounding up, and saves time.
RmImage *rm_jpeg_decode(GBytes *jpeg, int shrink, GError **error);
// A byte of brightness a pixel.
uint8_t *rm_jpeg_decode_grey(GBytes *jpeg, int shrink, int *width, int *height, GError **error);
