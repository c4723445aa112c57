#include "meeting/meeting.h"

#include "meeting/turns.h"

#include <math.h>

const char *const rm_sign_names[RM_SIGNS] = {
    "talk",    "loudness",  "pitch",    "rate",        "steered",      "words",       "questions",
    "assents", "addresses", "showings", "motion",      "head-motion",  "hand-motion", "head-drop",
    "present", "writing",   "pointing", "standing-up", "sitting-down", "nodding",     "shaking-head"};

RmMeeting *rm_meeting_new(double start, double end) {
    RmMeeting *meeting = g_new(RmMeeting, 1);
    *meeting = (RmMeeting){start, (int)ceil(fmax(end - start - 0.001, 0)),
                           g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free)};
    rm_meeting_place(meeting, "whiteboard");
    rm_meeting_place(meeting, "screen");
    return meeting;
}

void rm_meeting_free(RmMeeting *meeting) {
    if (!meeting)
        return;
    g_ptr_array_unref(meeting->names);
    g_ptr_array_unref(meeting->signs);
    g_free(meeting);
}

int rm_meeting_place(RmMeeting *meeting, const char *name) {
    int place = rm_name_index(meeting->names, name);
    if (place >= 0)
        return place;
    g_ptr_array_add(meeting->names, g_strdup(name));
    g_ptr_array_set_size(meeting->signs, (int)meeting->names->len * RM_SIGNS);
    return (int)meeting->names->len - 1;
}

float *rm_meeting_sign(RmMeeting *meeting, int place, RmSign sign) {
    void **values = &meeting->signs->pdata[place * RM_SIGNS + sign];
    return *values = *values ? *values : g_new0(float, meeting->seconds + 1);
}

RmSenses rm_meeting_senses(const RmMeeting *meeting) {
    RmSenses senses = 0;
    for (guint i = 0; i < meeting->signs->len; i++)
        senses |= meeting->signs->pdata[i] ? rm_sense_of(i % RM_SIGNS) : 0;
    return senses;
}

void rm_meeting_spread(RmMeeting *meeting, int place, RmSign sign, double start, double end, double amount) {
    float *values = rm_meeting_sign(meeting, place, sign);
    start = fmax(start - meeting->start, 0);
    end = fmin(end - meeting->start, meeting->seconds);
    for (int second = (int)start; second < end && start < end; second++)
        values[second] += (float)(amount * (fmin(end, second + 1) - fmax(start, second)));
}

void rm_meeting_add_turns(RmMeeting *meeting, const GArray *turns) {
    rm_meeting_sign(meeting, RM_SCREEN, RM_TALK); // so that silence is known as such
    for (guint i = 0; i < turns->len; i++) {
        const RmCue *turn = rm_cue_at(turns, i);
        if (turn->speaker)
            rm_meeting_spread(meeting, rm_meeting_place(meeting, turn->speaker), RM_TALK, turn->start,
                              turn->end, 1);
    }
}

void rm_meeting_add_lists(RmMeeting *meeting, const GArray *turns, const GArray *transcript,
                          const GArray *gestures) {
    g_autoptr(GArray) joined = turns ? rm_join_turns(turns, (RmInterval){0, INFINITY}) : NULL;
    if (joined)
        rm_meeting_add_turns(meeting, joined);
    if (transcript)
        rm_meeting_add_words(meeting, transcript);
    if (gestures)
        rm_meeting_add_gestures(meeting, gestures);
}
