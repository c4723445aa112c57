#include "meeting/turns.h"

#include <math.h>

static const double MILLISECOND = 0.001;
static const double NEAR = 2; // seconds by which a cue may miss its speaker's turn

GArray *rm_join_turns(const GArray *turns, RmInterval wanted) {
    GArray *joined = rm_cues_new();
    g_autoptr(GHashTable) latest =
        g_hash_table_new(g_str_hash, g_str_equal); // each speaker's, counted from 1
    for (guint i = 0; i < turns->len; i++) {
        const RmCue *turn = rm_cue_at(turns, i);
        double start = fmax(turn->start, wanted.start), end = fmin(turn->end, wanted.end);
        if (!turn->speaker || end < start + MILLISECOND)
            continue;
        guint number = GPOINTER_TO_UINT(g_hash_table_lookup(latest, turn->speaker));
        RmCue *before = number ? rm_cue_at(joined, number - 1) : NULL;
        if (before && start < before->end + MILLISECOND) {
            before->end = fmax(before->end, end);
        } else {
            rm_cues_add(joined, start, end, turn->speaker, NULL);
            g_hash_table_insert(latest, turn->speaker, GUINT_TO_POINTER(joined->len));
        }
    }
    return joined;
}

// An RTTM writes a name's spaces as underscores.
static int same_name(const GPtrArray *names, const char *name) {
    g_autofree char *joined = name ? g_strdelimit(g_strdup(name), " ", '_') : NULL;
    return MAX(rm_name_index(names, name), rm_name_index(names, joined));
}

void rm_attribute_cues(GArray *cues, const GArray *turns) {
    g_autoptr(GPtrArray) names = rm_cues_speakers(turns);
    for (guint i = 0, first = 0; i < cues->len; i++) {
        RmCue *cue = rm_cue_at(cues, i);
        while (first < turns->len && rm_cue_at(turns, first)->end < cue->start - NEAR)
            first++;
        int best = same_name(names, cue->speaker);
        g_autofree double *talk = best < 0 ? g_new0(double, names->len + 1) : NULL;
        for (guint k = first; talk && k < turns->len && rm_cue_at(turns, k)->start < cue->end + NEAR; k++) {
            const RmCue *turn = rm_cue_at(turns, k);
            double shared = fmin(turn->end, cue->end) - fmax(turn->start, cue->start);
            int own = shared > -NEAR ? rm_name_index(names, turn->speaker) : -1;
            if (own < 0)
                continue;
            talk[own] += fmax(shared, MILLISECOND * (shared + NEAR));
            best = best < 0 || talk[own] > talk[best] ? own : best;
        }
        g_free(cue->speaker);
        cue->speaker = best < 0 ? NULL : g_strdup(names->pdata[best]);
    }
}
