#include "media/companions.h"

#include "base/files.h"
#include "media/source.h"

#include <string.h>

const char *const rm_text_endings[] = {"vtt", "srt", "sbv", "rttm", "json", "tsv", "txt", NULL};
const char *const rm_subtitle_endings[] = {"vtt", "srt", "sbv", NULL};

static bool matches(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, G_REGEX_RAW, 0);
}

static bool share_folder(const char *a, const char *b) {
    g_autofree char *first = g_path_get_dirname(a), *second = g_path_get_dirname(b);
    return g_str_equal(first, second);
}

// Zoom saves audio_only.m4a beside zoom_0.mp4, audio123.m4a beside video123.mp4, and NAME.m4a beside
// NAME_1920x1080.mp4.
bool rm_is_sound_copy(const char *sound, const char *video) {
    if (!rm_path_has_ending(sound, rm_sound_endings) || rm_path_has_ending(video, rm_sound_endings) ||
        !rm_path_has_ending(video, rm_recording_endings) || !share_folder(sound, video))
        return false;
    g_autofree char *stem = rm_path_stem(sound), *video_stem = rm_path_stem(video);
    if (g_str_has_prefix(stem, "audio_only") && g_str_has_prefix(video_stem, "zoom_"))
        return true;
    if (g_str_has_prefix(stem, "audio") && g_str_has_prefix(video_stem, "video"))
        return g_str_equal(stem + strlen("audio"), video_stem + strlen("video"));
    return g_str_has_prefix(video_stem, stem) && matches("^(_[0-9]+x[0-9]+)?$", video_stem + strlen(stem));
}

// Whether the recording is the only one in its folder, but for a copy of its sound.
static bool is_alone(const char *recording) {
    g_autofree char *folder = g_path_get_dirname(recording), *name = g_path_get_basename(recording);
    g_autofree char *own = g_build_filename(folder, name, NULL);
    g_autoptr(GPtrArray) entries = rm_folder_list(folder, NULL);
    for (guint i = 0; entries && i < entries->len; i++) {
        const char *other = entries->pdata[i];
        if (rm_path_has_ending(other, rm_recording_endings) && !g_str_equal(other, own) &&
            !rm_is_sound_copy(other, own) && !rm_is_sound_copy(own, other))
            return false;
    }
    return entries != NULL;
}

// NAME.vtt, NAME.en.srt, NAME.mp4.json or NAME.transcript.vtt, also beside Zoom's NAME_1920x1080.mp4.
bool rm_is_transcript_of(const char *text, const char *recording) {
    if (!rm_path_has_ending(text, rm_text_endings) ||
        rm_path_has_ending(text, (const char *[]){"rttm", NULL}) ||
        !rm_path_has_ending(recording, rm_recording_endings) || !share_folder(text, recording))
        return false;
    g_autofree char *stem = rm_path_stem(text), *own = rm_path_stem(recording);
    if (g_str_equal(stem, "closed_caption") || g_str_equal(stem, "meeting_saved_closed_caption"))
        return is_alone(recording);
    size_t common = 0;
    while (stem[common] && stem[common] == own[common])
        common++;
    return common &&
           matches("^(\\.(transcript|cc|mp[34]|[a-zA-Z][a-zA-Z0-9]{1,2}(-[A-Za-z]+)?|flac|webm))?$",
                   stem + common) &&
           matches("^((_[a-z]{2,4})?_[0-9]+x[0-9]+)?$", own + common);
}

char *rm_companion_family(const char *path, bool *named_apart) {
    static GRegex *suffixes;
    if (g_once_init_enter(&suffixes))
        g_once_init_leave(&suffixes,
                          g_regex_new("(_[a-z]{2,4}|_[0-9]+x[0-9]+|\\.(3gp|[A-Za-z][-A-Za-z0-9]*))+$",
                                      G_REGEX_RAW, 0, NULL));
    g_autofree char *whole = rm_path_beside(path, ""), *name = g_path_get_basename(whole);
    *named_apart = g_str_has_prefix(name, "audio") || g_str_has_suffix(name, "closed_caption");
    return g_regex_replace_literal(suffixes, whole, -1, 0, "", 0, NULL);
}

// Zoom's transcript has names, which its captions may lack; subtitles have surer times than documents.
static int rank_of(const char *path) {
    return rm_path_has_ending(path, rm_subtitle_endings) ? !strstr(path, ".transcript.") : 2;
}

static int by_rank(const void *a, const void *b) {
    return rank_of(*(char *const *)a) - rank_of(*(char *const *)b);
}

GPtrArray *rm_side_transcripts(const char *recording) {
    g_autofree char *folder = g_path_get_dirname(recording), *name = g_path_get_basename(recording);
    g_autofree char *own = g_build_filename(folder, name, NULL);
    g_autoptr(GPtrArray) entries =
        rm_path_has_ending(recording, rm_recording_endings) ? rm_folder_list(folder, NULL) : NULL;
    GPtrArray *found = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; entries && i < entries->len; i++)
        if (rm_is_transcript_of(entries->pdata[i], own))
            g_ptr_array_add(found, g_strdup(entries->pdata[i]));
    g_ptr_array_sort(found, by_rank);
    return found;
}

char *rm_side_tracks(const char *recording) {
    g_autofree char *folder = g_path_get_dirname(recording),
                    *tracks = g_build_filename(folder, RM_TRACKS_FOLDER, NULL);
    return rm_path_has_ending(recording, rm_recording_endings) && g_file_test(tracks, G_FILE_TEST_IS_DIR) &&
                   is_alone(recording)
               ? g_steal_pointer(&tracks)
               : NULL;
}

// Zoom writes audioAlexHost11234567890.m4a, and once wrote audio_only_16778240_Alex Host.m4a.
char *rm_track_owner(const char *path) {
    g_autofree char *raw = rm_path_stem(path), *stem = g_filename_display_name(raw);
    g_auto(GStrv) parts =
        g_regex_split_simple("^(?|audio_only_[0-9]+_(.+)|audio(.+?)[0-9]{6,})$", stem, 0, 0);
    return g_strdup(g_strv_length(parts) > 1 ? parts[1] : stem);
}
