// The diarization error, as NIST's md-eval and pyannote.metrics count it.
#pragma once

#include "media/cues.h"

// Seconds. The rate is the last three over the first.
typedef struct {
    double speech, missed, false_alarm, confused;
} RmDiarizationError;

// Overlap is scored; `collar` seconds on each side of every boundary of the truth are not.
RmDiarizationError rm_diarization_error(const GArray *truth, const GArray *turns, double collar);
