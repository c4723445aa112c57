// A recording's tracks, in the form of timeline.json, with the pictures that its spans refer to.
#pragma once

#include "base/clock.h"
#include "base/error.h"

#include <jansson.h>

enum { RM_TIMELINE_FORMAT = 1 };

typedef struct RmTimeline RmTimeline;

RmTimeline *rm_timeline_new(const char *source_path);
void rm_timeline_free(RmTimeline *timeline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RmTimeline, rm_timeline_free)

void rm_timeline_set_duration(RmTimeline *timeline, double seconds);
double rm_timeline_duration(const RmTimeline *timeline);
void rm_timeline_warn(RmTimeline *timeline, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Leaves that time out of the tracks that are added later.
void rm_timeline_skip(RmTimeline *timeline, RmInterval interval);
// The stretch between skipped times that holds `time`, or else the next one.
RmInterval rm_timeline_kept_around(const RmTimeline *timeline, double time);

#define RM_DETECTIONS_FILE "detections.csv"

// Takes over a file for the folder of results, and lists it under "files".
void rm_timeline_attach(RmTimeline *timeline, const char *name, GBytes *contents);
GBytes *rm_timeline_attachment(const RmTimeline *timeline, const char *name);

// Sets a JPEG aside on disk, so that memory stays flat, and returns its number; -1 on failure.
int rm_timeline_keep_picture(RmTimeline *timeline, GBytes *jpeg, GError **error);
GBytes *rm_timeline_kept_picture(const RmTimeline *timeline, int number, GError **error);

enum { RM_NO_PICTURE = -1 };

typedef struct {
    double start, end;
    const char *label;
    double confidence; // or NAN
    int picture;       // from rm_timeline_keep_picture()
    json_t *more;      // an object of further fields, or NULL
} RmSpan;

// The times and label of a span in a track; `more` is the whole of it.
RmSpan rm_span_at(const json_t *track, size_t index);

// Adds the track, and its time per label to the summary. Times are rounded to milliseconds.
void rm_timeline_add_track(RmTimeline *timeline, const char *name, const RmSpan *spans, int count);
void rm_timeline_remove_track(RmTimeline *timeline, const char *name);

// The spans of a track that has been added, or NULL.
const json_t *rm_timeline_track(const RmTimeline *timeline, const char *name);

// The timeline's own: the caller takes a reference to keep it.
json_t *rm_timeline_json(const RmTimeline *timeline);

// The JPEG that a span's "image" names.
GBytes *rm_timeline_picture(const RmTimeline *timeline, const char *image, GError **error);

// Whether a path is of the form that a span's "image" has.
bool rm_timeline_is_picture_name(const char *image);

// JSON as Reelmap writes it, with no more digits than the numbers have. The caller frees it with free().
char *rm_json_text(const json_t *json, size_t flags);
