// Upright rectangles, in whole pixels and in fractions.
#pragma once

typedef struct {
    int x, y, width, height;
} RmRect;

typedef struct {
    double x, y, width, height;
} RmBox;

// That share of the way from one to the other.
RmBox rm_box_between(RmBox a, RmBox b, double share);

// The intersection over the union.
double rm_box_overlap(RmBox a, RmBox b);
double rm_box_shared_area(RmBox a, RmBox b);

typedef enum { RM_SIDE_LEFT, RM_SIDE_RIGHT, RM_SIDE_TOP, RM_SIDE_BOTTOM } RmSide;

// Takes a strip off one side of `box`, and returns it. It is thinner if the box runs out.
RmBox rm_box_cut(RmBox *box, RmSide side, double thickness);
RmBox rm_box_inset(RmBox box, double across, double down);
// The part of `box` whose place and size are given as fractions of it.
RmBox rm_box_part(RmBox box, double x, double y, double width, double height);
// One cell of an even grid, counted along the rows.
RmBox rm_box_cell(RmBox box, int columns, int rows, int index);
RmBox rm_box_centre(RmBox box, double width, double height);
RmBox rm_box_fit(RmBox box, double aspect);

// The largest rectangle of the given width-to-height ratio that fits `within`, centred.
RmRect rm_rect_fit(double aspect, RmRect within);
