#include "base/files.h"

#include "base/draft.h"
#include "base/limits.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/stat.h>

static bool is_readable_size(const char *path, GError **error) {
    GStatBuf status;
    if (g_stat(path, &status) != 0)
        return rm_fail(error, "%s: %s", path, g_strerror(errno));
    if (!S_ISREG(status.st_mode))
        return rm_fail(error, "%s: not a regular file", path);
    if (status.st_size == 0)
        return rm_fail(error, "%s: the file is empty", path);
    if (status.st_size > RM_MAX_FILE_BYTES)
        return rm_fail(error, "%s: larger than the limit of %lld MiB", path, RM_MAX_FILE_BYTES >> 20);
    return true;
}

GBytes *rm_file_read(const char *path, GError **error) {
    char *data = NULL;
    gsize size = 0;
    if (!is_readable_size(path, error) || !g_file_get_contents(path, &data, &size, error))
        return NULL;
    return g_bytes_new_take(data, size);
}

char *rm_text_read(const char *path, GError **error) {
    GStatBuf status;
    bool regular = g_stat(path, &status) == 0 && S_ISREG(status.st_mode);
    if (regular && status.st_size == 0)
        return g_strdup("");
    if (regular && status.st_size > RM_MAX_TEXT_BYTES) {
        (void)rm_fail(error, "%s: larger than the limit of %lld MiB", path, RM_MAX_TEXT_BYTES >> 20);
        return NULL;
    }
    g_autoptr(GBytes) file = rm_file_read(path, error);
    if (!file)
        return NULL;
    const char *text = g_bytes_get_data(file, NULL), *bad = NULL;
    if (g_utf8_validate_len(text, g_bytes_get_size(file), &bad))
        return g_strdup(text + (g_str_has_prefix(text, "\xef\xbb\xbf") ? 3 : 0));
    int line = 1;
    for (; text < bad; text++)
        line += *text == '\n';
    (void)rm_fail(error, "%s: line %d is not UTF-8 text; save the file as UTF-8", path, line);
    return NULL;
}

bool rm_folder_make(const char *path, GError **error) {
    return g_mkdir_with_parents(path, 0777) == 0 ||
           rm_fail(error, "%s: cannot make the folder: %s", path, g_strerror(errno));
}

bool rm_file_write(const char *path, const void *data, size_t size, GError **error) {
    g_autoptr(RmDraft) draft = rm_draft_of(path, data, size, error);
    return draft && rm_draft_publish(draft, error);
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GPtrArray *rm_folder_list(const char *folder, GError **error) {
    g_autoptr(GDir) dir = g_dir_open(folder, 0, error);
    if (!dir)
        return NULL;
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(dir));)
        if (name[0] != '.')
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    g_ptr_array_sort(paths, compare_paths);
    return paths;
}

// `ancestors` are the real paths of the folders above, so that a link back up is not followed.
static bool search(const char *folder, const char *const *endings, GSList *ancestors, GPtrArray *found,
                   GError **error) {
    g_autofree char *real = realpath(folder, NULL);
    if (g_slist_find_custom(ancestors, real, (GCompareFunc)g_strcmp0))
        return true;
    GSList lineage = {real, ancestors};
    g_autoptr(GPtrArray) entries = rm_folder_list(folder, error);
    for (guint i = 0; entries && i < entries->len; i++) {
        const char *path = entries->pdata[i];
        if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
            if (!search(path, endings, &lineage, found, error))
                return false;
        } else if (rm_path_has_ending(path, endings)) {
            g_ptr_array_add(found, g_strdup(path));
        }
    }
    return entries != NULL;
}

GPtrArray *rm_folder_search(const char *folder, const char *const *endings, GError **error) {
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
    return search(folder, endings, NULL, found, error) ? g_steal_pointer(&found) : NULL;
}

bool rm_path_has_ending(const char *path, const char *const *endings) {
    const char *dot = strrchr(path, '.');
    g_autofree char *ending = g_ascii_strdown(dot ? dot + 1 : "", -1);
    return g_strv_contains(endings, ending);
}

char *rm_path_stem(const char *path) {
    char *name = g_path_get_basename(path);
    char *dot = strrchr(name, '.');
    if (dot && dot > name + strspn(name, "."))
        *dot = '\0';
    return name;
}

char *rm_path_beside(const char *path, const char *ending) {
    g_autofree char *folder = g_path_get_dirname(path), *stem = rm_path_stem(path);
    g_autofree char *name = g_strconcat(stem, ending, NULL);
    return g_build_filename(folder, name, NULL);
}
