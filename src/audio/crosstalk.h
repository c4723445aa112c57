// Several people, each with a microphone that also hears the others.
#pragma once

#include <stdint.h>

// Clears the marks of speech wherever a microphone is no louder than the others' leaking into it would make
// it. How much each leaks into each is learnt from the frames in which it is by far the loudest. Both arrays
// are [microphone][frame].
void rm_drop_crosstalk(const float *const *decibels, uint8_t *const *speech, int microphones, int frames);
