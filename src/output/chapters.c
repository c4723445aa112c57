#include "output/chapters.h"

#include <math.h>

static char *title_of(RmSpan span) {
    static const char *const names[][2] = {
        {"no-share", "Conversation"}, {"deck", "Slides"}, {"other", "Document"}};
    const char *speaker = json_string_value(json_object_get(span.more, "speaker"));
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_str_equal(span.label, names[i][0]))
            return g_strdup(names[i][1]);
    char *title = g_strconcat(span.label, speaker ? ": " : NULL, speaker, NULL);
    *title = g_ascii_toupper(*title);
    return title;
}

static void add_chapter(GArray *chapters, double start, double end, const char *title, double shortest) {
    RmCue *last = chapters->len ? rm_cue_at(chapters, chapters->len - 1) : NULL;
    if (last && (end - start < shortest || g_strcmp0(last->text, title) == 0)) {
        last->end = fmax(last->end, end);
    } else if (end - start >= shortest) {
        if (last)
            last->end = start;
        rm_cues_add(chapters, last ? start : 0, end, NULL, title && *title ? title : "Untitled");
    }
}

static void fill_gap(GArray *chapters, const json_t *track, size_t *next, RmInterval gap, double shortest) {
    for (; *next < json_array_size(track); ++*next) {
        RmSpan span = rm_span_at(track, *next);
        g_autofree char *title = span.label ? title_of(span) : NULL;
        if (span.end > gap.start && span.start < gap.end)
            add_chapter(chapters, fmax(span.start, gap.start), fmin(span.end, gap.end), title, shortest);
        if (span.end > gap.end)
            return;
    }
}

GArray *rm_chapters(const json_t *timeline, double shortest) {
    const json_t *tracks = json_object_get(timeline, "tracks"), *slides = json_object_get(tracks, "slides");
    const json_t *screen = json_object_get(tracks, "screen"), *actions = json_object_get(tracks, "actions");
    const json_t *ground = json_array_size(screen) > 1 || json_array_size(slides) || !json_array_size(actions)
                               ? screen
                               : actions;
    double duration = json_number_value(json_object_get(json_object_get(timeline, "source"), "duration")),
           reached = 0;
    GArray *chapters = rm_cues_new();
    size_t next = 0;
    for (size_t i = 0; i < json_array_size(slides); i++) {
        RmSpan slide = rm_span_at(slides, i);
        fill_gap(chapters, ground, &next, (RmInterval){reached, slide.start}, fmax(shortest, 2));
        add_chapter(chapters, slide.start, reached = slide.end, slide.label, shortest);
    }
    fill_gap(chapters, ground, &next, (RmInterval){reached, duration}, fmax(shortest, 2));
    if (!chapters->len)
        rm_cues_add(chapters, 0, duration, NULL, "Recording");
    rm_cue_at(chapters, chapters->len - 1)->end = duration;
    return chapters;
}

static void append_time(GString *text, double seconds) {
    long whole = lround(seconds * 1000);
    g_string_append_printf(text, "%02ld:%02ld:%02ld.%03ld", whole / 3600000, whole / 60000 % 60,
                           whole / 1000 % 60, whole % 1000);
}

GString *rm_chapters_vtt(const GArray *chapters) {
    GString *text = g_string_new("WEBVTT\n");
    for (guint i = 0; i < chapters->len; i++) {
        g_autoptr(GString) title = g_string_new(rm_cue_at(chapters, i)->text);
        g_string_replace(title, "&", "&amp;", 0);
        g_string_replace(title, "<", "&lt;", 0);
        g_string_replace(title, ">", "&gt;", 0);
        g_string_append_printf(text, "\n%u\n", i + 1);
        append_time(text, rm_cue_at(chapters, i)->start);
        append_time(g_string_append(text, " --> "), rm_cue_at(chapters, i)->end);
        g_string_append_printf(text, "\n%s\n", title->str);
    }
    return text;
}

GString *rm_chapters_youtube(const GArray *chapters) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < chapters->len; i++)
        g_string_append_printf(text, "%s %s\n", rm_clock(rm_cue_at(chapters, i)->start).text,
                               rm_cue_at(chapters, i)->text);
    g_string_replace(text, "<", "‹", 0); // a description may not have these
    g_string_replace(text, ">", "›", 0);
    return text;
}

GString *rm_chapters_ffmetadata(const GArray *chapters) {
    GString *text = g_string_new(";FFMETADATA1\n");
    for (const RmCue *chapter = rm_cue_at(chapters, 0); chapter < rm_cue_at(chapters, chapters->len);
         chapter++) {
        g_string_append_printf(text, "[CHAPTER]\nTIMEBASE=1/1000\nSTART=%ld\nEND=%ld\ntitle=",
                               lround(chapter->start * 1000), lround(chapter->end * 1000));
        for (const char *c = chapter->text; c && *c; c++)
            g_string_append_c(strchr("=;#\\", *c) ? g_string_append_c(text, '\\') : text, *c);
        // FFmpeg takes a line that ends in a backslash to go on, even if that is escaped.
        g_string_append(text, g_str_has_suffix(text->str, "\\") ? " \n" : "\n");
    }
    return text;
}

GString *rm_chapters_edl(const GArray *chapters, const char *name, double rate) {
    g_autofree char *line = g_strdelimit(g_strdup(name), "\r\n", ' ');
    GString *text = g_string_new(NULL);
    long base = MAX(lround(rate), 1);
    g_string_printf(text, "TITLE: %s\r\nFCM: NON-DROP FRAME\r\n", line);
    for (guint i = 0; i < chapters->len; i++) {
        const RmCue *chapter = rm_cue_at(chapters, i);
        g_string_append_printf(text, "\r\n%03u  AX       AA/V  C       ", i + 1);
        for (int k = 0; k < 4; k++) {
            long frame = lround((k % 2 ? chapter->end : chapter->start) * rate), seconds = frame / base;
            g_string_append_printf(text, " %02ld:%02ld:%02ld:%02ld", seconds / 3600, seconds / 60 % 60,
                                   seconds % 60, frame % base);
        }
        g_string_append_printf(text, "\r\n* FROM CLIP NAME: %s\r\n* COMMENT: %s\r\n", line, chapter->text);
    }
    return text;
}
