// EM never lowers the likelihood, and finds what the data were drawn from.
#include "sequence/hmm.h"
#include "sequence/kalman.h"
#include "support/support.h"

enum { FRAMES = 3000, SIZE = 2 };

static double normal(GRand *random) {
    double radius = sqrt(-2 * log(1 - g_rand_double(random)));
    return radius * cos(2 * G_PI * g_rand_double(random));
}

// Two states that last 20 frames on average drive x[t] = memory x[t-1] + u + w. A tenth of the values are
// missing.
static RmSeries draw(float *frames, int *states, double memory, GRand *random) {
    double x[SIZE] = {0};
    for (int t = 0, own = 0; t < FRAMES; t++) {
        states[t] = own ^= g_rand_double(random) < 0.05;
        for (int d = 0; d < SIZE; d++) {
            x[d] = memory * x[d] + (own ? 2 : -1) + 0.5 * normal(random);
            frames[t * SIZE + d] = g_rand_double(random) < 0.1 ? NAN : (float)(x[d] + 0.5 * normal(random));
        }
    }
    return (RmSeries){frames, FRAMES, SIZE, SIZE};
}

static double assert_no_lower(double likelihood, double before) {
    assert_true(likelihood >= before - 1e-7);
    return likelihood;
}

static void mixtures_and_hmms_climb(G_GNUC_UNUSED void **state) {
    for (int seed = 0; seed < 6; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        float frames[FRAMES * SIZE];
        int states[FRAMES];
        double values[2][64], before[2] = {-INFINITY, -INFINITY};
        RmSeries all = draw(frames, states, 0, random);
        RmFitting fitting = {
            (RmSeries[]){rm_series_frames(all, 0, 999), rm_series_frames(all, 999, FRAMES - 999)}, 2,
            seed == 5 ? 0.7 : 1e-3, 1, NULL};
        RmGmm gmm = {3, SIZE, values[0]};
        RmHmm hmm = {2, 1 + seed % 2, SIZE, values[1]};
        rm_gmm_scatter(gmm, &fitting, random);
        rm_hmm_scatter(hmm, &fitting, random);
        for (int iteration = 0; iteration < 40; iteration++) {
            before[0] = assert_no_lower(rm_gmm_fit(gmm, &fitting), before[0]);
            before[1] = assert_no_lower(rm_hmm_fit(hmm, &fitting), before[1]);
        }
        assert_true(gmm.values[1 + SIZE] >= fitting.least_variance);
        if (hmm.components > 1)
            continue;
        assert_float_equal(rm_hmm_chain(hmm).moves[0], 0.95, 0.02);
        assert_float_equal(fabs(rm_hmm_mixture(hmm, 0).values[1] - rm_hmm_mixture(hmm, 1).values[1]), 3, 0.1);
    }
}

static void a_linear_system_climbs(G_GNUC_UNUSED void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    float frames[FRAMES * SIZE];
    int states[FRAMES];
    double values[64], before = -INFINITY;
    RmDriven driven = {draw(frames, states, 0.8, random), states};
    RmLds lds = rm_lds_over(values, SIZE, 2);
    rm_lds_reset(lds);
    for (int iteration = 0; iteration < 60; iteration++)
        before = assert_no_lower(rm_lds_learn(lds, &driven, 1, 1e-3), before);
    assert_float_equal(lds.a[0] + lds.a[1], 0.8, 0.02);
    assert_float_equal(lds.u[0], -1, 0.1);
    assert_float_equal(lds.u[SIZE], 2, 0.1);
    assert_float_equal(lds.q[0], 0.25, 0.06);
    assert_float_equal(lds.r[0], 0.25, 0.06);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(mixtures_and_hmms_climb),
                                       cmocka_unit_test(a_linear_system_climbs)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
