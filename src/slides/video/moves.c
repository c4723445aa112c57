// Tells a pointer's moves from changes of the slide.
#include "slides/video/pair.h"

#include <math.h>

static const float OPPOSITE = -0.5f, NUDGE_ERROR = 0.25f, LEAST_PARTNER = 0.45f;
enum { MOST_PAIRED = 6, MOST_NUDGE = 20 };

static float value_at(const RmPlane *plane, int x, int y) {
    return plane->values[CLAMP(y, 0, plane->height - 1) * plane->width + CLAMP(x, 0, plane->width - 1)];
}

// The box's rim counts too: one stroke of a digit may look shifted, but the rest of the digit stays.
bool rm_is_nudged(const Pair *pair, RmRect changed) {
    RmRect box = rm_rect_grow(changed, AROUND, pair->before->width, pair->before->height);
    int reach = MIN(MAX(changed.width, changed.height), MOST_NUDGE);
    RmRect shifts = {-reach, -reach, 2 * reach + 1, 2 * reach + 1};
    float least = INFINITY, unshifted = 0;
    FOR_PIXELS(shifts, u, v) {
        float error = 0;
        FOR_PIXELS(box, x, y) {
            float forth = value_at(pair->after, x, y) - value_at(pair->before, x - u, y - v),
                  back = value_at(pair->after, x + u, y + v) - value_at(pair->before, x, y);
            error += forth * forth + back * back;
        }
        least = MIN(least, error);
        unshifted = u || v ? unshifted : error;
    }
    return least < NUDGE_ERROR * unshifted;
}

static float change_at(const Pair *pair, int x, int y) {
    return value_at(pair->after, x, y) - value_at(pair->before, x, y);
}

// Whether what one blob lost is what the other gained, as when a pointer jumps.
static bool are_opposite(const Pair *pair, const RmBlob *a, const RmBlob *b) {
    int reach = 2 + MAX(abs(a->box.width - b->box.width), abs(a->box.height - b->box.height)) / 2,
        across = b->box.x - a->box.x + (b->box.width - a->box.width) / 2,
        down = b->box.y - a->box.y + (b->box.height - a->box.height) / 2;
    RmRect shifts = {across - reach, down - reach, 2 * reach + 1, 2 * reach + 1};
    FOR_PIXELS(shifts, u, v) {
        float pp = 0, qq = 0, pq = 0;
        FOR_PIXELS(a->box, x, y) {
            float p = change_at(pair, x, y), q = change_at(pair, x + u, y + v);
            pp += p * p, qq += q * q, pq += p * q;
        }
        if (pq < OPPOSITE * sqrtf(pp * qq))
            return true;
    }
    return false;
}

static float ratio(int a, int b) {
    return (float)MIN(a, b) / (float)MAX(a, b);
}

// How well two blobs pass for where a pointer was and is; 0 for not at all. On ink it does not look like its
// partner, and less of it shows.
static float partnership(const Pair *pair, const RmBlob *a, const RmBlob *b) {
    float size = MIN(ratio(a->box.width, b->box.width), ratio(a->box.height, b->box.height));
    if (!a->small || !b->small || size < LEAST_PARTNER)
        return 0;
    if (are_opposite(pair, a, b))
        return 1 + size;
    const RmBlob *on_ink = a->kind == RM_REPLACED ? a : b, *clear = on_ink == a ? b : a;
    return on_ink->kind == RM_REPLACED && clear->kind != RM_REPLACED &&
                   on_ink->box.width <= clear->box.width + RM_BLOCK &&
                   on_ink->box.height <= clear->box.height + RM_BLOCK
               ? size
               : 0;
}

// There is one pointer, so only the best pair is taken for it.
void rm_find_moves(const Pair *pair, GArray *blobs) {
    RmBlob *all = (RmBlob *)blobs->data, *from = NULL, *to = NULL;
    float best = 0;
    for (guint i = 0; blobs->len <= MOST_PAIRED && i < blobs->len; i++) {
        for (guint k = i + 1; k < blobs->len; k++) {
            float score = partnership(pair, &all[i], &all[k]);
            if (score > best)
                best = score, from = &all[i], to = &all[k];
        }
        all[i].moved = all[i].small && all[i].kind == RM_REPLACED && rm_is_nudged(pair, all[i].box);
    }
    if (from)
        from->moved = to->moved = true;
}
