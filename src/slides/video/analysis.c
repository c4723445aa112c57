#include "slides/video/analysis.h"

#include "slides/video/track.h"

#include <math.h>

// A frame in the middle of a transition is passed over if the next comes this soon, but not for longer in
// all.
static const double SOON = 2.2, LONGEST_WAIT = 3;

// A frame that another follows this closely adds nothing.
static const double AT_ONCE = 0.2;

// Each moment waits for the next, whose activity shows whether its changes were over.
typedef struct {
    const RmMatcher *matcher;
    RmTimeline *timeline;
    RmHistory *history;
    RmGallery *gallery;
    RmFollower *follower;
    RmActivity *activity; // of the waiting moment, or NULL
    RmSight *sight;       // or NULL
    double since;
    double skipping_since; // the date of the first frame in a row that was passed over, or infinite
} State;

static void *analyse(const void *model, const RmLook *look, GError **error) {
    return rm_sight_take(model, look, error);
}

static bool is_worth_watching(const void *result) {
    const RmSight *sight = result;
    return sight->jpeg && !sight->software;
}

static void *begin(const void *model, RmTimeline *timeline) {
    State state = {.matcher = model,
                   .timeline = timeline,
                   .history = rm_history_new(),
                   .gallery = rm_gallery_new(timeline),
                   .skipping_since = INFINITY};
    state.follower = rm_follower_new(model, state.gallery);
    return g_memdup2(&state, sizeof state);
}

static void free_state(void *data) {
    State *state = data;
    rm_follower_free(state->follower);
    rm_gallery_free(state->gallery);
    rm_history_free(state->history);
    rm_activity_free(state->activity);
    rm_sight_free(state->sight);
    g_free(state);
}

static bool is_passing(const State *state, const RmActivity *next) {
    double time = state->activity->time;
    const RmQuad *quad = rm_follower_quad(state->follower);
    if (!next || next->time > time + SOON || time > state->skipping_since + LONGEST_WAIT)
        return false;
    return next->time < time + AT_ONCE ||
           rm_history_in_transit(state->history, quad ? *quad : rm_quad_of_box(0, 0, 1, 1));
}

static bool take_waiting(State *state, const RmActivity *next, GError **error) {
    if (!state->activity)
        return true;
    rm_history_add(state->history, state->activity, next);
    if (!state->sight)
        return true;
    bool passing = is_passing(state, next);
    double since = fmin(state->skipping_since, state->since);
    state->skipping_since = passing ? since : INFINITY;
    return passing || rm_follower_see(state->follower, state->sight, since, state->history, error);
}

static bool collect(void *data, RmMoment moment, const void *result, GError **error) {
    State *state = data;
    if (!take_waiting(state, moment.activity, error))
        return false;
    rm_activity_free(state->activity);
    rm_sight_free(state->sight);
    state->activity = rm_activity_copy(moment.activity);
    state->sight = result && !((const RmSight *)result)->passed_over ? rm_sight_copy(result) : NULL;
    state->since = moment.since;
    return true;
}

static bool finish(void *data, double end, GError **error) {
    State *state = data;
    const GArray *showings =
        take_waiting(state, NULL, error) ? rm_follower_finish(state->follower, end, error) : NULL;
    return showings && rm_slides_write_track(state->timeline,
                                             rm_timeline_track(state->timeline, rm_slides_analysis.needs),
                                             showings, state->gallery, state->matcher, error);
}

const RmAnalysis rm_slides_analysis = {.track = RM_SLIDES_TRACK,
                                       .needs = "screen",
                                       .analyse = analyse,
                                       .free_result = (GDestroyNotify)rm_sight_free,
                                       .is_worth_watching = is_worth_watching,
                                       .begin = begin,
                                       .collect = collect,
                                       .finish = finish,
                                       .free_state = free_state};
