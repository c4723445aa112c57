// Gestures that a file lists.

#include "media/table.h"
#include "meeting/meeting.h"

const char *const rm_at_places[RM_FIRST_SEAT] = {"at-whiteboard", "at-screen"};

// A sign, or RM_SIGNS plus a place; -1 for neither.
static int meaning_of(const char *gesture) {
    for (int i = RM_WRITING; i < RM_SIGNS + RM_FIRST_SEAT; i++)
        if (g_str_equal(gesture, i < RM_SIGNS ? rm_sign_names[i] : rm_at_places[i - RM_SIGNS]))
            return i;
    return -1;
}

GArray *rm_gestures_read(const char *path, GPtrArray *remarks, GError **error) {
    g_autoptr(GPtrArray) rows =
        rm_table_read(path, (const char *[]){"start", "end", "speaker", "gesture", NULL}, error);
    if (!rows)
        return NULL;
    g_autoptr(GArray) gestures = rm_cues_new();
    for (guint i = 0; i < rows->len; i++) {
        char **row = rows->pdata[i];
        g_autofree char *name = g_strdelimit(g_ascii_strdown(row[3], -1), " _", '-');
        double start = 0, end = 0;
        if (!rm_clock_parse(row[0], &start) || !rm_clock_parse(row[1], &end) || !*row[2] ||
            meaning_of(name) < 0) {
            (void)rm_fail(error,
                          "%s: the row \"%s, %s, %s, %s\" needs a start, an end, a speaker, and one of "
                          "writing, pointing, "
                          "standing-up, sitting-down, nodding, shaking-head, at-whiteboard and at-screen",
                          path, row[0], row[1], row[2], row[3]);
            return NULL;
        }
        if (start <= end)
            rm_cues_add(gestures, start, end, row[2], name);
    }
    if (remarks && gestures->len < rows->len)
        g_ptr_array_add(remarks, g_strdup_printf("gestures that end before they start are left out: %u of %u",
                                                 rows->len - gestures->len, rows->len));

    rm_cues_sort(gestures);
    return g_steal_pointer(&gestures);
}

void rm_meeting_add_gestures(RmMeeting *meeting, const GArray *gestures) {
    for (guint i = 0; i < gestures->len; i++) {
        const RmCue *gesture = rm_cue_at(gestures, i);
        int meaning = meaning_of(gesture->text);
        if (meaning < RM_SIGNS)
            rm_meeting_spread(meeting, rm_meeting_place(meeting, gesture->speaker), meaning, gesture->start,
                              gesture->end, 1);
        else
            rm_meeting_spread(meeting, meaning - RM_SIGNS, RM_PRESENT, gesture->start, gesture->end, 1);
    }
    // What a list leaves out did not happen, but a camera can vouch only for the places that it shows.
    bool filmed = false;
    for (int place = 0; place < (int)meeting->names->len; place++)
        filmed |= rm_sign_at(meeting, place, RM_MOTION) != NULL;
    for (int place = 0; place < (int)meeting->names->len; place++)
        for (RmSign sign = RM_PRESENT; sign < RM_SIGNS && (!filmed || rm_sign_at(meeting, place, RM_MOTION));
             sign++)
            if (sign == RM_POINTING || (sign == RM_PRESENT) == (place < RM_FIRST_SEAT))
                rm_meeting_sign(meeting, place, sign);
}
