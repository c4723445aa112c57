// Finds the captions and their times in each form of file.
#include "media/transcript.h"

#include "base/clock.h"
#include "base/files.h"
#include "base/limits.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

// For a caption whose end is not given.
static const double SECONDS_PER_WORD = 0.45, LEAST_SECONDS = 1;
enum { LONGEST_HEADING = 400, LONGEST_CAPTION = 100000, REPEATS = 4 };

#define TIME "\\d{1,3}:\\d{1,2}(?::\\d{1,2})?(?:[.,]\\d{1,9})?"

// The lines that begin a caption. A file uses one form.
typedef enum { RANGE, BRACKETED, TABBED, NAME_FIRST, TIME_FIRST, FORMS } Form;
static const char *const headings[FORMS] = {
    // WebVTT, SubRip, SubViewer, and Teams' older document
    [RANGE] = "^(?<start>" TIME ")\\s*(?:(?:-+|–|—)\\s*>|→|,)\\s*(?<end>" TIME ")(?:\\s.*)?$",
    // What Whisper prints, and its TSV, which counts milliseconds
    [BRACKETED] = "^\\[(?<start>" TIME ")\\s*-->\\s*(?<end>" TIME ")\\]\\s*(?<text>.*)",
    [TABBED] = "^(?<start>\\d+)\\t(?<end>\\d+)(?:\\t(?<text>.*))?$",
    // Zoom's saved captions; Teams' document and Otter's
    [NAME_FIRST] = "^(?|\\[(?<name>.+)\\]\\s*|(?<name>\\S.*?)(?:\\s\\s+|\\t))(?<start>" TIME ")$",
    // Zoom's older captions, Meet's document, and typed notes
    [TIME_FIRST] = "^[\\[(]?(?<start>" TIME ")[\\])]?(?:\\s+(?:-\\s+)?(?<text>.*))?$",
};
static const char BROKEN_RANGE[] = "^\\S*\\d\\S*\\s*-+>|^\\S*\\s*-->\\s*\\S*\\d|^\\d+:\\d\\S*,\\s?\\d+:\\S*$";

typedef struct {
    GStrv lines;
    Form form;
    GRegex *heading;
    bool unpadded; // Teams' document, in which 0:0:2.90 is 2.090 s and the name has a line of its own
    GArray *captions;
    GPtrArray *remarks;
} Reader;

static bool is_heading(const Reader *reader, const char *line, GMatchInfo **match) {
    return line &&
           strnlen(line, LONGEST_CAPTION) <
               (reader->form == RANGE || reader->form == NAME_FIRST ? LONGEST_HEADING : LONGEST_CAPTION) &&
           g_regex_match(reader->heading, line, 0, match);
}

// The form with the most headings.
static int choose_form(Reader *reader) {
    int most = 0;
    Form best = RANGE;
    for (reader->form = 0; reader->form < FORMS && !(best == RANGE && most); reader->form++) {
        G_GNUC_UNUSED g_autoptr(GRegex) heading = reader->heading =
            g_regex_new(headings[reader->form], G_REGEX_RAW, 0, NULL);
        int count = 0;
        for (GStrv line = reader->lines; *line; line++)
            count += is_heading(reader, *line, NULL);
        best = count > most ? reader->form : best;
        most = MAX(most, count);
    }
    reader->heading = g_regex_new(headings[reader->form = best], G_REGEX_RAW, 0, NULL);
    return most;
}

static bool read_time(const Reader *reader, const GMatchInfo *match, const char *group, double *seconds) {
    g_autofree char *text = g_match_info_fetch_named(match, group);
    *seconds = NAN;
    if (!text || !*text)
        return true;
    char *point = reader->unpadded ? strchr(text, '.') : NULL;
    if (point)
        *point = '\0';
    if (!rm_clock_parse(text, seconds))
        return false;
    *seconds = reader->form == TABBED ? *seconds / 1000
                                      : *seconds + (point ? g_ascii_strtod(point + 1, NULL) / 1000 : 0);
    return *seconds <= RM_MAX_SOUND_HOURS * 3600;
}

static bool is_number(const char *line) {
    return *line && !line[strspn(line, "0123456789")];
}

// A subtitle ends at a blank line, but for the one that Meet leaves after "-" between two speakers.
static char *gather_text(const Reader *reader, int first, const char *opening) {
    GString *text = g_string_new(opening);
    for (GStrv line = reader->lines + first;
         *line && !is_heading(reader, *line, NULL) && text->len <= LONGEST_CAPTION; line++) {
        bool before_heading = is_heading(reader, line[1], NULL);
        if (reader->form == RANGE && !**line &&
            (text->len || !line[1] || is_heading(reader, line[2], NULL) ||
             g_str_has_prefix(line[1], "NOTE")) &&
            !g_str_has_suffix(text->str, "\n-"))
            break;
        if (reader->form == RANGE && before_heading && !reader->unpadded && is_number(*line) &&
            (text->len || !*line[-1]))
            break;
        if (**line)
            g_string_append(text->len ? g_string_append_c(text, '\n') : text, *line);
    }
    return g_string_free(text, false);
}

static bool add_caption(Reader *reader, int line, const GMatchInfo *match, GError **error) {
    RmCue caption = {0};
    if (!read_time(reader, match, "start", &caption.start) || !read_time(reader, match, "end", &caption.end))
        return rm_fail(error, "line %d has a time that is not [H:]MM:SS within %d hours", line + 1,
                       RM_MAX_SOUND_HOURS);
    g_autofree char *opening = g_match_info_fetch_named(match, "text");
    caption.text = gather_text(reader, line + 1, opening);
    caption.speaker = g_match_info_fetch_named(match, "name");
    char *second_line = reader->unpadded ? strchr(caption.text, '\n') : NULL;
    if (second_line && *caption.text != '<') {
        g_free(caption.speaker);
        caption.speaker = g_strndup(caption.text, second_line - caption.text);
        memmove(caption.text, second_line + 1, strlen(second_line));
    }
    if (caption.end < caption.start) {
        if (reader->remarks->len < 3)
            g_ptr_array_add(reader->remarks,
                            g_strdup_printf("the cue on line %d ends before it starts", line + 1));
        caption.end = NAN;
    }
    g_array_append_val(reader->captions, caption);
    return strlen(caption.text) <= LONGEST_CAPTION ||
           rm_fail(error, "line %d begins a cue of over %d bytes", line + 1, LONGEST_CAPTION);
}

static bool read_captions(Reader *reader, GError **error) {
    g_autoptr(GRegex) broken = g_regex_new(BROKEN_RANGE, G_REGEX_RAW, 0, NULL);
    for (int line = 0; reader->lines[line]; line++) {
        const char *text = reader->lines[line];
        g_autoptr(GMatchInfo) match = NULL;
        if (is_heading(reader, text, &match)) {
            if (!reader->captions->len)
                reader->unpadded = g_regex_match_simple("^\\d+:\\d:\\d+\\.\\d+\\s*-", text, G_REGEX_RAW, 0);
            if (!add_caption(reader, line, match, error))
                return false;
        } else if (reader->form == RANGE && strnlen(text, LONGEST_HEADING) < LONGEST_HEADING &&
                   g_regex_match(broken, text, 0, NULL)) {
            return rm_fail(error, "line %d has times that are not like 00:01:02.500 --> 00:01:04.000",
                           line + 1);
        } else if (reader->form == TABBED && strchr(text, '\t') &&
                   g_ascii_strcasecmp(text, "start\tend\ttext") != 0) {
            return rm_fail(error, "line %d is not a start and an end in milliseconds, and a text", line + 1);
        }
    }
    return true;
}

// Zoom's saved captions give the time of day.
static void count_from_first(Reader *reader) {
    const double half_day = 12 * 3600, origin = rm_cue_at(reader->captions, 0)->start;
    double before = 0;
    for (guint i = 0; i < reader->captions->len; i++) {
        RmCue *caption = rm_cue_at(reader->captions, i);
        for (caption->start -= origin; caption->start < before - half_day / 2;)
            caption->start += half_day;
        before = caption->start = fmax(caption->start, 0);
    }
    g_ptr_array_add(reader->remarks,
                    g_strdup("it gives the time of day, so its first line is taken to be at 0:00"));
}

static void guess_ends(Reader *reader) {
    for (guint i = 0; i < reader->captions->len; i++) {
        RmCue *caption = rm_cue_at(reader->captions, i);
        double next = i + 1 < reader->captions->len ? caption[1].start : INFINITY;
        if (isnan(caption->end))
            caption->end =
                fmin(caption->start + LEAST_SECONDS + SECONDS_PER_WORD * rm_count_words(caption->text),
                     next > caption->start ? next : caption->start + LEAST_SECONDS);
    }
}

// Meet's document has a time every five minutes, and each stretch's lines share it by their length.
static bool read_meet_document(Reader *reader, GStrv line, GError **error) {
    g_autoptr(GRegex) mark =
        g_regex_new("^(?:(?:Meeting|Transcription) ended after )?(" TIME ")\\W*$", 0, 0, NULL);
    g_autoptr(GString) stretch = g_string_new(NULL);
    double start = 0, end = 0;
    for (line++; line[-1]; line++) {
        g_autoptr(GMatchInfo) match = NULL;
        bool marked = *line && g_regex_match(mark, *line, 0, &match);
        g_autofree char *time = marked ? g_match_info_fetch(match, 1) : NULL;
        if (*line && !marked && stretch->len <= LONGEST_CAPTION) {
            g_string_append_printf(stretch, **line ? "%s\n" : "%s", *line);
            continue;
        }
        if (*line &&
            !(marked && rm_clock_parse(time, &end) && end >= start && end <= RM_MAX_SOUND_HOURS * 3600))
            return rm_fail(error, "line %d should have a later time", (int)(line - reader->lines) + 1);
        rm_caption_add(reader->captions, start, marked ? end : NAN, g_strdup(stretch->str));
        g_string_truncate(stretch, 0);
        start = end;
    }
    g_ptr_array_add(reader->remarks,
                    g_strdup("it has a time only every few minutes, so who spoke when is estimated"));
    return true;
}

static bool read_lines(Reader *reader, const char *text, GError **error) {
    g_auto(GStrv) lines = reader->lines = rm_text_lines(text);
    for (GStrv line = lines; *line; line++)
        if (g_str_has_prefix(*line, "This editable transcript"))
            return read_meet_document(reader, line, error);
    int found = choose_form(reader), first = 0;
    G_GNUC_UNUSED g_autoptr(GRegex) heading = reader->heading;
    if (!read_captions(reader, error))
        return false;
    while (lines[first] && !*lines[first])
        first++;
    if (!found && lines[first] && !g_str_has_prefix(lines[first], "WEBVTT"))
        return rm_fail(error, "not a transcript with times: neither line %d nor any later one has a time",
                       first + 1);
    if (found && reader->form >= NAME_FIRST && rm_cue_at(reader->captions, 0)->start >= 3600)
        count_from_first(reader);
    return true;
}

// Whisper's and WhisperX's, or whisper.cpp's, which counts milliseconds.
static bool read_json(Reader *reader, const char *text, GError **error) {
    json_error_t problem;
    json_auto_t *root = json_loads(text, 0, &problem);
    if (!root) {
        g_autofree char *reason = g_utf8_make_valid(problem.text, -1);
        return rm_fail(error, "line %d is not JSON: %s", problem.line, reason);
    }
    json_t *segments =
        json_is_array(root)
            ? root
            : json_object_get(root, json_object_get(root, "segments") ? "segments" : "transcription");
    for (size_t i = 0; i < json_array_size(segments); i++) {
        json_t *segment = json_array_get(segments, i);
        double start = 0, end = 0, unit = 1;
        const char *said = NULL;
        if (json_unpack(segment, "{s:{s:F, s:F}, s:s}", "offsets", "from", &start, "to", &end, "text",
                        &said) == 0)
            unit = 1e-3;
        else if (json_unpack(segment, "{s:F, s:F, s:s}", "start", &start, "end", &end, "text", &said) != 0)
            start = -1;
        if (start < 0 || fmax(start, end) * unit > RM_MAX_SOUND_HOURS * 3600 ||
            strlen(said) > LONGEST_CAPTION)
            return rm_fail(error, "segment %zu needs a start and an end in seconds, and a text", i + 1);
        rm_cues_add(reader->captions, start * unit, end < start ? NAN : end * unit,
                    json_string_value(json_object_get(segment, "speaker")), NULL);
        rm_cue_at(reader->captions, i)->text = g_strstrip(g_strdup(said));
    }
    return json_is_array(segments) || rm_fail(error, "not a transcript: it has no list of \"segments\"");
}

static void notice_repeats(const GArray *cues, GPtrArray *remarks) {
    for (guint i = 1, run = 1; i < cues->len; i++) {
        const RmCue *cue = rm_cue_at(cues, i);
        run = g_str_equal(cue->text, cue[-1].text) && !cue->speaker && rm_count_words(cue->text) > 2 ? run + 1
                                                                                                     : 1;
        if (run == REPEATS) {
            g_ptr_array_add(
                remarks,
                g_strdup_printf(
                    "from %s it repeats one sentence, as speech recognisers do when they lose their way",
                    rm_clock(cue[1 - REPEATS].start).text));
            return;
        }
    }
}

GArray *rm_transcript_read(const char *path, GPtrArray *remarks, GError **error) {
    g_autofree char *text = rm_text_read(path, error);
    if (!text)
        return NULL;
    g_autoptr(GArray) captions = rm_cues_new();
    Reader reader = {.captions = captions, .remarks = remarks};
    bool is_json =
        text[strspn(text, " \t\r\n")] == '{' || rm_path_has_ending(path, (const char *[]){"json", NULL});
    if (!(is_json ? read_json : read_lines)(&reader, text, error)) {
        rm_blame(error, path);
        return NULL;
    }
    guess_ends(&reader);
    GArray *cues = rm_transcript_of_captions(captions);
    notice_repeats(cues, remarks);
    return cues;
}
