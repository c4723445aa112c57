// Finding moments in a library. A hit is {"folder", "recording", "kind", "start", "end", "label", "text",
// "image"}.
#pragma once

#include "library/database.h"
#include "slides/match.h"

typedef struct {
    const char *text;                     // every word must occur; or NULL
    const char *screen, *speaker, *brand; // labels that must overlap a hit; or NULL
    int limit;
} RmSearch;

// The result is {"hits", "more", "recordings", "without_transcript"}. With no text, the hits are the spans of
// the first label that is given.
json_t *rm_library_search(const RmLibrary *library, RmSearch search, GError **error);

// The same for every showing of the slide in a picture or photo. The text is not read.
json_t *rm_library_search_image(const RmLibrary *library, RmSearch search, const char *picture,
                                const RmMatcher *matcher, const RmProgress *progress, GError **error);

// The showings of those pictures, given as a list of their names.
json_t *rm_library_showings(const RmLibrary *library, RmSearch search, const json_t *images, GError **error);

// Embeds the slides that have not been, by this model.
bool rm_library_embed(const RmLibrary *library, const RmSiamese *embedder, const RmProgress *progress,
                      GError **error);

// Writes index.html there, and returns its path.
char *rm_library_overview(const RmLibrary *library, GError **error);
