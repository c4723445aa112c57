// The Fourier transform of real values. One serves one thread.
#pragma once

#include <complex.h>
#include <glib.h>
#include <libavutil/tx.h>

typedef struct {
    int size, bins;          // a power of two, and size / 2 + 1
    float *wave;             // `size` values
    float complex *spectrum; // `bins` values
    AVTXContext *plans[2];
    av_tx_fn runs[2];
} RmFft;

RmFft *rm_fft_new(int size);
void rm_fft_free(RmFft *fft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RmFft, rm_fft_free)

// From `wave` to `spectrum`, and back again. Each may spoil what it reads.
void rm_fft_forward(RmFft *fft);
void rm_fft_inverse(RmFft *fft);

// C's own product checks for infinities, which stops it being vectorised.
static inline float complex rm_times(float complex a, float complex b) {
    return __builtin_complex(crealf(a) * crealf(b) - cimagf(a) * cimagf(b),
                             crealf(a) * cimagf(b) + cimagf(a) * crealf(b));
}

static inline float rm_power(float complex a) {
    return crealf(a) * crealf(a) + cimagf(a) * cimagf(a);
}
