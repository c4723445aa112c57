#include "base/box.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>

RmBox rm_box_between(RmBox a, RmBox b, double share) {
    return (RmBox){a.x + share * (b.x - a.x), a.y + share * (b.y - a.y),
                   a.width + share * (b.width - a.width), a.height + share * (b.height - a.height)};
}

double rm_box_shared_area(RmBox a, RmBox b) {
    double across = MIN(a.x + a.width, b.x + b.width) - MAX(a.x, b.x),
           down = MIN(a.y + a.height, b.y + b.height) - MAX(a.y, b.y);
    return across > 0 && down > 0 ? across * down : 0;
}

double rm_box_overlap(RmBox a, RmBox b) {
    double shared = rm_box_shared_area(a, b);
    return shared > 0 ? shared / (a.width * a.height + b.width * b.height - shared) : 0;
}

RmBox rm_box_cut(RmBox *box, RmSide side, double thickness) {
    RmBox strip = *box;
    if (side == RM_SIDE_LEFT || side == RM_SIDE_RIGHT) {
        strip.width = fmin(thickness, box->width);
        box->width -= strip.width;
    } else {
        strip.height = fmin(thickness, box->height);
        box->height -= strip.height;
    }
    box->x += side == RM_SIDE_LEFT ? strip.width : 0;
    box->y += side == RM_SIDE_TOP ? strip.height : 0;
    strip.x += side == RM_SIDE_RIGHT ? box->width : 0;
    strip.y += side == RM_SIDE_BOTTOM ? box->height : 0;
    return strip;
}

RmBox rm_box_centre(RmBox box, double width, double height) {
    return (RmBox){box.x + (box.width - width) / 2, box.y + (box.height - height) / 2, width, height};
}

RmBox rm_box_inset(RmBox box, double across, double down) {
    return rm_box_centre(box, fmax(0, box.width - 2 * across), fmax(0, box.height - 2 * down));
}

RmBox rm_box_part(RmBox box, double x, double y, double width, double height) {
    return (RmBox){box.x + x * box.width, box.y + y * box.height, width * box.width, height * box.height};
}

RmBox rm_box_cell(RmBox box, int columns, int rows, int index) {
    div_t place = div(index, columns);
    return rm_box_part(box, (double)place.rem / columns, (double)place.quot / rows, 1.0 / columns,
                       1.0 / rows);
}

RmBox rm_box_fit(RmBox box, double aspect) {
    double width = fmin(box.width, box.height * aspect);
    return rm_box_centre(box, width, width / aspect);
}

RmRect rm_rect_fit(double aspect, RmRect within) {
    RmBox fitted = rm_box_fit((RmBox){0, 0, within.width, within.height}, aspect);
    int width = (int)lround(fmax(1, fitted.width)), height = (int)lround(fmax(1, fitted.height));
    return (RmRect){within.x + (within.width - width) / 2, within.y + (within.height - height) / 2, width,
                    height};
}
