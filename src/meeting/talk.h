// The figures that call coaches use. docs/meetings.md defines each.
#pragma once

#include "timeline/timeline.h"

// Adds "talk" to a timeline that has its speakers track. It reads the transcript and the slides, if there are
// any.
void rm_talk_add(RmTimeline *timeline);
