// A digest of everything that decides a recording's results.
#define _GNU_SOURCE // NOLINT: for dladdr()
#include "api/handle.h"

#include "base/files.h"
#include "media/companions.h"

#include <dlfcn.h>

// A file's contents, or a folder's names and contents.
static void add_path(GString *text, const char *path, int depth) {
    g_autoptr(GPtrArray) entries =
        path && depth < 8 && g_file_test(path, G_FILE_TEST_IS_DIR) ? rm_folder_list(path, NULL) : NULL;
    g_autofree char *name = path ? g_path_get_basename(path) : NULL;
    if (path)
        g_string_append_printf(text, "\n%s %s", name, entries ? "" : rm_digest_file(path).hex);
    for (guint i = 0; entries && i < entries->len; i++)
        add_path(text, entries->pdata[i], depth + 1);
}

// The shipped models are inside the library, and so is the code.
static void *digest_library(G_GNUC_UNUSED void *unused) {
    static RmDigest digest;
    Dl_info library;
    if (dladdr(&digest, &library))
        digest = rm_digest_file(library.dli_fname);
    return digest.hex;
}

RmDigest rm_fingerprint(const Reelmap *reelmap, const char *recording) {
    static GOnce once = G_ONCE_INIT;
    const RmOptions *o = &reelmap->options;
    g_autoptr(GString) text =
        g_string_append(g_string_new(g_once(&once, digest_library, NULL)), reelmap->settings->str);
    g_autoptr(GPtrArray) sides = rm_side_transcripts(recording);
    g_autofree char *tracks = rm_side_tracks(recording);
    const char *const paths[] = {recording, tracks,    o->logos,   o->transcript,
                                 o->turns,  o->tracks, o->gestures};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++)
        add_path(text, paths[i], 0);
    for (guint i = 0; i < sides->len; i++)
        add_path(text, sides->pdata[i], 0);
    for (GStrv deck = o->decks; deck && *deck; deck++)
        add_path(text, *deck, 0);
    return rm_digest(text->str, text->len);
}
