// A drawn person of each of Monk's ten skin tones acts out the gestures before a wall and a wooden table.
#include "meeting/room/movements.h"
#include "meeting/synth/figure.h"
#include "support/support.h"

#include <math.h>

enum { WIDTH = 96, HEIGHT = 108, SECONDS = 80 };

static const RmDeed deeds[] = {{RM_SPEAKS, 0, 0, 0, 12},          {RM_NODDING, 0, 0, 15, 17.5},
                               {RM_SHAKING_HEAD, 0, 0, 20, 22.5}, {RM_POINTING, 0, 0, 25, 27.5},
                               {RM_WRITING, 0, 0, 31, 42},        {RM_IS_AWAY, 0, RM_SCREEN, 56, 64},
                               {RM_STANDING_UP, 0, 0, 53, 54.5},  {RM_SITTING_DOWN, 0, 0, 65.5, 67}};

// Returns the share of the first 50 seconds in which the head was found where it is.
static double watch(RmColour skin, const float *priors, GArray *gestures) {
    g_autoptr(GArray) acted =
        g_array_append_vals(g_array_new(false, false, sizeof(RmDeed)), deeds, G_N_ELEMENTS(deeds));
    RmFigure figure = {.skin = skin,
                       .hair = 0x101014,
                       .shirt = 0x2f4f8f,
                       .build = 1,
                       .phases = {10, 20, 30, 40, 50, 60},
                       .hand = -1,
                       .bow = 4,
                       .pen = 1.2};
    g_autoptr(RmCanvas) canvas = rm_canvas_new(WIDTH, HEIGHT, 0, 0);
    g_autofree RmSighting *seen = g_new(RmSighting, (size_t)SECONDS * RM_SIGHT_RATE);
    RmEye *eye = rm_eye_new(WIDTH, HEIGHT, false, priors);
    RmRect whole = {0, 0, WIDTH, HEIGHT};
    int found = 0;
    for (int t = 0; t < SECONDS * RM_SIGHT_RATE; t++) {
        rm_draw_box(canvas, rm_canvas_box(canvas), 0x8e9aa6);
        rm_draw_box(canvas, (RmBox){0, RM_TABLE_TOP, WIDTH, HEIGHT}, 0xc08a5c);
        rm_figure_draw(canvas, &figure, &(RmAgenda){SECONDS, NULL, acted}, RM_FIRST_SEAT, whole, 0xc08a5c,
                       (double)t / RM_SIGHT_RATE);
        g_autoptr(RmImage) picture = rm_surface_to_image(cairo_get_target(canvas->cairo));
        seen[t] = rm_eye_look(eye, picture, whole);
        found += t < 50 * RM_SIGHT_RATE &&
                 hypot(seen[t].head.x * HEIGHT - WIDTH / 2.0, seen[t].head.y * HEIGHT - 40) < 9;
    }
    rm_eye_free(eye);
    g_autoptr(RmMeeting) meeting = rm_meeting_new(0, SECONDS);
    rm_read_movements(seen, SECONDS * RM_SIGHT_RATE, meeting, rm_meeting_place(meeting, "A"), gestures);
    return found / (50.0 * RM_SIGHT_RATE);
}

static bool was_seen(const GArray *gestures, RmDeed deed) {
    for (const RmCue *cue = rm_cue_at(gestures, 0); cue < rm_cue_at(gestures, gestures->len); cue++)
        if (g_str_equal(cue->text, rm_sign_names[deed.kind]) && cue->start < deed.end &&
            deed.start < cue->end)
            return true;
    return false;
}

static void heads_and_gestures_are_found_in_every_skin_tone(G_GNUC_UNUSED void **state) {
    static const RmColour tones[] = {0xf6ede4, 0xf3e7db, 0xf7ead0, 0xeadaba, 0xd7bd96,
                                     0xa07e56, 0x825c43, 0x604134, 0x3a312a, 0x292420};
    g_autofree RmSkin *skin = rm_skin_parse(NULL, NULL);
    g_autofree float *priors = rm_tone_priors(skin);
    for (size_t i = 0; i < G_N_ELEMENTS(tones); i++) {
        g_autoptr(GArray) gestures = rm_cues_new();
        double share = watch(tones[i], priors, gestures);
        int seen = 0;
        for (size_t k = 0; k < G_N_ELEMENTS(deeds); k++)
            seen += deeds[k].kind >= RM_WRITING && was_seen(gestures, deeds[k]);
        print_message("tone %zu: head %.0f%% of the time; %d of 6 gestures, in %u claims\n", i + 1,
                      100 * share, seen, gestures->len);
        assert_true(share > 0.9 && seen >= 4 && gestures->len <= 8);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(heads_and_gestures_are_found_in_every_skin_tone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
