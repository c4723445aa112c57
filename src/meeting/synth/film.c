// The pictures. Disturbance is noise, and a grey bar that stands before the lens and shifts now and then.
#include "media/encode.h"
#include "meeting/synth/figure.h"
#include "meeting/synth/venue.h"

#include <math.h>
#include <string.h>

enum { RATE = 10, NOISE_BYTES = 1 << 18, SLIDE_SECONDS = 17 };
// At full disturbance: the bar's share of the width, and the noise's deviation in grey levels.
static const double WIDEST_BAR = 1.0 / 3, MOST_NOISE = 14;

typedef struct {
    RmColour wall, table;
    double light;
} Decor;

static Decor decor_of(const RmVenue *venue) {
    static const RmColour walls[] = {0xd8dadc, 0xdcd2bc, 0xb9c6cf, 0xc9cfbd, 0xe0d6cc};
    static const RmColour tables[] = {0xb98d5e, 0xe4e4e0, 0x5d6168, 0x7b5536, 0xcdb48c};
    g_autoptr(GRand) random = g_rand_new_with_seed(venue->looks);
    Decor decor = {0};
    decor.wall = walls[g_rand_int_range(random, 0, G_N_ELEMENTS(walls))];
    decor.table = tables[g_rand_int_range(random, 0, G_N_ELEMENTS(tables))];
    decor.light = g_rand_double_range(random, 0.75, 1);
    return decor;
}

static void draw_backdrop(RmCanvas *canvas, Decor decor, int camera) {
    RmBox whole = rm_canvas_box(canvas);
    rm_draw_gradient(canvas, whole, decor.wall, rm_colour_mix(decor.wall, RM_BLACK, 0.2));
    for (int i = 0; camera > 0 && i < 5; i++) {
        double x = rm_roll(canvas, 0, 0.9), y = rm_roll(canvas, 0, 0.4);
        rm_draw_box(canvas, rm_box_part(whole, x, y, 0.1, 0.22), rm_roll_colour(canvas, 0.35, 0.6));
    }
    if (camera > 0)
        rm_draw_box(canvas, (RmBox){0, RM_TABLE_TOP, whole.width, whole.height}, decor.table);
    else
        rm_draw_box(canvas, rm_box_part(whole, 0.04, 0.1, 0.42, 0.55), 0xf2f4f6);
}

// The slides turn faster during a presentation, but the projector is always on.
static void draw_slide(RmCanvas *canvas, const RmAgenda *agenda, double time) {
    static const RmColour grounds[] = {0xf4f6fa, 0x27406b, 0xeef2e8, 0xf4f6fa, 0x3a3f47};
    bool presenting = false;
    for (int person = 0; person < RM_PEOPLE; person++)
        presenting |= rm_agenda_place(agenda, person, time) == RM_SCREEN;
    int slide = (int)(time / (presenting ? SLIDE_SECONDS : 6 * SLIDE_SECONDS));
    RmBox box = rm_box_part(rm_canvas_box(canvas), 0.56, 0.08, 0.4, 0.5);
    RmColour ground = grounds[slide % G_N_ELEMENTS(grounds)];
    rm_draw_box(canvas, box, ground);
    for (int line = 0; line < 4; line++)
        rm_draw_box(canvas,
                    rm_box_part(box, 0.1, 0.15 + 0.2 * line, 0.3 + 0.1 * ((slide * 7 + line * 3) % 6), 0.06),
                    rm_colour_ink(ground));
}

typedef struct {
    RmEncoder *encoder;
    double level;
    int8_t *noise;
    int bar, bar_until; // its left edge, and the frame at which it shifts
} Take;

static void clear_take(void *data) {
    rm_encoder_free(((Take *)data)->encoder);
    g_free(((Take *)data)->noise);
}

static bool add_frame(Take *take, const RmImage *clean, int frame, GRand *random, GError **error) {
    if (take->level == 0)
        return rm_encoder_add(take->encoder, clean, error);
    g_autoptr(RmImage) picture = rm_image_new(clean->width, clean->height);
    int width = (int)(take->level * WIDEST_BAR * clean->width), bytes = (int)rm_image_bytes(clean);
    if (frame >= take->bar_until) {
        take->bar = g_rand_int_range(random, 0, clean->width - width);
        take->bar_until = frame + RATE * g_rand_int_range(random, 15, 60);
    }
    memcpy(picture->pixels, clean->pixels, bytes);
    for (int y = 0; y < clean->height; y++)
        memset(rm_image_at(picture, take->bar, y), 128, (size_t)3 * width);
    const int8_t *restrict noise = take->noise + g_rand_int_range(random, 0, NOISE_BYTES - bytes);
    uint8_t *restrict pixels = picture->pixels;
    for (int i = 0; i < bytes; i++)
        pixels[i] = CLAMP(pixels[i] + noise[i], 0, 255);
    return rm_encoder_add(take->encoder, picture, error);
}

static GArray *open_takes(const char *const *paths, const int *disturbances, int count, GRand *random,
                          GError **error) {
    g_autoptr(GArray) takes = g_array_new(false, false, sizeof(Take));
    g_array_set_clear_func(takes, clear_take);
    for (int i = 0; i < count; i++) {
        Take take = {.encoder = rm_encoder_open(paths[i], RM_CAMERA_WIDTH, RM_CAMERA_HEIGHT, RATE, error),
                     .level = disturbances[i] / 100.0};
        if (!take.encoder)
            return NULL;
        take.noise = g_new0(int8_t, NOISE_BYTES);
        for (int k = 0; take.level > 0 && k < NOISE_BYTES; k++)
            take.noise[k] =
                (int8_t)lround(take.level * MOST_NOISE * sqrt(3) * g_rand_double_range(random, -1, 1));
        g_array_append_val(takes, take);
    }
    return g_steal_pointer(&takes);
}

bool rm_venue_film(const RmVenue *venue, const RmAgenda *agenda, int camera, const char *const *paths,
                   const int *disturbances, int count, guint32 seed, GError **error) {
    g_autoptr(GRand) cast = g_rand_new_with_seed(seed), random = g_rand_new_with_seed(seed + camera + 1);
    RmFigure figures[RM_PEOPLE];
    Decor decor = decor_of(venue);
    for (int person = 0; person < RM_PEOPLE; person++)
        figures[person] = rm_figure_new(person, cast);
    g_autoptr(RmCanvas) backdrop = rm_canvas_new(RM_CAMERA_WIDTH, RM_CAMERA_HEIGHT, venue->looks, camera);
    g_autoptr(RmCanvas) canvas = rm_canvas_new(RM_CAMERA_WIDTH, RM_CAMERA_HEIGHT, 0, 0);
    draw_backdrop(backdrop, decor, camera);
    g_autoptr(GArray) takes = open_takes(paths, disturbances, count, random, error);
    for (int frame = 0; takes && frame < agenda->seconds * RATE; frame++) {
        double time = (double)frame / RATE;
        cairo_set_source_surface(canvas->cairo, cairo_get_target(backdrop->cairo), 0, 0);
        cairo_paint(canvas->cairo);
        if (camera == 0)
            draw_slide(canvas, agenda, time);
        for (int i = 0; i < 2 * RM_PEOPLE; i++)
            rm_figure_draw(canvas, &figures[i / 2], agenda, 2 * camera + i % 2, rm_venue_region(i % 2),
                           decor.table, time);
        rm_draw_box(canvas, rm_canvas_box(canvas),
                    rm_colour_fade(RM_BLACK, 1 - decor.light * (0.96 + 0.04 * sin(time / 20 + seed % 7))));
        g_autoptr(RmImage) picture = rm_surface_to_image(cairo_get_target(canvas->cairo));
        for (int i = 0; i < count; i++)
            if (!add_frame(&g_array_index(takes, Take, i), picture, frame, random, error))
                return false;
    }
    for (int i = 0; takes && i < count; i++)
        if (!rm_encoder_finish(g_array_index(takes, Take, i).encoder, error))
            return false;
    return takes != NULL;
}
