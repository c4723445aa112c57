// Tidying lists of who spoke when. All of them are sorted.
#pragma once

#include "media/cues.h"

// The turns within `wanted`, with each speaker's that touch or overlap joined, and those of nobody left out.
GArray *rm_join_turns(const GArray *turns, RmInterval wanted);

// Gives each cue to the speaker of the turns who has its name, or else who talks most during it.
void rm_attribute_cues(GArray *cues, const GArray *turns);
