// Finds the speakers' names in captions, and takes out their markup.
#include "media/transcript.h"

#include <math.h>
#include <string.h>

// A cue with no name goes on from the one before if it follows within this many seconds.
static const double SAME_BREATH = 2;
enum { MOST_NAME_WORDS = 8, MOST_PLAIN_NAME_WORDS = 4 };

// Ways of naming a speaker, surest first. A file uses one. Group 1 is the name.
enum { VOICE_TAG, OWN_LINE, COLON, STYLES };
static const char *const patterns[STYLES] = {
    "<v(?:\\.[^\\s>]*)?\\s+([^>]+)>",
    "(?m)^(?:-\\s*)?\\(([^\\n]{1,100})\\)\\n(?=.)",
    "(?m)^(?:>>\\s*|-\\s+)?(?|\\[([^\\]\\n]{1,100})\\]:|([^\\s:：][^:：\\n]{0,99}?) ?(?::(?:\\s|$)|：))",
};
static const char MARKUP[] =
    "(?im)</?(?:v|c|i|b|u|lang|ruby|rt|font)(?:[.\\s][^<>]*)?>|<[0-9:.]+>|\\{\\\\[^{}]*\\}|^-$";

bool rm_is_word_by_itself(gunichar character) {
    GUnicodeScript script = character < 0x3000 ? G_UNICODE_SCRIPT_COMMON : g_unichar_get_script(character);
    return script == G_UNICODE_SCRIPT_HAN || script == G_UNICODE_SCRIPT_HIRAGANA ||
           script == G_UNICODE_SCRIPT_KATAKANA;
}

int rm_count_words(const char *text) {
    int words = 0;
    bool counted = false;
    for (; text && *text; text = g_utf8_next_char(text)) {
        gunichar c = g_utf8_get_char(text);
        bool alone = rm_is_word_by_itself(c);
        words += alone || (!counted && g_unichar_isalnum(c));
        counted = !alone && !g_unichar_isspace(c) && (counted || g_unichar_isalnum(c));
    }
    return words;
}

static gboolean add_character(const GMatchInfo *match, GString *result, G_GNUC_UNUSED void *user) {
    static const struct {
        const char *name;
        gunichar character;
    } named[] = {{"amp", '&'}, {"lt", '<'}, {"gt", '>'}, {"quot", '"'}, {"apos", '\''}};
    g_autofree char *name = g_match_info_fetch(match, 1);
    gunichar c =
        *name == '#' ? g_ascii_strtoull(name + 1 + (name[1] == 'x'), NULL, name[1] == 'x' ? 16 : 10) : ' ';
    for (size_t i = 0; i < G_N_ELEMENTS(named); i++)
        c = g_str_equal(name, named[i].name) ? named[i].character : c;
    g_string_append_unichar(result, c && g_unichar_validate(c) ? c : ' ');
    return false;
}

typedef struct {
    GRegex *name, *markup, *entity;
    int style;
    GHashTable *uses; // how often each name occurs
    GArray *cues;
} Splitter;

static char *without(const GRegex *markup, const char *text) {
    char *plain = g_regex_replace_literal(markup, text, -1, 0, "", 0, NULL);
    return plain ? plain : g_strdup(text);
}

static char *unescaped(const Splitter *splitter, const char *text) {
    return text && strchr(text, '&')
               ? g_regex_replace_eval(splitter->entity, text, -1, 0, 0, add_character, NULL, NULL)
               : g_strdup(text);
}

// Words before a colon may just be part of a sentence.
static bool is_name(const Splitter *splitter, const char *name, bool opens_cue) {
    int words = rm_count_words(name), uses = GPOINTER_TO_INT(g_hash_table_lookup(splitter->uses, name));
    if (splitter->style != COLON || (uses > 1 && words <= MOST_NAME_WORDS))
        return true;
    bool capitalised =
        !g_regex_match_simple("(^|\\s)(?!(de|da|del|van|von|der|la|al|bin)\\s)\\p{Ll}", name, 0, 0);
    return opens_cue ? (capitalised && words <= MOST_NAME_WORDS) || words <= 2
                     : capitalised && words <= MOST_PLAIN_NAME_WORDS;
}

// The caption's time is shared among its speakers by the length of what they say.
static void split_caption(Splitter *splitter, const RmCue *caption) {
    g_autofree char *text =
        splitter->style == VOICE_TAG ? g_strdup(caption->text) : without(splitter->markup, caption->text);
    g_autoptr(GArray) parts = rm_cues_new();
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *speaker = g_strdup(caption->speaker);
    double total = 0;
    int from = 0;
    if (splitter->name && !speaker)
        g_regex_match(splitter->name, text, 0, &match);
    for (bool more = true; more; (void)(more && g_match_info_next(match, NULL))) {
        int start = (int)strlen(text + from) + from, end = start;
        more = match && g_match_info_matches(match) && g_match_info_fetch_pos(match, 0, &start, &end);
        g_autofree char *name = more ? g_match_info_fetch(match, 1) : NULL;
        if (more && !is_name(splitter, name, start == 0))
            continue;
        g_autofree char *marked = g_strndup(text + from, start - from),
                        *plain = without(splitter->markup, marked);
        g_autofree char *said = unescaped(splitter, plain);
        rm_cues_add(parts, 0, 0, speaker, said);
        RmCue *part = rm_cue_at(parts, parts->len - 1);
        part->start = total;
        part->end = total += part->text ? (double)strlen(part->text) : 0;
        g_free(speaker);
        speaker = unescaped(splitter, name);
        from = end;
    }
    double pace = (caption->end - caption->start) / fmax(total, 1);
    for (RmCue *part = rm_cue_at(parts, 0); part < rm_cue_at(parts, parts->len); part++)
        if (part->text)
            g_array_append_vals(splitter->cues,
                                &(RmCue){caption->start + pace * part->start,
                                         caption->start + pace * part->end, g_steal_pointer(&part->speaker),
                                         g_steal_pointer(&part->text)},
                                1);
}

// Counts the names of the splitter's style, and says whether the file is in that style.
static bool try_style(Splitter *splitter, const GArray *captions) {
    guint named = 0, repeated = 0;
    bool opens = false;
    g_hash_table_remove_all(splitter->uses);
    for (guint i = 0; i < captions->len; i++) {
        const char *marked = rm_cue_at(captions, i)->text;
        g_autofree char *text =
            splitter->style == VOICE_TAG ? g_strdup(marked) : without(splitter->markup, marked);
        g_autoptr(GMatchInfo) match = NULL;
        named += g_regex_match(splitter->name, text, 0, &match);
        opens |= i == 0 && named;
        for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
            char *name = g_match_info_fetch(match, 1);
            int uses = GPOINTER_TO_INT(g_hash_table_lookup(splitter->uses, name)) + 1;
            repeated += uses == 2;
            g_hash_table_replace(splitter->uses, name, GINT_TO_POINTER(uses));
        }
    }
    // Subtitles name a speaker only when it changes.
    return splitter->style == VOICE_TAG
               ? named > 0
               : 2 * named > captions->len || (opens && (repeated > 0 || 10 * named > captions->len + 10));
}

static void carry_names_on(GArray *cues) {
    guint named = 0;
    for (guint i = 0; i < cues->len; i++)
        named += rm_cue_at(cues, i)->speaker != NULL;
    for (guint i = 1; i < cues->len; i++) {
        RmCue *cue = rm_cue_at(cues, i), *before = cue - 1;
        if (!cue->speaker && (4 * named < 3 * cues->len || cue->start < before->end + SAME_BREATH))
            cue->speaker = g_strdup(before->speaker);
    }
}

GArray *rm_transcript_of_captions(const GArray *captions) {
    g_autoptr(GRegex) markup = g_regex_new(MARKUP, G_REGEX_RAW, 0, NULL);
    g_autoptr(GRegex) entity =
        g_regex_new("&(amp|lt|gt|quot|apos|nbsp|lrm|rlm|#[0-9]{1,7}|#x[0-9a-fA-F]{1,6});", 0, 0, NULL);
    g_autoptr(GHashTable) uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Splitter splitter = {NULL, markup, entity, 0, uses, rm_cues_new()};
    for (; splitter.style < STYLES; splitter.style++) {
        splitter.name = g_regex_new(patterns[splitter.style], 0, 0, NULL);
        if (try_style(&splitter, captions))
            break;
        g_clear_pointer(&splitter.name, g_regex_unref);
    }
    for (guint i = 0; i < captions->len; i++)
        split_caption(&splitter, rm_cue_at(captions, i));
    g_clear_pointer(&splitter.name, g_regex_unref);
    rm_cues_sort(splitter.cues);
    carry_names_on(splitter.cues);
    return splitter.cues;
}
