#include "slides/video/judge.h"

#include "slides/video/blobs.h"

#include <math.h>

// With this share of its edges changed, a slide is gone however that came about.
static const float UPHEAVAL = 0.6f;

// With this share of them live, the camera shakes and the history says nothing.
static const float BLIND = 0.6f;

// Page numbers lie within this share of the top or bottom.
static const double MARGIN = 0.11;

// A filmed person, or an inset, covers no more of the slide.
static const double PERSON_SHARE = 0.35, INSET_SHARE = 0.12;

// What covers this share of a slide's edges, or of its area, is no build.
static const float COVERED = 0.35f, FLOODED = 0.6f;

// As a share of the frame's width, and of its height.
static const double POINTER_REACH = 0.02;

// Quads this far apart are different places.
static const double MOVED = 0.02;

// Drawing a slide anew, at another size or place, changes up to this share of its edges.
static const float REDRAWN = 0.33f;

// Beside a build, an encoder disturbs up to this share as many pixels. A digit changes at least this many.
static const float SPECKS = 0.01f;
enum { LEAST_DIGIT = 6 };

typedef struct {
    const RmShot *before, *after;
    RmQuad quad;              // in `after`
    const RmHistory *history; // or NULL
    const RmMask *masks[2];   // over each frame, or NULL
} Case;

static bool is_filmed(const Case *c) {
    return c->before->sight.filmed && c->after->sight.filmed;
}

static RmPoint place_of(const RmHomography *h, int block, int columns) {
    int column = block % columns, row = block / columns;
    return rm_homography_map(h, (RmPoint){(column + 0.5) * RM_BLOCK, (row + 0.5) * RM_BLOCK});
}

static RmDifference differ(const Case *c) {
    RmRect size = rm_shot_size(c->before);
    RmQuad quads[2] = {c->before->sight.quad, c->quad};
    g_autoptr(RmMask) hidden = rm_mask_new(size.width / RM_BLOCK, size.height / RM_BLOCK);
    for (int side = 0; side < 2; side++) {
        RmHomography h = rm_homography_onto(quads[side], size.width, size.height);
        for (int i = 0; c->masks[side] && i < hidden->columns * hidden->rows; i++)
            hidden->cells[i] |= rm_mask_has(c->masks[side], place_of(&h, i, hidden->columns));
    }
    g_autoptr(RmPlane) before = rm_shot_straighten(c->before, quads[0], size.width, size.height),
                       after = rm_shot_straighten(c->after, quads[1], size.width, size.height);
    return rm_difference(before, after, hidden, is_filmed(c));
}

static void add_places(const Case *c, const RmDifference *difference, const RmBlob *blob, GArray *places) {
    RmHomography h = rm_homography_onto(c->quad, difference->width, difference->height);
    for (guint i = 0; i < blob->blocks->len; i++) {
        RmPoint place = place_of(&h, g_array_index(blob->blocks, int, i), difference->columns);
        g_array_append_val(places, place);
    }
}

static bool is_in_margin(const RmDifference *difference, RmRect box) {
    return box.y > (1 - MARGIN) * difference->height || box.y + box.height < MARGIN / 2 * difference->height;
}

static RmPoint centre_of(RmQuad quad, const RmDifference *difference, RmRect box) {
    RmHomography h = rm_homography_onto(quad, difference->width, difference->height);
    return rm_homography_map(&h, (RmPoint){box.x + box.width / 2.0, box.y + box.height / 2.0});
}

static bool points_at(RmPointer pointer, RmPoint place) {
    for (int i = 0; i < pointer.count; i++)
        if (hypot(pointer.places[i].x - place.x, pointer.places[i].y - place.y) < POINTER_REACH)
            return true;
    return false;
}

static bool is_pointer(const Case *c, const RmDifference *difference, const RmBlob *blob) {
    return blob->small &&
           (blob->moved ||
            points_at(c->before->pointer, centre_of(c->before->sight.quad, difference, blob->box)) ||
            points_at(c->after->pointer, centre_of(c->quad, difference, blob->box)));
}

// Whether the blob is a change of the slide itself. Outlines come and go in editors, and encoders shift them.
static bool is_slides_own(const Case *c, const RmDifference *difference, const RmBlob *blob) {
    if (is_pointer(c, difference, blob) || (blob->small && (!blob->textual || blob->pixels < LEAST_DIGIT)) ||
        (blob->outline && blob->kind != RM_ADDED))
        return false;
    double share = (double)blob->box.width * blob->box.height / difference->width / difference->height;
    if (!c->history)
        return blob->small ? blob->kind == RM_REPLACED
                           : blob->textual || share > (is_filmed(c) ? PERSON_SHARE : INSET_SHARE);
    g_autoptr(GArray) places = g_array_new(false, false, sizeof(RmPoint));
    add_places(c, difference, blob, places);
    RmManner manner = rm_history_manner(c->history, places);
    if (blob->small)
        return manner.in_place && blob->kind != RM_REMOVED;
    return manner.in_place || (blob->textual && manner.cells && (!is_filmed(c) || share > PERSON_SHARE));
}

typedef struct {
    int added, removed, replaced, renumbered, textual; // pixels
    float covered;
    bool added_much;
} Evidence;

static void weigh(const RmDifference *difference, const RmBlob *blob, Evidence *evidence) {
    bool grows = blob->kind == RM_ADDED || (blob->kind == RM_RESTYLED && blob->ink > 0);
    if (grows)
        evidence->added += blob->pixels;
    else if (blob->kind == RM_REMOVED)
        evidence->removed += blob->pixels;
    else if (blob->kind == RM_REPLACED)
        *(blob->small && is_in_margin(difference, blob->box) ? &evidence->renumbered : &evidence->replaced) +=
            blob->pixels;
    float area = (float)blob->pixels / (float)(difference->width * difference->height);
    if (blob->kind == RM_ADDED)
        evidence->covered += area > FLOODED ? 1 : blob->covered * (1 + 2 * area);
    evidence->added_much |= grows && !blob->small && !blob->outline;
    evidence->textual += blob->textual ? blob->pixels : -blob->pixels;
}

static RmRelation relation_of(Evidence e) {
    if (e.covered <= COVERED && (float)(e.replaced + e.removed) < SPECKS * (float)e.added)
        return RM_MORE;
    if (e.replaced || e.covered > COVERED || (e.added_much && e.removed) ||
        (e.renumbered && !e.added_much && !e.removed))
        return RM_OTHER;
    return e.removed ? RM_LESS : e.added ? RM_MORE : RM_SAME;
}

static RmVerdict judge(const Case *c, float *hidden) {
    g_auto(RmDifference) difference = differ(c);
    RmVerdict verdict = {.quad = c->quad, .touched = difference.blobs->len > 0, .upset = difference.upset};
    Evidence evidence = {0};
    g_autoptr(GArray) places = g_array_new(false, false, sizeof(RmPoint));
    bool upheaval = difference.upset > UPHEAVAL && difference.hidden < BLIND;
    for (guint i = 0; i < difference.blobs->len; i++) {
        const RmBlob *blob = &g_array_index(difference.blobs, RmBlob, i);
        bool own = (upheaval && !blob->small) || is_slides_own(c, &difference, blob);
        if (own) {
            weigh(&difference, blob, &evidence);
            add_places(c, &difference, blob, places);
        } else {
            verdict.clutter += blob->ink;
        }
        bool unexplained = blob->small && (!own || blob->kind == RM_ADDED);
        if (unexplained && blob->textual && verdict.pointer.count < (int)G_N_ELEMENTS(verdict.pointer.places))
            verdict.pointer.places[verdict.pointer.count++] = centre_of(c->quad, &difference, blob->box);
    }
    verdict.relation = relation_of(evidence);
    if (!verdict.pointer.count || verdict.relation == RM_OTHER)
        verdict.pointer = c->before->pointer;
    verdict.textual = evidence.textual > 0;
    if (c->history)
        verdict.when = rm_history_manner(c->history, places);
    *hidden = difference.hidden;
    return verdict;
}

// The window or the camera may have moved, and the slide be the same. A page is seldom turned at that very
// moment, so up to `allowed` of its edges may then differ.
static RmVerdict judge_moved(Case c, RmVerdict in_place, float allowed) {
    bool elsewhere = rm_quad_distance(c.before->sight.quad, c.after->sight.quad) > MOVED;
    RmQuad starts[2] = {c.before->sight.quad, c.after->sight.quad};
    for (int i = 0; i <= elsewhere; i++) {
        c.quad = starts[i];
        if (!rm_shot_align(c.after, c.before, &c.quad) ||
            rm_quad_distance(c.quad, starts[0]) * rm_shot_size(c.before).width < 0.5)
            continue;
        float hidden = 0;
        RmVerdict verdict = judge(&c, &hidden);
        if (verdict.relation == RM_OTHER && verdict.upset < allowed &&
            rm_quad_distance(c.quad, starts[0]) > MOVED)
            verdict.relation = RM_SAME;
        if (verdict.relation != RM_OTHER)
            return verdict;
    }
    return in_place;
}

static RmVerdict judge_anywhere(Case c) {
    float hidden = 0;
    RmVerdict verdict = judge(&c, &hidden);
    return verdict.relation == RM_OTHER ? judge_moved(c, verdict, 0) : verdict;
}

RmVerdict rm_judge_apart(const RmShot *before, const RmShot *after) {
    return judge_anywhere((Case){before, after, before->sight.quad, NULL, {before->unsure, after->unsure}});
}

RmVerdict rm_judge_step(const RmShot *before, const RmShot *after, const RmHistory *history) {
    g_autoptr(RmMask) live = rm_history_live(history, false);
    Case c = {before, after, before->sight.quad, history, {NULL, live}};
    float hidden = 0, share = 0;
    RmVerdict verdict = judge(&c, &hidden);
    RmManner when = verdict.when.cells ? verdict.when : rm_history_largest(history, c.quad, &share);
    c.history = NULL;
    if (is_filmed(&c) && hidden > BLIND) {
        c.masks[1] = NULL;
        verdict = judge_anywhere(c);
    } else if (verdict.relation == RM_OTHER && !(before->sight.software && after->sight.software)) {
        verdict = judge_moved(c, verdict, REDRAWN);
    }
    verdict.when = when;
    return verdict;
}
