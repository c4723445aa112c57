// Skin colour: one mixture of Gaussians for skin and one for all else, over Y, Cb and Cr.
#pragma once

#include "base/error.h"

#include <jansson.h>
#include <stdint.h>

#define RM_SKIN_TASK "skin"

enum { RM_SKIN_COMPONENTS = 24, RM_SKIN_VALUES = RM_SKIN_COMPONENTS * 7 };

typedef struct {
    double mixtures[2][RM_SKIN_VALUES]; // all else, then skin; each one's weights add up to its share of the
                                        // pixels
} RmSkin;

// A NULL file is the shipped model.
RmSkin *rm_skin_parse(GBytes *file, GError **error);

// The log odds that each colour is skin.
void rm_skin_odds(const RmSkin *skin, const uint8_t (*colours)[3], int count, float *odds);

// Both read CSV files of r, g, b, skin (1 or 0) and count, or folders that hold a skin.csv. Training leaves
// out the fifth of the colours that scoring reports as "unseen".
json_t *rm_skin_train(const char *const *inputs, const char *output, GError **error);
json_t *rm_skin_score(const RmSkin *skin, const char *const *inputs, GError **error);
