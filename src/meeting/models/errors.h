// How far one labelling of a meeting's seconds is from the true one.
#pragma once

typedef struct {
    int actions, substitutions, deletions,
        insertions; // the action error rate is the last three over the first
    int seconds, seconds_right;
} RmActionErrors;

// Adds to `errors`. Seconds whose truth is negative are left out of both.
void rm_count_action_errors(const int *truth, const int *found, int seconds, RmActionErrors *errors);

static inline double rm_action_error_rate(RmActionErrors errors) {
    return (errors.substitutions + errors.deletions + errors.insertions) /
           (errors.actions ? (double)errors.actions : 1);
}
