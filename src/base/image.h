#pragma once

#include "base/box.h"

#include <glib.h>
#include <stdint.h>

// An upright 8-bit sRGB picture. Rows are packed: three bytes a pixel and no padding.
typedef struct {
    int width, height;
    uint8_t *pixels;
} RmImage;

// A picture with clear parts. Colours are not multiplied by opacity. Free it with g_free().
typedef struct {
    int width, height;
    uint8_t pixels[][4];
} RmArtwork;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RmArtwork, g_free)

// A wholly clear one.
RmArtwork *rm_artwork_new(int width, int height);

// A black picture.
RmImage *rm_image_new(int width, int height);
void rm_image_free(RmImage *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RmImage, rm_image_free)

static inline size_t rm_image_bytes(const RmImage *image) {
    return (size_t)image->width * image->height * 3;
}

static inline uint8_t *rm_image_at(const RmImage *image, int x, int y) {
    return image->pixels + ((size_t)y * image->width + x) * 3;
}

// Copies `image`, which must fit, with its top left corner at (x, y).
void rm_image_paste(RmImage *canvas, const RmImage *image, int x, int y);
