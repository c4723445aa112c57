#include "meeting/labelled.h"

#include "audio/energy.h"
#include "base/files.h"
#include "base/limits.h"
#include "base/parallel.h"
#include "media/companions.h"

#include "media/table.h"
#include "meeting/lists.h"
#include "meeting/room/observe.h"
#include "meeting/turns.h"
#include "train/truth.h"

#include <string.h>

// Where the labels never mention notes, an action is with notes while two people write, for this many
// seconds.
enum { WRITERS = 2, SHORTEST_NOTES = 15 };

GPtrArray *rm_inputs_ending_in(const char *const *inputs, const char *ending, GError **error) {
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
    for (; *inputs; inputs++) {
        if (!g_file_test(*inputs, G_FILE_TEST_IS_REGULAR)) {
            g_autoptr(GPtrArray) all =
                rm_folder_search(*inputs, (const char *[]){strrchr(ending, '.') + 1, NULL}, error);
            if (!all)
                return NULL;
            for (guint i = 0; i < all->len; i++)
                if (g_str_has_suffix(all->pdata[i], ending))
                    g_ptr_array_add(found, g_strdup(all->pdata[i]));
            continue;
        }
        g_autofree char *path =
            g_str_has_suffix(*inputs, ending) ? g_strdup(*inputs) : rm_path_beside(*inputs, ending);
        if (g_file_test(path, G_FILE_TEST_EXISTS) &&
            !g_ptr_array_find_with_equal_func(found, path, g_str_equal, NULL))
            g_ptr_array_add(found, g_steal_pointer(&path));
    }
    return g_steal_pointer(&found);
}

static char *existing(const char *base, const char *ending) {
    g_autofree char *path = g_strconcat(base, ".", ending, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS) ? g_steal_pointer(&path) : NULL;
}

char *rm_recording_at(const char *base) {
    char *path = NULL;
    for (const char *const *ending = rm_recording_endings; *ending && !path; ending++)
        path = existing(base, *ending);
    return path;
}

static void free_labelled(void *data) {
    RmLabelled *labelled = data;
    if (labelled->meeting != labelled->truth)
        rm_meeting_free(labelled->meeting);
    rm_meeting_free(labelled->truth);
    g_free(labelled->actions[0]);
    g_free(labelled->actions[1]);
    g_ptr_array_unref(labelled->variant_names);
    g_ptr_array_unref(labelled->variants);
    g_free(labelled->base);
    g_free(labelled);
}

typedef struct {
    GPtrArray *all;
    const char *view;
    const RmPipeline *speakers;
    const RmSkin *skin;
} Loading;

static GArray *turns_heard(const char *base, const RmPipeline *speakers, GError **error) {
    g_autofree char *recording = rm_recording_at(base);
    g_autoptr(RmTimeline) timeline = NULL;
    if (!recording)
        (void)rm_fail(error, "%s: has labels, but no recording, room file, RTTM or transcript of that name",
                      base);
    else
#pragma omp critical(rm_labelled_recording)
        timeline = rm_pipeline_run(speakers, recording, NULL, error);
    return timeline ? rm_cues_of_track(rm_timeline_track(timeline, "speakers")) : NULL;
}

static bool read_annotations(RmLabelled *own, const RmPipeline *speakers, GError **error) {
    g_autofree char *listed = existing(own->base, "rttm"), *moved = existing(own->base, "gestures.csv"),
                    *written = NULL;
    for (const char *const *ending = rm_subtitle_endings; *ending && !written; ending++)
        written = existing(own->base, *ending);
    g_auto(RmLists) lists = {0};
    if (!rm_lists_read(&lists, NULL, listed, written, moved, NULL, NULL, error))
        return false;
    if (!lists.turns)
        lists.turns = rm_count_speakers(lists.transcript) ? g_array_ref(lists.transcript)
                      : speakers                          ? turns_heard(own->base, speakers, error)
                                                          : rm_cues_new();
    if (!lists.turns)
        return false;
    if (lists.transcript && lists.transcript != lists.turns)
        rm_attribute_cues(lists.transcript, lists.turns);
    rm_meeting_add_lists(own->truth, lists.turns, lists.transcript, lists.gestures);
    return true;
}

static bool observe_rooms(RmLabelled *own, const char *room, const RmSkin *skin, GError **error) {
    g_autofree char *folder = g_path_get_dirname(room), *name = g_path_get_basename(own->base),
                    *prefix = g_strconcat(name, ".", NULL);
    g_autoptr(GPtrArray) entries = rm_folder_list(folder, error);
    if (!entries || !(own->meeting = rm_room_observe_cached(room, own->truth->seconds, skin, error)))
        return false;
    for (guint i = 0; i < entries->len; i++) {
        g_autofree char *entry = g_path_get_basename(entries->pdata[i]);
        if (!g_str_has_prefix(entry, prefix) || !g_str_has_suffix(entry + strlen(prefix), ".room.json"))
            continue;
        RmMeeting *variant = rm_room_observe_cached(entries->pdata[i], own->truth->seconds, skin, error);
        if (!variant)
            return false;
        g_ptr_array_add(own->variants, variant);
        g_ptr_array_add(own->variant_names, g_strndup(entry + strlen(prefix),
                                                      strlen(entry) - strlen(prefix) - strlen(".room.json")));
    }
    return true;
}

// Labels are in lower case.
static int place_named(RmMeeting *truth, const char *name) {
    for (guint place = 0; place < truth->names->len; place++) {
        g_autofree char *lower = g_utf8_strdown(truth->names->pdata[place], -1);
        if (g_str_equal(lower, name))
            return (int)place;
    }
    return rm_meeting_place(truth, name);
}

// "monologue:ann+note-taking" has all three parts. Returns whether any label has the last.
static bool spread_labels(RmLabelled *own, const json_t *track, bool plain) {
    bool any_notes = false;
    for (size_t i = 0; i < json_array_size(track); i++) {
        RmSpan span = rm_span_at(track, i);
        bool notes = !plain && g_str_has_suffix(span.label, RM_WITH_NOTES);
        g_autofree char *action =
            g_strndup(span.label, strlen(span.label) - (notes ? strlen(RM_WITH_NOTES) : 0));
        char *name = plain ? NULL : strchr(action, ':');
        if (name)
            *name++ = '\0';
        g_autofree char *full = g_strconcat(g_strstrip(action), notes ? RM_WITH_NOTES : "", NULL);
        int speaker =
            name && g_str_equal(action, "monologue") ? place_named(own->truth, g_strstrip(name)) : -1;
        for (long t = lround(span.start); t < MIN(lround(span.end), own->truth->seconds); t++) {
            own->actions[0][t] = (RmAction){g_intern_string(action), speaker};
            own->actions[1][t] = (RmAction){g_intern_string(full), speaker};
        }
        any_notes |= notes;
    }
    return any_notes;
}

static void derive_notes(RmLabelled *own) {
    int seconds = own->truth->seconds;
    RmAction *actions = own->actions[1];
    g_autofree uint8_t *notes = g_new0(uint8_t, seconds + 1);
    for (int t = 0; t < seconds; t++) {
        int writers = 0;
        for (int place = RM_FIRST_SEAT; place < (int)own->truth->names->len; place++)
            writers += rm_sign_at(own->truth, place, RM_WRITING) &&
                       rm_sign_at(own->truth, place, RM_WRITING)[t] > 0.5f;
        notes[t] = writers >= WRITERS;
    }
    for (int first = 0, end = 0; first < seconds; first = end) {
        const char *label = actions[first].label;
        while (end < seconds && actions[end].label == label)
            end++;
        if (!label || !rm_is_one_voice(label))
            continue;
        rm_tidy_runs(notes + first, end - first, SHORTEST_NOTES, SHORTEST_NOTES);
        g_autofree char *full = g_strconcat(label, RM_WITH_NOTES, NULL);
        for (int t = first; t < end; t++)
            actions[t].label = notes[t] ? g_intern_string(full) : label;
    }
}

static json_t *read_labels(const char *path, GError **error) {
    g_autoptr(GPtrArray) as_actions =
        rm_table_read(path, (const char *[]){"start", "end", "action", NULL}, NULL);
    return rm_truth_read_column(path, as_actions ? "action" : "label", error);
}

static bool load(void *user, int index, GError **error) {
    const Loading *loading = user;
    RmLabelled *own = loading->all->pdata[index];
    g_autofree char *path = g_strdup_printf("%s.%s.csv", own->base, loading->view),
                    *room = existing(own->base, "room.json");
    json_auto_t *track = read_labels(path, error);
    double end = track ? rm_span_at(track, json_array_size(track) - 1).end : 0;
    if (!track || (end > RM_MAX_SOUND_HOURS * 3600 &&
                   !rm_fail(error, "%s: runs past the limit of %d hours", path, RM_MAX_SOUND_HOURS)))
        return false;
    own->meeting = own->truth = rm_meeting_new(0, round(end));
    if (!read_annotations(own, room ? NULL : loading->speakers, error))
        return false;
    for (int lexicon = 0; lexicon < RM_LEXICONS; lexicon++)
        own->actions[lexicon] = g_new0(RmAction, own->truth->seconds + 1);
    bool plain = !g_str_equal(loading->view, RM_ACTIONS_VIEW);
    if (!spread_labels(own, track, plain) && !plain && !room)
        derive_notes(own);
    return !room || observe_rooms(own, room, loading->skin, error);
}

GPtrArray *rm_labelled_find(const char *const *inputs, const char *view, const RmPipeline *speakers,
                            const RmSkin *skin, const RmProgress *progress, GError **error) {
    g_autofree char *ending = g_strdup_printf(".%s.csv", view);
    g_autoptr(GPtrArray) paths = rm_inputs_ending_in(inputs, ending, error),
                         all = g_ptr_array_new_with_free_func(free_labelled);
    for (guint i = 0; paths && i < paths->len; i++) {
        RmLabelled own = {.base = g_strndup(paths->pdata[i], strlen(paths->pdata[i]) - strlen(ending)),
                          .variant_names = g_ptr_array_new_with_free_func(g_free),
                          .variants = g_ptr_array_new_with_free_func((GDestroyNotify)rm_meeting_free)};
        g_ptr_array_add(all, g_memdup2(&own, sizeof own));
    }
    return paths && rm_parallel_for((int)all->len, load, &(Loading){all, view, speakers, skin}, progress,
                                    "Reading meetings", error)
               ? g_steal_pointer(&all)
               : NULL;
}
