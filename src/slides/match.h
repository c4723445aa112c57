// Which pages of the catalogue a picture shows. A matcher serves any number of threads.
#pragma once

#include "slides/catalogue.h"
#include "slides/embedder.h"
#include "slides/finder.h"

typedef struct {
    RmFinder *finder;
    RmSiamese *embedder;    // may be NULL without a deck
    RmCatalogue *catalogue; // NULL without a deck

    // For the slides track: the language in which to read their text, or NULL not to.
    const char *language;
    const RmProgress *progress;
} RmMatcher;

typedef struct {
    int page; // in the catalogue
    float confidence;
    RmQuad corners; // of the page, in pixels of the picture
} RmMatch;

// Matches of less confidence are not reported.
#define RM_LEAST_CONFIDENCE 0.5f

// Returns the number of screens that show a page, surest first, or -1. In a recording, `before` is the latest
// match: its corners are tried first, and of pages that look alike the nearest onwards from its page wins.
int rm_match(const RmMatcher *matcher, const RmImage *picture, const RmMatch *before,
             RmMatch matches[RM_MOST_SCREENS], GError **error);
