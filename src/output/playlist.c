#include "output/playlist.h"

#include "base/files.h"
#include "base/json.h"
#include "media/companions.h"
#include "media/cues.h"
#include "media/splice.h"
#include "output/export.h"
#include "output/report.h"
#include "output/results.h"

#include <math.h>

json_t *rm_moments_read(const char *path, GError **error) {
    g_autofree char *text = rm_text_read(path, error);
    g_auto(GStrv) lines = text ? rm_text_lines(text) : NULL;
    json_auto_t *moments = json_array();
    for (int i = 0; lines && lines[i]; i++) {
        json_auto_t *moment = json_loads(lines[i], 0, NULL);
        const char *folder = NULL;
        double start = 0, end = 0;
        if (*lines[i] &&
            (json_unpack(moment, "{s:s, s:F, s:F}", "folder", &folder, "start", &start, "end", &end) != 0 ||
             start < 0 || end <= start) &&
            !rm_fail(error,
                     "%s: line %d is not like {\"folder\": \"reelmap-out/call\", \"start\": 60, \"end\": 90}",
                     path, i + 1))
            return NULL;
        json_array_append(moments, moment);
    }
    return lines ? json_incref(moments) : NULL;
}

static void clear_piece(void *data) {
    g_free(((RmPiece *)data)->recording);
    g_free(((RmPiece *)data)->title);
}

// Leaves the piece's recording, and as its end the recording's.
static bool locate(const char *folder, RmPiece *piece, GError **error) {
    g_autofree char *home = NULL;
    json_auto_t *timeline = rm_results_read(folder, &home, error);
    g_autofree char *recording = timeline ? rm_results_recording(timeline, home, error) : NULL;
    if (!recording)
        return false;
    if (!rm_path_has_ending(recording, rm_text_endings) && g_file_test(recording, G_FILE_TEST_IS_REGULAR)) {
        g_free(piece->recording);
        *piece =
            (RmPiece){realpath(recording, NULL), NULL, 0,
                      json_number_value(json_object_get(json_object_get(timeline, "source"), "duration"))};
        return piece->recording != NULL || rm_fail(error, "%s: cannot be reached", recording);
    }
    return rm_fail(error, "%s: its recording has moved, or it was made from none", folder);
}

static RmInterval widened(const json_t *moment, double pad) {
    RmInterval own = {json_number_value(json_object_get(moment, "start")),
                      json_number_value(json_object_get(moment, "end"))};
    if (g_strcmp0(json_string_value(json_object_get(moment, "kind")), "speech") != 0)
        return own;
    own = (RmInterval){own.start - pad, own.end + pad};
    json_unpack(json_object_get(moment, "scene"), "[FF]", &own.start, &own.end);
    return own;
}

static GArray *pieces_of(const json_t *moments, double pad, GError **error) {
    g_autoptr(GArray) pieces = g_array_new(false, false, sizeof(RmPiece));
    g_array_set_clear_func(pieces, clear_piece);
    RmPiece whole = {0};
    bool located = true;
    for (size_t i = 0; located && i < json_array_size(moments); i++) {
        const json_t *moment = json_array_get(moments, i), *folder = json_object_get(moment, "folder");
        bool follows = i && json_equal(folder, json_object_get(json_array_get(moments, i - 1), "folder"));
        if (!follows && !(located = locate(json_string_value(folder), &whole, error)))
            break;
        RmInterval own = widened(moment, pad);
        RmPiece *last = follows && pieces->len ? &g_array_index(pieces, RmPiece, pieces->len - 1) : NULL;
        bool is_speech = g_strcmp0(json_string_value(json_object_get(moment, "kind")), "speech") == 0;
        own = (RmInterval){fmax(own.start, 0), fmin(own.end, whole.end)};
        if (own.end <= own.start)
            located = rm_fail(error, "%s: the recording ends before %s", json_string_value(folder),
                              rm_clock(own.start).text);
        else if (last && own.start < last->end && own.end > last->start)
            *last = (RmPiece){last->recording, last->title, fmin(last->start, own.start),
                              fmax(last->end, own.end)};
        else
            g_array_append_vals(
                pieces,
                &(RmPiece){g_strdup(whole.recording),
                           g_strdup(json_string_value(json_object_get(moment, is_speech ? "text" : "label"))),
                           own.start, own.end},
                1);
    }
    g_free(whole.recording);
    return located && (pieces->len || rm_fail(error, "there are no moments to play"))
               ? g_steal_pointer(&pieces)
               : NULL;
}

static json_t *entries_of(const GArray *pieces, const char *folder) {
    json_t *entries = json_array();
    for (const RmPiece *piece = (RmPiece *)pieces->data; piece < (RmPiece *)pieces->data + pieces->len;
         piece++) {
        g_autofree char *url = rm_relative_url(folder, piece->recording),
                        *name = g_filename_display_basename(piece->recording);
        json_array_append_new(entries, json_pack("{s:s?, s:s, s:s, s:f, s:f}", "url", url, "recording", name,
                                                 "title", piece->title ? piece->title : name, "start",
                                                 piece->start, "end", piece->end));
    }
    return entries;
}

// The times are VLC's extension. Other players play each recording whole.
static char *m3u_of(const json_t *entries) {
    GString *text = g_string_new("#EXTM3U\n");
    for (size_t i = 0; i < json_array_size(entries); i++) {
        RmSpan span = rm_span_at(entries, i);
        g_autofree char *title =
            g_strdelimit(g_strdup(json_string_value(json_object_get(span.more, "title"))), "\r\n", ' ');
        char start[G_ASCII_DTOSTR_BUF_SIZE], end[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_append_printf(
            text, "#EXTINF:%ld,%s\n#EXTVLCOPT:start-time=%s\n#EXTVLCOPT:stop-time=%s\n%s\n",
            lround(span.end - span.start), title, g_ascii_formatd(start, sizeof start, "%.3f", span.start),
            g_ascii_formatd(end, sizeof end, "%.3f", span.end),
            json_string_value(json_object_get(span.more, "url")));
    }
    return g_string_free(text, false);
}

static bool write_list(const GArray *pieces, const char *path, bool force, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    if (!rm_folder_make(folder, error))
        return false;
    json_auto_t *entries = entries_of(pieces, folder);
    g_autofree char *text = rm_path_has_ending(path, (const char *[]){"html", NULL})
                                ? rm_page_html(RM_PLAYLIST_PAGE, entries)
                                : m3u_of(entries);
    g_autoptr(GBytes) contents = g_bytes_new_static(text, strlen(text));
    return rm_may_replace(path, contents, force, error) && rm_file_write(path, text, strlen(text), error);
}

json_t *rm_playlist_write(const json_t *moments, double pad, const char *path, bool force,
                          const RmProgress *progress, GError **error) {
    if (!rm_path_has_ending(path, (const char *[]){"html", "m3u", "m3u8", "mp4", NULL}) &&
        !rm_misuse(error, "%s: the name must end in .html, .m3u or .mp4", path))
        return NULL;
    g_autoptr(GArray) pieces = pieces_of(moments, pad, error);
    if (!pieces || !(rm_path_has_ending(path, (const char *[]){"mp4", NULL})
                         ? rm_may_replace(path, NULL, force, error) &&
                               rm_splice((RmPiece *)pieces->data, (int)pieces->len, path, progress, error)
                         : write_list(pieces, path, force, error)))
        return NULL;
    double seconds = 0;
    for (guint i = 0; i < pieces->len; i++)
        seconds += g_array_index(pieces, RmPiece, i).end - g_array_index(pieces, RmPiece, i).start;
    return json_pack("{s:o, s:i, s:f}", "file", rm_json_name(path), "moments", pieces->len, "seconds",
                     round(seconds * 1000) / 1000);
}
