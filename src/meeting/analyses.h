// The speakers and actions tracks.
#pragma once

#include "meeting/models/model.h"
#include "meeting/room/skin.h"
#include "meeting/voices/network.h"
#include "pipeline/analysis.h"

// The model of both analyses. Paths are NULL where they were not given.
typedef struct {
    const char *transcript, *turns, *tracks, *gestures, *room;
    int speakers;       // 0 to find their number
    int method;         // -1 for each model's own
    int lexicon;        // from 1
    const RmSkin *skin; // for a room
                        // Shipped models are loaded when first needed, and kept here.
    RmVoices **voices;
    GHashTable *views; // RmMeetingModels by their view
} RmMeetingSetup;

extern const RmAnalysis rm_speakers_analysis, rm_actions_analysis;

// What a finished run of the speakers analysis has learnt; NULL if the recording had nothing to learn it
// from.
const RmMeeting *rm_speakers_meeting(const void *state);

const RmMeetingModel *rm_actions_model(const RmMeetingSetup *setup, GError **error);
