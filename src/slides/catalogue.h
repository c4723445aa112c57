// The pages of one or more decks, ready to be matched.
#pragma once

#include "base/progress.h"
#include "slides/embedder.h"

typedef struct RmCatalogue RmCatalogue;

typedef struct {
    const char *deck;         // as it was given
    int number;               // from 1 within its deck
    const char *title, *text; // either may be NULL

    double aspect;
} RmPage;

// `decks` ends with NULL. `password` may be NULL.
RmCatalogue *rm_catalogue_open(const char *const *decks, const char *password, const RmSiamese *embedder,
                               const RmProgress *progress, GError **error);
// One whose pages are pictures of slides.
RmCatalogue *rm_catalogue_of_pictures(const GPtrArray *paths, const RmSiamese *embedder, GError **error);
void rm_catalogue_free(RmCatalogue *catalogue);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RmCatalogue, rm_catalogue_free)

// An empty catalogue, to which pages of others can be added. Those must outlive it.
RmCatalogue *rm_catalogue_new(void);
void rm_catalogue_borrow(RmCatalogue *catalogue, const RmCatalogue *from, int page);

// Pages are numbered from 0 through all the decks, in the order given.
int rm_catalogue_count(const RmCatalogue *catalogue);
RmPage rm_catalogue_page(const RmCatalogue *catalogue, int page);

// Fills `pages` with at most `count` whose embeddings are nearest, nearest first, and returns how many.
int rm_catalogue_nearest(const RmCatalogue *catalogue, const RmEmbedding *embedding, int count, int *pages,
                         float *cosines);

// The page's brightness, with each side divided by `shrink`: 1, 2, 4 or 8.
RmPlane *rm_catalogue_picture(const RmCatalogue *catalogue, int page, int shrink, GError **error);
