#include "audio/fft.h"

enum { ALIGNMENT = 64 }; // FFmpeg's vector code needs it

RmFft *rm_fft_new(int size) {
    RmFft fft = {.size = size,
                 .bins = size / 2 + 1,
                 .wave = g_aligned_alloc0(size + ALIGNMENT, sizeof(float), ALIGNMENT),
                 .spectrum = g_aligned_alloc0(size / 2 + ALIGNMENT, sizeof(float complex), ALIGNMENT)};
    return g_memdup2(&fft, sizeof fft);
}

void rm_fft_free(RmFft *fft) {
    if (!fft)
        return;
    av_tx_uninit(&fft->plans[0]);
    av_tx_uninit(&fft->plans[1]);
    g_aligned_free(fft->wave);
    g_aligned_free(fft->spectrum);
    g_free(fft);
}

static void run(RmFft *fft, int inverse, void *out, void *in) {
    float scale = inverse ? 1.0f / (float)fft->size : 1;
    if (!fft->plans[inverse] && av_tx_init(&fft->plans[inverse], &fft->runs[inverse], AV_TX_FLOAT_RDFT,
                                           inverse, fft->size, &scale, 0) < 0)
        g_error("out of memory");
    fft->runs[inverse](fft->plans[inverse], out, in, inverse ? sizeof(float complex) : sizeof(float));
}

void rm_fft_forward(RmFft *fft) {
    run(fft, 0, fft->spectrum, fft->wave);
}

void rm_fft_inverse(RmFft *fft) {
    run(fft, 1, fft->wave, fft->spectrum);
}
