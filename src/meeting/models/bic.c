// The BIC-like segmenter (Reiter and Rigoll). A window grows from the last boundary. A border slides through
// it, and each side is classified from its mean of who talks and who does what. Where the sides differ, and
// each prefers its own class to the other's by more than a penalty, that is a boundary.
#include "meeting/models/method.h"

#include <math.h>

static const RmGroupFeature semantic[] = {RM_FLOOR_HELD,        RM_SPEECH,        RM_LEAD_CHAIRS,
                                          RM_WHITEBOARD_SPEAKS, RM_SCREEN_SPEAKS, RM_AT_WHITEBOARD,
                                          RM_AT_SCREEN,         RM_WRITERS};
enum { SIZE = G_N_ELEMENTS(semantic), COMPONENTS = 2 };
// In seconds. Only the window's latest part is searched, so that time stays linear.
enum { SHORTEST = 12, GROWTH = 8, SEARCHED = 64, TRAINING_WINDOW = 20 };
static const double PENALTY = 1.5;

static size_t length(int classes) {
    return classes * rm_gmm_length(COMPONENTS, SIZE);
}

static RmGmm mixture_of(const double *parameters, int class) {
    return (RmGmm){COMPONENTS, SIZE, (double *)parameters + length(class)};
}

// Entry t holds the sums over the seconds before t.
static double *running_sums(RmSeries series) {
    double *sums = g_new0(double, (size_t)(series.frames + 1) * SIZE);
    for (int i = 0; i < series.frames * SIZE; i++)
        sums[i + SIZE] = sums[i] + rm_series_at(series, i / SIZE)[semantic[i % SIZE]];
    return sums;
}

static void add_mean(GArray *means, const double *sums, int first, int end) {
    float mean[SIZE];
    for (int d = 0; d < SIZE; d++)
        mean[d] = (float)((sums[end * SIZE + d] - sums[first * SIZE + d]) / (end - first));
    g_array_append_vals(means, mean, 1);
}

static RmSeries series_of(const GArray *means) {
    return (RmSeries){(float *)means->data, (int)means->len, SIZE, SIZE};
}

static void train(const RmLesson *lesson, double *parameters) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int class = 0; class < lesson->classes; class ++) {
        g_autoptr(GArray) runs = rm_lesson_runs(lesson, class, -1),
                          means = g_array_new(false, false, SIZE * sizeof(float));
        for (guint i = 0; i < runs->len; i++) {
            RmSeries run = g_array_index(runs, RmSeries, i);
            g_autofree double *sums = running_sums(run);
            for (int first = 0; first == 0 || first + SHORTEST <= run.frames; first += GROWTH / 2)
                add_mean(means, sums, first, MIN(first + TRAINING_WINDOW, run.frames));
        }
        RmFitting fitting = {(RmSeries[]){series_of(means)}, 1, 0.2, 8, NULL};
        rm_gmm_scatter(mixture_of(parameters, class), &fitting, random);
        rm_gmm_fit(mixture_of(parameters, class), &fitting);
    }
}

typedef struct {
    int class;
    double scores[RM_MAX_ACTIONS];
} Verdict;

typedef struct {
    const double *parameters;
    const RmQuestion *question;
    double *sums, *biases; // both running
} Judge;

// `sides` holds a first and an end for each.
static void classify(const Judge *judge, const int *sides, int count, Verdict *verdicts) {
    int classes = judge->question->turnover.states;
    g_autoptr(GArray) means = g_array_new(false, false, SIZE * sizeof(float));
    double scores[2 * SEARCHED + 1];
    for (int i = 0; i < count; i++)
        add_mean(means, judge->sums, sides[2 * i], sides[2 * i + 1]);
    for (int class = 0; class < classes; class ++) {
        rm_gmm_score(mixture_of(judge->parameters, class), series_of(means), scores, 1, NULL);
        for (int i = 0; i < count; i++) {
            int first = sides[2 * i], end = sides[2 * i + 1];
            double score = judge->question->sharpness * (end - first) * scores[i] +
                           log(judge->question->turnover.start[class]) +
                           judge->biases[end * classes + class] - judge->biases[first * classes + class];
            verdicts[i].scores[class] = score;
            verdicts[i].class = score > verdicts[i].scores[verdicts[i].class] ? class : verdicts[i].class;
        }
    }
}

// Returns the boundary, or 0 if there is none; `class` is that of the window up to there.
static int find_boundary(const Judge *judge, int first, int end, int *class) {
    int sides[4 * SEARCHED + 2] = {first, end}, count = 1, boundary = 0;
    Verdict verdicts[2 * SEARCHED + 1] = {0};
    for (int border = MAX(first + SHORTEST, end - SEARCHED); border <= end - SHORTEST;
         border += 2, count += 2)
        memcpy(sides + 2 * count, (int[]){first, border, border, end}, 4 * sizeof(int));
    classify(judge, sides, count, verdicts);
    double best = 0, penalty = PENALTY * log(end - first);
    *class = verdicts[0].class;
    for (int i = 1; i < count; i += 2) {
        const Verdict *left = &verdicts[i], *right = left + 1;
        double left_lead = left->scores[left->class] - left->scores[right->class],
               right_lead = right->scores[right->class] - right->scores[left->class];
        if (fmin(left_lead, right_lead) > penalty && left_lead + right_lead > best) {
            best = left_lead + right_lead;
            boundary = sides[2 * i + 1];
            *class = left->class;
        }
    }
    return boundary;
}

static void label(const double *parameters, const RmQuestion *question, int *labels) {
    int frames = question->series.frames, classes = question->turnover.states;
    g_autofree double *sums = running_sums(question->series),
                      *biases = g_new0(double, (size_t)(frames + 1) * classes);
    for (int i = 0; i < frames * classes; i++)
        biases[i + classes] = biases[i] + question->bias[i];
    for (int first = 0, end = 0; first < frames;) {
        end = MIN(MAX(end + GROWTH, first + 2 * SHORTEST), frames);
        int class = 0,
            boundary = find_boundary(&(Judge){parameters, question, sums, biases}, first, end, &class);
        // One at the very edge may lie further on.
        bool settled = boundary && (boundary < end - SHORTEST - 2 || end == frames);
        for (int last = settled ? boundary : end == frames ? frames : first; first < last; first++)
            labels[first] = class;
        end = settled ? first : end;
    }
}

const RmMethod rm_bic_method = {"bic", RM_GROUP_INPUT, length, train, label};
