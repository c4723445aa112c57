// Each distinct slide's text and title, where its deck gave none.
#pragma once

#include "base/progress.h"
#include "timeline/timeline.h"

// A slide as the track will list it. One that is never shown has no label.
typedef struct {
    char *label;
    bool titled;
    int picture;
    json_t *fields;
} RmListed;

// Reads the pictures of those whose fields have no "text". If Tesseract is missing, that is a warning.
bool rm_read_slides(RmListed *slides, int count, RmTimeline *timeline, const char *language,
                    const RmProgress *progress, GError **error);
