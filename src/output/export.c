#include "output/export.h"

#include "base/files.h"
#include "media/rttm.h"
#include "output/boxes.h"
#include "output/results.h"
#include "output/slides_pdf.h"

static bool may_write_pdf(const char *path, GError **error) {
    if (!g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
        return true;
    g_autoptr(GBytes) earlier = rm_file_read(path, NULL);
    return (earlier && rm_slides_pdf_is_ours(earlier)) ||
           rm_fail(error, "%s: not a Reelmap export, or edited since, so it is not replaced", path);
}

static bool write_pdf(const json_t *timeline, const char *folder, const char *path,
                      G_GNUC_UNUSED const RmProgress *progress, GError **error) {
    g_autoptr(GBytes) file = may_write_pdf(path, error) ? rm_slides_pdf(timeline, folder, error) : NULL;
    return file && rm_file_write(path, g_bytes_get_data(file, NULL), g_bytes_get_size(file), error);
}

// An RTTM has no room for a mark that it is ours, so only one that says the same already is let stand.
static bool write_rttm(const json_t *timeline, G_GNUC_UNUSED const char *folder, const char *path,
                       G_GNUC_UNUSED const RmProgress *progress, GError **error) {
    const json_t *track = json_object_get(json_object_get(timeline, "tracks"), "speakers");
    const char *source = json_string_value(json_object_get(json_object_get(timeline, "source"), "path"));
    if (!track)
        return rm_fail(error, "the timeline has no speakers track");
    g_autoptr(GArray) turns = rm_cues_of_track(track);
    g_autofree char *text = rm_rttm_text(turns, source ? source : "recording"),
                    *earlier = rm_text_read(path, NULL);
    if (g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
        return g_strcmp0(earlier, text) == 0 ||
               rm_fail(error, "%s: exists and differs, so it is not replaced", path);
    return rm_file_write(path, text, strlen(text), error);
}

typedef struct {
    const char *name, *default_file;
    bool (*write)(const json_t *timeline, const char *folder, const char *path, const RmProgress *progress,
                  GError **error);
} Format;

static const Format formats[] = {
    {"pdf", "slides.pdf", write_pdf},
    {"boxes", "boxes.mp4", rm_boxes_video},
    {"rttm", "speakers.rttm", write_rttm},
};

static const Format *find_format(const char *name, GError **error) {
    g_autoptr(GString) known = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (name && g_ascii_strcasecmp(name, formats[i].name) == 0)
            return &formats[i];
        g_string_append_printf(known, "%s%s", i ? ", " : "", formats[i].name);
    }
    (void)rm_misuse(error, "there is no format \"%s\"; try %s", name ? name : "", known->str);
    return NULL;
}

bool rm_export(const char *folder, const char *format, const char *output, char **written,
               const RmProgress *progress, GError **error) {
    const Format *chosen = find_format(format, error);
    g_autofree char *home = NULL;
    json_auto_t *timeline = chosen ? rm_results_read(folder, &home, error) : NULL;
    if (!timeline)
        return false;
    g_autofree char *path = output ? g_strdup(output) : g_build_filename(home, chosen->default_file, NULL);
    if (g_file_test(path, G_FILE_TEST_IS_DIR) || g_str_has_suffix(path, "/"))
        return rm_fail(error, "%s: a folder, where the name of a file is needed", path);
    if (!chosen->write(timeline, home, path, progress, error))
        return false;
    if (written)
        *written = g_steal_pointer(&path);
    return true;
}
