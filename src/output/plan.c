#include "output/plan.h"

#include "base/files.h"
#include "base/groups.h"
#include "media/companions.h"
#include "media/source.h"
#include "output/results.h"

static bool is_in_tracks_folder(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(folder);
    return g_str_equal(name, RM_TRACKS_FOLDER);
}

static bool belongs_to_another(const char *path, GHashTable *families, GHashTable *folders) {
    if (!rm_path_has_ending(path, rm_sound_endings) && !rm_path_has_ending(path, rm_text_endings))
        return false;
    bool named_apart = false;
    g_autofree char *family = rm_companion_family(path, &named_apart), *folder = g_path_get_dirname(path);
    const GPtrArray *others =
        named_apart ? g_hash_table_lookup(folders, folder) : g_hash_table_lookup(families, family);
    for (guint i = 0; others && i < others->len; i++)
        if (rm_is_sound_copy(path, others->pdata[i]) || rm_is_transcript_of(path, others->pdata[i]))
            return true;
    return false;
}

// A transcript or list of turns counts only where nothing else has its name, and it is no export of ours.
static bool add_lone_texts(const char *folder, GPtrArray *found, GError **error) {
    g_autoptr(GHashTable) stems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < found->len; i++)
        g_hash_table_add(stems, rm_path_beside(found->pdata[i], ""));
    const char *const *kinds[] = {rm_subtitle_endings, (const char *[]){"rttm", NULL}};
    for (size_t kind = 0; kind < G_N_ELEMENTS(kinds); kind++) {
        g_autoptr(GPtrArray) texts = rm_folder_search(folder, kinds[kind], error);
        if (!texts)
            return false;
        for (guint i = 0; i < texts->len; i++) {
            g_autofree char *home = g_path_get_dirname(texts->pdata[i]);
            if (rm_results_are_free_for(home, texts->pdata[i]) &&
                g_hash_table_add(stems, rm_path_beside(texts->pdata[i], "")))
                g_ptr_array_add(found, g_strdup(texts->pdata[i]));
        }
    }
    return true;
}

// The tracks of a meeting count with its recording, or as one input if they have none.
static void join_tracks(GPtrArray *found) {
    g_autoptr(GHashTable) claimed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < found->len; i++) {
        char *tracks = rm_side_tracks(found->pdata[i]);
        if (tracks)
            g_hash_table_add(claimed, tracks);
    }
    for (guint i = found->len; i-- > 0;) {
        if (!is_in_tracks_folder(found->pdata[i]))
            continue;
        g_autofree char *track = g_ptr_array_steal_index(found, i), *folder = g_path_get_dirname(track);
        if (g_hash_table_add(claimed, g_strdup(folder)))
            g_ptr_array_insert(found, (int)i, g_steal_pointer(&folder));
    }
}

static GPtrArray *list_files(const char *const *inputs, GError **error) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (; *inputs; inputs++) {
        if (!g_file_test(*inputs, G_FILE_TEST_IS_DIR)) {
            g_ptr_array_add(paths, g_strdup(*inputs));
            continue;
        }
        g_autoptr(GPtrArray) found = rm_folder_search(*inputs, rm_recording_endings, error);
        if (!found || !add_lone_texts(*inputs, found, error) ||
            !(found->len || rm_fail(error, "%s: no recordings in this folder", *inputs)))
            return NULL;
        join_tracks(found);
        g_ptr_array_extend_and_steal(paths, g_steal_pointer(&found));
    }
    return g_steal_pointer(&paths);
}

GPtrArray *rm_plan(const char *const *inputs, GError **error) {
    g_autoptr(GPtrArray) paths = list_files(inputs, error);
    if (!paths)
        return NULL;
    GPtrArray *plan = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) families = rm_groups_new(), folders = rm_groups_new();
    for (guint i = 0; i < paths->len; i++) {
        rm_groups_add(families, rm_companion_family(paths->pdata[i], &(bool){false}), paths->pdata[i]);
        rm_groups_add(folders, g_path_get_dirname(paths->pdata[i]), paths->pdata[i]);
    }
    for (guint i = 0; i < paths->len; i++)
        if (!belongs_to_another(paths->pdata[i], families, folders) &&
            g_hash_table_add(seen, g_canonicalize_filename(paths->pdata[i], NULL)))
            g_ptr_array_add(plan, g_strdup(paths->pdata[i]));
    return plan;
}
