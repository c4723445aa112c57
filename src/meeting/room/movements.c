#include "meeting/room/movements.h"

#include "audio/energy.h"
#include "base/vector.h"

#include <math.h>
#include <string.h>

enum { SECOND = RM_SIGHT_RATE };
// In heads: the root of the head's usual area.
static const float LEAST_SWING = 0.035f, WIDEST_SWING = 0.5f, OUT_OF_SEAT = 0.9f, ARMS_LENGTH = 2,
                   AT_THE_TABLE = 1.4f;
static const float LEAST_STROKE = 0.04f, WIDEST_STROKE = 0.25f, BOWED = 0.05f, JUMP = 1;
// Shares of the region, and grey levels a pixel.
static const float LEAST_BODY = 0.04f, LEAST_STIR = 0.01f, LEAST_REACH = 0.6f;

typedef struct {
    const RmSighting *seen;
    int count;
    float head, head_y; // its usual size and height
    uint8_t *marks;
} Track;

static int ascending(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

static float head_quantile(const Track *track, size_t offset, double share) {
    g_autoptr(GArray) values = g_array_new(false, false, sizeof(float));
    for (int t = 0; t < track->count; t++)
        if (!isnan(track->seen[t].head.x))
            g_array_append_vals(values, G_STRUCT_MEMBER_P(&track->seen[t].head, offset), 1);
    g_array_sort(values, ascending);
    return values->len ? g_array_index(values, float, (guint)(share * values->len)) : NAN;
}

// The head's place along one axis, less its slow drift, in heads.
static float *head_swing(const Track *track, bool down) {
    float *swing = g_new0(float, track->count + 1);
    g_autofree float *drift = g_new(float, track->count + 1);
    for (int t = 1; t < track->count; t++) {
        RmPart now = track->seen[t].head, before = track->seen[t - 1].head;
        float step = (down ? now.y - before.y : now.x - before.x) / track->head;
        // A blob that changes size has gained or lost a part, and its centre moves though the head does not.
        swing[t] = swing[t - 1] +
                   (fabsf(step) < JUMP && fabsf(now.size - before.size) < 0.04f * track->head ? step : 0);
    }
    rm_moving_mean(swing, track->count, 3, drift);
    rm_add_scaled(swing, drift, -1, track->count);
    return swing;
}

// Four turns or more, in quick succession, and mostly along that axis.
static void mark_swings(const Track *track, const float *along, const float *across) {
    enum { SLOWEST = 6, TURNS = 4 };
    int first = 0, last = 0, turns = 0;
    for (int t = 0; t < track->count; t++) {
        bool swings = fabsf(along[t]) > LEAST_SWING && fabsf(along[t]) < WIDEST_SWING;
        if (swings && turns == 0)
            first = t;
        if (swings && (turns == 0 || along[t] * along[last] < 0)) {
            turns++;
            last = t;
        }
        if (turns == 0 || (t - last <= SLOWEST && t + 1 < track->count))
            continue;
        int length = last + 1 - first;
        if (turns >= TURNS &&
            rm_dot(along + first, along + first, length) > 3 * rm_dot(across + first, across + first, length))
            memset(track->marks + first, 1, length);
        turns = 0;
    }
}

static float drop_at(const Track *track, int t) {
    return (track->seen[t].head.y - track->head_y) / track->head;
}

// The head leaves its usual height by rising, or comes back to it from above. Being hidden is neither.
static void mark_seat_changes(const Track *track, bool rising) {
    enum { STEADY = 2 * SECOND, MOVE = SECOND };
    g_autofree uint8_t *seated = g_new(uint8_t, track->count + 1);
    for (int t = 0; t < track->count; t++)
        seated[t] = fabsf(drop_at(track, t)) < OUT_OF_SEAT;
    rm_tidy_runs(seated, track->count, STEADY, STEADY);
    for (int t = MOVE; t + MOVE < track->count; t++) {
        if (seated[t - 1] != rising || seated[t] == rising)
            continue;
        int edge = rising ? t - 1 : t;
        if (drop_at(track, edge) < -OUT_OF_SEAT / 2 &&
            drop_at(track, edge + (rising ? -3 : 3)) > drop_at(track, edge) + 0.1f)
            memset(track->marks + t - MOVE, 1, (size_t)2 * MOVE);
    }
}

static bool points_with(const Track *track, RmPart head, RmPart hand) {
    float reach = fabsf(hand.x - head.x) / track->head, height = (hand.y - head.y) / track->head;
    return reach > ARMS_LENGTH && height < AT_THE_TABLE && height > -AT_THE_TABLE && height < reach / 2.5f &&
           hand.size < 0.8f * head.size;
}

static void mark_pointing(const Track *track) {
    for (int t = 0; t < track->count; t++)
        track->marks[t] = points_with(track, track->seen[t].head, track->seen[t].hands[0]) ||
                          points_with(track, track->seen[t].head, track->seen[t].hands[1]);
    rm_tidy_runs(track->marks, track->count, 2, SECOND / 2);
    // An arm goes out with a movement, and does not stay out long. A thing on the wall does neither.
    for (int first = 0, end = 0; first < track->count; first = end) {
        while (end < track->count && track->marks[end] == track->marks[first])
            end++;
        if (end - first > 8 * SECOND || first == 0 ||
            fmaxf(track->seen[first].intensity, track->seen[first - 1].intensity) < LEAST_REACH)
            memset(track->marks + first, 0, end - first);
    }
}

// A low hand makes small strokes, on and on, under a bowed head.
static void mark_writing(const Track *track) {
    g_autofree float *strokes = g_new0(float, track->count + 1), *bowed = g_new0(float, track->count + 1);
    for (int t = 0; t < track->count; t++) {
        for (const RmPart *hand = track->seen[t].hands; hand < track->seen[t].hands + 2; hand++)
            if (hand->y - track->seen[t].head.y > AT_THE_TABLE * track->head &&
                hand->motion > LEAST_STROKE * track->head && hand->motion < WIDEST_STROKE * track->head)
                strokes[t] = 1;
        // A hand may have the colour of the table, but its motion still shows.
        const RmSighting *seen = &track->seen[t];
        if (seen->intensity > 0 && seen->intensity < LEAST_REACH &&
            seen->y - track->head_y > ARMS_LENGTH * track->head)
            strokes[t] = 1;
        bowed[t] = drop_at(track, t) > BOWED;
    }
    rm_moving_mean(strokes, track->count, 2 * SECOND, strokes);
    rm_moving_mean(bowed, track->count, SECOND, bowed);
    for (int t = 0; t < track->count; t++)
        track->marks[t] = strokes[t] > 0.6f && bowed[t] > 0.5f;
    rm_tidy_runs(track->marks, track->count, 2 * SECOND, 2 * SECOND);
}

// A new slide also differs from the background, but does not go on moving.
static void mark_presence(const Track *track) {
    for (int t = 0; t < track->count; t++)
        track->marks[t] = track->seen[t].foreground > LEAST_BODY;
    rm_tidy_runs(track->marks, track->count, SECOND, 0);
    for (int first = 0, end = 0; first < track->count; first = end) {
        int stirs = 0, last = first;
        for (; end < track->count && track->marks[end] == track->marks[first]; end++) {
            stirs += track->seen[end].intensity > LEAST_STIR;
            last = track->seen[end].intensity > LEAST_STIR ? end + 1 : last;
        }
        int kept = stirs >= SECOND ? last : first;
        memset(track->marks + kept, 0, end - kept);
    }
    rm_tidy_runs(track->marks, track->count, 2 * SECOND, 3 * SECOND);
}

static void add_marked(const Track *track, const RmMeeting *meeting, int place, const char *gesture,
                       GArray *gestures) {
    rm_cues_add_runs(gestures, track->marks, track->count, meeting->start, SECOND,
                     meeting->names->pdata[place], gesture);
    memset(track->marks, 0, track->count);
}

static float within(float value, float most) {
    return isnan(value) ? 0 : CLAMP(value, -most, most);
}

// Roots, because a large movement says little more than a middling one.
static void add_signs(const Track *track, RmMeeting *meeting, int place) {
    for (int t = 0; t < track->count; t++) {
        const RmSighting *seen = &track->seen[t];
        const float values[] = {
            sqrtf(seen->intensity), sqrtf(within(seen->head.motion / track->head, JUMP)),
            sqrtf(within(fmaxf(seen->hands[0].motion, seen->hands[1].motion) / track->head, JUMP)),
            within(drop_at(track, t), 0.3f)};
        for (RmSign sign = RM_MOTION; sign <= RM_HEAD_DROP; sign++)
            rm_meeting_sign(meeting, place, sign)[t / SECOND] += values[sign - RM_MOTION] / SECOND;
    }
}

void rm_read_movements(const RmSighting *sightings, int count, RmMeeting *meeting, int place,
                       GArray *gestures) {
    g_autofree uint8_t *marks = g_new0(uint8_t, count + 1);
    Track track = {sightings, count, 0, 0, marks};
    track.head = head_quantile(&track, offsetof(RmPart, size), 0.5);
    track.head_y = head_quantile(&track, offsetof(RmPart, y), 0.3); // people bow more than they stretch
    add_signs(&track, meeting, place);
    mark_pointing(&track);
    add_marked(&track, meeting, place, rm_sign_names[RM_POINTING], gestures);
    if (place < RM_FIRST_SEAT) {
        mark_presence(&track);
        add_marked(&track, meeting, place, rm_at_places[place], gestures);
        return;
    }
    g_autofree float *down = head_swing(&track, true), *across = head_swing(&track, false);
    for (int second = 0; second < 2; second++) {
        mark_swings(&track, second ? across : down, second ? down : across);
        add_marked(&track, meeting, place, rm_sign_names[RM_NODDING + second], gestures);
        mark_seat_changes(&track, !second);
        add_marked(&track, meeting, place, rm_sign_names[RM_STANDING_UP + second], gestures);
    }
    mark_writing(&track);
    add_marked(&track, meeting, place, rm_sign_names[RM_WRITING], gestures);
}
