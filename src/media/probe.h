// What a recording holds, found without reading it through.
#pragma once

#include "base/error.h"

typedef struct {
    double duration, rate; // the second in frames a second, or 0
    int channels;          // of its first sound track, or 0
    int width, height;     // of its picture as displayed, or 0
} RmProbe;

bool rm_probe(const char *path, RmProbe *probe, GError **error);
