// What a group was doing: a model's labels, with what it cannot know added. That is who held the floor, what
// was on screen, and long silences.
#pragma once

#include "meeting/models/model.h"

#define RM_WITH_NOTES "+note-taking"

// For each second, an interned label and the place of its speaker, or -1.
typedef struct {
    const char *label;
    int speaker;
} RmAction;

// What the picture of a call shows, a byte for each second. Both are NULL if there was no picture.
typedef struct {
    const uint8_t *shared, *slide_changes;
} RmShown;

// With `plain`, as for a user's own view, the labels are left as the model gives them.
RmAction *rm_find_actions(const RmRecogniser *recogniser, int method, const RmMeeting *meeting,
                          const RmGroup *group, RmShown shown, bool plain);

// Whether the label is that action, with notes or without.
bool rm_action_is(const char *label, const char *action);
// Whether it is one in which a single person holds the floor.
bool rm_is_one_voice(const char *label);
