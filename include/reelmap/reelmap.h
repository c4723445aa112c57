// Reelmap turns a recording into a timeline. docs/api.md has an example, and docs/formats.md the results.
#ifndef REELMAP_H
#define REELMAP_H

#ifdef __cplusplus
extern "C" {
#endif

#define REELMAP_API __attribute__((visibility("default")))

// Settings, loaded models and the latest result. Use a handle from one thread at a time; separate handles
// are independent.
typedef struct Reelmap Reelmap;

typedef enum {
    REELMAP_OK = 0,
    REELMAP_FAILED = -1,    // bad input, or the system refused
    REELMAP_BAD_USAGE = -2, // a bad option or argument
    REELMAP_CANCELLED = -3,
} ReelmapStatus;

REELMAP_API const char *reelmap_version(void);
REELMAP_API Reelmap *reelmap_new(void);
REELMAP_API void reelmap_free(Reelmap **reelmap);

// Why the latest call failed, in one line, and the JSON that the latest one to succeed produced. Both are the
// handle's, and last until its next call.
REELMAP_API const char *reelmap_error(const Reelmap *reelmap);
REELMAP_API const char *reelmap_result(const Reelmap *reelmap);

// Both are called on the caller's thread, and either may be NULL. `progress` returns non-zero to cancel; its
// fraction is -1 in reelmap_watch(), which has no known end.
REELMAP_API void reelmap_set_callbacks(Reelmap *reelmap,
                                       int (*progress)(void *user, const char *stage, double fraction),
                                       void (*note)(void *user, const char *line), void *user);

// Sets an option for later calls. Names and values are the command line's: ("start", "1:30"),
// ("exact", "true"), ("model", "mine.onnx"). Each "deck" or "skip" joins those before it, and an empty one
// forgets them.
REELMAP_API ReelmapStatus reelmap_set(Reelmap *reelmap, const char *option, const char *value);

// Lists of paths end with NULL.

// Finds the recordings in files and folders, and a results folder for each within `output` (NULL for
// "reelmap-out"), then calls `each` for them in order until it returns non-zero. With no inputs it is the
// room file that was set. The result is {"library"}: whether the folders lie side by side in `output`.
REELMAP_API ReelmapStatus reelmap_plan(Reelmap *reelmap, const char *const *inputs, const char *output,
                                       int (*each)(void *user, const char *recording, const char *folder),
                                       void *user);

// `recording` may also be a transcript, an RTTM, a folder with a sound file for each person, or the room file
// that was set. The result is the timeline. Unless `folder` is NULL, it also receives timeline.json and
// report.html.
REELMAP_API ReelmapStatus reelmap_index(Reelmap *reelmap, const char *recording, const char *folder);

// Follows a stream, a pipe ("-") or a file, and calls `each` with a line of JSON for each analysed frame, in
// order. It ends with the source, or when `each` or the progress callback returns non-zero. That is no
// failure: the result, and `folder` as above, then hold what was seen.
REELMAP_API ReelmapStatus reelmap_watch(Reelmap *reelmap, const char *source, const char *folder,
                                        int (*each)(void *user, const char *line), void *user);

// Writes the features of a recording's sound, of a transcript or RTTM, or of the room file that was set, as
// CSV and .npy. The result is {"files"}.
REELMAP_API ReelmapStatus reelmap_features(Reelmap *reelmap, const char *input, const char *folder);

// The result has a {"file", "detections"} or a {"file", "error"} for each picture.
REELMAP_API ReelmapStatus reelmap_detect(Reelmap *reelmap, const char *const *pictures);

// The logo statistics in folders of results, as a row for each event and brand. `output` is a .csv or .html
// file, or NULL.
REELMAP_API ReelmapStatus reelmap_compare(Reelmap *reelmap, const char *const *folders, const char *output);

// The result has a {"file", "label", "confidence"} or a {"file", "error"} for each picture.
REELMAP_API ReelmapStatus reelmap_classify(Reelmap *reelmap, const char *const *pictures);

// Finds pages of the decks that were set. The result has a {"file", "deck", "page", "title", "confidence",
// "corners", "also"} or a {"file", "error"} for each picture; "page" is null where none is shown.
REELMAP_API ReelmapStatus reelmap_match(Reelmap *reelmap, const char *const *pictures);

// A file; or with `pixels`, a picture in memory, for which `path` is only a name and may be NULL.
typedef struct {
    const char *path;
    const unsigned char *pixels; // packed rows, from the top, a byte a channel
    int width, height;
    int channels; // 1 for grey or 3 for RGB, and one more with opacity
} ReelmapPicture;

// Does as the function that `question` names: "classify", "match" or "detect".
REELMAP_API ReelmapStatus reelmap_examine(Reelmap *reelmap, const char *question,
                                          const ReelmapPicture *pictures, int count);

// Searches the library that "in" names for words, or with NULL for the "image" that was set, or for the
// "screen", "speaker" and "brand" that filter both. The result is {"hits", "more", "recordings",
// "without_transcript"}.
REELMAP_API ReelmapStatus reelmap_search(Reelmap *reelmap, const char *text);

// Joins such a search's hits, or the "moments" that were set, into a .html, .m3u or .mp4 file. The result is
// {"file", "moments", "seconds"}.
REELMAP_API ReelmapStatus reelmap_clip(Reelmap *reelmap, const char *text, const char *output);

// Brings the search index of a folder of results (NULL for "reelmap-out") up to date, and writes its
// index.html. The result is {"file"}.
REELMAP_API ReelmapStatus reelmap_overview(Reelmap *reelmap, const char *folder);

// Serves a page on which a person labels frames into `folder`, and calls `ready` with its address. It ends
// when they finish, or when the progress callback returns non-zero. The result is {"labelled", "task"}.
REELMAP_API ReelmapStatus reelmap_label(Reelmap *reelmap, const char *const *recordings, const char *folder,
                                        void (*ready)(void *user, const char *url), void *user);

// Writes a folder of results in another format, as docs/sharing.md lists them. `format` and `output` may be
// NULL. The result is {"file"}.
REELMAP_API ReelmapStatus reelmap_export(Reelmap *reelmap, const char *folder, const char *format,
                                         const char *output);

// `task` is "screen", "slides", "logos", "meeting", "finder", "voices" or "skin". reelmap_synth() takes the
// first four, "lecture", "match", and "call", for which `output` is an MP4 file.
REELMAP_API ReelmapStatus reelmap_train(Reelmap *reelmap, const char *task, const char *const *folders,
                                        const char *model);
REELMAP_API ReelmapStatus reelmap_eval(Reelmap *reelmap, const char *task, const char *const *inputs);
REELMAP_API ReelmapStatus reelmap_synth(Reelmap *reelmap, const char *task, const char *output);

#ifdef __cplusplus
}
#endif

#endif
