// What matching needs of a deck, made once and then kept in the user's cache under the deck's and the model's
// digests.
#pragma once

#include "base/progress.h"
#include "slides/embedder.h"

// Every page is kept at this size, whatever its shape.
enum { RM_PAGE_WIDTH = 768, RM_PAGE_HEIGHT = 576 };

// Most comparisons are of a second copy, this many times smaller each way and that much quicker to decode.
enum { RM_SMALL_PAGE = 4 };

// The embeddings of all pages, then for each page its aspect, its title, its text and both copies as grey
// JPEGs.
#define RM_INDEX_TYPE "(aya(dssayay))"

// `password` may be NULL. Decks that need one are not cached, which would leave their pages open to read.
GVariant *rm_index_get(const char *path, const char *password, const RmSiamese *embedder,
                       const RmProgress *progress, GError **error);

// The same for pictures of slides, which is not cached. `paths` has at least one.
GVariant *rm_index_of_pictures(const GPtrArray *paths, const RmSiamese *embedder, GError **error);

RmPlane *rm_page_thumb(const RmImage *page);
