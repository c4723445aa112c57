// Meetings with true labels, to train and score on. NAME.VIEW.csv holds the labels, and beside it is a room
// file NAME.room.json, a recording, or the annotations NAME.rttm, NAME.vtt and NAME.gestures.csv.
#pragma once

#include "meeting/doings.h"
#include "meeting/room/skin.h"
#include "pipeline/pipeline.h"

typedef struct {
    char *base; // the path up to NAME
    RmMeeting *meeting;
    RmMeeting *truth;               // the annotations' talk and writing
    RmAction *actions[RM_LEXICONS]; // a label of NULL where none was given; `truth` has the speakers' places
    GPtrArray *variant_names, *variants; // the same meeting by way of each NAME.VARIANT.room.json
} RmLabelled;

// `speakers` makes that track of a recording.
GPtrArray *rm_labelled_find(const char *const *inputs, const char *view, const RmPipeline *speakers,
                            const RmSkin *skin, const RmProgress *progress, GError **error);

// The files with that ending, such as ".rttm", among and below the inputs.
GPtrArray *rm_inputs_ending_in(const char *const *inputs, const char *ending, GError **error);

// The recording that has that path but for its ending, or NULL.
char *rm_recording_at(const char *base);

// Trains every method, and each lexicon that the labels have, on what those senses tell.
RmMeetingModel *rm_meeting_model_train(const GPtrArray *labelled, const char *view, RmSenses senses,
                                       GError **error);
