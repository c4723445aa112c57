// The library's results as text for people.
#pragma once

#include <jansson.h>

void print_json_line(const json_t *value);
void print_timeline(const json_t *timeline, const char *folder);
// `before` is the hit above it, or NULL.
void print_hit(const json_t *hit, const json_t *before);
void print_label(const json_t *answer);
void print_match(const json_t *answer);
void print_photo_scores(const json_t *scores);
void print_still_scores(const json_t *scores);
void print_recording_scores(const json_t *scores);
void print_slide_scores(const json_t *scores, const char *heading);

void print_detections(const json_t *answer);
void print_brands(const json_t *rows);
void print_logo_scores(const json_t *scores);
void print_brand_seconds(const json_t *scores);

void print_talk(const json_t *timeline);
void print_action_scores(const json_t *scores);
void print_diarization_scores(const json_t *scores);
void print_skin_scores(const json_t *scores);

// A share as a percentage, or a dash, in a column of 11.
void print_ratio(const json_t *object, const char *key);
// Each label's time in a track.
void print_totals(const json_t *timeline, const char *track);

static inline const char *text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static inline double number_at(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}
