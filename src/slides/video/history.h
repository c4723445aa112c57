// How each cell of the frame has been changing. It tells a step or a transition from motion.
// Places are shares of the frame's width and height.
#pragma once

#include "pipeline/activity.h"
#include "vision/mask.h"

typedef struct RmHistory RmHistory;

RmHistory *rm_history_new(void);
void rm_history_free(RmHistory *history);

// Moves on to a frame, and looks ahead to the activity that follows it, which may be NULL.
void rm_history_add(RmHistory *history, const RmActivity *activity, const RmActivity *next);

// Makes the present frame the one that the next is compared with.
void rm_history_mark(RmHistory *history);

// Whether the frame is in the middle of a transition within the quad.
bool rm_history_in_transit(const RmHistory *history, RmQuad quad);

// The cells that keep changing: an inset, a video, a person. With `strays`, also where a pointer may have
// come to rest.
RmMask *rm_history_live(const RmHistory *history, bool strays);

typedef struct {
    int cells;        // that changed since the mark; with none, the times are the frame's
    float start, end; // of the change
    bool in_place;    // they changed together and once, and nothing beside them moved
} RmManner;

// How the cells at these places (of RmPoint) changed.
RmManner rm_history_manner(const RmHistory *history, const GArray *places);

// The change in which the most cells of the quad began together, and its share of them.
RmManner rm_history_largest(const RmHistory *history, RmQuad quad, float *share);

// Says that a change was the slide's own, so that it does not count as motion.
void rm_history_accept(RmHistory *history, RmManner change);
