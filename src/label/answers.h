// Labels on disk, in the layouts that training reads: CLASS/RECORDING/NAME.jpg for screens, and for logos
// YOLO's images/NAME.jpg, images/NAME.txt and classes.txt.
#pragma once

#include "label/frames.h"

typedef struct {
    const char *folder;
    bool boxes;
    GPtrArray *classes;  // or brands
    GHashTable *written; // the picture that this run wrote for each frame
} RmAnswers;

// The classes are those on disk, after the names given, which may be NULL.
bool rm_answers_open(RmAnswers *answers, const char *folder, bool boxes, const char *const *names,
                     GError **error);
void rm_answers_clear(RmAnswers *answers);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RmAnswers, rm_answers_clear)

// Its user is the RmAnswers.
bool rm_answers_has(void *user, const RmFrame *frame);

// An answer is of the form of the frame's guess. It replaces the one before; null just takes that back.
bool rm_answers_give(RmAnswers *answers, const RmFrame *frame, const json_t *answer, GError **error);
