#include "draw/draw.h"

#include <math.h>

static double channel(RmColour colour, int shift) {
    return ((colour >> shift) & 0xff) / 255.0;
}

RmColour rm_colour_mix(RmColour from, RmColour to, double amount) {
    RmColour mixed = 0;
    for (int shift = 0; shift < 24; shift += 8)
        mixed |= (RmColour)lround(255 * (channel(from, shift) * (1 - amount) + channel(to, shift) * amount))
                 << shift;
    return mixed;
}

RmColour rm_colour_fade(RmColour colour, double opacity) {
    return (colour & RM_WHITE) | (RmColour)lround(255 * (1 - opacity)) << 24;
}

RmColour rm_colour_ink(RmColour ground) {
    double luma = 0.3 * channel(ground, 16) + 0.59 * channel(ground, 8) + 0.11 * channel(ground, 0);
    return luma > 0.6 ? 0x202124 : 0xf8f8f8;
}

RmCanvas *rm_canvas_new(int width, int height, unsigned seed, unsigned stream) {
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    RmCanvas *canvas = g_new(RmCanvas, 1);
    *canvas = (RmCanvas){.cairo = cairo_create(surface),
                         .rand = g_rand_new_with_seed_array((guint32[]){seed, stream}, 2),
                         .strings = g_string_chunk_new(4096)};
    cairo_surface_destroy(surface);
    cairo_set_line_join(canvas->cairo, CAIRO_LINE_JOIN_ROUND);
    return canvas;
}

void rm_canvas_free(RmCanvas *canvas) {
    if (!canvas)
        return;
    g_clear_object(&canvas->layout);
    cairo_destroy(canvas->cairo);
    g_rand_free(canvas->rand);
    g_string_chunk_free(canvas->strings);
    g_free(canvas);
}

RmBox rm_surface_box(cairo_surface_t *surface) {
    return (RmBox){0, 0, cairo_image_surface_get_width(surface), cairo_image_surface_get_height(surface)};
}

RmBox rm_canvas_box(const RmCanvas *canvas) {
    return rm_surface_box(cairo_get_target(canvas->cairo));
}

bool rm_canvas_check(const RmCanvas *canvas, GError **error) {
    if (canvas->unwritable)
        return rm_fail(error,
                       "no installed font can draw \"%s\": install fonts-dejavu-core, fonts-liberation2, "
                       "fonts-open-sans and fonts-roboto-unhinted",
                       canvas->unwritable);
    cairo_status_t status = cairo_status(canvas->cairo);
    return status == CAIRO_STATUS_SUCCESS ||
           rm_fail(error, "cannot draw: %s", cairo_status_to_string(status));
}

RmImage *rm_canvas_to_image(const RmCanvas *canvas, GError **error) {
    return rm_canvas_check(canvas, error) ? rm_surface_to_image(cairo_get_target(canvas->cairo)) : NULL;
}

const char *rm_canvas_format(RmCanvas *canvas, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_string_chunk_insert(canvas->strings, text);
}

RmBox rm_canvas_pixel_box(const RmCanvas *canvas, RmBox box) {
    cairo_user_to_device(canvas->cairo, &box.x, &box.y);
    cairo_user_to_device_distance(canvas->cairo, &box.width, &box.height);
    return (RmBox){round(box.x), round(box.y), fmax(1, round(box.x + box.width) - round(box.x)),
                   fmax(1, round(box.y + box.height) - round(box.y))};
}

// Edges on whole pixels are crisp, as a screen's are, and cairo fills and clips them much faster.
static RmBox snap_to_pixels(const RmCanvas *canvas, RmBox box) {
    RmBox snapped = rm_canvas_pixel_box(canvas, box);
    cairo_device_to_user(canvas->cairo, &snapped.x, &snapped.y);
    cairo_device_to_user_distance(canvas->cairo, &snapped.width, &snapped.height);
    return snapped;
}

static RmBox path_box(RmCanvas *canvas, RmBox box) {
    box = snap_to_pixels(canvas, box);
    cairo_rectangle(canvas->cairo, box.x, box.y, box.width, box.height);
    return box;
}

RmBox rm_canvas_enter(RmCanvas *canvas, RmBox box, double units) {
    cairo_save(canvas->cairo);
    box = path_box(canvas, box);
    cairo_clip(canvas->cairo);
    double scale = box.width / fmax(units, 1);
    cairo_translate(canvas->cairo, box.x, box.y);
    cairo_scale(canvas->cairo, scale, scale);
    return (RmBox){0, 0, box.width / scale, box.height / scale};
}

void rm_canvas_leave(RmCanvas *canvas) {
    cairo_restore(canvas->cairo);
}

int rm_canvas_pixels(const RmCanvas *canvas, double length) {
    double down = 0;
    cairo_user_to_device_distance(canvas->cairo, &length, &down);
    return (int)fmax(1, round(hypot(length, down)));
}

double rm_roll(RmCanvas *canvas, double low, double high) {
    return low + (high - low) * g_rand_double(canvas->rand);
}

int rm_roll_int(RmCanvas *canvas, int low, int high) {
    return g_rand_int_range(canvas->rand, low, MAX(low, high) + 1);
}

bool rm_roll_chance(RmCanvas *canvas, double probability) {
    return g_rand_double(canvas->rand) < probability;
}

RmColour rm_roll_colour(RmCanvas *canvas, double saturation, double brightness) {
    static const RmColour wheel[] = {0xff0000, 0xffff00, 0x00ff00, 0x00ffff, 0x0000ff, 0xff00ff, 0xff0000};
    double hue = rm_roll(canvas, 0, 6);
    RmColour pure = rm_colour_mix(wheel[(int)hue], wheel[(int)hue + 1], hue - floor(hue));
    return rm_colour_mix(RM_BLACK, rm_colour_mix(RM_WHITE, pure, saturation), brightness);
}

static void use_colour(RmCanvas *canvas, RmColour colour) {
    cairo_set_source_rgba(canvas->cairo, channel(colour, 16), channel(colour, 8), channel(colour, 0),
                          1 - channel(colour, 24));
}

void rm_draw_fill(RmCanvas *canvas, RmColour colour) {
    use_colour(canvas, colour);
    cairo_fill(canvas->cairo);
}

void rm_draw_stroke(RmCanvas *canvas, double thickness, RmColour colour) {
    use_colour(canvas, colour);
    cairo_set_line_width(canvas->cairo, thickness);
    cairo_stroke(canvas->cairo);
}

static void fill_with_blend(RmCanvas *canvas, cairo_pattern_t *blend, RmColour from, RmColour to) {
    const RmColour stops[] = {from, to};
    for (int i = 0; i < 2; i++)
        cairo_pattern_add_color_stop_rgba(blend, i, channel(stops[i], 16), channel(stops[i], 8),
                                          channel(stops[i], 0), 1 - channel(stops[i], 24));
    cairo_set_source(canvas->cairo, blend);
    cairo_pattern_destroy(blend);
    cairo_fill(canvas->cairo);
}

void rm_draw_fill_gradient(RmCanvas *canvas, RmBox span, RmColour from, RmColour to) {
    fill_with_blend(canvas,
                    cairo_pattern_create_linear(span.x, span.y, span.x + span.width, span.y + span.height),
                    from, to);
}

void rm_path_rounded(RmCanvas *canvas, RmBox box, double radius) {
    radius = fmin(radius, fmin(box.width, box.height) / 2);
    RmBox centres = rm_box_inset(box, radius, radius);
    cairo_new_sub_path(canvas->cairo);
    for (int corner = 0; corner < 4; corner++)
        cairo_arc(canvas->cairo, centres.x + (corner % 3 == 0 ? centres.width : 0),
                  centres.y + (corner < 2 ? centres.height : 0), radius, corner * G_PI_2,
                  (corner + 1) * G_PI_2);
    cairo_close_path(canvas->cairo);
}

// Makes `box` the square from -1 to 1, until cairo_restore. A flat box would put cairo in an error state.
static void enter_unit_circle(RmCanvas *canvas, RmBox box) {
    cairo_save(canvas->cairo);
    cairo_translate(canvas->cairo, box.x + box.width / 2, box.y + box.height / 2);
    cairo_scale(canvas->cairo, fmax(box.width / 2, 0.01), fmax(box.height / 2, 0.01));
    cairo_new_sub_path(canvas->cairo);
    cairo_arc(canvas->cairo, 0, 0, 1, 0, 2 * G_PI);
}

void rm_path_oval(RmCanvas *canvas, RmBox box) {
    enter_unit_circle(canvas, box);
    cairo_restore(canvas->cairo);
}

void rm_draw_box(RmCanvas *canvas, RmBox box, RmColour colour) {
    path_box(canvas, box);
    rm_draw_fill(canvas, colour);
}

void rm_draw_rounded(RmCanvas *canvas, RmBox box, double radius, RmColour colour) {
    rm_path_rounded(canvas, box, radius);
    rm_draw_fill(canvas, colour);
}

void rm_draw_outline(RmCanvas *canvas, RmBox box, double radius, double thickness, RmColour colour) {
    rm_path_rounded(canvas, rm_box_inset(box, thickness / 2, thickness / 2), radius);
    rm_draw_stroke(canvas, thickness, colour);
}

void rm_draw_oval(RmCanvas *canvas, RmBox box, RmColour colour) {
    rm_path_oval(canvas, box);
    rm_draw_fill(canvas, colour);
}

void rm_draw_glow(RmCanvas *canvas, RmBox box, RmColour colour) {
    enter_unit_circle(canvas, box);
    fill_with_blend(canvas, cairo_pattern_create_radial(0, 0, 0.1, 0, 0, 1), colour,
                    rm_colour_fade(colour, 0));
    cairo_restore(canvas->cairo);
}

void rm_draw_gradient(RmCanvas *canvas, RmBox box, RmColour from, RmColour to) {
    rm_draw_fill_gradient(canvas, path_box(canvas, box), from, to);
}
