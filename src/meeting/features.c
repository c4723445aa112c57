#include "meeting/features.h"

#include "audio/features.h"
#include "base/files.h"
#include "media/arrays.h"
#include "media/table.h"
#include "meeting/lists.h"
#include "pipeline/blocks.h"

#include <math.h>

enum { BLOCK_FRAMES = 3000, MARGIN = 200 };

typedef struct {
    RmPitchTracker pitch;
    RmArrayFiles *files;
    double start;
} Writing;

static void *measure(const void *user, const RmBlock *block, G_GNUC_UNUSED GError **error) {
    RmWave wave = rm_block_wave(block, 0);
    RmFeatures *features = g_new(RmFeatures, rm_frame_count(wave));
    rm_features(wave, ((const Writing *)user)->pitch, NULL, features);
    return features;
}

static bool collect(void *user, const RmBlock *block, const void *result, G_GNUC_UNUSED GError **error) {
    const Writing *writing = user;
    const RmFeatures *features = result;
    for (int t = 0; t < block->frames; t++)
        rm_array_files_add(writing->files, writing->start + (double)(block->first + t) / RM_FRAME_RATE,
                           &features[block->lead + t].energy);
    return true;
}

GPtrArray *rm_write_sound_features(const char *recording, const char *folder, RmInterval wanted,
                                   RmObserving observing, GError **error) {
    g_autoptr(GPtrArray) columns = g_ptr_array_new_with_free_func(g_free),
                         written = g_ptr_array_new_with_free_func(g_free);
    rm_feature_names(columns);
    g_autoptr(RmArrayFiles) files = rm_array_files_open(folder, "features", columns, error);
    RmBlockPlan plan = {BLOCK_FRAMES, MARGIN,  observing.workers,
                        measure,      collect, &(Writing){observing.pitch, files, wanted.start}};
    return files &&
                   rm_blocks_read(plan, recording, (RmSoundSink){.wanted = wanted}, observing.progress,
                                  error) &&
                   rm_array_files_finish(files, written, error)
               ? g_steal_pointer(&written)
               : NULL;
}

static bool write_signs(const RmMeeting *meeting, const RmExport *export, GError **error) {
    g_autoptr(GPtrArray) columns = g_ptr_array_new_with_free_func(g_free), values = g_ptr_array_new();
    for (guint i = 0; i < meeting->signs->len; i++)
        if (meeting->signs->pdata[i] &&
            (i != RM_SCREEN * RM_SIGNS + RM_TALK || rm_sign_at(meeting, RM_SCREEN, RM_STEERED))) {
            g_ptr_array_add(columns, g_strconcat(rm_sign_names[i % RM_SIGNS], ":",
                                                 meeting->names->pdata[i / RM_SIGNS], NULL));
            g_ptr_array_add(values, meeting->signs->pdata[i]);
        }
    g_autoptr(RmArrayFiles) files = rm_array_files_open(export->folder, "seconds", columns, error);
    g_autofree float *row = g_new(float, values->len + 1);
    for (int t = 0; files && t < meeting->seconds; t++) {
        for (guint i = 0; i < values->len; i++)
            row[i] = ((const float *)values->pdata[i])[t];
        rm_array_files_add(files, meeting->start + t, row);
    }
    return files && rm_array_files_finish(files, export->written, error);
}

// In the form that --gestures reads. The last column marks the file as ours.
static bool write_gestures(const GArray *gestures, const RmExport *export, GError **error) {
    g_autoptr(GString) table =
        rm_table_begin((const char *[]){"start", "end", "speaker", "gesture", "source", NULL});
    g_autofree char *path = g_build_filename(export->folder, "gestures-seen.csv", NULL),
                    *earlier = rm_text_read(path, NULL);
    if (g_file_test(path, G_FILE_TEST_EXISTS) &&
        !(earlier && g_str_has_prefix(earlier, strstr(table->str, "start"))))
        return rm_fail(error, "%s: not Reelmap's, so it is not replaced", path);
    for (guint i = 0; i < gestures->len; i++) {
        const RmCue *gesture = rm_cue_at(gestures, i);
        rm_table_add_numbers(table, (double[]){gesture->start, gesture->end}, 2, 3);
        rm_table_add_text(table, gesture->speaker);
        rm_table_add_text(table, gesture->text);
        rm_table_add_text(table, "camera");
        rm_table_end_row(table);
    }
    g_ptr_array_add(export->written, g_strdup(path));
    return rm_file_write(path, table->str, table->len, error);
}

GPtrArray *rm_write_room_features(const RmMeetingSetup *setup, const char *folder, RmInterval wanted,
                                  RmObserving observing, GError **error) {
    g_autoptr(RmRoom) room = setup->room ? rm_room_read(setup->room, error) : g_new0(RmRoom, 1);
    g_auto(RmLists) lists = {0};
    if (!room ||
        !rm_lists_read(&lists, room, setup->turns, setup->transcript, setup->gestures, NULL, NULL, error))
        return NULL;
    g_autoptr(GPtrArray) written = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(RmMeeting) meeting = rm_room_meeting(
        room, wanted.start, fmin(room->duration > 0 ? room->duration : rm_lists_end(&lists), wanted.end));
    g_autoptr(GArray) turns = rm_cues_new(), gestures = rm_cues_new();
    RmExport export = {folder, written};
    observing.room = room;
    observing.meeting = meeting;
    observing.export = &export;
    if (!rm_room_listen(&observing, turns, error) || !rm_room_watch(&observing, gestures, error))
        return NULL;
    bool filmed = rm_room_has(room, RM_BY_SIGHT);
    rm_meeting_add_lists(meeting,
                         lists.turns                      ? lists.turns
                         : rm_room_has(room, RM_BY_SOUND) ? turns
                                                          : lists.transcript,
                         lists.transcript,
                         lists.gestures ? lists.gestures
                         : filmed       ? gestures
                                        : NULL);
    return (!filmed || write_gestures(gestures, &export, error)) && write_signs(meeting, &export, error)
               ? g_steal_pointer(&written)
               : NULL;
}
