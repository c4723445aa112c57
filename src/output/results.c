#include "output/results.h"

#include "base/draft.h"
#include "base/files.h"
#include "output/report.h"

#include <glib/gstdio.h>
#include <string.h>

static const char TIMELINE[] = "timeline.json", REPORT[] = "report.html";

// What a timeline may list under "files".
static const char *const attachments[] = {"logos.csv", RM_DETECTIONS_FILE};

static json_t *read_timeline(const char *folder) {
    g_autofree char *path = g_build_filename(folder, TIMELINE, NULL);
    return json_load_file(path, 0, NULL);
}

static bool exists_in(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

// Why this version cannot use the timeline, or NULL.
static const char *objection_to(json_t *timeline) {
    int format = 0;
    if (json_unpack(timeline, "{s:i, s:{}, s:{}}", "format", &format, "source", "tracks") != 0)
        return "not a Reelmap timeline";
    return format > RM_TIMELINE_FORMAT ? "written by a newer Reelmap" : NULL;
}

json_t *rm_results_read(const char *place, char **folder, GError **error) {
    bool is_folder = g_file_test(place, G_FILE_TEST_IS_DIR);
    g_autofree char *path = is_folder ? g_build_filename(place, TIMELINE, NULL) : g_strdup(place);
    g_autoptr(GBytes) file = rm_file_read(path, error);
    if (!file)
        return NULL;
    json_auto_t *timeline = json_loadb(g_bytes_get_data(file, NULL), g_bytes_get_size(file), 0, NULL);
    const char *objection = objection_to(timeline);
    if (objection) {
        (void)rm_fail(error, "%s: %s", path, objection);
        return NULL;
    }
    *folder = g_path_get_dirname(path);
    return json_incref(timeline);
}

static bool lists_file(const json_t *timeline, const char *name) {
    const json_t *files = json_object_get(timeline, "files");
    for (size_t i = 0; i < json_array_size(files); i++)
        if (g_strcmp0(json_string_value(json_array_get(files, i)), name) == 0)
            return true;
    return false;
}

bool rm_results_may_write(const char *folder, bool with_tables, GError **error) {
    json_auto_t *earlier = read_timeline(folder);
    const char *objection = exists_in(folder, TIMELINE) ? objection_to(earlier) : NULL;
    if (json_object_get(earlier, "live") &&
        json_is_null(json_object_get(json_object_get(earlier, "source"), "url")))
        objection = "the results of a stream, which cannot be watched again";
    if (objection)
        return rm_fail(error, "%s/%s: %s, so it is not replaced", folder, TIMELINE, objection);
    g_autofree char *report = g_build_filename(folder, REPORT, NULL);
    if (exists_in(folder, REPORT) && !rm_report_is_ours(report))
        return rm_fail(error, "%s: not a Reelmap report, so it is not replaced", report);
    // The report comes first, so it vouches for the tables of a run that was killed before its timeline.
    for (size_t i = 0; with_tables && i < G_N_ELEMENTS(attachments); i++)
        if (exists_in(folder, attachments[i]) && !lists_file(earlier, attachments[i]) &&
            !rm_report_lists_files(report))
            return rm_fail(error, "%s/%s: not Reelmap's, so it is not replaced", folder, attachments[i]);
    return true;
}

// Being relative, it holds when both move together.
char *rm_relative_url(const char *folder, const char *recording) {
    g_autofree char *from = realpath(folder, NULL), *to = realpath(recording, NULL);
    if (!from || !to || g_str_equal(recording, "-") || !g_file_test(to, G_FILE_TEST_IS_REGULAR))
        return NULL;
    g_auto(GStrv) ups = g_strsplit(from + 1, "/", 0), downs = g_strsplit(to + 1, "/", 0);
    int shared = 0;
    while (ups[shared] && g_strcmp0(ups[shared], downs[shared]) == 0)
        shared++;
    GString *url = g_string_new(NULL);
    for (int i = shared; ups[i]; i++)
        g_string_append(url, "../");
    g_autofree char *rest = g_strjoinv("/", downs + shared);
    return g_string_free(g_string_append_uri_escaped(url, rest, "/", false), false);
}

char *rm_results_recording(const json_t *timeline, const char *folder, GError **error) {
    const char *url = json_string_value(json_object_get(json_object_get(timeline, "source"), "url"));
    g_autofree char *relative = url ? g_uri_unescape_string(url, NULL) : NULL;
    if (!relative)
        (void)rm_fail(error, "%s: the recording came from a pipe or a stream, and was not kept", folder);
    return relative ? g_build_filename(folder, relative, NULL) : NULL;
}

bool rm_results_are_free_for(const char *folder, const char *recording) {
    json_auto_t *earlier = read_timeline(folder);
    g_autofree char *url = rm_relative_url(folder, recording);
    return !exists_in(folder, TIMELINE) ||
           (url && g_strcmp0(url, json_string_value(
                                      json_object_get(json_object_get(earlier, "source"), "url"))) == 0);
}

// An object whose keys are the pictures that a timeline's spans name.
static json_t *pictures_of(const json_t *timeline) {
    json_t *names = json_object(), *track = NULL;
    const char *track_name = NULL;
    json_object_foreach(json_object_get(timeline, "tracks"), track_name, track) {
        for (size_t i = 0; i < json_array_size(track); i++) {
            const char *image = json_string_value(json_object_get(json_array_get(track, i), "image"));
            if (rm_timeline_is_picture_name(image))
                json_object_set_new(names, image, json_true());
        }
    }
    return names;
}

static bool draft_in(GPtrArray *drafts, const char *folder, const char *name, const void *data, size_t size,
                     GError **error) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_ptr_array_add(drafts, rm_draft_of(path, data, size, error));
    return drafts->pdata[drafts->len - 1] != NULL;
}

bool rm_results_write(RmTimeline *timeline, const char *recording, const char *folder, GError **error) {
    if (!rm_folder_make(folder, error))
        return false;
    json_t *json = rm_timeline_json(timeline), *unused = NULL;
    g_autofree char *url = rm_relative_url(folder, recording);
    json_object_set_new(json_object_get(json, "source"), "url", url ? json_string(url) : json_null());

    json_auto_t *earlier = read_timeline(folder);
    json_auto_t *pictures = pictures_of(json);
    json_auto_t *stale = pictures_of(earlier);
    g_autoptr(GPtrArray) drafts = g_ptr_array_new_with_free_func((GDestroyNotify)rm_draft_free);
    const char *name = NULL;
    json_object_foreach(pictures, name, unused) {
        g_autoptr(GBytes) jpeg = rm_timeline_picture(timeline, name, error);
        if (!jpeg ||
            !draft_in(drafts, folder, name, g_bytes_get_data(jpeg, NULL), g_bytes_get_size(jpeg), error))
            return false;
        json_object_del(stale, name);
    }
    g_autofree char *report = rm_page_html(RM_REPORT_PAGE, json), *text = rm_json_text(json, JSON_INDENT(1));
    if (!draft_in(drafts, folder, REPORT, report, strlen(report), error))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(attachments); i++) {
        GBytes *table = rm_timeline_attachment(timeline, attachments[i]);
        if (table && !draft_in(drafts, folder, attachments[i], g_bytes_get_data(table, NULL),
                               g_bytes_get_size(table), error))
            return false;
        if (!table && lists_file(earlier, attachments[i]))
            json_object_set_new(stale, attachments[i], json_true());
    }
    if (!draft_in(drafts, folder, TIMELINE, text, strlen(text), error))
        return false;
    for (guint i = 0; i < drafts->len; i++)
        if (!rm_draft_publish(drafts->pdata[i], error))
            return false;
    json_object_foreach(stale, name, unused) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_remove(path);
    }
    return true;
}

static bool find_results(const char *folder, const char *relative, GPtrArray *found, GError **error) {
    if (exists_in(folder, TIMELINE)) {
        g_ptr_array_add(found, g_strdup(relative));
        if (*relative)
            return true;
    }
    if (*relative &&
        (!g_file_test(folder, G_FILE_TEST_IS_DIR) || g_file_test(folder, G_FILE_TEST_IS_SYMLINK)))
        return true;
    g_autoptr(GPtrArray) entries = rm_folder_list(folder, *relative ? NULL : error);
    for (guint i = 0; entries && i < entries->len; i++) {
        g_autofree char *name = g_path_get_basename(entries->pdata[i]),
                        *inner = g_build_filename(relative, name, NULL);
        find_results(entries->pdata[i], inner, found, NULL);
    }
    return entries != NULL;
}

GPtrArray *rm_results_below(const char *folder, GError **error) {
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
    return find_results(folder, "", found, error) ? g_steal_pointer(&found) : NULL;
}
