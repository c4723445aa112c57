// A room file: the recordings of one meeting, and where everything in the room is. docs/rooms.md has its
// format.
#pragma once

#include "audio/steer.h"
#include "base/image.h"
#include "meeting/meeting.h"

enum { RM_MAX_PLACES = 64 };

typedef struct {
    char *path;    // NULL where the room has no such recording
    double offset; // the meeting's time at which it starts
} RmSensor;

typedef struct {
    char *name; // NULL for a whiteboard or screen that the room lacks
    bool located;
    RmPosition position;
    RmSensor lapel, camera;
    int channel;   // of the lapel, from 0
    RmRect region; // of the camera's displayed picture
} RmPlace;

typedef struct {
    RmPlace places[RM_MAX_PLACES]; // numbered as a meeting's are
    int place_count;
    RmSensor array;
    RmPosition microphones[RM_MAX_MICROPHONES];
    int microphone_count;
    char *transcript, *turns, *gestures; // paths, or NULL
    double duration;                     // to the end of the last recording
} RmRoom;

// Opens every recording to check that it is as described. A failure names the field.
RmRoom *rm_room_read(const char *path, GError **error);
void rm_room_free(RmRoom *room);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RmRoom, rm_room_free)

// Whether it has microphones, or cameras.
bool rm_room_has(const RmRoom *room, RmSenses sense);

// With the room's places, and no signs yet.
RmMeeting *rm_room_meeting(const RmRoom *room, double start, double end);

static inline bool rm_same_sensor(RmSensor a, RmSensor b) {
    return a.path && g_strcmp0(a.path, b.path) == 0 && a.offset == b.offset;
}
