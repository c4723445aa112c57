// Gives the peer tests and benchmarks a way into src/sequence. It prints JSON.
//   sequence hmm STATES COMPONENTS SIZE SERIES ITERATIONS PARAMETERS FRAMES
//   sequence lds STATES SIZE PARAMETERS FRAMES
// PARAMETERS holds doubles and FRAMES floats; for lds, each frame ends with its state.
#include "base/files.h"
#include "sequence/hmm.h"
#include "sequence/kalman.h"

#include <jansson.h>

static json_t *list_of(const double *values, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, json_real(values[i]));
    return list;
}

// The path and posteriors are of the first series, before any training.
static json_t *probe_hmm(RmHmm hmm, RmSeries all, int count, int iterations) {
    int frames = all.frames / count;
    size_t cells = (size_t)frames * hmm.states;
    g_autofree RmSeries *series = g_new0(RmSeries, count);
    g_autofree double *scores = g_new(double, cells), *posteriors = g_new(double, cells);
    g_autofree int *path = g_new(int, frames);
    for (int i = 0; i < count; i++)
        series[i] = rm_series_frames(all, i * frames, frames);
    rm_hmm_score(hmm, series[0], scores, hmm.states);
    double best = rm_chain_path(rm_hmm_chain(hmm), scores, frames, path);
    double likelihood = rm_chain_posteriors(rm_hmm_chain(hmm), scores, frames, posteriors, NULL);
    for (int t = 0; t < frames; t++)
        scores[t] = path[t];
    g_autoptr(GTimer) timer = g_timer_new();
    rm_hmm_fit(hmm, &(RmFitting){series, count, 0, iterations, NULL});
    double seconds = g_timer_elapsed(timer, NULL);
    return json_pack("{s:f, s:f, s:f, s:o, s:o, s:o}", "seconds", seconds, "best", best, "likelihood",
                     likelihood, "path", list_of(scores, frames), "posteriors", list_of(posteriors, cells),
                     "trained", list_of(hmm.values, rm_hmm_length(hmm)));
}

static json_t *probe_lds(RmLds lds, RmSeries series) {
    size_t entries = series.frames + 1, square = (size_t)lds.size * lds.size;
    g_autofree double *means = g_new(double, entries *lds.size),
                      *covariances = g_new(double, 2 * entries * square);
    g_autofree int *states = g_new(int, entries);
    for (int t = 0; t < series.frames; t++)
        states[t] = (int)rm_series_at(series, t)[lds.size];
    double likelihood = rm_lds_smooth(lds, (RmDriven){rm_series_columns(series, 0, lds.size), states}, means,
                                      covariances, covariances + entries * square);
    return json_pack("{s:f, s:o, s:o}", "likelihood", likelihood, "means", list_of(means, entries * lds.size),
                     "covariances", list_of(covariances, entries * square));
}

int main(int argc, char **argv) {
    bool is_hmm = argc == 9;
    g_autoptr(GBytes) parameters = is_hmm || argc == 6 ? rm_file_read(argv[argc - 2], NULL) : NULL;
    g_autoptr(GBytes) frames = parameters ? rm_file_read(argv[argc - 1], NULL) : NULL;
    if (!frames)
        return 1;
    int size = is_hmm ? atoi(argv[4]) : atoi(argv[3]) + 1;
    double *values = (double *)g_bytes_get_data(parameters, NULL);
    RmSeries series = {g_bytes_get_data(frames, NULL), (int)(g_bytes_get_size(frames) / sizeof(float) / size),
                       size, size};
    json_auto_t *result = is_hmm ? probe_hmm((RmHmm){atoi(argv[2]), atoi(argv[3]), size, values}, series,
                                             atoi(argv[5]), atoi(argv[6]))
                                 : probe_lds(rm_lds_over(values, size - 1, atoi(argv[2])), series);
    return json_dumpf(result, stdout, 0) != 0;
}
