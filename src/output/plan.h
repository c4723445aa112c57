// Which recordings a batch holds.
#pragma once

#include "base/error.h"

#define RM_DEFAULT_LIBRARY "reelmap-out"

// The recordings' paths.
GPtrArray *rm_plan(const char *const *inputs, GError **error);
