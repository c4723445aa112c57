#include "output/export.h"

#include "base/files.h"
#include "media/probe.h"
#include "media/remux.h"
#include "media/rttm.h"
#include "media/table.h"
#include "output/boxes.h"
#include "output/chapters.h"
#include "output/report.h"
#include "output/results.h"
#include "output/slides_pdf.h"

// In seconds. YouTube ignores a list that has a shorter chapter, or fewer than three.
static const double SHORTEST_CHAPTER = 0.2, SHORTEST_ON_YOUTUBE = 10;
static const double USUAL_RATE = 25;

typedef struct {
    const json_t *timeline;
    const char *folder;
    const RmProgress *progress;
} Results;

static const char *source_of(const Results *results) {
    const char *path =
        json_string_value(json_object_get(json_object_get(results->timeline, "source"), "path"));
    return path ? path : "recording";
}

static GBytes *make_pdf(const Results *results, GError **error) {
    return rm_slides_pdf(results->timeline, results->folder, error);
}

static GBytes *make_html(const Results *results, GError **error) {
    char *page = rm_report_to_send(results->timeline, results->folder, error);
    return page ? g_bytes_new_take(page, strlen(page)) : NULL;
}

static GBytes *make_rttm(const Results *results, GError **error) {
    const json_t *track = json_object_get(json_object_get(results->timeline, "tracks"), "speakers");
    if (!track && !rm_fail(error, "%s: the timeline has no speakers track", results->folder))
        return NULL;
    g_autoptr(GArray) turns = rm_cues_of_track(track);
    char *text = rm_rttm_text(turns, source_of(results));
    return g_bytes_new_take(text, strlen(text));
}

static void add_rows(json_t *rows, const char *track, const json_t *spans) {
    static const char *const columns[] = {"start", "end",  "label", "confidence", "speaker",
                                          "slide", "deck", "page",  "text"};
    for (size_t i = 0; i < json_array_size(spans); i++) {
        json_t *row = json_pack("{s:s}", "track", track);
        for (size_t k = 0; k < G_N_ELEMENTS(columns); k++) {
            json_t *value = json_object_get(json_array_get(spans, i), columns[k]);
            json_object_set(row, columns[k], value ? value : json_null());
        }
        json_array_append_new(rows, row);
    }
}

static GBytes *make_csv(const Results *results, GError **error) {
    json_auto_t *rows = json_array();
    const char *name = NULL;
    json_t *track = NULL;
    json_object_foreach(json_object_get(results->timeline, "tracks"), name, track)
        add_rows(rows, name, track);
    add_rows(rows, "transcript", json_object_get(results->timeline, "transcript"));
    return json_array_size(rows) || rm_fail(error, "%s: every track is empty", results->folder)
               ? rm_table_of(rows)
               : NULL;
}

static GBytes *make_vtt(const Results *results, G_GNUC_UNUSED GError **error) {
    g_autoptr(GArray) chapters = rm_chapters(results->timeline, SHORTEST_CHAPTER);
    return g_string_free_to_bytes(rm_chapters_vtt(chapters));
}

static GBytes *make_youtube(const Results *results, G_GNUC_UNUSED GError **error) {
    g_autoptr(GArray) chapters = rm_chapters(results->timeline, SHORTEST_ON_YOUTUBE);
    if (chapters->len < 3)
        rm_progress_note(results->progress,
                         "YouTube needs three chapters of ten seconds, and this recording has %u",
                         chapters->len);
    return g_string_free_to_bytes(rm_chapters_youtube(chapters));
}

static GBytes *make_ffmetadata(const Results *results, G_GNUC_UNUSED GError **error) {
    g_autoptr(GArray) chapters = rm_chapters(results->timeline, SHORTEST_CHAPTER);
    return g_string_free_to_bytes(rm_chapters_ffmetadata(chapters));
}

static GBytes *make_edl(const Results *results, G_GNUC_UNUSED GError **error) {
    g_autoptr(GArray) chapters = rm_chapters(results->timeline, SHORTEST_CHAPTER);
    g_autofree char *recording = rm_results_recording(results->timeline, results->folder, NULL),
                    *name = g_path_get_basename(source_of(results));
    RmProbe probe = {0};
    if (!recording || !rm_probe(recording, &probe, NULL) || !(probe.rate >= 1 && probe.rate < 100))
        probe.rate = USUAL_RATE;
    rm_progress_note(results->progress, "the timecodes count %.0f frames a second", probe.rate);
    return g_string_free_to_bytes(rm_chapters_edl(chapters, name, probe.rate));
}

static bool write_mp4(const json_t *timeline, const char *folder, const char *path,
                      const RmProgress *progress, GError **error) {
    g_autoptr(GArray) chapters = rm_chapters(timeline, SHORTEST_CHAPTER);
    g_autofree char *recording = rm_results_recording(timeline, folder, error);
    return recording && rm_remux(recording, chapters, path, progress, error);
}

// A format is either made in memory or written as it goes.
typedef struct {
    const char *name, *default_file;
    GBytes *(*make)(const Results *results, GError **error);
    bool (*write)(const json_t *timeline, const char *folder, const char *path, const RmProgress *progress,
                  GError **error);
} Format;

static const Format formats[] = {
    {"pdf", "slides.pdf", make_pdf, NULL},
    {"html", "share.html", make_html, NULL},
    {"csv", "timeline.csv", make_csv, NULL},
    {"vtt", "chapters.vtt", make_vtt, NULL},
    {"youtube", "chapters.txt", make_youtube, NULL},
    {"ffmetadata", "chapters.ffmetadata", make_ffmetadata, NULL},
    {"edl", "chapters.edl", make_edl, NULL},
    {"rttm", "speakers.rttm", make_rttm, NULL},
    {"mp4", "chapters.mp4", NULL, write_mp4},
    {"boxes", "boxes.mp4", NULL, rm_boxes_video},
};

static const Format *find_format(RmExportOrder order, GError **error) {
    g_autoptr(GString) known = g_string_new(NULL);
    for (const Format *format = formats; format < formats + G_N_ELEMENTS(formats); format++) {
        if (order.format ? g_ascii_strcasecmp(order.format, format->name) == 0
                         : order.output && rm_path_has_ending(
                                               order.output,
                                               (const char *[]){strchr(format->default_file, '.') + 1, NULL}))
            return format;
        g_string_append_printf(known, "%s%s", known->len ? ", " : "", format->name);
    }
    return !order.format || rm_misuse(error, "there is no format \"%s\"; try %s", order.format, known->str)
               ? formats
               : NULL;
}

bool rm_may_replace(const char *path, GBytes *contents, bool force, GError **error) {
    if (g_file_test(path, G_FILE_TEST_IS_DIR) || g_str_has_suffix(path, "/"))
        return rm_fail(error, "%s: a folder, where the name of a file is needed", path);
    if (force || !g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
        return true;
    g_autoptr(GBytes) earlier = contents ? rm_file_read(path, NULL) : NULL;
    return (earlier && (g_bytes_equal(earlier, contents) ||
                        (rm_slides_pdf_is_ours(contents) && rm_slides_pdf_is_ours(earlier)))) ||
           rm_fail(error, "%s: exists and differs, so it is not replaced without --force", path);
}

char *rm_export(const char *folder, RmExportOrder order, const RmProgress *progress, GError **error) {
    const Format *format = find_format(order, error);
    g_autofree char *home = NULL;
    json_auto_t *timeline = format ? rm_results_read(folder, &home, error) : NULL;
    if (!timeline)
        return NULL;
    g_autofree char *path =
        order.output ? g_strdup(order.output) : g_build_filename(home, format->default_file, NULL);
    g_autoptr(GBytes) file = format->make ? format->make(&(Results){timeline, home, progress}, error) : NULL;
    bool written = (file || format->write) && rm_may_replace(path, file, order.force, error) &&
                   (file ? rm_file_write(path, g_bytes_get_data(file, NULL), g_bytes_get_size(file), error)
                         : format->write(timeline, home, path, progress, error));
    return written ? g_steal_pointer(&path) : NULL;
}
