#include "meeting/room/tones.h"

#include <math.h>

// Log odds. The model is never so sure that a recording cannot overrule it, and any warm colour has a chance.
static const float SUREST = 0.1f, WARM = -0.25f, NEVER = -20;
// A tone's share of the movement is taken with this many pixels of the usual kind.
static const float PRIOR_MOVED = 4, KEPT = 0.9f;

static bool is_warm(const uint8_t *colour) {
    int red = colour[0], green = colour[1], blue = colour[2];
    return red >= green && green >= blue && red - blue >= 8 && 4 * blue >= red && red >= 32;
}

float *rm_tone_priors(const RmSkin *skin) {
    g_autofree uint8_t(*colours)[3] = g_malloc_n(RM_TONES, sizeof *colours);
    float *priors = g_new(float, RM_TONES);
    for (int i = 0; i < 3 * RM_TONES; i++)
        colours[i / 3][i % 3] = (i / 3 >> (10 - 5 * (i % 3)) & 31) * 8 + 4;
    rm_skin_odds(skin, colours, RM_TONES, priors);
    for (int tone = 0; tone < RM_TONES; tone++)
        priors[tone] = CLAMP(priors[tone], is_warm(colours[tone]) ? WARM : NEVER, SUREST);
    return priors;
}

void rm_tones_adapt(RmTones *tones, const float *priors) {
    double seen = 1, moved = 0;
    for (int tone = 0; tone < RM_TONES; tone++) {
        seen += tones->seen[tone];
        moved += tones->moved[tone];
    }
    for (int tone = 0; tone < RM_TONES; tone++) {
        float usual = (float)(tones->seen[tone] * moved / seen);
        tones->is_skin[tone] = priors[tone] >= WARM &&
                               (tones->moved[tone] + PRIOR_MOVED) * expf(priors[tone]) > usual + PRIOR_MOVED;
        tones->seen[tone] *= KEPT;
        tones->moved[tone] *= KEPT;
    }
}
