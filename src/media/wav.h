// Writes 16-bit sound at 16 kHz.
#pragma once

#include "base/error.h"

typedef struct RmWav RmWav;

RmWav *rm_wav_open(const char *path, int channels, GError **error);
// `count` samples of each channel, interleaved.
bool rm_wav_add(RmWav *wav, const float *samples, int count, GError **error);
bool rm_wav_finish(RmWav *wav, GError **error);

// An unfinished file is deleted.
void rm_wav_free(RmWav *wav);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RmWav, rm_wav_free)
