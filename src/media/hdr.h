#pragma once

#include "base/image.h"

#include <libavutil/pixfmt.h>

// Turns BT.2100's PQ or HLG into what a plain screen shows, and leaves any other picture alone.
void rm_hdr_to_srgb(RmImage *image, enum AVColorTransferCharacteristic transfer);
