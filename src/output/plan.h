// Which recordings a batch holds, and where the results of each go.
#pragma once

#include "base/error.h"

#define RM_DEFAULT_LIBRARY "reelmap-out"

// The recordings' paths.
GPtrArray *rm_plan(const char *const *inputs, GError **error);

// A folder of results that no other process can claim until this is cleared.
typedef struct {
    char *folder;
    int lock;
} RmClaim;

// A folder in the library that is neither in `taken`, to which it is added, nor holds another recording's
// results. It waits for any process that has claimed that name.
RmClaim rm_claim_folder(const char *library, const char *recording, GHashTable *taken);

// A folder that is still empty is removed.
void rm_claim_clear(RmClaim *claim);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RmClaim, rm_claim_clear)
