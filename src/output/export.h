// Writes a folder of results in another format.
#pragma once

#include "base/progress.h"

typedef struct {
    const char *format; // NULL to go by the output's ending, and failing that "pdf"
    const char *output; // NULL for a name of the format's own, in the folder
    bool force;         // a file that is there is replaced
} RmExportOrder;

// Returns the path of the file.
char *rm_export(const char *folder, RmExportOrder order, const RmProgress *progress, GError **error);

// Unless forced, fails if something is at `path` that differs from `contents`, which may be NULL.
bool rm_may_replace(const char *path, GBytes *contents, bool force, GError **error);
