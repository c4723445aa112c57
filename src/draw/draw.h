// What the generators of training pictures share: colours, shapes, text, pictures and dice.
#pragma once

#include "base/error.h"
#include "base/image.h"

#include <pango/pangocairo.h>

// 0xTTRRGGBB, where TT is transparency, so that a plain 0xRRGGBB is opaque.
typedef uint32_t RmColour;
enum { RM_BLACK = 0x000000, RM_WHITE = 0xffffff };

// Opaque, and `amount` (0 to 1) of the way from one colour to the other.
RmColour rm_colour_mix(RmColour from, RmColour to, double amount);
RmColour rm_colour_fade(RmColour colour, double opacity);
// Near black or white, whichever reads better on `ground`.
RmColour rm_colour_ink(RmColour ground);

// A surface and the random numbers that decide what goes on it. It belongs to the thread that made it.
typedef struct {
    cairo_t *cairo;
    GRand *rand;
    PangoLayout *layout;
    GStringChunk *strings;
    char *unwritable; // the first text that no installed font could draw
} RmCanvas;

// A black canvas. Each pair of `seed` and `stream` gives its own sequence of random numbers.
RmCanvas *rm_canvas_new(int width, int height, unsigned seed, unsigned stream);
void rm_canvas_free(RmCanvas *canvas);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RmCanvas, rm_canvas_free)

RmBox rm_canvas_box(const RmCanvas *canvas);
// Fails if anything could not be drawn, as when a font lacks a glyph.
bool rm_canvas_check(const RmCanvas *canvas, GError **error);
// NULL if that check fails.
RmImage *rm_canvas_to_image(const RmCanvas *canvas, GError **error);
// A string that lives as long as the canvas.
const char *rm_canvas_format(RmCanvas *canvas, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Until rm_canvas_leave, drawing is clipped to `box`, whose corner becomes the origin and whose width
// becomes `units`. Returns the box in those units.
RmBox rm_canvas_enter(RmCanvas *canvas, RmBox box, double units);
void rm_canvas_leave(RmCanvas *canvas);
// How many pixels long `length` is at the present scale.
int rm_canvas_pixels(const RmCanvas *canvas, double length);
// The pixels that `box` covers at the present scale.
RmBox rm_canvas_pixel_box(const RmCanvas *canvas, RmBox box);

// Roll at most once among one call's arguments or one initialiser: C leaves their order open.
double rm_roll(RmCanvas *canvas, double low, double high);
int rm_roll_int(RmCanvas *canvas, int low, int high); // both ends included
bool rm_roll_chance(RmCanvas *canvas, double probability);
RmColour rm_roll_colour(RmCanvas *canvas, double saturation, double brightness);
#define rm_roll_among(canvas, array) ((array)[rm_roll_int(canvas, 0, (int)G_N_ELEMENTS(array) - 1)])

void rm_draw_box(RmCanvas *canvas, RmBox box, RmColour colour);
void rm_draw_rounded(RmCanvas *canvas, RmBox box, double radius, RmColour colour);
void rm_draw_outline(RmCanvas *canvas, RmBox box, double radius, double thickness, RmColour colour);
void rm_draw_oval(RmCanvas *canvas, RmBox box, RmColour colour);
// An oval that fades away from its centre.
void rm_draw_glow(RmCanvas *canvas, RmBox box, RmColour colour);
// From the top left corner to the bottom right.
void rm_draw_gradient(RmCanvas *canvas, RmBox box, RmColour from, RmColour to);

// These let a caller build a path of its own, and then paint it.
void rm_path_rounded(RmCanvas *canvas, RmBox box, double radius);
void rm_path_oval(RmCanvas *canvas, RmBox box);
void rm_draw_fill(RmCanvas *canvas, RmColour colour);
void rm_draw_fill_gradient(RmCanvas *canvas, RmBox span, RmColour from, RmColour to);
void rm_draw_stroke(RmCanvas *canvas, double thickness, RmColour colour);

typedef enum {
    RM_FONT_LIBERATION_SANS,
    RM_FONT_OPEN_SANS,
    RM_FONT_ROBOTO,
    RM_FONT_DEJAVU_SANS,
    RM_FONT_LIBERATION_SERIF,
    RM_FONT_DEJAVU_SERIF,
    RM_FONT_LIBERATION_MONO,
    RM_FONT_DEJAVU_MONO,
} RmFont;

typedef struct {
    RmFont font;
    double size;
    RmColour colour;
    bool bold;
    PangoAlignment align;
} RmType;

// One line, halfway down `box` and shortened to fit it. Returns its width.
double rm_draw_label(RmCanvas *canvas, RmBox box, RmType type, const char *text);
// Wrapped lines from the top of `box`, as many as fit. Returns their height.
double rm_draw_paragraph(RmCanvas *canvas, RmBox box, RmType type, const char *text);
double rm_label_width(RmCanvas *canvas, RmType type, const char *text);
// A paragraph in Pango's markup, and its measures.
double rm_draw_markup(RmCanvas *canvas, RmBox box, RmType type, const char *markup);
double rm_markup_height(RmCanvas *canvas, RmBox box, RmType type, const char *markup);
double rm_markup_width(RmCanvas *canvas, RmType type, const char *markup);

RmBox rm_surface_box(cairo_surface_t *surface);
cairo_surface_t *rm_surface_from_image(const RmImage *image);
RmImage *rm_surface_to_image(cairo_surface_t *surface);

// Stretched over `box`.
void rm_draw_surface(RmCanvas *canvas, RmBox box, cairo_surface_t *surface);
// The whole picture, as large as fits, centred.
void rm_draw_image_fit(RmCanvas *canvas, RmBox box, const RmImage *image);
// Cropped to cover `box`. `across` and `down` (0 to 1) say which part is kept: 0 is the left or the top.
void rm_draw_image_fill(RmCanvas *canvas, RmBox box, const RmImage *image, double across, double down);
// Over exactly the pixels that rm_canvas_pixel_box gives.
void rm_draw_image_stretched(RmCanvas *canvas, RmBox box, const RmImage *image);
