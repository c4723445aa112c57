#pragma once

#include "meeting/labelled.h"

// A row for each lexicon, set of senses, variant and method. Without a model they are cross-validated;
// meetings whose names differ only in a last letter, as ES2008a and ES2008b do, stay in one fold. With a
// single such series, `fallback` is scored instead.
json_t *rm_score_actions(const GPtrArray *labelled, const char *view, const RmMeetingModel *model,
                         const RmMeetingModel *fallback, const RmProgress *progress, GError **error);

// The diarization error of each recording that has an RTTM of its name; NULL, with no error, if there are
// none. With `turns`, that file is scored against each RTTM instead.
json_t *rm_score_speakers(const char *const *inputs, const RmPipeline *speakers, const char *turns,
                          const RmProgress *progress, GError **error);
