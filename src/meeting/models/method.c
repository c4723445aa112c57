#include "meeting/models/method.h"

enum { ITERATIONS = 8 };
static const double LEAST_VARIANCE = 0.15;

const RmMethod *const rm_methods[RM_METHODS] = {&rm_bic_method,         &rm_layered_method,
                                                &rm_multistream_method, &rm_mixed_state_method,
                                                &rm_fusion_method,      &rm_combined_method};

GArray *rm_lesson_runs(const RmLesson *lesson, int class, int stream) {
    GArray *runs = g_array_new(false, false, sizeof(RmSeries));
    for (const RmLabelledSeries *example = lesson->examples; example < lesson->examples + lesson->count;
         example++)
        for (int first = 0, end = 0; first < example->series.frames; first = end) {
            while (end < example->series.frames && example->labels[end] == example->labels[first])
                end++;
            RmSeries run = rm_series_frames(
                stream < 0 ? example->series : rm_stream_of(example->series, stream), first, end - first);
            if (example->labels[first] == class)
                g_array_append_val(runs, run);
        }
    return runs;
}

void rm_lesson_fit(const RmLesson *lesson, int class, int stream, RmHmm hmm) {
    g_autoptr(GArray) runs = rm_lesson_runs(lesson, class, stream);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    RmFitting fitting = {(RmSeries *)runs->data, (int)runs->len, LEAST_VARIANCE, ITERATIONS, NULL};
    rm_hmm_scatter(hmm, &fitting, random);
    rm_hmm_fit(hmm, &fitting);
}

void rm_question_weigh(const RmQuestion *question, double *scores, int each, int biased) {
    for (size_t cell = 0; cell < (size_t)question->series.frames * question->turnover.states; cell++)
        for (int i = 0; i < each; i++, scores++)
            *scores = *scores * question->sharpness + (i < biased ? question->bias[cell] : 0);
}
