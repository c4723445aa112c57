// Serves the labelling page on loopback. It answers only requests that have its token in their path and its
// own address as their host, so neither another user's program nor another site's page can reach the frames.
#pragma once

#include "label/answers.h"

typedef struct {
    int port; // 0 for any that is free
    void (*ready)(void *user, const char *url);
    void *user;
} RmServing;

// Returns when the page says that it is done, or on a cancel, which is no failure.
bool rm_label_serve(const GArray *frames, RmAnswers *answers, RmServing serving, const RmProgress *progress,
                    GError **error);
