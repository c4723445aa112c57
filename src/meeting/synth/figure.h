// A drawn person, who acts out the agenda.
#pragma once

#include "draw/draw.h"
#include "meeting/synth/agenda.h"

typedef struct {
    int person;
    RmColour skin, hair, shirt;
    double build;     // 1 is average
    double phases[6]; // of their restlessness
    double hand;      // -1 or 1: the side that writes
    double bow, pen;  // how far the head drops and the hand travels when writing, in pixels
} RmFigure;

// Skin is any of Monk's tones 2 to 9.
RmFigure rm_figure_new(int person, GRand *random);

// Draws them in the region if they are at that place, or on their way. `table` is drawn over a seated body.
void rm_figure_draw(RmCanvas *canvas, const RmFigure *figure, const RmAgenda *agenda, int place,
                    RmRect region, RmColour table, double time);

// The top of the table in the picture.
enum { RM_TABLE_TOP = 78 };
