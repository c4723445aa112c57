#include "meeting/talk.h"

#include "media/transcript.h"
#include "meeting/meeting.h"

#include <math.h>

// In seconds.
static const double LONGEST_REMARK = 1.5, LONGEST_PAUSE = 3, LEAST_OVERLAP = 0.25;

typedef struct {
    double seconds, longest;
    int turns, interruptions, interrupted, words, questions;
} Tally;

typedef struct {
    const json_t *track;
    GPtrArray *names;
    Tally *tallies;
} Talk;

static Tally *tally_of(const Talk *talk, const char *name) {
    int index = rm_name_index(talk->names, name);
    return index < 0 ? NULL : &talk->tallies[index];
}

// A word of assent, which the holder of the floor talks through or straight on from.
static bool is_remark(const json_t *track, size_t index, RmSpan turn) {
    RmSpan own = rm_span_at(track, index);
    if (own.end - own.start >= LONGEST_REMARK || !turn.label)
        return false;
    if (turn.end >= own.end)
        return true;
    for (size_t next = index + 1;
         next < json_array_size(track) && rm_span_at(track, next).start <= turn.end + LONGEST_PAUSE; next++)
        if (g_str_equal(rm_span_at(track, next).label, turn.label))
            return true;
    return false;
}

static void count_turns(const Talk *talk) {
    RmSpan turn = {0}; // of whoever holds the floor
    for (size_t i = 0; i < json_array_size(talk->track); i++) {
        RmSpan span = rm_span_at(talk->track, i);
        Tally *own = tally_of(talk, span.label), *holder = tally_of(talk, turn.label);
        own->seconds += span.end - span.start;
        if (own == holder && span.start <= turn.end + LONGEST_PAUSE) {
            turn.end = span.end;
            span = turn;
        } else if (own == holder || !is_remark(talk->track, i, turn)) {
            bool interrupts = holder && span.start <= turn.end - LEAST_OVERLAP && span.start > turn.start;
            own->turns++;
            own->interruptions += interrupts;
            if (interrupts)
                holder->interrupted++;
            turn = span.end > turn.end ? span : turn;
        }
        own->longest = fmax(own->longest, span.end - span.start);
    }
}

static json_t *rounded(double value) {
    return json_real(round(value * 1000) / 1000);
}

static json_t *speaker_rows(const Talk *talk, const json_t *transcript) {
    for (size_t i = 0; i < json_array_size(transcript); i++) {
        const json_t *cue = json_array_get(transcript, i);
        const char *text = json_string_value(json_object_get(cue, "text"));
        int speaker = rm_name_index(talk->names, json_string_value(json_object_get(cue, "speaker")));
        if (speaker >= 0) {
            talk->tallies[speaker].words += rm_count_words(text);
            talk->tallies[speaker].questions += rm_count_questions(text);
        }
    }
    double total = 0;
    for (guint i = 0; i < talk->names->len; i++)
        total += talk->tallies[i].seconds;
    json_t *rows = json_array();
    for (guint i = 0; i < talk->names->len; i++) {
        Tally own = talk->tallies[i];
        json_array_append_new(
            rows, json_pack("{s:s, s:o, s:o, s:o, s:i, s:i, s:i, s:o?, s:o?, s:o?}", "speaker",
                            talk->names->pdata[i], "seconds", rounded(own.seconds), "talk_share",
                            rounded(own.seconds / total), "longest_monologue", rounded(own.longest), "turns",
                            own.turns, "interruptions", own.interruptions, "interrupted", own.interrupted,
                            "words", transcript ? json_integer(own.words) : NULL, "words_per_minute",
                            transcript ? rounded(60 * own.words / own.seconds) : NULL, "questions",
                            transcript ? json_integer(own.questions) : NULL));
    }
    return rows;
}

static json_t *slide_rows(const json_t *speakers, const json_t *slides) {
    json_t *rows = json_array();
    g_autoptr(GHashTable) times = g_hash_table_new(NULL, NULL); // each slide's seconds by speaker
    for (size_t i = 0, first = 0; i < json_array_size(slides); i++) {
        RmSpan shown = rm_span_at(slides, i);
        json_t *number = json_object_get(shown.more, "slide");
        json_t *own = g_hash_table_lookup(times, GINT_TO_POINTER(json_integer_value(number)));
        if (!own) {
            g_hash_table_insert(times, GINT_TO_POINTER(json_integer_value(number)), own = json_object());
            json_array_append_new(
                rows, json_pack("{s:O, s:s, s:o}", "slide", number, "label", shown.label, "speakers", own));
        }
        while (first < json_array_size(speakers) && rm_span_at(speakers, first).end <= shown.start)
            first++;
        for (size_t k = first; k < json_array_size(speakers) && rm_span_at(speakers, k).start < shown.end;
             k++) {
            RmSpan spoken = rm_span_at(speakers, k);
            double seconds = fmin(spoken.end, shown.end) - fmax(spoken.start, shown.start);
            if (seconds > 0)
                json_object_set_new(own, spoken.label,
                                    rounded(json_real_value(json_object_get(own, spoken.label)) + seconds));
        }
    }
    return rows;
}

void rm_talk_add(RmTimeline *timeline) {
    const json_t *track = rm_timeline_track(timeline, "speakers"),
                 *slides = rm_timeline_track(timeline, "slides");
    json_t *json = rm_timeline_json(timeline);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < json_array_size(track); i++)
        if (rm_name_index(names, rm_span_at(track, i).label) < 0)
            g_ptr_array_add(names, (char *)rm_span_at(track, i).label);
    g_autofree Tally *tallies = g_new0(Tally, names->len + 1);
    Talk talk = {track, names, tallies};
    count_turns(&talk);
    json_object_set_new(json, "talk",
                        json_pack("{s:o, s:o?}", "speakers",
                                  speaker_rows(&talk, json_object_get(json, "transcript")), "slides",
                                  slides ? slide_rows(track, slides) : NULL));
}
