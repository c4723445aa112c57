// The classic alternative to the voices network, as an RTTM on standard output: speech is found by its
// energy, cut into pieces of two seconds, and the pieces' full-covariance Gaussians over MFCC are merged
// while the Bayesian information criterion allows (Chen and Gopalakrishnan). Viterbi then redraws the
// boundaries.
//   bic RECORDING PENALTY
#include "audio/energy.h"
#include "audio/mel.h"
#include "media/rttm.h"
#include "sequence/chain.h"
#include "sequence/gmm.h"
#include "sequence/matrix.h"

#include <stdio.h>

enum { SIZE = RM_MFCCS - 1, PIECE = 200, COMPONENTS = 8, LONGEST_PAUSE = 100, SHORTEST_TURN = 20 };
static const double CHANGE_COST = 150;

typedef struct {
    double count, sums[SIZE], products[SIZE * SIZE], cost;
} Cluster;

static Cluster joined(Cluster a, const Cluster *b) {
    double covariance[SIZE * SIZE];
    a.count += b->count;
    for (int i = 0; i < SIZE; i++)
        a.sums[i] += b->sums[i];
    for (int i = 0; i < SIZE * SIZE; i++)
        covariance[i] =
            ((a.products[i] += b->products[i]) - a.sums[i / SIZE] * a.sums[i % SIZE] / a.count) / a.count +
            (i % (SIZE + 1) == 0);
    a.cost = a.count * rm_cholesky(covariance, SIZE) / 2;
    return a;
}

static double change(const Cluster *a, const Cluster *b, double penalty) {
    return joined(*a, b).cost - a->cost - b->cost -
           penalty * SIZE * (SIZE + 3) / 4 * log(a->count + b->count);
}

// Gives each frame the number of its cluster's first piece.
static void merge(RmSeries speech, double penalty, int *owners) {
    int count = MAX(speech.frames / PIECE, 1);
    g_autofree Cluster *clusters = g_new0(Cluster, count);
    g_autofree double *changes = g_new0(double, (size_t)count *count);
    for (int t = 0; t < speech.frames; t++) {
        Cluster *own = &clusters[owners[t] = MIN(t / PIECE, count - 1)];
        const float *frame = rm_series_at(speech, t);
        own->count++;
        for (int i = 0; i < SIZE * SIZE; i++) {
            own->sums[i % SIZE] += i < SIZE ? frame[i] : 0;
            own->products[i] += frame[i / SIZE] * frame[i % SIZE];
        }
    }
    for (int i = 0; i < count; i++) {
        clusters[i] = joined(clusters[i], &(Cluster){0});
        for (int k = 0; k < i; k++)
            changes[k * count + i] = change(&clusters[k], &clusters[i], penalty);
    }
    for (;;) {
        int best = 0;
        for (int i = 0; i < count * count; i++)
            best = changes[i] < changes[best] ? i : best;
        int a = best / count, b = best % count;
        if (a == b)
            return;
        clusters[a] = joined(clusters[a], &clusters[b]);
        clusters[b].count = 0;
        for (int k = 0; k < count; k++) {
            changes[MIN(a, k) * count + MAX(a, k)] =
                k != a && clusters[k].count ? change(&clusters[a], &clusters[k], penalty) : 0;
            changes[MIN(b, k) * count + MAX(b, k)] = 0;
        }
        for (int t = 0; t < speech.frames; t++)
            owners[t] = owners[t] == b ? a : owners[t];
    }
}

// Returns the number of speakers, by which the owners are then numbered.
static int redraw(RmSeries speech, int *owners) {
    g_autoptr(GPtrArray) pieces = g_ptr_array_new();
    for (int t = 0; t < speech.frames; t++)
        if (!g_ptr_array_find(pieces, GINT_TO_POINTER(owners[t]), NULL))
            g_ptr_array_add(pieces, GINT_TO_POINTER(owners[t]));
    int count = (int)pieces->len;
    g_autofree double *scores = g_new(double, (size_t)speech.frames *count + 1),
                      *values = g_new(double, rm_gmm_length(COMPONENTS, SIZE));
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int speaker = 0; speaker < count; speaker++) {
        g_autoptr(GArray) own = g_array_new(false, false, SIZE * sizeof(float));
        for (int t = 0; t < speech.frames; t++)
            if (owners[t] == GPOINTER_TO_INT(pieces->pdata[speaker]))
                g_array_append_vals(own, rm_series_at(speech, t), 1);
        RmFitting fitting = {&(RmSeries){(float *)own->data, (int)own->len, SIZE, SIZE}, 1, 1, 5, NULL};
        RmGmm gmm = {COMPONENTS, SIZE, values};
        rm_gmm_scatter(gmm, &fitting, random);
        rm_gmm_fit(gmm, &fitting);
        rm_gmm_score(gmm, speech, scores + speaker, count, NULL);
    }
    rm_sticky_path(count, CHANGE_COST, NULL, scores, speech.frames, owners);
    return count;
}

int main(int argc, char **argv) {
    g_autoptr(GArray) samples = argc == 3 ? rm_sound_load(argv[1], 0, NULL) : NULL;
    if (!samples)
        return 1;
    RmWave wave = {(float *)samples->data, (int)samples->len};
    int frames = rm_frame_count(wave), spoken = 0;
    g_autofree float *energy = g_new(float, frames), *mels = g_new(float, (size_t)frames *RM_MFCC_BANDS),
                     *mfccs = g_new(float, (size_t)frames *RM_MFCCS);
    g_autofree uint8_t *speech = g_new(uint8_t, frames), *own = g_new(uint8_t, frames);
    g_autofree int *owners = g_new0(int, frames);
    rm_sound_energy(wave, 0, frames, energy);
    rm_speech_by_energy(energy, frames, speech);
    rm_mel_spectra(wave, 0, frames, RM_MFCC_BANDS, mels);
    for (int t = 0; t < frames; t++)
        if (speech[t])
            rm_mfcc(mels + (size_t)t * RM_MFCC_BANDS, mfccs + (size_t)spoken++ * RM_MFCCS);
    RmSeries series = {mfccs + 1, spoken, SIZE, RM_MFCCS};
    merge(series, atof(argv[2]), owners);
    g_autoptr(GArray) turns = rm_cues_new();
    for (int speaker = redraw(series, owners) - 1; speaker >= 0; speaker--) {
        g_autofree char *name = g_strdup_printf("S%d", speaker);
        for (int t = 0, i = 0; t < frames; t++)
            own[t] = speech[t] && owners[i++] == speaker;
        rm_tidy_runs(own, frames, LONGEST_PAUSE, SHORTEST_TURN);
        rm_cues_add_runs(turns, own, frames, 0, RM_FRAME_RATE, name, NULL);
    }
    g_autofree char *text = rm_rttm_text(turns, argv[1]);
    return fputs(text, stdout) < 0;
}
