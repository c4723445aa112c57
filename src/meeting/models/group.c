#include "meeting/models/group.h"

#include "base/vector.h"

#include <math.h>

const int rm_stream_starts[RM_STREAMS + 1] = {RM_FLOOR_HELD, RM_QUESTION_RATE, RM_AT_WHITEBOARD,
                                              RM_GROUP_FEATURES};

// Seconds on either side.
enum { LEAD_REACH = 10, SPEECH_REACH = 5, LONG_REACH = 40, WORD_REACH = 20, BODY_REACH = 2 };
// Seconds of talk that count as a meeting's opening and close.
static const float OPENING = 60, CLOSING = 90;
static const float MOST_OF_THE_TALK = 0.8f, CHAIRS_SHARE = 0.33f;

typedef struct {
    const RmMeeting *meeting;
    int seconds;
    float *features;
} Group;

static void put(const Group *group, RmGroupFeature feature, const float *values, int reach) {
    if (!values)
        return;
    g_autofree float *means = g_new(float, group->seconds);
    rm_moving_mean(values, group->seconds, reach, means);
    for (int t = 0; t < group->seconds; t++)
        group->features[t * RM_GROUP_FEATURES + feature] = means[t];
}

// Over the places from `first` on; NULL if none has the sign. `places` may be NULL.
static float *total_of(const Group *group, RmSign sign, int first, int *places) {
    float *total = NULL;
    for (int place = first; place < (int)group->meeting->names->len; place++) {
        const float *values = rm_sign_at(group->meeting, place, sign);
        if (!values)
            continue;
        total = total ? total : g_new0(float, group->seconds);
        rm_add_scaled(total, values, 1, group->seconds);
        if (places)
            ++*places;
    }
    return total;
}

static float share_of_first(const float *own, const float *all, int seconds, int step, float enough) {
    float theirs = 0, total = 0;
    for (int t = step > 0 ? 0 : seconds - 1; t >= 0 && t < seconds && total < enough; t += step) {
        theirs += own[t];
        total += all[t];
    }
    return theirs / fmaxf(total, 0.01f);
}

typedef struct {
    int place;
    float talk, long_talk, chairs;
} Lead;

static Lead *find_leads(const Group *group, const float *all) {
    int seconds = group->seconds;
    Lead *leads = g_new0(Lead, seconds);
    g_autofree float *near = g_new(float, seconds), *far = g_new(float, seconds);
    for (int place = 0; place < (int)group->meeting->names->len; place++) {
        const float *own = rm_sign_at(group->meeting, place, RM_TALK);
        if (!own)
            continue;
        rm_moving_mean(own, seconds, LEAD_REACH, near);
        rm_moving_mean(own, seconds, LONG_REACH, far);
        float chairs =
            (share_of_first(own, all, seconds, 1, OPENING) + share_of_first(own, all, seconds, -1, CLOSING)) /
            2;
        for (int t = 0; t < seconds; t++)
            if (near[t] > leads[t].talk + 1e-5f)
                leads[t] = (Lead){place, near[t], far[t], chairs};
    }
    return leads;
}

static void add_sound(const Group *group) {
    int seconds = group->seconds;
    g_autofree float *all = total_of(group, RM_TALK, 0, NULL);
    if (!all)
        return;
    g_autofree Lead *leads = find_leads(group, all);
    g_autofree float *near = g_new(float, seconds), *far = g_new(float, seconds),
                     *held = g_new(float, seconds);
    put(group, RM_SPEECH, all, SPEECH_REACH);
    rm_moving_mean(all, seconds, LEAD_REACH, near);
    rm_moving_mean(all, seconds, LONG_REACH, far);
    for (int t = 0, run_start = 0, run_end = 0; t < seconds; t++) {
        float *own = group->features + t * RM_GROUP_FEATURES;
        for (run_start = t == run_end ? t : run_start;
             run_end < seconds && leads[run_end].place == leads[run_start].place;)
            run_end++;
        held[t] = fminf(4 * near[t], 1) * fminf(4 * own[RM_SPEECH], 1) /
                  (1 + expf(30 * (MOST_OF_THE_TALK - leads[t].talk / (near[t] + 1e-6f))));
        own[RM_LEAD_RUN] = logf((float)MIN(run_end - run_start, 600));
        own[RM_LEAD_SHARE] = leads[t].long_talk / (far[t] + 0.02f);
        own[RM_LEAD_CHAIRS] = held[t] * tanhf(8 * (leads[t].chairs - CHAIRS_SHARE));
    }
    put(group, RM_FLOOR_HELD, held, 0);
    put(group, RM_FLOOR_HELD_15, held, 7);
    put(group, RM_FLOOR_HELD_31, held, 15);
    for (int place = 0; place < RM_FIRST_SEAT; place++)
        put(group, RM_WHITEBOARD_SPEAKS + place, rm_sign_at(group->meeting, place, RM_STEERED), SPEECH_REACH);
}

// Roots of shares of the words, since counts vary more as they grow.
static void add_words(const Group *group) {
    g_autofree float *words = total_of(group, RM_WORDS, 0, NULL);
    if (!words)
        return;
    rm_moving_mean(words, group->seconds, WORD_REACH, words);
    for (RmSign sign = RM_QUESTIONS; sign <= RM_SHOWINGS; sign++) {
        g_autofree float *counts = total_of(group, sign, 0, NULL);
        rm_moving_mean(counts, group->seconds, WORD_REACH, counts);
        for (int t = 0; t < group->seconds; t++)
            counts[t] = sqrtf(fmaxf(counts[t], 0) / (words[t] + 0.2f));
        put(group, RM_QUESTION_RATE + sign - RM_QUESTIONS, counts, 0);
    }
}

static void put_seated_mean(const Group *group, RmGroupFeature feature, RmSign sign) {
    int seats = 0;
    g_autofree float *total = total_of(group, sign, RM_FIRST_SEAT, &seats);
    for (int t = 0; total && t < group->seconds; t++)
        total[t] /= (float)seats;
    put(group, feature, total, BODY_REACH);
}

static void add_sight(const Group *group) {
    for (int place = 0; place < RM_FIRST_SEAT; place++) {
        put(group, RM_AT_WHITEBOARD + place, rm_sign_at(group->meeting, place, RM_PRESENT), BODY_REACH);
        put(group, RM_WHITEBOARD_MOTION + place, rm_sign_at(group->meeting, place, RM_MOTION), BODY_REACH);
    }
    put_seated_mean(group, RM_WRITERS, RM_WRITING);
    put_seated_mean(group, RM_HANDS, RM_HAND_MOTION);
    put_seated_mean(group, RM_HEADS_DOWN, RM_HEAD_DROP);
}

float *rm_group_features(const RmMeeting *meeting, RmSenses senses) {
    Group group = {meeting, meeting->seconds, g_new(float, (size_t)meeting->seconds *RM_GROUP_FEATURES + 1)};
    for (int i = 0; i < meeting->seconds * RM_GROUP_FEATURES; i++)
        group.features[i] = NAN;
    if (senses & RM_BY_SOUND)
        add_sound(&group);
    if (senses & RM_BY_WORDS)
        add_words(&group);
    if (senses & RM_BY_SIGHT)
        add_sight(&group);
    return group.features;
}
