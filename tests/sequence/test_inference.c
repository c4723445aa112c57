// Each search against the enumeration of every path, on tiny random models.
#include "sequence/factorial.h"
#include "sequence/kalman.h"
#include "sequence/logs.h"
#include "sequence/matrix.h"
#include "support/support.h"

enum { TRIALS = 40, FRAMES = 5, STATES = 3 };

// Some chances are 0.
static void fill_rows(double *rows, int count, int size, GRand *random) {
    for (int row = 0; row < count; row++) {
        for (int i = 0; i < size; i++)
            rows[row * size + i] =
                i == row % size || g_rand_double(random) < 0.75 ? g_rand_double_range(random, 0.05, 1) : 0;
        rm_normalise(rows + row * size, size);
    }
}

static void fill(double *values, int count, double spread, GRand *random) {
    for (int i = 0; i < count; i++)
        values[i] = g_rand_double_range(random, -spread, spread);
}

// Counts through every combination; false after the last.
static bool advance(int *digits, int count, int base) {
    int i = 0;
    while (i < count && ++digits[i] == base)
        digits[i++] = 0;
    return i < count;
}

static double path_score(RmChainModel chain, const double *scores, const int *path) {
    double score = 0;
    for (int t = 0; t < FRAMES; t++)
        score += log(t ? chain.moves[path[t - 1] * STATES + path[t]] : chain.start[path[0]]) +
                 scores[t * STATES + path[t]];
    return score;
}

static void assert_near(double a, double b) {
    if (!(fabs(a - b) <= 1e-8 * (1 + fabs(b))))
        fail_msg("%.12g is not %.12g", a, b);
}

static void a_chain_agrees_with_enumeration_even_where_chances_underflow(G_GNUC_UNUSED void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int trial = 0; trial < TRIALS; trial++) {
        double rows[(1 + STATES) * STATES], scores[FRAMES * STATES], posteriors[FRAMES * STATES],
            moves[STATES * STATES] = {0};
        fill_rows(rows, 1 + STATES, STATES, random);
        fill(scores, FRAMES * STATES, trial % 2 ? 2000 : 3, random);
        RmChainModel chain = {STATES, rows, rows + STATES};
        int path[FRAMES] = {0}, found[FRAMES];
        double best = rm_chain_path(chain, scores, FRAMES, found),
               likelihood = rm_chain_posteriors(chain, scores, FRAMES, posteriors, moves);
        double most = -INFINITY, total = 0;
        do {
            double score = path_score(chain, scores, path), share = exp(score - likelihood);
            most = fmax(most, score);
            total += share;
            for (int t = 0; t < FRAMES; t++) {
                posteriors[t * STATES + path[t]] -= share;
                moves[t ? path[t - 1] * STATES + path[t] : 0] -= t ? share : 0;
            }
        } while (advance(path, FRAMES, STATES));
        assert_near(best, most);
        assert_near(path_score(chain, scores, found), most);
        assert_near(total, 1);
        for (int i = 0; i < FRAMES * STATES; i++)
            assert_near(posteriors[i], 0);
        for (int i = 0; i < STATES * STATES; i++)
            assert_near(moves[i], 0);
    }
}

enum { STREAMS = 2, SUBS = 2, COUNTS = 2, JOINT = STATES * SUBS * SUBS, SHORT = 4 };

// A joint state is an action and a sub-state for each stream. The counter follows from the actions.
static double factorial_score(const RmFactorial *model, const double *scores, const int *joint) {
    double score = 0;
    for (int t = 0, count = 0; t < SHORT; t++) {
        int action = joint[t] % STATES, before = t ? joint[t - 1] % STATES : -1;
        double ending = t ? model->ending[count * STATES + before] : 0;
        score += log(!t                 ? model->start[action]
                     : action == before ? 1 - ending
                                        : ending * model->next[before * STATES + action]);
        count = MIN(count + (t && action != before), COUNTS - 1);
        for (int stream = 0; stream < STREAMS; stream++) {
            RmChainModel chain = model->chains[action * STREAMS + stream];
            int sub = joint[t] / STATES >> stream & 1;
            score += log(action == before ? chain.moves[(joint[t - 1] / STATES >> stream & 1) * SUBS + sub]
                                          : chain.start[sub]) +
                     scores[((t * STATES + action) * STREAMS + stream) * SUBS + sub];
        }
    }
    return score;
}

static void the_multi_stream_network_agrees_with_enumeration(G_GNUC_UNUSED void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int trial = 0; trial < TRIALS; trial++) {
        double start[STATES], next[STATES * STATES], ending[COUNTS * STATES],
            subs[STATES * STREAMS][(1 + SUBS) * SUBS], scores[SHORT * STATES * STREAMS * SUBS];
        RmChainModel chains[STATES * STREAMS];
        fill_rows(start, 1, STATES, random);
        fill(scores, G_N_ELEMENTS(scores), 3, random);
        for (int i = 0; i < STATES * STATES; i++)
            next[i] = i % (STATES + 1) ? g_rand_double(random) : 0;
        for (int i = 0; i < STATES * STREAMS; i++) {
            ending[i] = g_rand_double_range(random, 0.05, 0.95);
            fill_rows(subs[i], 1 + SUBS, SUBS, random);
            chains[i] = (RmChainModel){SUBS, subs[i], subs[i] + SUBS};
        }
        RmFactorial model = {STATES, STREAMS, COUNTS, start, next, ending, chains};
        int joint[SHORT] = {0}, best[SHORT] = {0}, found[SHORT];
        double most = -INFINITY;
        do {
            double score = factorial_score(&model, scores, joint);
            for (int t = 0; score > most && t < SHORT; t++)
                best[t] = joint[t] % STATES;
            most = fmax(most, score);
        } while (advance(joint, SHORT, JOINT));
        assert_near(rm_factorial_path(&model, scores, SHORT, found), most);
        assert_memory_equal(found, best, sizeof best);
    }
}

// The search is exact when the system has no memory. Otherwise it must still score its own path exactly, and
// nearly always find the best.
static void the_mixed_state_network_agrees_with_enumeration(G_GNUC_UNUSED void **state) {
    enum { SIZE = 2 };
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    int optimal = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        double values[SIZE * (2 * SIZE + 1 + STATES)], rows[(1 + STATES) * STATES], scores[FRAMES * STATES];
        double means[(FRAMES + 1) * SIZE], covariances[2][(FRAMES + 1) * SIZE * SIZE];
        float frames[FRAMES * SIZE];
        RmSwitching model = {rm_lds_over(values, SIZE, STATES), {STATES, rows, rows + STATES}, 1, INFINITY};
        rm_lds_reset(model.lds);
        fill(model.lds.a, SIZE * SIZE, trial % 2 ? 0.6 : 0, random);
        fill(model.lds.u, STATES * SIZE, 2, random);
        fill_rows(rows, 1 + STATES, STATES, random);
        fill(scores, FRAMES * STATES, 1, random);
        for (int i = 0; i < FRAMES * SIZE; i++)
            frames[i] = i == trial % 10 ? NAN : (float)g_rand_double_range(random, -2, 2);
        RmSeries series = {frames, FRAMES, SIZE, SIZE};
        int path[FRAMES] = {0}, found[FRAMES];
        double best = rm_switching_path(&model, series, scores, found), most = -INFINITY;
        do
            most = fmax(most, path_score(model.chain, scores, path) +
                                  rm_lds_smooth(model.lds, (RmDriven){series, path}, means, covariances[0],
                                                covariances[1]));
        while (advance(path, FRAMES, STATES));
        assert_near(best, path_score(model.chain, scores, found) +
                              rm_lds_smooth(model.lds, (RmDriven){series, found}, means, covariances[0],
                                            covariances[1]));
        if (trial % 2 == 0)
            assert_near(best, most);
        optimal += trial % 2 && best > most - 1e-8;
    }
    assert_in_range(optimal, TRIALS / 2 * 3 / 4, TRIALS / 2);
}

static void an_assignment_is_the_best_of_all(G_GNUC_UNUSED void **state) {
    enum { MOST = 5 };
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    for (int trial = 0; trial < 100; trial++) {
        int rows = 1 + trial % MOST, columns = 1 + trial / MOST % MOST, chosen[MOST], tried[MOST] = {0};
        double gains[MOST * MOST], own = 0, most = 0;
        for (int i = 0; i < rows * columns; i++)
            gains[i] = g_rand_int_range(random, 0, 6);
        rm_assign(gains, rows, columns, chosen);
        for (int row = 0; row < rows; row++)
            own += chosen[row] < 0 ? 0 : gains[row * columns + chosen[row]];
        do {
            double sum = 0;
            for (int row = 0, taken = 0; row < rows; taken |= 1 << tried[row++])
                sum +=
                    tried[row] == columns || taken >> tried[row] & 1 ? 0 : gains[row * columns + tried[row]];
            most = fmax(most, sum);
        } while (advance(tried, rows, columns + 1));
        assert_near(own, most);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chain_agrees_with_enumeration_even_where_chances_underflow),
        cmocka_unit_test(the_multi_stream_network_agrees_with_enumeration),
        cmocka_unit_test(the_mixed_state_network_agrees_with_enumeration),
        cmocka_unit_test(an_assignment_is_the_best_of_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
