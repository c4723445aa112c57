#include "output/report.h"

#include "base/embed.h"
#include "base/files.h"
#include "timeline/timeline.h"

#include <string.h>

RM_EMBED(report_page, "web/report.html")
RM_EMBED(report_style, "web/report.css")
RM_EMBED(report_script, "web/report.js")
RM_EMBED(shared_script, "web/shared.js")
RM_EMBED(talk_script, "web/talk.js")
RM_EMBED(logos_script, "web/logos.js")
RM_EMBED(events_page, "web/events.html")
RM_EMBED(events_script, "web/events.js")

static const char SIGNATURE[] = "<meta name=\"generator\" content=\"Reelmap\">";

static char *text_of(GBytes *file) {
    g_autoptr(GBytes) owned = file;
    return g_strndup(g_bytes_get_data(owned, NULL), g_bytes_get_size(owned));
}

static char *fill_in(GBytes *template, const char *own_script, const json_t *contents) {
    g_autofree char *page = text_of(template), *style = text_of(report_style()),
                    *shared = text_of(shared_script()), *script = g_strconcat(shared, own_script, NULL);
    g_autofree char *json = rm_json_text(contents, JSON_COMPACT);
    // With no "<" in it, no name or label can end the element that holds the data.
    g_autoptr(GString) data = g_string_new(json);
    g_string_replace(data, "<", "\\u003c", 0);
    GString *html = g_string_new(page);
    g_string_replace(html, "/*STYLE*/", style, 1);
    g_string_replace(html, "/*SCRIPT*/", script, 1);
    g_string_replace(html, "/*DATA*/", data->str, 1);
    return g_string_free(html, false);
}

char *rm_report_html(const json_t *timeline) {
    g_autofree char *report = text_of(report_script()), *talk = text_of(talk_script()),
                    *logos = text_of(logos_script()), *script = g_strconcat(report, talk, logos, NULL);
    return fill_in(report_page(), script, timeline);
}

char *rm_events_html(const json_t *rows) {
    g_autofree char *script = text_of(events_script());
    return fill_in(events_page(), script, rows);
}

bool rm_report_is_ours(const char *path) {
    g_autoptr(GBytes) file = rm_file_read(path, NULL);
    return file && strstr(g_bytes_get_data(file, NULL), SIGNATURE);
}
