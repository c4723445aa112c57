// A file that takes its name only once it is whole. Until then it is reelmap-XXXXXX.partial, beside it.
#pragma once

#include "base/error.h"

#include <stdio.h>

typedef struct {
    char *path, *partial;
    FILE *stream; // NULL once closed
} RmDraft;

// Makes the file's folders too.
RmDraft *rm_draft_new(const char *path, GError **error);
// The same, with these contents, and closed.
RmDraft *rm_draft_of(const char *path, const void *data, size_t size, GError **error);

// Reports any write that failed. Of several files, close all before publishing any.
bool rm_draft_close(RmDraft *draft, GError **error);
// Closes it if need be, and replaces `path` in one step.
bool rm_draft_publish(RmDraft *draft, GError **error);

// One that was not published is removed.
void rm_draft_free(RmDraft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RmDraft, rm_draft_free)
