// A rendered meeting's room, and its recordings.
#pragma once

#include "audio/steer.h"
#include "base/image.h"
#include "meeting/synth/agenda.h"
#include "meeting/voices/corpus.h"

enum { RM_VENUE_MICROPHONES = 8, RM_VENUE_CAMERAS = 3, RM_CAMERA_WIDTH = 192, RM_CAMERA_HEIGHT = 108 };

typedef struct {
    RmPosition places[RM_VENUE_PLACES], microphones[RM_VENUE_MICROPHONES];
    double decay, echo_strength; // as rm_add_echoes() takes them, the strength at one metre
    double noise;                // decibels below speech at the array
    guint32 looks;               // seeds the furniture and the light
} RmVenue;

// Each camera shows two places side by side.
static inline RmRect rm_venue_region(int place) {
    return (RmRect){place % 2 * RM_CAMERA_WIDTH / 2, 0, RM_CAMERA_WIDTH / 2, RM_CAMERA_HEIGHT};
}

// `voices` has an array of clips for each person.
bool rm_venue_record(const RmVenue *venue, const RmAgenda *agenda, const GPtrArray *const *voices,
                     const char *lapels, const char *array, GRand *random, GError **error);

// Films one camera once for each path, with that percentage of disturbance.
bool rm_venue_film(const RmVenue *venue, const RmAgenda *agenda, int camera, const char *const *paths,
                   const int *disturbances, int count, guint32 seed, GError **error);
