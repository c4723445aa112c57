#include "output/report.h"

#include "base/embed.h"
#include "base/files.h"
#include "timeline/timeline.h"

#include <string.h>

RM_EMBED(frame, "web/frame.html")
RM_EMBED(shared_style, "web/shared.css")
RM_EMBED(shared_script, "web/shared.js")
RM_EMBED(report_body, "web/report.html")
RM_EMBED(report_style, "web/report.css")
RM_EMBED(report_script, "web/report.js")
RM_EMBED(lanes_script, "web/lanes.js")
RM_EMBED(cards_script, "web/cards.js")
RM_EMBED(words_script, "web/words.js")
RM_EMBED(talk_script, "web/talk.js")
RM_EMBED(logos_script, "web/logos.js")
RM_EMBED(events_body, "web/events.html")
RM_EMBED(events_script, "web/events.js")
RM_EMBED(overview_body, "web/overview.html")
RM_EMBED(overview_script, "web/overview.js")
RM_EMBED(playlist_body, "web/playlist.html")
RM_EMBED(playlist_script, "web/playlist.js")
RM_EMBED(label_body, "web/label.html")
RM_EMBED(label_script, "web/label.js")

static const char SIGNATURE[] = "<meta name=\"generator\" content=\"Reelmap\">";

typedef GBytes *(*Part)(void);
static const struct {
    Part body[2], styles[3], scripts[8];
} pages[] = {
    [RM_REPORT_PAGE] = {{report_body},
                        {shared_style, report_style},
                        {shared_script, report_script, lanes_script, cards_script, words_script, talk_script,
                         logos_script}},
    [RM_EVENTS_PAGE] = {{events_body}, {shared_style}, {shared_script, events_script}},
    [RM_OVERVIEW_PAGE] = {{overview_body}, {shared_style}, {shared_script, overview_script}},
    [RM_PLAYLIST_PAGE] = {{playlist_body}, {shared_style}, {shared_script, playlist_script}},
    [RM_LABEL_PAGE] = {{label_body}, {shared_style}, {shared_script, label_script}},
};

static void fill_in(GString *html, const char *mark, const Part *parts) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (; *parts; parts++) {
        g_autoptr(GBytes) file = (*parts)();
        g_string_append_len(text, g_bytes_get_data(file, NULL), (gssize)g_bytes_get_size(file));
    }
    g_string_replace(html, mark, text->str, 1);
}

char *rm_page_html(RmWebPage page, const json_t *data) {
    GString *html = g_string_new("/*PAGE*/");
    fill_in(html, "/*PAGE*/", (Part[]){frame, NULL});
    fill_in(html, "/*BODY*/", pages[page].body);
    fill_in(html, "/*STYLE*/", pages[page].styles);
    fill_in(html, "/*SCRIPT*/", pages[page].scripts);
    // With no "<" in it, no name or label can end the element that holds the data.
    g_autofree char *json = rm_json_text(data, JSON_COMPACT);
    g_auto(GStrv) pieces = g_strsplit(json, "<", 0);
    g_autofree char *safe = g_strjoinv("\\u003c", pieces);
    g_string_replace(html, "/*DATA*/", safe, 1);
    return g_string_free(html, false);
}

static void drop_folders(json_t *object, const char *key) {
    const char *path = json_string_value(json_object_get(object, key));
    g_autofree char *name = path ? g_path_get_basename(path) : NULL;
    json_object_set_new(object, key, json_string(name));
}

static bool embed_picture(json_t *pictures, const char *image, const char *folder, GError **error) {
    if (!rm_timeline_is_picture_name(image) || json_object_get(pictures, image))
        return true;
    g_autofree char *path = g_build_filename(folder, image, NULL);
    g_autoptr(GBytes) jpeg = rm_file_read(path, error);
    g_autofree char *coded =
        jpeg ? g_base64_encode(g_bytes_get_data(jpeg, NULL), g_bytes_get_size(jpeg)) : NULL;
    return coded &&
           json_object_set_new(pictures, image, json_sprintf("data:image/jpeg;base64,%s", coded)) == 0;
}

char *rm_report_to_send(const json_t *timeline, const char *folder, GError **error) {
    json_auto_t *copy = json_deep_copy(timeline);
    json_t *pictures = json_object(), *warnings = json_object_get(copy, "warnings"), *track = NULL;
    const char *name = NULL;
    json_object_set_new(copy, "pictures", pictures);
    drop_folders(json_object_get(copy, "source"), "path");
    json_object_set_new(json_object_get(copy, "source"), "url", json_null());
    for (size_t i = json_array_size(warnings); i-- > 0;)
        if (!json_is_string(json_array_get(warnings, i)) ||
            strchr(json_string_value(json_array_get(warnings, i)), '/'))
            json_array_remove(warnings, i);
    json_object_foreach(json_object_get(copy, "tracks"), name, track) {
        for (size_t i = 0; i < json_array_size(track); i++) {
            drop_folders(json_array_get(track, i), "deck");
            if (!embed_picture(pictures,
                               json_string_value(json_object_get(json_array_get(track, i), "image")), folder,
                               error))
                return NULL;
        }
    }
    return rm_page_html(RM_REPORT_PAGE, copy);
}

static bool holds(const char *path, const char *text) {
    g_autoptr(GBytes) file = rm_file_read(path, NULL);
    return file && strstr(g_bytes_get_data(file, NULL), text);
}

bool rm_report_is_ours(const char *path) {
    return holds(path, SIGNATURE);
}

// No label can look like this, since JSON escapes its quotes.
bool rm_report_lists_files(const char *path) {
    return holds(path, ",\"files\":[\"");
}
