#include "media/luma.h"

#include "base/simd.h"

#include <glib.h>
#include <libavutil/pixdesc.h>
#include <stdbool.h>

// Lines are read with gaps, which the processor's own prefetching does not bridge.
enum { CACHE_LINE = 64, LINES_AHEAD = 4 };

RM_VECTORISED static void add_bytes(const uint8_t *restrict line, const uint8_t *ahead,
                                    uint16_t *restrict sums, int width) {
    for (int x = 0; x < width; x += CACHE_LINE)
        __builtin_prefetch(ahead + x);
    for (int x = 0; x < width; x++)
        sums[x] += line[x];
}

void rm_luma_add_line(const AVFrame *frame, int y, uint16_t *restrict sums, uint16_t *restrict scratch) {
    const AVPixFmtDescriptor *format = av_pix_fmt_desc_get(frame->format);
    int component = format->flags & AV_PIX_FMT_FLAG_RGB && format->nb_components > 1, width = frame->width;
    const AVComponentDescriptor *layout = &format->comp[component];
    bool indexed = format->flags & AV_PIX_FMT_FLAG_PAL;
    if (layout->depth == 8 && layout->step == 1 && !indexed) {
        const uint8_t *top = frame->data[layout->plane];
        ptrdiff_t stride = frame->linesize[layout->plane];
        add_bytes(top + y * stride, top + MIN(y + LINES_AHEAD, frame->height - 1) * stride, sums, width);
        return;
    }
    av_read_image_line(scratch, (const uint8_t **)frame->data, frame->linesize, format, 0, y, component,
                       width, indexed);
    for (int x = 0; x < width; x++)
        sums[x] += scratch[x] << 8 >> MIN(layout->depth, 16);
}
