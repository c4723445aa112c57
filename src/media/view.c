#include "media/view.h"

#include "media/hdr.h"
#include "media/scale.h"

#include <math.h>

static double pixel_aspect(const RmVideo *video, const AVFrame *frame) {
    AVRational aspect = video->pixel_aspect.num > 0 ? video->pixel_aspect : frame->sample_aspect_ratio;
    return aspect.num > 0 && aspect.den > 0 ? CLAMP(av_q2d(aspect), 1.0 / 16, 16) : 1;
}

// The two fields of an interlaced frame show two moments, so only one is looked at.
static AVFrame one_moment(const AVFrame *frame) {
    AVFrame view = *frame;
#ifdef AV_FRAME_FLAG_INTERLACED
    bool interlaced = frame->flags & AV_FRAME_FLAG_INTERLACED;
#else
    bool interlaced = frame->interlaced_frame;
#endif
    if (interlaced && frame->height >= 4) {
        view.height /= 2;
        for (int plane = 0; plane < AV_NUM_DATA_POINTERS; plane++)
            view.linesize[plane] *= 2;
    }
    return view;
}

// The stored pixels to cut from the two ends of one displayed axis. `density` is stored per displayed.
static bool margins(int start, int length, int stored, double density, bool flipped, size_t *before,
                    size_t *after) {
    double from = round(start * density), to = fmin(round(((double)start + length) * density), stored);
    if (from >= to)
        return false;
    *(flipped ? after : before) = (size_t)from;
    *(flipped ? before : after) = (size_t)(stored - to);
    return true;
}

bool rm_view_crop(const RmVideo *video, AVFrame *frame, RmRect crop, GError **error) {
    bool turned = video->transposed;
    RmRect r = turned ? (RmRect){crop.y, crop.x, crop.height, crop.width} : crop;
    bool inside =
        margins(r.x, r.width, frame->width, 1 / pixel_aspect(video, frame),
                turned ? video->flipped_down : video->flipped_across, &frame->crop_left,
                &frame->crop_right) &&
        margins(r.y, r.height, frame->height, 1, turned ? video->flipped_across : video->flipped_down,
                &frame->crop_top, &frame->crop_bottom);
    return (inside && av_frame_apply_cropping(frame, AV_FRAME_CROP_UNALIGNED) >= 0) ||
           rm_fail(error, "the crop lies outside the picture");
}

static RmImage *orient(const RmVideo *video, const RmImage *stored) {
    RmImage *shown = video->transposed ? rm_image_new(stored->height, stored->width)
                                       : rm_image_new(stored->width, stored->height);
    for (int y = 0; y < shown->height; y++) {
        for (int x = 0; x < shown->width; x++) {
            int across = video->flipped_across ? shown->width - 1 - x : x,
                down = video->flipped_down ? shown->height - 1 - y : y;
            memcpy(rm_image_at(shown, x, y),
                   video->transposed ? rm_image_at(stored, down, across) : rm_image_at(stored, across, down),
                   3);
        }
    }
    return shown;
}

RmRect rm_view_size(const RmVideo *video, const AVFrame *frame) {
    int width = (int)fmax(round(frame->width * pixel_aspect(video, frame)), 1);
    return video->transposed ? (RmRect){0, 0, frame->height, width} : (RmRect){0, 0, width, frame->height};
}

bool rm_view_is_as_stored(const RmVideo *video, const AVFrame *frame) {
    return !video->transposed && !video->flipped_across && !video->flipped_down &&
           pixel_aspect(video, frame) == 1 && one_moment(frame).height == frame->height;
}

RmImage *rm_view_picture(const RmVideo *video, const AVFrame *frame, int longest_side, GError **error) {
    double width = frame->width * pixel_aspect(video, frame);
    int side = (int)fmin(longest_side, fmax(round(width), frame->height));
    RmRect size = rm_rect_fit(width / frame->height, (RmRect){0, 0, side, side});
    AVFrame moment = one_moment(frame);
    g_autoptr(RmImage) stored = rm_frame_to_image(&moment, size.width, size.height);
    if (!stored) {
        (void)rm_fail(error, "cannot convert its pixel format");
        return NULL;
    }
    rm_hdr_to_srgb(stored, frame->color_trc);
    return video->transposed || video->flipped_across || video->flipped_down ? orient(video, stored)
                                                                             : g_steal_pointer(&stored);
}
