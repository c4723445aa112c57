#include "meeting/models/people.h"

#include "meeting/models/group.h"
#include "meeting/models/scale.h"
#include "sequence/hmm.h"
#include "sequence/logs.h"

#include <math.h>

const char *const rm_doing_names[RM_DOINGS] = {"idle", "speaking", "writing"};

static const RmSign read_signs[] = {RM_TALK,   RM_LOUDNESS,    RM_PITCH,       RM_RATE,      RM_STEERED,
                                    RM_MOTION, RM_HEAD_MOTION, RM_HAND_MOTION, RM_HEAD_DROP, RM_WRITING};
enum { SIZE = G_N_ELEMENTS(read_signs), COMPONENTS = 3, ITERATIONS = 6 };
static const double LEAST_VARIANCE = 0.1;
// The signs repeat each other, so their likelihoods count for less.
static const double SHARPNESS = 0.5;

// The parameters are the scale, then this.
static RmHmm hmm_of(const double *parameters) {
    return (RmHmm){RM_DOINGS, COMPONENTS, SIZE, (double *)parameters + 2 * SIZE};
}

size_t rm_people_length(void) {
    return 2 * SIZE + rm_hmm_length((RmHmm){RM_DOINGS, COMPONENTS, SIZE, NULL});
}

static float *features_of(const RmMeeting *meeting, int place, RmSenses senses) {
    float *features = g_new(float, (size_t)meeting->seconds *SIZE + 1);
    for (int d = 0; d < SIZE; d++) {
        const float *values =
            senses & rm_sense_of(read_signs[d]) ? rm_sign_at(meeting, place, read_signs[d]) : NULL;
        for (int t = 0; t < meeting->seconds; t++)
            features[t * SIZE + d] = values ? values[t] : NAN;
    }
    return features;
}

static RmDoing true_doing(const RmMeeting *truth, int place, int t) {
    const float *talk = place < 0 ? NULL : rm_sign_at(truth, place, RM_TALK),
                *writing = place < 0 ? NULL : rm_sign_at(truth, place, RM_WRITING);
    return talk && talk[t] > 0.5f         ? RM_IS_SPEAKING
           : writing && writing[t] > 0.5f ? RM_IS_WRITING
                                          : RM_IS_IDLE;
}

void rm_people_train(const RmMeeting *const *meetings, const RmMeeting *const *truths, int count,
                     RmSenses senses, double *parameters) {
    RmHmm hmm = hmm_of(parameters);
    g_autoptr(GArray) frames = g_array_new(false, false, SIZE * sizeof(float)),
                      doings = g_array_new(false, false, sizeof(RmDoing));
    for (int i = 0; i < (1 + RM_DOINGS) * RM_DOINGS; i++)
        hmm.values[i] = 1;
    for (int m = 0; m < count; m++)
        for (int place = RM_FIRST_SEAT; place < (int)meetings[m]->names->len; place++) {
            int own = rm_name_index(truths[m]->names, meetings[m]->names->pdata[place]);
            g_autofree float *features = features_of(meetings[m], place, senses);
            g_array_append_vals(frames, features, meetings[m]->seconds);
            for (int t = 0; t < meetings[m]->seconds; t++) {
                RmDoing doing = true_doing(truths[m], own, t);
                g_array_append_val(doings, doing);
                hmm.values[(t ? 1 + true_doing(truths[m], own, t - 1) : 0) * RM_DOINGS + doing]++;
            }
        }
    for (int row = 0; row <= RM_DOINGS; row++)
        rm_normalise(hmm.values + row * RM_DOINGS, RM_DOINGS);
    RmSeries all = {(float *)frames->data, (int)frames->len, SIZE, SIZE};
    rm_scale_learn(&all, 1, SIZE, parameters);
    rm_scale_apply(parameters, SIZE, (float *)frames->data, all.frames);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (RmDoing doing = 0; doing < RM_DOINGS; doing++) {
        g_autoptr(GArray) own = g_array_new(false, false, SIZE * sizeof(float));
        for (int t = 0; t < all.frames; t++)
            if (g_array_index(doings, RmDoing, t) == doing)
                g_array_append_vals(own, rm_series_at(all, t), 1);
        RmFitting fitting = {&(RmSeries){(float *)own->data, (int)own->len, SIZE, SIZE}, 1, LEAST_VARIANCE,
                             ITERATIONS, NULL};
        rm_gmm_scatter(rm_hmm_mixture(hmm, (int)doing), &fitting, random);
        rm_gmm_fit(rm_hmm_mixture(hmm, (int)doing), &fitting);
    }
}

static double *scores_of(const double *parameters, const RmMeeting *meeting, int place, RmSenses senses) {
    g_autofree float *features = features_of(meeting, place, senses);
    double *scores = g_new(double, (size_t)meeting->seconds *RM_DOINGS + 1);
    rm_scale_apply(parameters, SIZE, features, meeting->seconds);
    rm_hmm_score(hmm_of(parameters), (RmSeries){features, meeting->seconds, SIZE, SIZE}, scores, RM_DOINGS);

    for (int i = 0; i < meeting->seconds * RM_DOINGS; i++)
        scores[i] *= SHARPNESS;
    return scores;
}

int *rm_people_path(const double *parameters, const RmMeeting *meeting, int place) {
    g_autofree double *scores = scores_of(parameters, meeting, place, RM_BY_ALL);
    int *path = g_new0(int, meeting->seconds + 1);
    rm_chain_path(rm_hmm_chain(hmm_of(parameters)), scores, meeting->seconds, path);
    return path;
}

float *rm_people_group_features(const double *parameters, const RmMeeting *meeting, RmSenses senses) {
    RmMeeting judged = *meeting;
    g_autoptr(GPtrArray) signs = judged.signs = g_ptr_array_new(),
                         made = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_extend(signs, meeting->signs, NULL, NULL);
    g_autofree double *posteriors = g_new(double, (size_t)meeting->seconds *RM_DOINGS + 1);
    for (int place = RM_FIRST_SEAT; place < (int)meeting->names->len; place++) {
        g_autofree double *scores = scores_of(parameters, meeting, place, senses);
        rm_chain_posteriors(rm_hmm_chain(hmm_of(parameters)), scores, meeting->seconds, posteriors, NULL);
        for (RmDoing doing = RM_IS_SPEAKING; doing < RM_DOINGS; doing++) {
            void **sign = &signs->pdata[place * RM_SIGNS + (doing == RM_IS_SPEAKING ? RM_TALK : RM_WRITING)];
            if (!*sign)
                continue;
            float *values = *sign = g_new(float, meeting->seconds + 1);
            g_ptr_array_add(made, values);
            for (int t = 0; t < meeting->seconds; t++)
                values[t] = (float)posteriors[t * RM_DOINGS + doing];
        }
        // The group's layer sees people only through this one.
        signs->pdata[place * RM_SIGNS + RM_HAND_MOTION] = signs->pdata[place * RM_SIGNS + RM_HEAD_DROP] =
            NULL;
    }
    return rm_group_features(&judged, senses);
}
