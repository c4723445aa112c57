// A meeting model as a file holds it: the people's layer, and a recogniser for each lexicon of one view.
#pragma once

#include "meeting/models/recogniser.h"

#define RM_MEETING_TASK "meeting"
#define RM_ACTIONS_VIEW "actions"

enum { RM_LEXICONS = 2 };

typedef struct {
    char *view;
    int method; // the one to use unless another is asked for
    double *people;
    RmRecogniser *lexicons[RM_LEXICONS]; // only the actions have a second, and need not
} RmMeetingModel;

RmMeetingModel *rm_meeting_model_new(const char *view, int method);
void rm_meeting_model_free(RmMeetingModel *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RmMeetingModel, rm_meeting_model_free)

// Whether the name can be a view's, and so a track's.
bool rm_is_view_name(const char *name);

// A NULL file is the shipped model.
RmMeetingModel *rm_meeting_model_parse(GBytes *file, GError **error);

bool rm_meeting_model_write(const RmMeetingModel *model, const char *path, GError **error);
