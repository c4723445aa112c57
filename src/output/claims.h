// Where in a library the results of each recording of a batch go.
#pragma once

#include "base/error.h"

typedef struct RmClaims RmClaims;

RmClaims *rm_claims_new(const char *library);
void rm_claims_free(RmClaims *claims);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RmClaims, rm_claims_free)

// A folder of results that no other process can claim until this is cleared.
typedef struct {
    char *folder;
    int lock;
} RmClaim;

// The folder that holds the recording's results, or else one that holds none and that the batch has not had.
// It waits for any process that has claimed that name.
RmClaim rm_claim_folder(RmClaims *claims, const char *recording);

// A folder that is still empty is removed.
void rm_claim_clear(RmClaim *claim);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RmClaim, rm_claim_clear)
