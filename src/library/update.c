// From timelines to the index's rows.
#include "library/database.h"
#include "output/results.h"
#include "timeline/timeline.h"

#include <glib/gstdio.h>

enum { RECORDINGS_PER_COMMIT = 50 };

static bool forget(const RmLibrary *library, const char *folder, GError **error) {
    static const char *const deletions[] = {
        ("DELETE FROM words WHERE rowid IN (SELECT m.id FROM moments m JOIN recordings r ON r.id = recording "
         "WHERE folder = ?)"),
        "DELETE FROM moments WHERE recording = (SELECT id FROM recordings WHERE folder = ?)",
        "DELETE FROM spans WHERE recording = (SELECT id FROM recordings WHERE folder = ?)",
        "DELETE FROM recordings WHERE folder = ?"};
    for (size_t i = 0; i < G_N_ELEMENTS(deletions); i++)
        if (!rm_library_run(library, deletions[i], json_pack("[s]", folder), error))
            return false;
    return true;
}

static bool add_moments(const RmLibrary *library, json_int_t recording, const json_t *spans, bool are_slides,
                        GError **error) {
    for (size_t i = 0; i < json_array_size(spans); i++) {
        RmSpan span = rm_span_at(spans, i);
        const char *text = json_string_value(json_object_get(span.more, "text")),
                   *image = json_string_value(json_object_get(span.more, "image"));
        text = text ? text : span.label ? span.label : "";
        g_autofree char *searchable = rm_searchable(text);
        if (!rm_library_run(library, "INSERT INTO moments VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
                            json_pack("[I, s, f, f, O?, s, s?]", recording, are_slides ? "slide" : "speech",
                                      span.start, span.end,
                                      json_object_get(span.more, are_slides ? "label" : "speaker"), text,
                                      rm_timeline_is_picture_name(image) ? image : NULL),
                            error) ||
            !rm_library_run(library, "INSERT INTO words(rowid, text) VALUES (last_insert_rowid(), ?)",
                            json_pack("[s]", searchable), error))
            return false;
    }
    return true;
}

static bool add_spans(const RmLibrary *library, json_int_t recording, const json_t *tracks, GError **error) {
    for (const char *const *name = (const char *[]){"screen", "speakers", "logos", NULL}; *name; name++)
        for (size_t i = 0; i < json_array_size(json_object_get(tracks, *name)); i++) {
            RmSpan span = rm_span_at(json_object_get(tracks, *name), i);
            g_autofree char *folded = g_utf8_casefold(span.label ? span.label : "", -1);
            if (!rm_library_run(library, "INSERT INTO spans VALUES (?, ?, ?, ?, ?, ?)",
                                json_pack("[I, s, s, f, f, s?]", recording, *name, folded, span.start,
                                          span.end, span.label),
                                error))
                return false;
        }
    return true;
}

// What the overview shows.
static json_t *figures_of(const json_t *timeline) {
    const json_t *summary = json_object_get(timeline, "summary"),
                 *tracks = json_object_get(timeline, "tracks"), *slides = json_object_get(tracks, "slides");
    json_int_t distinct = 0;
    for (size_t i = 0; i < json_array_size(slides); i++)
        distinct = MAX(distinct, json_integer_value(json_object_get(json_array_get(slides, i), "slide")));
    return json_pack(
        "{s:O?, s:O?, s:O?, s:O?, s:I, s:O?}", "duration",
        json_object_get(json_object_get(timeline, "source"), "duration"), "screen",
        json_object_get(summary, "screen"), "speakers", json_object_get(summary, "speakers"), "logos",
        json_object_get(summary, "logos"), "slides", distinct, "image",
        json_object_get(json_array_get(distinct ? slides : json_object_get(tracks, "screen"), 0), "image"));
}

static bool add_recording(const RmLibrary *library, const char *folder, const char *stamp,
                          const RmProgress *progress, GError **error) {
    json_auto_t *row = json_pack("{s:s}", "folder", folder);
    g_autofree char *path = rm_library_path(library, row, NULL), *home = NULL;
    g_autoptr(GError) failure = NULL;
    json_auto_t *timeline = rm_results_read(path, &home, &failure);
    if (!timeline) {
        rm_progress_note(progress, "left out of the library: %s", failure->message);
        return true;
    }
    json_auto_t *figures = figures_of(timeline);
    g_autofree char *text = rm_json_text(figures, JSON_COMPACT);
    const json_t *tracks = json_object_get(timeline, "tracks"),
                 *transcript = json_object_get(timeline, "transcript");
    if (!rm_library_run(library, "INSERT INTO recordings VALUES (NULL, ?, ?, ?, ?, ?)",
                        json_pack("[s, s, O?, i, s]", folder, stamp,
                                  json_object_get(json_object_get(timeline, "source"), "path"),
                                  transcript != NULL, text),
                        error))
        return false;
    json_int_t id = sqlite3_last_insert_rowid(library->database);
    return add_moments(library, id, json_object_get(tracks, "slides"), true, error) &&
           add_moments(library, id, transcript, false, error) && add_spans(library, id, tracks, error);
}

// The stamp of each timeline that the index lacks, by its folder; null for one that has gone.
static json_t *find_changes(const RmLibrary *library, const GPtrArray *results, GError **error) {
    json_auto_t *known = rm_library_query(library, "SELECT folder, stamp FROM recordings", NULL, error);
    json_t *changes = known ? json_object() : NULL;
    for (guint i = 0; known && i < results->len; i++) {
        g_autofree char *folder = g_uri_escape_string(results->pdata[i], "/", false),
                        *path = g_build_filename(library->folder, results->pdata[i], "timeline.json", NULL);
        GStatBuf status = {0};
        g_stat(path, &status);
        json_object_set_new(changes, folder,
                            json_sprintf("%lld %lld.%ld", (long long)status.st_size,
                                         (long long)status.st_mtim.tv_sec, status.st_mtim.tv_nsec));
    }
    for (size_t i = 0; i < json_array_size(known); i++) {
        const char *folder = json_string_value(json_object_get(json_array_get(known, i), "folder"));
        if (json_equal(json_object_get(changes, folder), json_object_get(json_array_get(known, i), "stamp")))
            json_object_del(changes, folder);
        else if (!json_object_get(changes, folder))
            json_object_set_new(changes, folder, json_null());
    }
    return changes;
}

bool rm_library_update(const RmLibrary *library, const GPtrArray *results, const RmProgress *progress,
                       GError **error) {
    json_auto_t *changes = find_changes(library, results, error);
    const char *folder = NULL;
    json_t *stamp = NULL;
    size_t done = 0, count = json_object_size(changes);
    json_object_foreach(changes, folder, stamp) {
        if ((done++ % RECORDINGS_PER_COMMIT == 0 &&
             !rm_library_run(library, "BEGIN IMMEDIATE", NULL, error)) ||
            !forget(library, folder, error) ||
            (json_is_string(stamp) &&
             !add_recording(library, folder, json_string_value(stamp), progress, error)) ||
            ((done % RECORDINGS_PER_COMMIT == 0 || done == count) &&
             !rm_library_run(library, "COMMIT", NULL, error)) ||
            !rm_progress(progress, "Updating the library", (double)done / (double)count, error))
            return false;
    }
    return changes != NULL;
}
