#include "meeting/models/errors.h"

#include <glib.h>

typedef struct {
    int cost, deletions, insertions;
} Edit;

// Returns their number.
static int runs_of(const int *labels, const int *truth, int seconds, int *runs) {
    int count = 0;
    for (int t = 0; t < seconds; t++)
        if (truth[t] >= 0 && (count == 0 || runs[count - 1] != labels[t]))
            runs[count++] = labels[t];
    return count;
}

void rm_count_action_errors(const int *truth, const int *found, int seconds, RmActionErrors *errors) {
    g_autofree int *wanted = g_new(int, seconds + 1), *given = g_new(int, seconds + 1);
    int rows = runs_of(truth, truth, seconds, wanted), columns = runs_of(found, truth, seconds, given);
    g_autofree Edit *row = g_new0(Edit, columns + 1);
    for (int k = 0; k <= columns; k++)
        row[k] = (Edit){k, 0, k};
    for (int i = 0; i < rows; i++) {
        Edit diagonal = row[0];
        row[0] = (Edit){i + 1, i + 1, 0};
        for (int k = 1; k <= columns; k++) {
            Edit best = diagonal;
            best.cost += wanted[i] != given[k - 1];
            if (row[k].cost + 1 < best.cost)
                best = (Edit){row[k].cost + 1, row[k].deletions + 1, row[k].insertions};
            if (row[k - 1].cost + 1 < best.cost)
                best = (Edit){row[k - 1].cost + 1, row[k - 1].deletions, row[k - 1].insertions + 1};
            diagonal = row[k];
            row[k] = best;
        }
    }
    errors->actions += rows;
    errors->deletions += row[columns].deletions;
    errors->insertions += row[columns].insertions;
    errors->substitutions += row[columns].cost - row[columns].deletions - row[columns].insertions;
    for (int t = 0; t < seconds; t++) {
        errors->seconds += truth[t] >= 0;
        errors->seconds_right += truth[t] >= 0 && truth[t] == found[t];
    }
}
