#include "output/events.h"

#include "base/files.h"
#include "base/json.h"
#include "media/table.h"
#include "output/report.h"
#include "output/results.h"

static double total_of(const json_t *event, const char *key) {
    const json_t *brands = json_object_get(event, "brands");
    double total = 0;
    for (size_t i = 0; i < json_array_size(brands); i++)
        total += json_number_value(json_object_get(json_array_get(brands, i), key));
    return total;
}

static int greater_first(const void *a, const void *b, void *key) {
    double first = total_of(*(json_t *const *)a, key), second = total_of(*(json_t *const *)b, key);
    return (first < second) - (first > second);
}

// With `needed` false, a timeline without logos is passed over.
static bool add_event(GPtrArray *events, const char *path, bool needed, GError **error) {
    g_autofree char *folder = NULL;
    json_auto_t *timeline = rm_results_read(path, &folder, error);
    json_t *logos = json_object_get(timeline, "logos");
    if (!json_is_object(logos))
        return timeline &&
               (!needed ||
                rm_fail(error, "%s: it has no logos track; index the recording with --logos", path));
    g_autofree char *whole = g_canonicalize_filename(folder, NULL), *name = g_path_get_basename(whole);
    json_object_set_new(logos, "event", rm_json_name(name));
    g_ptr_array_add(events, json_incref(logos));
    return true;
}

static bool add_place(GPtrArray *events, const char *place, GError **error) {
    g_autofree char *own = g_build_filename(place, "timeline.json", NULL);
    if (!g_file_test(place, G_FILE_TEST_IS_DIR) || g_file_test(own, G_FILE_TEST_EXISTS))
        return add_event(events, place, true, error);
    guint before = events->len;
    g_autoptr(GPtrArray) paths = rm_folder_search(place, (const char *[]){"json", NULL}, error);
    for (guint i = 0; paths && i < paths->len; i++)
        if (g_str_has_suffix(paths->pdata[i], "/timeline.json") &&
            !add_event(events, paths->pdata[i], false, error))
            return false;
    return paths &&
           (events->len > before || rm_fail(error, "%s: it holds no results with a logos track", place));
}

static json_t *rows_of(const GPtrArray *events) {
    json_t *rows = json_array();
    for (guint e = 0; e < events->len; e++) {
        const json_t *brands = json_object_get(events->pdata[e], "brands");
        for (size_t i = 0; i < json_array_size(brands); i++) {
            json_t *row =
                json_pack("{s:i, s:O}", "rank", e + 1, "event", json_object_get(events->pdata[e], "event"));
            json_object_update(row, json_array_get(brands, i));
            json_object_del(row, "heat");
            json_array_append_new(rows, row);
        }
    }
    return rows;
}

static bool write_rows(const json_t *rows, const char *path, GError **error) {
    bool page = rm_path_has_ending(path, (const char *[]){"html", NULL});
    if (!page && !rm_path_has_ending(path, (const char *[]){"csv", NULL}))
        return rm_misuse(error, "%s: the name must end in .html or .csv", path);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return rm_fail(error, "%s: it is there already, and is not replaced", path);
    char *html = page ? rm_page_html(RM_EVENTS_PAGE, rows) : NULL;
    g_autoptr(GBytes) file = page ? g_bytes_new_take(html, strlen(html)) : rm_table_of(rows);
    return rm_file_write(path, g_bytes_get_data(file, NULL), g_bytes_get_size(file), error);
}

static void free_event(void *event) {
    json_decref(event);
}

json_t *rm_events_compare(const char *const *places, const char *output, GError **error) {
    g_autoptr(GPtrArray) events = g_ptr_array_new_with_free_func(free_event);
    for (; *places; places++)
        if (!add_place(events, *places, error))
            return NULL;
    bool priced = true;
    for (guint e = 0; e < events->len; e++)
        priced &= json_is_number(json_object_get(events->pdata[e], "spot_price"));
    g_ptr_array_sort_with_data(events, greater_first, priced ? "value" : "seconds");
    json_auto_t *rows = rows_of(events);
    return !output || write_rows(rows, output, error) ? json_incref(rows) : NULL;
}
