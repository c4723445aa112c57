#include "media/hdr.h"

#include <math.h>

// Light is counted in units of reference white, which BT.2408 puts at 203 nits and at 75% of HLG's signal.
// Above the knee it is compressed, so that highlights keep some detail.
static const double WHITE_NITS = 203, HLG_WHITE = 0.75, KNEE = 0.8, GAMMA = 2.4;
enum { BRIGHTEST = 2, STEPS = 8192 };

static const float BT2020_TO_BT709[3][3] = {
    {1.6605f, -0.5876f, -0.0728f}, {-0.1246f, 1.1329f, -0.0083f}, {-0.0182f, -0.1006f, 1.1187f}};

static struct {
    float pq[256], hlg[256];
    uint8_t coded[BRIGHTEST * STEPS + 1];
} tables;

static double pq_nits(double signal) {
    double power = pow(signal, 1 / 78.84375);
    return 10000 * pow(fmax(power - 0.8359375, 0) / (18.8515625 - 18.6875 * power), 1 / 0.1593017578125);
}

static double hlg_light(double signal) {
    return pow(signal <= 0.5 ? signal * signal / 3
                             : (exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12,
               1.2);
}

static void *fill_tables(G_GNUC_UNUSED void *unused) {
    for (int i = 0; i < 256; i++) {
        tables.pq[i] = (float)(pq_nits(i / 255.0) / WHITE_NITS);
        tables.hlg[i] = (float)(hlg_light(i / 255.0) / hlg_light(HLG_WHITE));
    }
    for (int i = 0; i <= BRIGHTEST * STEPS; i++) {
        double light = (double)i / STEPS;
        light = light <= KNEE ? light : KNEE + (1 - KNEE) * tanh((light - KNEE) / (1 - KNEE));
        tables.coded[i] = (uint8_t)lround(255 * pow(light, 1 / GAMMA));
    }
    return NULL;
}

void rm_hdr_to_srgb(RmImage *image, enum AVColorTransferCharacteristic transfer) {
    static GOnce once = G_ONCE_INIT;
    if (transfer != AVCOL_TRC_SMPTE2084 && transfer != AVCOL_TRC_ARIB_STD_B67)
        return;
    g_once(&once, fill_tables, NULL);
    const float *light_of = transfer == AVCOL_TRC_SMPTE2084 ? tables.pq : tables.hlg;
    for (uint8_t *pixel = image->pixels, *end = pixel + rm_image_bytes(image); pixel < end; pixel += 3) {
        float red = light_of[pixel[0]], green = light_of[pixel[1]], blue = light_of[pixel[2]];
        for (int c = 0; c < 3; c++) {
            float light =
                BT2020_TO_BT709[c][0] * red + BT2020_TO_BT709[c][1] * green + BT2020_TO_BT709[c][2] * blue;
            pixel[c] = tables.coded[(int)(CLAMP(light, 0, BRIGHTEST) * STEPS + 0.5f)];
        }
    }
}
