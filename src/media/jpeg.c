#include "media/jpeg.h"

#include <turbojpeg.h>

typedef void Codec;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Codec, tjDestroy)

// Below this quality, colour is kept at half the resolution.
enum { FULL_COLOUR_QUALITY = 90 };

static GBytes *encode(const RmImage *image, int sampling, int quality, GError **error) {
    g_autoptr(Codec) codec = tjInitCompress();
    unsigned char *data = NULL;
    unsigned long size = 0;
    GBytes *jpeg = NULL;
    if (codec && tjCompress2(codec, image->pixels, image->width, 0, image->height, TJPF_RGB, &data, &size,
                             sampling, quality, TJFLAG_ACCURATEDCT) == 0)
        jpeg = g_bytes_new(data, size);
    else
        (void)rm_fail(error, "cannot encode a JPEG (%s)", tjGetErrorStr2(codec));
    tjFree(data);
    return jpeg;
}

GBytes *rm_jpeg_encode(const RmImage *image, int quality, GError **error) {
    return encode(image, quality < FULL_COLOUR_QUALITY ? TJSAMP_420 : TJSAMP_444, quality, error);
}

GBytes *rm_jpeg_encode_grey(const RmImage *image, int quality, GError **error) {
    return encode(image, TJSAMP_GRAY, quality, error);
}

static bool fail_to_decode(Codec *codec, GError **error) {
    return rm_fail(error, "cannot decode a JPEG (%s)", tjGetErrorStr2(codec));
}

static bool measure(Codec *codec, GBytes *jpeg, int shrink, int *width, int *height, GError **error) {
    int sampling = 0, colours = 0;
    if (!codec || tjDecompressHeader3(codec, g_bytes_get_data(jpeg, NULL), g_bytes_get_size(jpeg), width,
                                      height, &sampling, &colours) != 0)
        return fail_to_decode(codec, error);
    *width = (*width + shrink - 1) / shrink;
    *height = (*height + shrink - 1) / shrink;
    return true;
}

bool rm_jpeg_size(GBytes *jpeg, int *width, int *height) {
    g_autoptr(Codec) codec = tjInitDecompress();
    return measure(codec, jpeg, 1, width, height, NULL);
}

static bool decode(Codec *codec, GBytes *jpeg, uint8_t *pixels, int width, int height, int format,
                   GError **error) {
    return tjDecompress2(codec, g_bytes_get_data(jpeg, NULL), g_bytes_get_size(jpeg), pixels, width, 0,
                         height, format, 0) == 0 ||
           fail_to_decode(codec, error);
}

RmImage *rm_jpeg_decode(GBytes *jpeg, int shrink, GError **error) {
    g_autoptr(Codec) codec = tjInitDecompress();
    int width = 0, height = 0;
    if (!measure(codec, jpeg, shrink, &width, &height, error))
        return NULL;
    g_autoptr(RmImage) image = rm_image_new(width, height);
    return decode(codec, jpeg, image->pixels, width, height, TJPF_RGB, error) ? g_steal_pointer(&image)
                                                                              : NULL;
}

uint8_t *rm_jpeg_decode_grey(GBytes *jpeg, int shrink, int *width, int *height, GError **error) {
    g_autoptr(Codec) codec = tjInitDecompress();
    if (!measure(codec, jpeg, shrink, width, height, error))
        return NULL;
    g_autofree uint8_t *pixels = g_malloc((size_t)*width * *height);
    return decode(codec, jpeg, pixels, *width, *height, TJPF_GRAY, error) ? g_steal_pointer(&pixels) : NULL;
}
