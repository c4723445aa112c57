#include "base/image.h"

#include <string.h>

// swscale's vector code reads and writes a little past the last pixel.
enum { VECTOR_SLACK = 64 };

RmImage *rm_image_new(int width, int height) {
    RmImage *image = g_new(RmImage, 1);
    *image = (RmImage){.width = width, .height = height};
    image->pixels = g_malloc0(rm_image_bytes(image) + VECTOR_SLACK);
    return image;
}

void rm_image_free(RmImage *image) {
    if (image)
        g_free(image->pixels);
    g_free(image);
}

void rm_image_paste(RmImage *canvas, const RmImage *image, int x, int y) {
    for (int row = 0; row < image->height; row++)
        memcpy(rm_image_at(canvas, x, y + row), rm_image_at(image, 0, row), (size_t)image->width * 3);
}

RmArtwork *rm_artwork_new(int width, int height) {
    RmArtwork *artwork = g_malloc0(sizeof *artwork + (size_t)width * height * 4);
    artwork->width = width;
    artwork->height = height;
    return artwork;
}
