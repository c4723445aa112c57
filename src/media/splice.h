// Cuts pieces out of recordings and joins them into one video, to the frame and with the sound in step.
#pragma once

#include "base/progress.h"

typedef struct {
    char *recording, *title;
    double start, end;
} RmPiece;

// The video has the size and rate of the first piece with a picture; others are fitted within it.
bool rm_splice(const RmPiece *pieces, int count, const char *path, const RmProgress *progress,
               GError **error);
