// Renders a corpus of the M4's shape, as labelled meetings with room files. Meetings are dealt among five
// rooms, which share no voice.
#pragma once

#include "base/progress.h"

typedef struct {
    const char *output, *voices;
    int count;
    double seconds;
    guint32 seed;
    int noise;                       // decibels below the speech; 0 for a level of each room's own
    const char *const *disturbances; // percentages, each filmed as a variant; or NULL
} RmMeetingOrder;

bool rm_meeting_synth(const RmMeetingOrder *order, const RmProgress *progress, GError **error);
