// Still pictures, read through libvips.
#pragma once

#include "media/jpeg.h"

extern const char *const rm_still_endings[];

// The picture upright, in sRGB, over white where it is clear, and shrunk to fit a square of `longest_side`.
RmImage *rm_still_read(const char *path, int longest_side, GError **error);
// A file; or with `pixels`, packed rows of 1 to 4 bytes a pixel: grey or RGB, perhaps with opacity after it.
typedef struct {
    const char *path;
    const uint8_t *pixels;
    int width, height, channels;
} RmStill;

// The same, with the size that the upright picture has in full.
RmImage *rm_still_load(RmStill still, int longest_side, RmRect *full, GError **error);
RmImage *rm_still_decode(GBytes *file, int longest_side, GError **error);

extern const char *const rm_artwork_endings[];

// A still or an SVG drawing, with its clear parts, and scaled so that its longest side is `side`.
RmArtwork *rm_artwork_decode(GBytes *file, int side, GError **error);
