// The mixed-state DBN (Al-Hames and Rigoll). An HMM emits the streams of sound and words, and drives a linear
// dynamical system whose output is the stream of sight. Sight that the system cannot account for is put down
// to disturbance: it costs every action the same, and the other streams decide.
#include "meeting/models/method.h"
#include "sequence/kalman.h"

enum { SIGHT = RM_STREAMS - 1, SIZE = RM_GROUP_FEATURES - RM_AT_WHITEBOARD, COMPONENTS = 3, ITERATIONS = 4 };
G_STATIC_ASSERT((int)SIZE <= (int)RM_MAX_LDS_SIZE);
static const double LEAST_VARIANCE = 0.3, GATE = 2.5;
// The system's likelihood is of what is new in each second, so it overstates less than the mixtures' do.
static const double SYSTEM_WEIGHT = 3;

// The parameters are each class's mixtures, then the system.
static RmHmm mixture_of(const double *parameters, int class, int stream) {
    RmHmm hmm = {1, COMPONENTS, 0, (double *)parameters};
    for (int i = 0; i <= class * SIGHT + stream; i++) {
        hmm.values += i ? rm_hmm_length(hmm) : 0;
        hmm.size = rm_stream_starts[i % SIGHT + 1] - rm_stream_starts[i % SIGHT];
    }
    return hmm;
}

static size_t mixtures_length(int classes) {
    size_t each = 0;
    for (int stream = 0; stream < SIGHT; stream++)
        each += rm_hmm_length(
            (RmHmm){1, COMPONENTS, rm_stream_starts[stream + 1] - rm_stream_starts[stream], NULL});
    return classes * each;
}

static size_t length(int classes) {
    return mixtures_length(classes) + rm_lds_length(SIZE, classes);
}

static RmLds system_of(const double *parameters, int classes) {
    return rm_lds_over((double *)parameters + mixtures_length(classes), SIZE, classes);
}

static void train(const RmLesson *lesson, double *parameters) {
    for (int i = 0; i < lesson->classes * SIGHT; i++)
        rm_lesson_fit(lesson, i / SIGHT, i % SIGHT, mixture_of(parameters, i / SIGHT, i % SIGHT));
    g_autoptr(GArray) stretches = g_array_new(false, false, sizeof(RmDriven));
    for (const RmLabelledSeries *example = lesson->examples; example < lesson->examples + lesson->count;
         example++)
        for (int first = 0, end = 0; first < example->series.frames; first = ++end) {
            while (end < example->series.frames && example->labels[end] != RM_UNLABELLED)
                end++;
            RmDriven stretch = {rm_series_frames(rm_stream_of(example->series, SIGHT), first, end - first),
                                example->labels + first};
            if (end > first && rm_series_is_observed(stretch.series))
                g_array_append_val(stretches, stretch);
        }
    RmLds lds = system_of(parameters, lesson->classes);
    rm_lds_reset(lds);
    for (int iteration = 0; iteration < ITERATIONS; iteration++)
        rm_lds_learn(lds, (RmDriven *)stretches->data, (int)stretches->len, LEAST_VARIANCE);
}

static void label(const double *parameters, const RmQuestion *question, int *labels) {
    int classes = question->turnover.states;
    size_t cells = (size_t)question->series.frames * classes;
    g_autofree double *scores = g_new0(double, cells), *own = g_new0(double, cells);
    for (int stream = 0; stream < SIGHT; stream++) {
        for (int class = 0; class < classes; class ++)
            rm_hmm_score(mixture_of(parameters, class, stream), rm_stream_of(question->series, stream),
                         own + class, classes);
        for (size_t i = 0; i < cells; i++)
            scores[i] += own[i];
    }
    rm_question_weigh(question, scores, 1, 1);
    RmSwitching model = {system_of(parameters, classes), question->turnover,
                         question->sharpness * SYSTEM_WEIGHT, GATE};
    rm_switching_path(&model, rm_stream_of(question->series, SIGHT), scores, labels);
}

const RmMethod rm_mixed_state_method = {"mixed-state-dbn", RM_GROUP_INPUT, length, train, label};
