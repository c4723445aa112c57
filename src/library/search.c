#include "library/search.h"

#include "base/files.h"
#include "base/json.h"
#include "output/report.h"

#include <string.h>

// Every query has the parameters: what is sought, the screen class, the speaker, the brand, and the limit.
#define DURING(number, track, more)                                                                          \
    " AND (?" number                                                                                         \
    " IS NULL OR EXISTS (SELECT 1 FROM spans s WHERE s.recording = m.recording AND s.track = '" track        \
    "' AND s.folded = ?" number " AND s.start < m.end AND s.end > m.start" more "))"
#define FILTERS                                                                                              \
    DURING("2", "screen", "")                                                                                \
    DURING("3", "speakers", " AND (m.kind != 'speech' OR m.label = s.label)") DURING("4", "logos", "")
#define HITS(from)                                                                                           \
    "SELECT folder, source AS recording, kind, m.start, m.end, m.label, m.text, image, "                     \
    "(SELECT min(s.start) || ' ' || max(s.end) FROM spans s WHERE s.recording = m.recording AND s.track = "  \
    "'screen' AND s.folded = ?2 AND s.start < m.end AND s.end > m.start) AS scene "                          \
    "FROM " from

static const char BY_TEXT[] = HITS("words CROSS JOIN moments m ON m.id = words.rowid JOIN recordings r ON "
                                   "r.id = m.recording") " WHERE words MATCH ?1" FILTERS " LIMIT ?5";
static const char BY_IMAGE[] = HITS("json_each(?1) CROSS JOIN moments m ON m.image = value JOIN recordings r "
                                    "ON r.id = m.recording") " WHERE 1" FILTERS " LIMIT ?5";
static const char BY_LABEL[] =
    HITS("recordings r CROSS JOIN (SELECT *, track AS kind, NULL AS text, NULL AS image FROM spans) m ON "
         "r.id = m.recording") " WHERE m.track = ?1 AND m.folded = coalesce(?2, ?3, ?4)" FILTERS " LIMIT ?5";

static json_t *folded(const char *label) {
    g_autofree char *valid = label ? g_utf8_make_valid(label, -1) : NULL,
                    *composed = valid ? g_utf8_normalize(valid, -1, G_NORMALIZE_DEFAULT_COMPOSE) : NULL;
    g_autofree char *lower = composed ? g_utf8_casefold(composed, -1) : NULL;
    return lower ? json_string(lower) : json_null();
}

static int in_order(const void *a, const void *b) {
    const json_t *first = *(json_t *const *)a, *second = *(json_t *const *)b;
    double earlier = json_number_value(json_object_get(first, "start")) -
                     json_number_value(json_object_get(second, "start"));
    int order = g_strcmp0(json_string_value(json_object_get(first, "folder")),
                          json_string_value(json_object_get(second, "folder")));
    return order ? order : (earlier > 0) - (earlier < 0);
}

static void finish_hit(const RmLibrary *library, json_t *hit) {
    g_autofree char *folder = rm_library_path(library, hit, NULL);
    const char *scene = json_string_value(json_object_get(hit, "scene"));
    char *rest = NULL;
    double start = scene ? g_ascii_strtod(scene, &rest) : 0;
    json_object_set_new(hit, "folder", rm_json_name(folder));
    json_object_set_new(hit, "scene",
                        scene ? json_pack("[f, f]", start, g_ascii_strtod(rest, NULL)) : json_null());
}

static json_t *find(const RmLibrary *library, const char *sql, const char *sought, RmSearch search,
                    GError **error) {
    json_auto_t *rows =
        rm_library_query(library, sql,
                         json_pack("[s, o, o, o, i]", sought, folded(search.screen), folded(search.speaker),
                                   folded(search.brand), search.limit + 1),
                         error);
    json_auto_t *counts = rows ? rm_library_query(library,
                                                  "SELECT count(*) AS recordings, count(*) - "
                                                  "total(has_transcript) AS without FROM recordings",
                                                  NULL, error)
                               : NULL;
    if (!counts)
        return NULL;
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    for (size_t i = 0; i < MIN(json_array_size(rows), (size_t)search.limit); i++)
        g_ptr_array_add(sorted, json_array_get(rows, i));
    g_ptr_array_sort(sorted, in_order);
    json_t *hits = json_array(), *count = json_array_get(counts, 0);
    for (guint i = 0; i < sorted->len; i++) {
        finish_hit(library, sorted->pdata[i]);
        json_array_append(hits, sorted->pdata[i]);
    }
    return json_pack("{s:o, s:b, s:O, s:i}", "hits", hits, "more", json_array_size(rows) > sorted->len,
                     "recordings", json_object_get(count, "recordings"), "without_transcript",
                     (int)json_number_value(json_object_get(count, "without")));
}

// Each word is quoted, so that none is an operator.
static char *query_of(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1), *searchable = rm_searchable(valid);
    g_auto(GStrv) words = g_strsplit_set(g_strdelimit(searchable, "\"", '-'), " \t\r\n", 0);
    g_autofree char *joined = g_strjoinv("\" \"", words);
    return g_strconcat("\"", joined, "\"", NULL);
}

json_t *rm_library_search(const RmLibrary *library, RmSearch search, GError **error) {
    if (!search.text)
        return find(library, BY_LABEL,
                    search.screen    ? "screen"
                    : search.speaker ? "speakers"
                                     : "logos",
                    search, error);
    g_autofree char *query = query_of(search.text);
    return find(library, BY_TEXT, query, search, error);
}

json_t *rm_library_showings(const RmLibrary *library, RmSearch search, const json_t *images, GError **error) {
    g_autofree char *list = json_dumps(images, JSON_COMPACT);
    return find(library, BY_IMAGE, list, search, error);
}

static bool write_overview(const RmLibrary *library, const char *path, GError **error) {
    json_auto_t *rows = rm_library_query(
        library, "SELECT folder, source, has_transcript, figures FROM recordings ORDER BY folder", NULL,
        error);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        json_object_update_new(row, json_loads(json_string_value(json_object_get(row, "figures")), 0, NULL));
        json_object_del(row, "figures");
    }
    g_autofree char *page = rows ? rm_page_html(RM_OVERVIEW_PAGE, rows) : NULL;
    return page && rm_file_write(path, page, strlen(page), error);
}

char *rm_library_overview(const RmLibrary *library, GError **error) {
    g_autofree char *path = g_build_filename(library->folder, "index.html", NULL);
    // Under the lock, so that of two processes the later writes last.
    return (!g_file_test(path, G_FILE_TEST_EXISTS) || rm_report_is_ours(path) ||
            rm_fail(error, "%s: not Reelmap's, so it is not replaced", path)) &&
                   rm_library_run(library, "BEGIN IMMEDIATE", NULL, error) &&
                   write_overview(library, path, error) && rm_library_run(library, "COMMIT", NULL, error)
               ? g_steal_pointer(&path)
               : NULL;
}
