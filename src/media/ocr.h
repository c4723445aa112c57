// Reading the text in a picture, with Tesseract.
#pragma once

#include "base/error.h"
#include "base/image.h"

typedef struct RmOcr RmOcr;

// `language` is Tesseract's, such as "eng" or "eng+deu". It serves any number of threads.
RmOcr *rm_ocr_new(const char *language);
void rm_ocr_free(RmOcr *ocr);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RmOcr, rm_ocr_free)

typedef struct {
    char *text;
    RmBox box;        // in shares of the picture's width and height
    float confidence; // from 0 to 1
} RmReadLine;

// Of RmReadLine, from the top down. It fails only if Tesseract or the language is missing.
GArray *rm_ocr_read(RmOcr *ocr, const RmImage *picture, GError **error);
