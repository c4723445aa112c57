#include "media/rttm.h"

#include "base/clock.h"
#include "base/files.h"
#include "base/limits.h"

#include <string.h>

// A name may have spaces if the fields after it are there to mark its end.
static const char SPEAKER_LINE[] =
    "^SPEAKER\\s+(.+?)\\s+(?:\\d+|[A-Z]|<NA>)\\s+(\\S+)\\s+(\\S+)\\s+<?NA>?\\s+\\S+\\s+"
    "(?|(.+?)\\s+(?:<NA>|[01]\\.[0-9]+)\\s+<NA>|(.+?)\\s+<NA>|(\\S+).*)$";
static const char OTHER_LINE[] =
    "^($|;|#|(SPKR-INFO|SEGMENT|NOSCORE|NO_RT_METADATA|LEXEME|NON-LEX|NON-SPEECH|FILLER|"
    "EDIT|IP|SU|CB|A/P)\\s)";

static bool add_turn(GHashTable *recordings, const GMatchInfo *match) {
    g_auto(GStrv) fields = g_match_info_fetch_all(match);
    double start = 0, length = 0;
    if (!rm_clock_parse(fields[2], &start) || !rm_clock_parse(fields[3], &length) ||
        start + length > RM_MAX_SOUND_HOURS * 3600)
        return false;
    if (!g_hash_table_contains(recordings, fields[1]))
        g_hash_table_insert(recordings, g_strdup(fields[1]), rm_cues_new());
    rm_cues_add(g_hash_table_lookup(recordings, fields[1]), start, start + length, fields[4], NULL);
    return true;
}

static char *recording_id(const char *path) {
    g_autofree char *stem = rm_path_stem(path);
    return g_strdelimit(g_utf8_make_valid(stem, -1), " \t\r\n", '_');
}

static GArray *turns_of(GHashTable *recordings, const char *path, const char *recording, GError **error) {
    g_autofree char *id = recording_id(recording ? recording : path);
    g_autoptr(GList) all = g_hash_table_get_values(recordings);
    GArray *turns = all && !all->next ? all->data : g_hash_table_lookup(recordings, id);
    if (turns) {
        rm_cues_sort(turns);
        return g_array_ref(turns);
    }
    if (all)
        (void)rm_fail(error, "%s: lists %u recordings, and none is named %s", path, g_list_length(all), id);
    return all ? NULL : rm_cues_new();
}

GArray *rm_rttm_read(const char *path, const char *recording, GError **error) {
    g_autofree char *text = rm_text_read(path, error);
    if (!text)
        return NULL;
    g_auto(GStrv) lines = rm_text_lines(text);
    GRegexCompileFlags flags = G_REGEX_CASELESS | G_REGEX_RAW;
    g_autoptr(GRegex) speaker = g_regex_new(SPEAKER_LINE, flags, 0, NULL),
                      other = g_regex_new(OTHER_LINE, flags, 0, NULL);
    g_autoptr(GHashTable) recordings =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    for (int i = 0; lines[i]; i++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (strlen(lines[i]) < 1000 && g_regex_match(speaker, lines[i], 0, &match)
                ? !add_turn(recordings, match)
                : !g_regex_match(other, lines[i], 0, NULL)) {
            (void)rm_fail(
                error,
                "%s: line %d is not \"SPEAKER recording 1 start duration <NA> <NA> name <NA> <NA>\", with "
                "seconds within %d hours",
                path, i + 1, RM_MAX_SOUND_HOURS);
            return NULL;
        }
    }
    return turns_of(recordings, path, recording, error);
}

char *rm_rttm_text(const GArray *cues, const char *recording) {
    g_autofree char *id = recording_id(recording);
    g_autoptr(GRegex) space = g_regex_new("\\s", 0, 0, NULL);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < cues->len; i++) {
        const RmCue *cue = rm_cue_at(cues, i);
        char start[G_ASCII_DTOSTR_BUF_SIZE], length[G_ASCII_DTOSTR_BUF_SIZE];
        g_autofree char *name =
            g_regex_replace_literal(space, cue->speaker ? cue->speaker : "<NA>", -1, 0, "_", 0, NULL);
        g_string_append_printf(text, "SPEAKER %s 1 %s %s <NA> <NA> %s <NA> <NA>\n", id,
                               g_ascii_formatd(start, sizeof start, "%.3f", cue->start),
                               g_ascii_formatd(length, sizeof length, "%.3f", cue->end - cue->start), name);
    }
    return g_string_free(text, false);
}
