// A long table of numbers, written as it grows to NAME.csv and to NAME.npy, which has 32-bit floats.
#pragma once

#include "base/error.h"

typedef struct RmArrayFiles RmArrayFiles;

// The first column is "time". `columns` names the others. Only an earlier pair of such files is replaced, and
// nothing appears before rm_array_files_finish().
RmArrayFiles *rm_array_files_open(const char *folder, const char *name, const GPtrArray *columns,
                                  GError **error);
void rm_array_files_free(RmArrayFiles *files);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RmArrayFiles, rm_array_files_free)

void rm_array_files_add(RmArrayFiles *files, double time, const float *values);

// Adds the two paths to `written`, which frees them.
bool rm_array_files_finish(RmArrayFiles *files, GPtrArray *written, GError **error);
