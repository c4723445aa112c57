// From what was seen at a place to its signs and gestures. The gestures are rules of geometry, measured in
// heads, since no video with true gestures was to be had to learn them from.
#pragma once

#include "meeting/meeting.h"
#include "meeting/room/eye.h"

// The sightings begin with the meeting.
void rm_read_movements(const RmSighting *sightings, int count, RmMeeting *meeting, int place,
                       GArray *gestures);
