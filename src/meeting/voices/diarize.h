// Who spoke when in one mixed track. Short stretches of speech are clustered by their embeddings, into too
// many voices at first. Then Viterbi's path through the voices and the merging of like ones take turns.
#pragma once

#include "meeting/voices/heard.h"

// Sorted turns of "Speaker 1" and so on, in the order of their first words. `speakers` is their number, or 0
// to find it. The sound began at `start` seconds.
GArray *rm_diarize(const RmHeard *heard, int speakers, double start);
