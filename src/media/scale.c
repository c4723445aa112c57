#include "media/scale.h"

#include <libswscale/swscale.h>
#include <stdbool.h>

// Building a scaler costs about as much as using it, so each thread keeps its last ones.
enum { KEPT_SCALERS = 2 };

typedef struct {
    int source_width, source_height, format, range, colorspace, width, height;
} Conversion;

typedef struct {
    Conversion conversions[KEPT_SCALERS];
    struct SwsContext *contexts[KEPT_SCALERS];
    int oldest;
} Scalers;

static void free_scalers(void *data) {
    Scalers *scalers = data;
    for (int i = 0; i < KEPT_SCALERS; i++)
        sws_freeContext(scalers->contexts[i]);
    g_free(scalers);
}

static struct SwsContext *new_scaler(const Conversion *c) {
    // Without full chroma interpolation, swscale halves the colour resolution of RGB output. That loses
    // nothing where a frame keeps its size, and is several times as fast; but it leaves out a ragged edge.
    bool direct = c->format == AV_PIX_FMT_YUV420P && c->width == c->source_width &&
                  c->height == c->source_height && c->width % 16 == 0 && c->height % 2 == 0;
    struct SwsContext *context =
        sws_getContext(c->source_width, c->source_height, c->format, c->width, c->height, AV_PIX_FMT_RGB24,
                       SWS_BILINEAR | (direct ? 0 : SWS_FULL_CHR_H_INT), NULL, NULL, NULL);
    if (context && c->format != AV_PIX_FMT_RGB24)
        sws_setColorspaceDetails(context, sws_getCoefficients(c->colorspace), c->range == AVCOL_RANGE_JPEG,
                                 sws_getCoefficients(SWS_CS_DEFAULT), 1, 0, 1 << 16, 1 << 16);
    return context;
}

static struct SwsContext *scaler_for(const Conversion *conversion) {
    static GPrivate key = G_PRIVATE_INIT(free_scalers);
    Scalers *scalers = g_private_get(&key);
    if (!scalers) {
        scalers = g_new0(Scalers, 1);
        g_private_set(&key, scalers);
    }
    for (int i = 0; i < KEPT_SCALERS; i++)
        if (memcmp(&scalers->conversions[i], conversion, sizeof *conversion) == 0)
            return scalers->contexts[i];
    int slot = scalers->oldest;
    scalers->oldest = (slot + 1) % KEPT_SCALERS;
    sws_freeContext(scalers->contexts[slot]);
    scalers->conversions[slot] = *conversion;
    return scalers->contexts[slot] = new_scaler(conversion);
}

RmImage *rm_frame_to_image(const AVFrame *frame, int width, int height) {
    struct SwsContext *scaler = scaler_for(&(Conversion){
        frame->width, frame->height, frame->format, frame->color_range, frame->colorspace, width, height});
    if (!scaler)
        return NULL;
    RmImage *image = rm_image_new(width, height);
    sws_scale(scaler, (const uint8_t *const *)frame->data, frame->linesize, 0, frame->height,
              (uint8_t *[4]){image->pixels}, (int[4]){width * 3});
    return image;
}

RmImage *rm_image_resize(const RmImage *image, const RmRect *region, int width, int height) {
    RmRect part = region ? *region : (RmRect){0, 0, image->width, image->height};
    AVFrame view = {.data = {rm_image_at(image, part.x, part.y)},
                    .linesize = {image->width * 3},
                    .width = part.width,
                    .height = part.height,
                    .format = AV_PIX_FMT_RGB24};
    return rm_frame_to_image(&view, width, height);
}

RmImage *rm_image_letterbox(const RmImage *image, int width, int height) {
    RmRect place = rm_rect_fit((double)image->width / image->height, (RmRect){0, 0, width, height});
    g_autoptr(RmImage) fitted = rm_image_resize(image, NULL, place.width, place.height);
    RmImage *canvas = rm_image_new(width, height);
    rm_image_paste(canvas, fitted, place.x, place.y);
    return canvas;
}
