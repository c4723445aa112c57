// A deck of slides: a PDF, a folder of page pictures in natural name order, or a presentation that
// LibreOffice can turn into a PDF. Pages count from 0 here. Every failure's message names the file and the
// cause.
#pragma once

#include "base/error.h"
#include "base/image.h"

typedef struct RmDeck RmDeck;

// Reads the deck's bytes, and parses nothing yet. `password` may be NULL.
RmDeck *rm_deck_open(const char *path, const char *password, GError **error);
// Gives back its memory. No page can be rendered after that.
void rm_deck_unload(RmDeck *deck);
void rm_deck_free(RmDeck *deck);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RmDeck, rm_deck_free)

// Hex digits that change whenever the contents do, and not when the deck moves.
const char *rm_deck_digest(const RmDeck *deck);

// Parses the deck, and returns its number of pages, which is at least 1; -1 on failure. The functions below
// need this first, and may then be called from any number of threads.
int rm_deck_load(RmDeck *deck, GError **error);

// Whether it took the password to open it.
bool rm_deck_is_locked(const RmDeck *deck);

typedef struct {
    RmImage *picture; // the crop box, upright, on white, stretched to the size asked for
    double aspect;    // its true width over its height
    char *title;      // one line of UTF-8 from the PDF's text, or NULL
    char *text;       // all its lines, or NULL
} RmDeckPage;

bool rm_deck_render(RmDeck *deck, int page, int width, int height, RmDeckPage *rendered, GError **error);
void rm_deck_page_clear(RmDeckPage *page);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RmDeckPage, rm_deck_page_clear)
