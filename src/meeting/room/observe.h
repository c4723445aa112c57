// From a room's recordings to the signs of its meeting.
#pragma once

#include "audio/pitch.h"
#include "meeting/room/room.h"
#include "meeting/room/skin.h"

typedef struct {
    const char *folder;
    GPtrArray *written; // the paths of the files
} RmExport;

typedef struct {
    const RmRoom *room;
    RmMeeting *meeting; // from rm_room_meeting()
    int workers;
    const RmProgress *progress;
    const RmSkin *skin;
    RmPitchTracker pitch;
    const RmExport *export; // NULL, or where each sensor's own features go
} RmObserving;

// Each adds the signs of its sensors to the meeting, but for talk and gestures, which it adds to the cues.
bool rm_room_listen(const RmObserving *observing, GArray *turns, GError **error);
bool rm_room_watch(const RmObserving *observing, GArray *gestures, GError **error);

// Its two halves. The array names a speaker only where no lapel is worn.
bool rm_room_lapels(const RmObserving *observing, GArray *turns, GError **error);
bool rm_room_array(const RmObserving *observing, GArray *turns, GError **error);

// "lapel-1" for the first seat's, or "camera-screen".
char *rm_place_file(const char *sensor, int place);

// The part of a sensor's own time that the meeting covers.
static inline RmInterval rm_sensor_time(RmSensor sensor, const RmMeeting *meeting) {
    double end = meeting->start + meeting->seconds - sensor.offset;
    return (RmInterval){meeting->start - sensor.offset, end != 0 ? end : 1e-6}; // an end of 0 would mean none
}

// All of that, and the room's files, for its first seconds. The sensors' signs are kept in the cache.
RmMeeting *rm_room_observe_cached(const char *path, int seconds, const RmSkin *skin, GError **error);
