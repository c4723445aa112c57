#include "base/cache.h"

#include "base/files.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <utime.h>

enum { KEPT_SECONDS = 60 * 24 * 3600 };

static char *path_of(const char *name) {
    return g_build_filename(g_get_user_cache_dir(), "reelmap", name, NULL);
}

GBytes *rm_cache_get(const char *name) {
    g_autofree char *path = path_of(name);
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, NULL);
    if (!file)
        return NULL;
    g_utime(path, NULL);
    return g_mapped_file_get_bytes(file);
}

static void drop_unused(const char *folder) {
    g_autoptr(GPtrArray) paths = rm_folder_list(folder, NULL);
    for (guint i = 0; paths && i < paths->len; i++) {
        GStatBuf status;
        if (g_lstat(paths->pdata[i], &status) == 0 && status.st_mtime < time(NULL) - KEPT_SECONDS)
            g_unlink(paths->pdata[i]);
    }
}

bool rm_cache_put(const char *name, GBytes *contents, GError **error) {
    g_autofree char *folder = path_of(NULL), *path = path_of(name);
    if (g_mkdir_with_parents(folder, 0700) != 0)
        return rm_fail(error, "%s: %s", folder, g_strerror(errno));
    drop_unused(folder);
    return g_file_set_contents_full(path, g_bytes_get_data(contents, NULL),
                                    (gssize)g_bytes_get_size(contents), G_FILE_SET_CONTENTS_CONSISTENT, 0600,
                                    error);
}
