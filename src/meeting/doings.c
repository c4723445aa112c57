#include "meeting/doings.h"

#include "audio/energy.h"
#include "sequence/chain.h"

#include <string.h>

// In seconds.
enum { LONG_SILENCE = 40, CHANGE_REACH = 10, SHORTEST_SHARE = 5 };
// Turns alone mark a presentation by who chairs and who does not, which takes this many people.
enum { SMALLEST_GROUP = 3 };
// Log odds for a presentation in each second of a share, and near a change of slide. They are set by hand: no
// labelled meetings with a picture were to be had.
static const double SHARE_ODDS = 0.15, CHANGE_ODDS = 0.15, UNSEEN = -1000;
// Another person takes over a monologue once they have spoken this many seconds more.
static const double HANDOVER = 6;

bool rm_action_is(const char *label, const char *action) {
    return g_str_has_prefix(label, action) && (!label[strlen(action)] || label[strlen(action)] == '+');
}

bool rm_is_one_voice(const char *label) {
    return rm_action_is(label, "monologue") || rm_action_is(label, "presentation") ||
           rm_action_is(label, "whiteboard");
}

static bool changes_near(RmShown shown, int t, int seconds) {
    int first = MAX(t - CHANGE_REACH, 0);
    return shown.slide_changes &&
           memchr(shown.slide_changes + first, 1, MIN(t + CHANGE_REACH, seconds) - first);
}

static double *bias_for(const RmRecogniser *recogniser, int seconds, RmShown shown, bool blind) {
    double *bias = g_new0(double, (size_t)seconds * recogniser->classes + 1);
    for (int class = 0; class < recogniser->classes; class ++) {
        const char *name = recogniser->names[class];
        bool favoured = shown.shared && (blind ? rm_is_one_voice(name) : rm_action_is(name, "presentation"));
        for (int t = 0; t < seconds; t++)
            bias[t * recogniser->classes + class] =
                blind && strstr(name, "note-taking") ? UNSEEN
                : favoured ? SHARE_ODDS * shown.shared[t] + CHANGE_ODDS * changes_near(shown, t, seconds)
                           : 0;
    }
    return bias;
}

// Turns alone cannot tell a whiteboard from a presentation, and the picture tells better than they do whether
// one voice is presenting.
static void name_single_voices(RmAction *actions, const RmMeeting *meeting, RmShown shown, bool blind,
                               bool sees) {
    int seconds = meeting->seconds;
    bool is_group = meeting->names->len - RM_FIRST_SEAT >= SMALLEST_GROUP;
    g_autofree uint8_t *shared = shown.shared ? g_memdup2(shown.shared, seconds) : NULL;
    for (int first = 0, end = 0; first < seconds; first = end) {
        bool single = rm_is_one_voice(actions[first].label);
        while (end < seconds && rm_is_one_voice(actions[end].label) == single)
            end++;
        if (single && shared)
            rm_tidy_runs(shared + first, end - first, SHORTEST_SHARE, MIN(SHORTEST_SHARE, end - first));
        for (int t = first; single && t < end; t++)
            if (!sees && (shared || (blind && !is_group)))
                actions[t].label = g_intern_static_string(shared && shared[t] ? "presentation" : "monologue");
            else if (blind && rm_action_is(actions[t].label, "whiteboard"))
                actions[t].label = g_intern_static_string("presentation");
    }
}

static bool anyone_has(const RmMeeting *meeting, int t, RmSign sign, int places) {
    for (int place = 0; place < places; place++)
        if (rm_sign_at(meeting, place, sign) && rm_sign_at(meeting, place, sign)[t] > 0)
            return true;
    return false;
}

static void mark_silences(RmAction *actions, const RmMeeting *meeting, RmShown shown) {
    int seconds = meeting->seconds, places = (int)meeting->names->len;
    g_autofree uint8_t *quiet = g_new(uint8_t, seconds + 1);
    for (int t = 0; t < seconds; t++)
        quiet[t] = !anyone_has(meeting, t, RM_TALK, places);
    rm_tidy_runs(quiet, seconds, 0, MIN(LONG_SILENCE, seconds));
    for (int t = 0; t < seconds; t++) {
        bool at_work =
            anyone_has(meeting, t, RM_WRITING, places) || anyone_has(meeting, t, RM_PRESENT, RM_FIRST_SEAT);
        if (quiet[t] && changes_near(shown, t, seconds))
            actions[t].label = g_intern_static_string("presentation");
        quiet[t] &= !at_work && !changes_near(shown, t, seconds);
    }
    rm_tidy_runs(quiet, seconds, 0, MIN(LONG_SILENCE / 3, seconds));
    for (int t = 0; t < seconds; t++)
        actions[t].label = quiet[t] ? g_intern_static_string("silence") : actions[t].label;
}

static void name_speakers(RmAction *actions, const RmMeeting *meeting, int first, int end) {
    g_autoptr(GArray) talkers = g_array_new(false, false, sizeof(int));
    for (int place = 0; place < (int)meeting->names->len; place++)
        for (int t = first; rm_sign_at(meeting, place, RM_TALK) && t < end; t++)
            if (rm_sign_at(meeting, place, RM_TALK)[t] > 0) {
                g_array_append_val(talkers, place);
                break;
            }
    int count = (int)talkers->len;
    if (!count)
        return;
    g_autofree double *talk = g_new(double, (size_t)(end - first) * count);
    g_autofree int *path = g_new(int, end - first);
    for (int i = 0; i < (end - first) * count; i++)
        talk[i] = rm_sign_at(meeting, g_array_index(talkers, int, i % count), RM_TALK)[first + i / count];
    rm_sticky_path(count, HANDOVER, NULL, talk, end - first, path);
    for (int t = first; t < end; t++)
        actions[t].speaker = g_array_index(talkers, int, path[t - first]);
}

RmAction *rm_find_actions(const RmRecogniser *recogniser, int method, const RmMeeting *meeting,
                          const RmGroup *group, RmShown shown, bool plain) {
    int seconds = meeting->seconds;
    bool sees = rm_recogniser_knows_sight(recogniser, group),
         blind = !sees && rm_recogniser_knows_sight(recogniser, NULL);
    g_autofree double *bias = plain ? NULL : bias_for(recogniser, seconds, shown, blind);
    g_autofree int *classes = rm_recogniser_label(recogniser, method, group, bias);
    RmAction *actions = g_new0(RmAction, seconds + 1);
    for (int t = 0; t < seconds; t++)
        actions[t] = (RmAction){g_intern_string(recogniser->names[classes[t]]), -1};
    if (plain)
        return actions;
    name_single_voices(actions, meeting, shown, blind, sees);
    if (!seconds || isnan(group->features[0][RM_SPEECH])) // nothing was heard
        return actions;

    mark_silences(actions, meeting, shown);
    for (int first = 0, end = 0; first < seconds; first = end) {
        while (end < seconds && actions[end].label == actions[first].label)
            end++;
        if (rm_is_one_voice(actions[first].label))
            name_speakers(actions, meeting, first, end);
    }
    return actions;
}
