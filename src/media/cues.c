#include "media/cues.h"

#include "base/limits.h"

#include <math.h>
#include <string.h>

static void clear_cue(void *data) {
    g_free(((RmCue *)data)->speaker);
    g_free(((RmCue *)data)->text);
}

GArray *rm_cues_new(void) {
    GArray *cues = g_array_new(false, false, sizeof(RmCue));
    g_array_set_clear_func(cues, clear_cue);
    return cues;
}

// Direction marks, which subtitles carry around names, count as space.
static bool is_space(gunichar c) {
    return g_unichar_isspace(c) || g_unichar_iscntrl(c) || c == 0x200e || c == 0x200f || c == 0xfeff;
}

static char *tidy(const char *text) {
    g_autofree char *composed = text ? g_utf8_normalize(text, -1, G_NORMALIZE_DEFAULT_COMPOSE) : NULL;
    GString *kept = g_string_new(NULL);
    bool spaced = false;
    for (const char *at = composed; at && *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (!is_space(c))
            g_string_append_unichar(spaced && kept->len ? g_string_append_c(kept, ' ') : kept, c);
        spaced = is_space(c);
    }
    return g_string_free(kept, kept->len == 0);
}

void rm_cues_add(GArray *cues, double start, double end, const char *speaker, const char *text) {
    g_array_append_vals(cues, &(RmCue){start, end, tidy(speaker), tidy(text)}, 1);
}

GArray *rm_cues_of_track(const json_t *track) {
    GArray *cues = rm_cues_new();
    for (size_t i = 0; i < json_array_size(track); i++) {
        RmSpan span = rm_span_at(track, i);
        rm_cues_add(cues, span.start, span.end, span.label, NULL);
    }
    return cues;
}

void rm_cues_add_runs(GArray *cues, const uint8_t *marks, int count, double start, double rate,
                      const char *speaker, const char *text) {
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && marks[end] == marks[first])
            end++;
        if (marks[first])
            rm_cues_add(cues, start + first / rate, start + end / rate, speaker, text);
    }
}

static int compare_cues(const void *a, const void *b) {
    double first = ((const RmCue *)a)->start, second = ((const RmCue *)b)->start;
    return (first > second) - (first < second);
}

void rm_cues_sort(GArray *cues) {
    g_array_sort(cues, compare_cues);
}

double rm_cues_end(const GArray *cues) {
    double end = 0;
    for (guint i = 0; cues && i < cues->len; i++)
        end = fmax(end, rm_cue_at(cues, i)->end);
    return end;
}

GPtrArray *rm_cues_speakers(const GArray *cues) {
    GPtrArray *names = g_ptr_array_new();
    for (guint i = 0; i < cues->len && names->len <= RM_MAX_SPEAKERS; i++)
        if (rm_cue_at(cues, i)->speaker && rm_name_index(names, rm_cue_at(cues, i)->speaker) < 0)
            g_ptr_array_add(names, rm_cue_at(cues, i)->speaker);
    return names;
}

int rm_name_index(const GPtrArray *names, const char *name) {
    guint index = 0;
    return name && g_ptr_array_find_with_equal_func((GPtrArray *)names, name, g_str_equal, &index)
               ? (int)index
               : -1;
}

GStrv rm_text_lines(const char *text) {
    GPtrArray *lines = g_ptr_array_new_null_terminated(1, NULL, true);
    for (const char *end = NULL;; text = end + (end[0] == '\r' && end[1] == '\n' ? 2 : 1)) {
        end = text + strcspn(text, "\r\n");
        g_ptr_array_add(lines, g_strstrip(g_strndup(text, end - text)));
        if (!*end)
            break;
    }
    return (GStrv)g_ptr_array_free(lines, false);
}
