#include "meeting/der.h"

#include "sequence/matrix.h"

#include <math.h>

typedef enum { TRUTH, FOUND, COLLAR } Side;

typedef struct {
    double time;
    Side side;
    int speaker, change;
} Event;

static int by_time(const void *a, const void *b) {
    double first = ((const Event *)a)->time, second = ((const Event *)b)->time;
    return (first > second) - (first < second);
}

static void add_span(GArray *events, double start, double end, Side side, int speaker) {
    g_array_append_vals(events, (Event[]){{start, side, speaker, 1}, {end, side, speaker, -1}}, 2);
}

// Returns the number of speakers.
static int add_turns(GArray *events, const GArray *turns, Side side, double collar) {
    g_autoptr(GPtrArray) names = rm_cues_speakers(turns);
    for (guint i = 0; i < turns->len; i++) {
        const RmCue *turn = rm_cue_at(turns, i);
        if (turn->end <= turn->start || !turn->speaker)
            continue;
        add_span(events, turn->start, turn->end, side, rm_name_index(names, turn->speaker));
        add_span(events, turn->start - collar, turn->start + collar, COLLAR, 0);
        add_span(events, turn->end - collar, turn->end + collar, COLLAR, 0);
    }
    return (int)names->len;
}

RmDiarizationError rm_diarization_error(const GArray *truth, const GArray *turns, double collar) {
    g_autoptr(GArray) events = g_array_new(false, false, sizeof(Event));
    int rows = add_turns(events, truth, TRUTH, collar), columns = add_turns(events, turns, FOUND, 0);
    g_array_sort(events, by_time);
    g_autofree int *open = g_new0(int, rows + columns + 1), *chosen = g_new0(int, rows + 1);
    int *depths[] = {open, open + rows, open + rows + columns}, speaking[3] = {0};
    g_autofree double *together = g_new0(double, (size_t)rows *columns + 1);
    RmDiarizationError error = {0};
    for (guint i = 0; i + 1 < events->len; i++) {
        const Event *event = &g_array_index(events, Event, i);
        int *depth = &depths[event->side][event->speaker];
        speaking[event->side] += (*depth + event->change > 0) - (*depth > 0);
        *depth += event->change;
        double seconds = speaking[COLLAR] ? 0 : event[1].time - event->time;
        error.speech += seconds * speaking[TRUTH];
        error.missed += seconds * MAX(speaking[TRUTH] - speaking[FOUND], 0);
        error.false_alarm += seconds * MAX(speaking[FOUND] - speaking[TRUTH], 0);
        error.confused += seconds * MIN(speaking[TRUTH], speaking[FOUND]);
        for (int row = 0; seconds > 0 && row < rows; row++)
            for (int column = 0; depths[TRUTH][row] > 0 && column < columns; column++)
                together[row * columns + column] += depths[FOUND][column] > 0 ? seconds : 0;
    }
    rm_assign(together, rows, columns, chosen);
    for (int row = 0; row < rows; row++)
        error.confused -= chosen[row] < 0 ? 0 : together[row * columns + chosen[row]];
    error.confused = fmax(error.confused, 0);
    return error;
}
