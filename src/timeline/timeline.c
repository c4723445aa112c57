#include "timeline/timeline.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>

enum { DIGEST_LENGTH = 16 };

typedef struct {
    off_t offset;
    size_t size;
    char digest[DIGEST_LENGTH + 1];
} Picture;

struct RmTimeline {
    json_t *json;
    FILE *spool;
    GArray *pictures;
    GArray *skips;
    GHashTable *attachments;
    GHashTable *numbers; // of the pictures that spans use, by their names
};

RmTimeline *rm_timeline_new(const char *source_path) {
    g_autofree char *shown = g_filename_display_name(source_path);
    RmTimeline *timeline = g_new0(RmTimeline, 1);
    timeline->json = json_pack("{s:i, s:{s:s, s:f}, s:{}, s:{}, s:[]}", "format", RM_TIMELINE_FORMAT,
                               "source", "path", shown, "duration", 0.0, "tracks", "summary", "warnings");
    timeline->skips = g_array_new(false, false, sizeof(RmInterval));
    timeline->attachments =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    timeline->pictures = g_array_new(false, false, sizeof(Picture));
    timeline->numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return timeline;
}

void rm_timeline_free(RmTimeline *timeline) {
    if (!timeline)
        return;
    if (timeline->spool)
        fclose(timeline->spool);
    json_decref(timeline->json);
    g_array_unref(timeline->pictures);
    g_array_unref(timeline->skips);
    g_hash_table_unref(timeline->attachments);
    g_hash_table_unref(timeline->numbers);
    g_free(timeline);
}

static double thousandths(double value) {
    return round(value * 1000) / 1000;
}

void rm_timeline_set_duration(RmTimeline *timeline, double seconds) {
    json_object_set_new(json_object_get(timeline->json, "source"), "duration",
                        json_real(thousandths(seconds)));
}

double rm_timeline_duration(const RmTimeline *timeline) {
    return json_real_value(json_object_get(json_object_get(timeline->json, "source"), "duration"));
}

void rm_timeline_warn(RmTimeline *timeline, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    json_array_append_new(json_object_get(timeline->json, "warnings"), json_vsprintf(format, arguments));
    va_end(arguments);
}

static void add_to_list(RmTimeline *timeline, const char *list, json_t *entry) {
    if (!json_object_get(timeline->json, list))
        json_object_set_new(timeline->json, list, json_array());
    json_array_append_new(json_object_get(timeline->json, list), entry);
}

void rm_timeline_skip(RmTimeline *timeline, RmInterval interval) {
    g_array_append_val(timeline->skips, interval);
    add_to_list(
        timeline, "skipped",
        json_pack("{s:f, s:f}", "start", thousandths(interval.start), "end", thousandths(interval.end)));
}

RmInterval rm_timeline_kept_around(const RmTimeline *timeline, double time) {
    return rm_free_stretch(timeline->skips, time);
}

void rm_timeline_attach(RmTimeline *timeline, const char *name, GBytes *contents) {
    g_hash_table_insert(timeline->attachments, g_strdup(name), contents);
    add_to_list(timeline, "files", json_string(name));
}

GBytes *rm_timeline_attachment(const RmTimeline *timeline, const char *name) {
    return g_hash_table_lookup(timeline->attachments, name);
}

int rm_timeline_keep_picture(RmTimeline *timeline, GBytes *jpeg, GError **error) {
    if (!timeline->spool)
        timeline->spool = tmpfile();
    FILE *spool = timeline->spool;
    Picture picture = {.size = g_bytes_get_size(jpeg)};
    if (!spool || fseeko(spool, 0, SEEK_END) != 0 || (picture.offset = ftello(spool)) < 0 ||
        fwrite(g_bytes_get_data(jpeg, NULL), picture.size, 1, spool) != 1 || fflush(spool) != 0) {
        (void)rm_fail(error, "cannot write a temporary file: %s", g_strerror(errno));
        return -1;
    }
    g_autofree char *digest = g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, jpeg);
    g_strlcpy(picture.digest, digest, sizeof picture.digest);
    g_array_append_val(timeline->pictures, picture);
    return (int)timeline->pictures->len - 1;
}

// Named by content, a new run's pictures never replace those that an earlier timeline still refers to.
static const char *name_picture(RmTimeline *timeline, const char *track, int number) {
    char *name =
        g_strdup_printf("%s/%s.jpg", track, g_array_index(timeline->pictures, Picture, number).digest);
    g_hash_table_replace(timeline->numbers, name, GINT_TO_POINTER(number));
    return name;
}

bool rm_timeline_is_picture_name(const char *image) {
    return image && g_regex_match_simple("^[a-z]+/[0-9a-f]{16}\\.jpg$", image, 0, 0);
}

RmSpan rm_span_at(const json_t *track, size_t index) {
    json_t *span = json_array_get(track, index);
    return (RmSpan){json_number_value(json_object_get(span, "start")),
                    json_number_value(json_object_get(span, "end")),
                    json_string_value(json_object_get(span, "label")),
                    NAN,
                    RM_NO_PICTURE,
                    span};
}

static void add_span(RmTimeline *timeline, const char *name, const RmSpan *span, RmInterval part,
                     json_t *track, json_t *totals) {
    double start = thousandths(part.start), end = thousandths(part.end);
    json_t *json = json_pack("{s:f, s:f, s:s}", "start", start, "end", end, "label", span->label);
    if (!isnan(span->confidence))
        json_object_set_new(json, "confidence", json_real(thousandths(span->confidence)));
    json_object_update(json, span->more);
    if (span->picture != RM_NO_PICTURE)
        json_object_set_new(json, "image", json_string(name_picture(timeline, name, span->picture)));
    size_t place = json_array_size(track); // a skip can put the rest of a span after others that overlap it
    while (place > 0 && rm_span_at(track, place - 1).start > start)
        place--;
    json_array_insert_new(track, place, json);
    double before = json_real_value(json_object_get(totals, span->label));
    json_object_set_new(totals, span->label, json_real(thousandths(before + end - start)));
}

void rm_timeline_add_track(RmTimeline *timeline, const char *name, const RmSpan *spans, int count) {
    json_t *track = json_array(), *totals = json_object();
    for (const RmSpan *span = spans; span < spans + count; span++) {
        for (RmInterval kept = rm_timeline_kept_around(timeline, span->start); kept.start < span->end;
             kept = rm_timeline_kept_around(timeline, kept.end)) {
            add_span(timeline, name, span,
                     (RmInterval){fmax(kept.start, span->start), fmin(kept.end, span->end)}, track, totals);
            if (kept.end >= span->end)
                break;
        }
    }
    json_object_set_new(json_object_get(timeline->json, "tracks"), name, track);
    json_object_set_new(json_object_get(timeline->json, "summary"), name, totals);
}

void rm_timeline_remove_track(RmTimeline *timeline, const char *name) {
    json_object_del(json_object_get(timeline->json, "tracks"), name);
    json_object_del(json_object_get(timeline->json, "summary"), name);
}

const json_t *rm_timeline_track(const RmTimeline *timeline, const char *name) {
    return json_object_get(json_object_get(timeline->json, "tracks"), name);
}

json_t *rm_timeline_json(const RmTimeline *timeline) {
    return timeline->json;
}

GBytes *rm_timeline_picture(const RmTimeline *timeline, const char *image, GError **error) {
    return rm_timeline_kept_picture(timeline, GPOINTER_TO_INT(g_hash_table_lookup(timeline->numbers, image)),
                                    error);
}

GBytes *rm_timeline_kept_picture(const RmTimeline *timeline, int number, GError **error) {
    Picture picture = g_array_index(timeline->pictures, Picture, number);
    g_autofree void *data = g_malloc(picture.size);
    if (fseeko(timeline->spool, picture.offset, SEEK_SET) == 0 &&
        fread(data, picture.size, 1, timeline->spool) == 1)
        return g_bytes_new_take(g_steal_pointer(&data), picture.size);
    (void)rm_fail(error, "cannot read a temporary file: %s", g_strerror(errno));
    return NULL;
}

char *rm_json_text(const json_t *json, size_t flags) {
    return json_dumps(json, flags | JSON_REAL_PRECISION(12));
}
