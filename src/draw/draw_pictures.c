#include "draw/draw.h"

#include "media/scale.h"

#include <math.h>

cairo_surface_t *rm_surface_from_image(const RmImage *image) {
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, image->width, image->height);
    uint32_t *to = (uint32_t *)cairo_image_surface_get_data(surface); // rows of 32-bit pixels need no padding
    const uint8_t *from = image->pixels;
    for (size_t left = to ? rm_image_bytes(image) / 3 : 0; left > 0; left--, from += 3)
        *to++ = (uint32_t)from[0] << 16 | from[1] << 8 | from[2];
    cairo_surface_mark_dirty(surface);
    return surface;
}

RmImage *rm_surface_to_image(cairo_surface_t *surface) {
    cairo_surface_flush(surface);
    RmBox box = rm_surface_box(surface);
    RmImage *image = rm_image_new((int)box.width, (int)box.height);
    const uint32_t *from = (const uint32_t *)cairo_image_surface_get_data(surface);
    uint8_t *to = image->pixels;
    for (size_t left = rm_image_bytes(image) / 3; left > 0; left--, to += 3) {
        uint32_t pixel = *from++;
        to[0] = pixel >> 16;
        to[1] = pixel >> 8;
        to[2] = pixel;
    }
    return image;
}

void rm_draw_surface(RmCanvas *canvas, RmBox box, cairo_surface_t *surface) {
    RmBox size = rm_surface_box(surface), inside = rm_canvas_enter(canvas, box, size.width);
    cairo_scale(canvas->cairo, 1, inside.height / size.height);
    cairo_set_source_surface(canvas->cairo, surface, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(canvas->cairo), CAIRO_EXTEND_PAD);
    cairo_pattern_set_filter(cairo_get_source(canvas->cairo), CAIRO_FILTER_BILINEAR);
    cairo_paint(canvas->cairo);
    rm_canvas_leave(canvas);
}

// Cairo's bilinear filter is the faster, but skips pixels when it shrinks by more than about half.
static void draw_region(RmCanvas *canvas, RmBox box, const RmImage *image, RmRect region) {
    int width = rm_canvas_pixels(canvas, box.width), height = rm_canvas_pixels(canvas, box.height);
    g_autoptr(RmImage) small = NULL;
    if (region.width > 1.6 * width)
        small = rm_image_resize(image, &region, width, height);
    if (small) {
        image = small;
        region = (RmRect){0, 0, width, height};
    }
    cairo_surface_t *surface = rm_surface_from_image(image);
    rm_canvas_enter(canvas, box, region.width);
    double stretch = box.height / fmax(box.width, 1) * region.width / region.height;
    rm_draw_surface(canvas, (RmBox){-region.x, -region.y * stretch, image->width, image->height * stretch},
                    surface);
    rm_canvas_leave(canvas);
    cairo_surface_destroy(surface);
}

void rm_draw_image_fit(RmCanvas *canvas, RmBox box, const RmImage *image) {
    draw_region(canvas, rm_box_fit(box, (double)image->width / image->height), image,
                (RmRect){0, 0, image->width, image->height});
}

void rm_draw_image_fill(RmCanvas *canvas, RmBox box, const RmImage *image, double across, double down) {
    RmRect kept =
        rm_rect_fit(fmax(box.width, 1) / fmax(box.height, 1), (RmRect){0, 0, image->width, image->height});
    kept.x = (int)(across * (image->width - kept.width));
    kept.y = (int)(down * (image->height - kept.height));
    draw_region(canvas, box, image, kept);
}

void rm_draw_image_stretched(RmCanvas *canvas, RmBox box, const RmImage *image) {
    RmBox pixels = rm_canvas_pixel_box(canvas, box);
    g_autoptr(RmImage) resized = rm_image_resize(image, NULL, (int)pixels.width, (int)pixels.height);
    cairo_surface_t *surface = rm_surface_from_image(resized);
    rm_draw_surface(canvas, box, surface);
    cairo_surface_destroy(surface);
}
