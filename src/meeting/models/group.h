// The group's features for each second. None depends on the number or order of the people, so one model
// serves any meeting. The lead is whoever speaks most in the 21 seconds around.
#pragma once

#include "meeting/meeting.h"
#include "sequence/series.h"

typedef enum {
    RM_FLOOR_HELD,
    RM_FLOOR_HELD_15,
    RM_FLOOR_HELD_31, // whether the lead has nearly all of that talk, and its means
    RM_SPEECH,
    RM_LEAD_RUN,    // the log of how long the lead stays the same
    RM_LEAD_SHARE,  // of the talk in 81 seconds
    RM_LEAD_CHAIRS, // while the floor is held: from -1 to 1, by their share of the first and last words
    RM_WHITEBOARD_SPEAKS,
    RM_SCREEN_SPEAKS,

    RM_QUESTION_RATE,
    RM_ASSENT_RATE,
    RM_ADDRESS_RATE,
    RM_SHOWING_RATE,

    RM_AT_WHITEBOARD,
    RM_AT_SCREEN,
    RM_WHITEBOARD_MOTION,
    RM_SCREEN_MOTION,
    RM_WRITERS,
    RM_HANDS,
    RM_HEADS_DOWN,
    RM_GROUP_FEATURES,
} RmGroupFeature;

// The features of sound, words and sight are the three streams.
enum { RM_STREAMS = 3 };
extern const int rm_stream_starts[RM_STREAMS + 1];

static inline RmSeries rm_stream_of(RmSeries features, int stream) {
    return rm_series_columns(features, rm_stream_starts[stream],
                             rm_stream_starts[stream + 1] - rm_stream_starts[stream]);
}

// RM_GROUP_FEATURES for each second; NAN for those that the senses, or the meeting, cannot give.
float *rm_group_features(const RmMeeting *meeting, RmSenses senses);
