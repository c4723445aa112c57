#include "screen/smooth.h"

#include "sequence/chain.h"

#include <glib.h>
#include <math.h>

// In seconds of certainty. A span in the middle pays for two switches.
static const double LEAST_PRICE = 0.3, HIGHEST_PRICE = 30;
static const double REPLACED = 0.4;

static double switch_price(float change) {
    double rarity = REPLACED / fmax(change, 1e-3);
    return CLAMP(LEAST_PRICE * rarity * rarity, LEAST_PRICE, HIGHEST_PRICE);
}

void rm_smooth(const RmOpinion *opinions, int count, int classes, int *labels) {
    g_autofree double *earnings = g_new(double, (size_t)count *classes), *prices = g_new(double, count);
    for (int i = 0; i < count; i++) {
        prices[i] = switch_price(opinions[i].change);
        for (int c = 0; c < classes; c++)
            earnings[(size_t)i * classes + c] = opinions[i].seconds * opinions[i].probabilities[c];
    }
    rm_sticky_path(classes, 1, prices, earnings, count, labels);
}
