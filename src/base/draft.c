#include "base/draft.h"

#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

static bool fail_to_write(const RmDraft *draft, GError **error) {
    return rm_fail(error, "%s: cannot be written: %s", draft->path, g_strerror(errno));
}

RmDraft *rm_draft_new(const char *path, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path),
                    *partial = g_build_filename(folder, "reelmap-XXXXXX.partial", NULL);
    if (!rm_folder_make(folder, error))
        return NULL;
    g_autoptr(RmDraft) draft = g_memdup2(&(RmDraft){.path = g_strdup(path)}, sizeof(RmDraft));
    int descriptor = g_mkstemp_full(partial, O_WRONLY | O_CLOEXEC, 0666);
    GStatBuf earlier;
    if (descriptor >= 0 && g_stat(path, &earlier) == 0) // a file that was kept private stays so
        fchmod(descriptor, earlier.st_mode & 0666);
    draft->partial = descriptor < 0 ? NULL : g_steal_pointer(&partial);
    return (descriptor >= 0 && (draft->stream = fdopen(descriptor, "wb"))) || fail_to_write(draft, error)
               ? g_steal_pointer(&draft)
               : NULL;
}

RmDraft *rm_draft_of(const char *path, const void *data, size_t size, GError **error) {
    g_autoptr(RmDraft) draft = rm_draft_new(path, error);
    return draft && (!size || fwrite(data, size, 1, draft->stream) == 1 || fail_to_write(draft, error)) &&
                   rm_draft_close(draft, error)
               ? g_steal_pointer(&draft)
               : NULL;
}

bool rm_draft_close(RmDraft *draft, GError **error) {
    FILE *stream = g_steal_pointer(&draft->stream);
    if (!stream)
        return true;
    // What replaces a file must be on the disk first, or a power cut could lose both.
    bool whole = (fflush(stream) == 0 && !ferror(stream) &&
                  (!g_file_test(draft->path, G_FILE_TEST_EXISTS) || fsync(fileno(stream)) == 0)) ||
                 fail_to_write(draft, error);
    return fclose(stream) == 0 ? whole : whole && fail_to_write(draft, error);
}

bool rm_draft_publish(RmDraft *draft, GError **error) {
    GStatBuf there;
    if (g_stat(draft->path, &there) == 0 && !S_ISREG(there.st_mode))
        return rm_fail(error, "%s: not a regular file, so it is not replaced", draft->path);
    if (!rm_draft_close(draft, error) ||
        !(g_rename(draft->partial, draft->path) == 0 || fail_to_write(draft, error)))
        return false;
    g_clear_pointer(&draft->partial, g_free);
    return true;
}

void rm_draft_free(RmDraft *draft) {
    if (!draft)
        return;
    if (draft->stream)
        fclose(draft->stream);
    if (draft->partial)
        g_unlink(draft->partial);
    g_free(draft->partial);
    g_free(draft->path);
    g_free(draft);
}
