// Writing features for other programs to read. Each returns the paths of the files, or NULL.
#pragma once

#include "meeting/analyses.h"
#include "meeting/room/observe.h"

// Of `observing`, the room and meeting are not read.
GPtrArray *rm_write_sound_features(const char *recording, const char *folder, RmInterval wanted,
                                   RmObserving observing, GError **error);

// Each sensor's own features, the gestures, and every sign of every place by the second.
GPtrArray *rm_write_room_features(const RmMeetingSetup *setup, const char *folder, RmInterval wanted,
                                  RmObserving observing, GError **error);
