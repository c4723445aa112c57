// The actions track, with a track for each of the user's own views, and in a room one for each person.
#include "meeting/analyses.h"
#include "meeting/doings.h"
#include "meeting/models/people.h"

#include <math.h>

typedef struct {
    const RmMeetingSetup *setup;
    RmTimeline *timeline;
    const void *speakers;
} State;

const RmMeetingModel *rm_actions_model(const RmMeetingSetup *setup, GError **error) {
    RmMeetingModel *model = g_hash_table_lookup(setup->views, RM_ACTIONS_VIEW);
    if (!model && (model = rm_meeting_model_parse(NULL, error)))
        g_hash_table_insert(setup->views, model->view, model);
    return model;
}

static void *open_input(const void *model, const RmOpening *opening, GError **error) {
    const RmMeetingSetup *setup = model;
    const RmMeetingModel *own = g_hash_table_lookup(setup->views, RM_ACTIONS_VIEW);
    if (own && !own->lexicons[setup->lexicon - 1]) {
        (void)rm_misuse(
            error, "the model has no second lexicon: nobody took notes in the meetings that it learnt from");
        return NULL;
    }
    return g_memdup2(&(State){setup, opening->timeline, opening->needed_state}, sizeof(State));
}

static void add_track(RmTimeline *timeline, const char *name, const RmMeeting *meeting,
                      const RmAction *actions, double end) {
    g_autoptr(GArray) spans = g_array_new(false, false, sizeof(RmSpan));
    json_auto_t *fields = json_array();
    for (int first = 0, next = 0; first < meeting->seconds && meeting->start + first < end; first = next) {
        while (next < meeting->seconds && actions[next].label == actions[first].label &&
               actions[next].speaker == actions[first].speaker)
            next++;
        json_t *more = actions[first].speaker < 0
                           ? NULL
                           : json_pack("{s:s}", "speaker", meeting->names->pdata[actions[first].speaker]);
        json_array_append_new(fields, more);
        RmSpan span = {
            meeting->start + first, next < meeting->seconds ? fmin(meeting->start + next, end) : end,
            actions[first].label,   NAN,
            RM_NO_PICTURE,          more};
        g_array_append_val(spans, span);
    }
    rm_timeline_add_track(timeline, name, (RmSpan *)spans->data, (int)spans->len);
}

static void add_people(RmTimeline *timeline, const RmMeetingModel *model, const RmMeeting *meeting,
                       double end) {
    g_autofree RmAction *doings = g_new0(RmAction, meeting->seconds + 1);
    for (int place = RM_FIRST_SEAT; place < (int)meeting->names->len; place++) {
        g_autofree int *path = rm_people_path(model->people, meeting, place);
        g_autofree char *track = g_strconcat("person:", meeting->names->pdata[place], NULL);
        for (int t = 0; t < meeting->seconds; t++)
            doings[t] = (RmAction){rm_doing_names[path[t]], -1};
        add_track(timeline, track, meeting, doings, end);
    }
}

// Marks the seconds in the track's spans, and those in which one span gives way to the next.
static void mark_spans(const json_t *track, const RmMeeting *meeting, uint8_t *covered, uint8_t *changes) {
    for (size_t i = 0; i < json_array_size(track); i++) {
        RmSpan span = rm_span_at(track, i);
        long first = lround(span.start - meeting->start),
             end = MIN(lround(span.end - meeting->start), meeting->seconds);
        for (long t = MAX(first, 0); t < end && (changes || !g_str_equal(span.label, "no-share")); t++)
            covered[t] = 1;
        if (changes && first > 0 && first < end)
            changes[first] = 1;
    }
}

static void add_view(const State *state, const RmMeetingModel *model, const RmMeeting *meeting, RmShown shown,
                     double end) {
    bool plain = !g_str_equal(model->view, RM_ACTIONS_VIEW);
    g_auto(RmGroup) group = rm_group_of(meeting, model->people, RM_BY_ALL);
    g_autofree RmAction *actions = rm_find_actions(
        model->lexicons[plain ? 0 : state->setup->lexicon - 1],
        state->setup->method < 0 ? model->method : state->setup->method, meeting, &group, shown, plain);
    add_track(state->timeline, model->view, meeting, actions, end);
}

static bool finish(void *data, double end, GError **error) {
    const State *state = data;
    const RmMeeting *meeting = rm_speakers_meeting(state->speakers);
    if (!meeting) {
        rm_timeline_add_track(state->timeline, RM_ACTIONS_VIEW, NULL, 0);
        return true;
    }
    const RmMeetingModel *model = rm_actions_model(state->setup, error);
    if (!model)
        return false;
    const json_t *screen = rm_timeline_track(state->timeline, "screen");
    g_autofree uint8_t *shared = g_new0(uint8_t, meeting->seconds + 1),
                       *changes = g_new0(uint8_t, meeting->seconds + 1);
    mark_spans(screen, meeting, shared, NULL);
    mark_spans(rm_timeline_track(state->timeline, "slides"), meeting, shared, changes);
    g_autoptr(GList) views = g_list_sort(g_hash_table_get_keys(state->setup->views), (GCompareFunc)g_strcmp0);
    for (GList *view = views; view; view = view->next)
        add_view(state, g_hash_table_lookup(state->setup->views, view->data), meeting,
                 json_array_size(screen) ? (RmShown){shared, changes} : (RmShown){0}, end);
    if (state->setup->room || state->setup->gestures)
        add_people(state->timeline, model, meeting, end);
    return true;
}

const RmAnalysis rm_actions_analysis = {.track = RM_ACTIONS_VIEW,
                                        .needs = "speakers",
                                        .uses = "slides",
                                        .open = open_input,
                                        .finish = finish,
                                        .free_state = g_free};
