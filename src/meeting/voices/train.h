#pragma once

#include "train/recipe.h"

// The folders are as meeting/voices/corpus.h describes them.
json_t *rm_voices_train(const RmTraining *training, const RmProgress *progress, GError **error);
