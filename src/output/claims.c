#include "output/claims.h"

#include "base/files.h"
#include "base/groups.h"
#include "output/results.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

struct RmClaims {
    char *library;
    GHashTable *taken;     // the folders that this batch has had
    GHashTable *last_copy; // the highest number that each stem has been tried with
    GHashTable *numbered;  // the folders named STEM-N that are yet to be read, by STEM's path
    GHashTable *homes;     // the folders that have been, by their recordings' real paths
};

static void list_numbered(RmClaims *claims) {
    g_autoptr(GPtrArray) folders = rm_folder_list(claims->library, NULL);
    for (guint i = 0; folders && i < folders->len; i++) {
        const char *folder = folders->pdata[i], *dash = strrchr(folder, '-');
        if (dash && g_ascii_string_to_unsigned(dash + 1, 10, 2, G_MAXINT, NULL, NULL))
            rm_groups_add(claims->numbered, g_strndup(folder, dash - folder), folder);
    }
}

// A lower number may have come free since the recording was given its own.
static const char *numbered_home(RmClaims *claims, const char *plain, const char *recording) {
    const GPtrArray *folders = g_hash_table_lookup(claims->numbered, plain);
    for (guint i = 0; folders && i < folders->len; i++) {
        g_autofree char *home = NULL;
        json_auto_t *timeline = rm_results_read(folders->pdata[i], &home, NULL);
        g_autofree char *owner = timeline ? rm_results_recording(timeline, home, NULL) : NULL;
        char *real = owner ? realpath(owner, NULL) : NULL;
        if (real)
            g_hash_table_insert(claims->homes, real, g_strdup(folders->pdata[i]));
    }
    g_hash_table_remove(claims->numbered, plain);
    g_autofree char *real = realpath(recording, NULL);
    return real ? g_hash_table_lookup(claims->homes, real) : NULL;
}

RmClaims *rm_claims_new(const char *library) {
    RmClaims claims = {g_strdup(library), g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL), rm_groups_new(),
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    list_numbered(&claims);
    return g_memdup2(&claims, sizeof claims);
}

void rm_claims_free(RmClaims *claims) {
    g_hash_table_unref(claims->taken);
    g_hash_table_unref(claims->last_copy);
    g_hash_table_unref(claims->numbered);
    g_hash_table_unref(claims->homes);
    g_free(claims->library);
    g_free(claims);
}

// -1 if the folder cannot be made; writing to it will say why.
static int lock_folder(const char *folder) {
    for (;;) {
        int lock = rm_folder_make(folder, NULL) ? g_open(folder, O_RDONLY | O_CLOEXEC, 0) : -1;
        struct stat held, now;
        // The process that was waited for may have removed it.
        if (lock < 0 || flock(lock, LOCK_EX) != 0 ||
            (fstat(lock, &held) == 0 && stat(folder, &now) == 0 && held.st_ino == now.st_ino))
            return lock;
        close(lock);
    }
}

static bool try_folder(RmClaims *claims, const char *folder, const char *recording, RmClaim *claim) {
    if (g_hash_table_contains(claims->taken, folder) || !rm_results_are_free_for(folder, recording))
        return false;
    *claim = (RmClaim){g_strdup(folder), lock_folder(folder)};
    if (rm_results_are_free_for(folder, recording))
        return g_hash_table_add(claims->taken, g_strdup(folder));
    rm_claim_clear(claim);
    return false;
}

RmClaim rm_claim_folder(RmClaims *claims, const char *recording) {
    g_autofree char *stem = g_str_equal(recording, "-") ? g_strdup("stdin") : rm_path_stem(recording),
                    *plain = g_build_filename(claims->library, stem, NULL);
    const char *own = numbered_home(claims, plain, recording);
    RmClaim claim = {NULL, -1};
    if ((own && try_folder(claims, own, recording, &claim)) || try_folder(claims, plain, recording, &claim))
        return claim;
    for (int copy = MAX(GPOINTER_TO_INT(g_hash_table_lookup(claims->last_copy, stem)), 1) + 1;; copy++) {
        g_autofree char *folder = g_strdup_printf("%s-%d", plain, copy);
        if (try_folder(claims, folder, recording, &claim)) {
            g_hash_table_insert(claims->last_copy, g_strdup(stem), GINT_TO_POINTER(copy));
            return claim;
        }
    }
}

void rm_claim_clear(RmClaim *claim) {
    if (claim->lock >= 0) {
        g_rmdir(claim->folder);
        close(claim->lock);
    }
    g_free(claim->folder);
}
