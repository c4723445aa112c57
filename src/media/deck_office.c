#define _GNU_SOURCE // NOLINT: nftw
#include "media/deck_office.h"

#include "base/confine.h"
#include "base/files.h"

#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>

#define ADVICE "export it as a PDF and give that"

enum { TIMED_OUT = 124, OPEN_FOLDERS = 16 };

bool rm_office_is_presentation(const char *path) {
    static const char *const endings[] = {"pptx", "ppsx", "pptm", "ppt", "pps", "odp", NULL};
    return rm_path_has_ending(path, endings);
}

// LibreOffice goes by content, and would make pages out of any text or HTML.
static bool is_zip_or_ole(GBytes *file) {
    gsize size = 0;
    const char *data = g_bytes_get_data(file, &size);
    return size >= 4 && (memcmp(data, "PK\3\4", 4) == 0 || memcmp(data, "\xd0\xcf\x11\xe0", 4) == 0);
}

// A profile of its own keeps the job from being handed to a LibreOffice that the user has open. `timeout`
// ends the launcher's children too, and does so even if this process has gone.
static bool run_office(const char *program, const char *input, const char *folder, int seconds,
                       GError **error) {
    g_autofree char *uri = g_filename_to_uri(folder, NULL, error);
    if (!uri)
        return false;
    g_autofree char *profile = g_strdup_printf("-env:UserInstallation=%s/profile", uri);
    g_autofree char *limit = g_strdup_printf("%d", seconds);
    const char *arguments[] = {"timeout",     "--kill-after=5", limit, program,    profile, "--headless",
                               "--norestore", "--convert-to",   "pdf", "--outdir", folder,  input,
                               NULL};
    int status = 0;
    // It would fetch the pictures that a presentation links to, whatever its settings say.
    g_autofree char *real = realpath(program, NULL), *home = g_canonicalize_filename("../..", real);
    if (!rm_run_confined(arguments, folder, (const char *[]){home, NULL}, &status, error))
        return false;
    if (WIFEXITED(status) && WEXITSTATUS(status) == TIMED_OUT)
        return rm_fail(error, "LibreOffice did not convert it within %d s; " ADVICE, seconds);
    return status == 0 || rm_fail(error, "LibreOffice failed to convert it; " ADVICE);
}

// It works on a copy, so what is converted is what was digested, and no lock file appears beside the
// original.
static GBytes *convert_in(const char *folder, const char *program, GBytes *file, const char *ending,
                          int seconds, GError **error) {
    g_autofree char *input = g_strconcat(folder, "/deck", ending, NULL);
    g_autofree char *output = g_build_filename(folder, "deck.pdf", NULL);
    if (!rm_file_write(input, g_bytes_get_data(file, NULL), g_bytes_get_size(file), error) ||
        !run_office(program, input, folder, seconds, error))
        return NULL;
    GBytes *pdf = rm_file_read(output, NULL);
    if (!pdf)
        (void)rm_fail(error, "LibreOffice cannot read it, so it may be damaged or locked; " ADVICE);
    return pdf;
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status, G_GNUC_UNUSED int kind,
                        G_GNUC_UNUSED struct FTW *place) {
    return remove(path);
}

static bool is_convertible(GBytes *file, const char *program, GError **error) {
    if (!is_zip_or_ole(file))
        return rm_fail(error, "not a PowerPoint or OpenDocument presentation");
    return program ||
           rm_fail(error, "reading a presentation takes LibreOffice (soffice); install that, or " ADVICE);
}

GBytes *rm_office_to_pdf(GBytes *file, const char *path, int seconds, GError **error) {
    g_autofree char *program = g_find_program_in_path("soffice");
    g_autofree char *made =
        is_convertible(file, program, error) ? g_dir_make_tmp("reelmap-XXXXXX", error) : NULL;
    if (!made)
        return NULL;
    g_autofree char *folder = g_canonicalize_filename(made, NULL);
    GBytes *pdf = convert_in(folder, program, file, strrchr(path, '.'), seconds, error);
    nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    return pdf;
}
