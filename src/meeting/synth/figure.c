#include "meeting/synth/figure.h"

#include <math.h>

typedef struct {
    double x, y;
} Spot;

typedef struct {
    Spot body, head, hands[2]; // the body's is the base of the neck
} Pose;

RmFigure rm_figure_new(int person, GRand *random) {
    static const RmColour skins[] = {0xf3e7db, 0xf7ead0, 0xeadaba, 0xd7bd96,
                                     0xa07e56, 0x825c43, 0x604134, 0x3a312a};
    static const RmColour hairs[] = {0x151515, 0x2b2420, 0x4a3423, 0x8c8c90, 0xa88a4a};
    static const RmColour shirts[] = {0x2f4f8f, 0x2e6b4f, 0x8f2f3f, 0x30343a, 0xdfe3ea,
                                      0x6a4f9a, 0x3f8fa8, 0x77808a, 0xb8a27c};
    RmFigure figure = {.person = person};
    // Swatches are paler and flatter than skin looks to a camera.
    figure.skin = rm_colour_mix(skins[g_rand_int_range(random, 0, G_N_ELEMENTS(skins))], 0xb0684c, 0.25);
    figure.hair = hairs[g_rand_int_range(random, 0, G_N_ELEMENTS(hairs))];
    figure.shirt = shirts[g_rand_int_range(random, 0, G_N_ELEMENTS(shirts))];
    figure.build = g_rand_double_range(random, 0.88, 1.1);
    for (size_t i = 0; i < G_N_ELEMENTS(figure.phases); i++)
        figure.phases[i] = g_rand_double_range(random, 0, 100);
    figure.hand = g_rand_double(random) < 0.15 ? 1 : -1;
    figure.bow = g_rand_double_range(random, 2, 5);
    figure.pen = g_rand_double_range(random, 0.6, 1.4);
    return figure;
}

// Smooth, from -1 to 1, and never quite repeating.
static double wander(const RmFigure *figure, int which, double time, double hertz) {
    double turn = 2 * G_PI * hertz * time + figure->phases[which];
    return 0.5 * sin(turn) + 0.3 * sin(1.73 * turn + 1) + 0.2 * sin(0.37 * turn + 2);
}

static double ease(double share) {
    share = CLAMP(share, 0, 1);
    return share * share * (3 - 2 * share);
}

// From 0 to 1 and back again over the deed.
static double doing(const RmFigure *figure, const RmAgenda *agenda, int kind, double time) {
    const RmDeed *deed = rm_agenda_deed(agenda, figure->person, kind, time);
    return deed ? ease(fmin(time - deed->start, deed->end - time) / 0.35) : 0;
}

static void move_towards(Spot *spot, double x, double y, double share) {
    spot->x += share * (x - spot->x);
    spot->y += share * (y - spot->y);
}

static Pose pose_at(const RmFigure *figure, const RmAgenda *agenda, Spot neck, bool standing, double time) {
    double speaking = doing(figure, agenda, RM_SPEAKS, time),
           writing = doing(figure, agenda, RM_WRITING, time);
    double size = figure->build * (standing ? 0.7 : 1),
           quick = sin(2 * G_PI * (1.7 + figure->phases[0] / 100) * time);
    neck.x += 4 * wander(figure, 0, time, standing ? 0.15 : 0.03);
    neck.y += 1.2 * wander(figure, 1, time, 0.02);
    Pose pose = {neck,
                 {neck.x + (0.5 + 0.7 * speaking) * wander(figure, 2, time, 0.5),
                  neck.y - 11 * size + (0.3 + 0.5 * speaking) * wander(figure, 3, time, 0.7)},
                 {{0, 0}}};
    pose.head.x += 1.8 * quick * doing(figure, agenda, RM_SHAKING_HEAD, time);
    pose.head.y += 1.5 * quick * doing(figure, agenda, RM_NODDING, time) +
                   figure->bow * fmax(writing, doing(figure, agenda, RM_LOOKS_DOWN, time));
    for (int i = 0; i < 2; i++) {
        double side = i ? -figure->hand : figure->hand,
               waving = speaking * ease(0.5 + 2 * wander(figure, 4 + i, time, 0.08));
        Spot *hand = &pose.hands[i];
        *hand = (Spot){neck.x + side * 16 * size + wander(figure, 4 + i, time, 0.04), neck.y + 36 * size};
        move_towards(hand, neck.x + side * (19 + 6 * wander(figure, 5 - i, time, 0.9)) * size,
                     neck.y + (22 + 7 * wander(figure, i, time, 1.1)) * size, waving);
        if (i == 0) {
            move_towards(hand,
                         neck.x + side * 7 + 4 * wander(figure, 2, time, 0.1) +
                             figure->pen * sin(2 * G_PI * 2.7 * time),
                         neck.y + 38 * size + figure->pen * wander(figure, 3, time, 3.1), writing);
            move_towards(hand, neck.x + side * 40 * size, neck.y - 2 * size,
                         doing(figure, agenda, RM_POINTING, time));
        }
        // Fiddling with a pen looks much like writing with it.
        double fidget = doing(figure, agenda, RM_FIDGETS, time) * (i == 0 || figure->phases[1] > 50);
        move_towards(hand, neck.x + side * 12 + 3 * wander(figure, 1, time, 1.3),
                     neck.y + 34 * size + 2 * wander(figure, 0, time, 1.6), fidget);
    }
    return pose;
}

static void draw_oval(RmCanvas *canvas, Spot centre, double across, double down, RmColour colour) {
    rm_draw_oval(canvas, (RmBox){centre.x - across, centre.y - down, 2 * across, 2 * down}, colour);
}

static void draw_pose(RmCanvas *canvas, const RmFigure *figure, Pose pose, double size, RmBox table,
                      RmColour wood) {
    rm_draw_rounded(canvas, (RmBox){pose.body.x - 17 * size, pose.body.y, 34 * size, 110}, 8 * size,
                    figure->shirt);
    rm_draw_box(canvas, table, wood);
    draw_oval(canvas, (Spot){pose.head.x, pose.head.y - 2 * size}, 10 * size, 11 * size, figure->hair);
    draw_oval(canvas, pose.head, 8.5 * size, 10.5 * size, figure->skin);
    draw_oval(canvas, (Spot){pose.head.x + 3 * size, pose.head.y + size}, 5 * size, 8 * size,
              rm_colour_fade(RM_BLACK, 0.1));
    for (int i = 0; i < 2; i++) {
        double side = i ? -figure->hand : figure->hand;
        draw_oval(canvas, (Spot){pose.head.x + side * 3.5 * size, pose.head.y - 2 * size}, 1.4 * size, size,
                  0x202024);
        cairo_move_to(canvas->cairo, pose.body.x + side * 15 * size, pose.body.y + 6 * size);
        cairo_line_to(canvas->cairo, pose.hands[i].x, pose.hands[i].y);
        rm_draw_stroke(canvas, 7 * size, rm_colour_mix(figure->shirt, RM_BLACK, 0.15));
    }
    for (int i = 0; i < 2; i++)
        draw_oval(canvas, pose.hands[i], 4.8 * size, 4 * size, figure->skin);
}

void rm_figure_draw(RmCanvas *canvas, const RmFigure *figure, const RmAgenda *agenda, int place,
                    RmRect region, RmColour table, double time) {
    const RmDeed *away = NULL;
    for (int step = -1; step <= 1 && !away; step++)
        away = rm_agenda_deed(agenda, figure->person, RM_IS_AWAY, time + step * 2 * RM_WALK_SECONDS);
    // Walks since they were last at the far place, or until they are there.
    double off = away ? fmax(away->start - time, time - away->end) / RM_WALK_SECONDS : 2;
    bool standing = place < RM_FIRST_SEAT;
    if (standing ? !away || away->place != place || off > 0.5
                 : place != RM_FIRST_SEAT + figure->person || off < 0.5)
        return;
    Spot neck = {region.x + region.width / 2.0, 50};
    if (standing) {
        neck = (Spot){neck.x + 18 * wander(figure, 5, time, 0.03) - 70 * ease(off + 0.5), 34};
    } else {
        neck.y -= 36 * ease(2 - off);
        neck.x += 80 * ease(2 * (1 - off));
    }
    Pose pose = pose_at(figure, agenda, neck, standing, time);
    if (place == RM_WHITEBOARD && !rm_agenda_deed(agenda, figure->person, RM_SPEAKS, time))
        pose.hands[0] = (Spot){neck.x + figure->hand * 18 + 4 * wander(figure, 2, time, 1.2),
                               24 + 4 * wander(figure, 3, time, 0.9)};
    cairo_save(canvas->cairo);
    cairo_rectangle(canvas->cairo, region.x, region.y, region.width, region.height);
    cairo_clip(canvas->cairo);
    draw_pose(canvas, figure, pose, figure->build * (standing ? 0.7 : 1),
              standing ? (RmBox){0} : (RmBox){region.x, RM_TABLE_TOP, region.width, region.height}, table);
    cairo_restore(canvas->cairo);
}
