#include "media/deck.h"

#include "base/digest.h"
#include "base/files.h"
#include "base/limits.h"
#include "media/deck_folder.h"
#include "media/deck_office.h"
#include "media/deck_pdf.h"
#include "media/scale.h"
#include "media/still.h"

#include <string.h>

struct RmDeck {
    char *path, *password;
    RmDigest digest;
    int pages; // 0 until loaded

    GBytes *file;
    RmPdf *pdf;
    bool locked;

    // A folder may outgrow memory, so a picture is read again when needed, and checked against its digest.
    GPtrArray *pictures;
    RmDigest *picture_digests;
};

static GBytes *read_digested(const char *path, RmDigest *digest, GError **error) {
    GBytes *file = rm_file_read(path, error);
    if (file)
        *digest = rm_digest(g_bytes_get_data(file, NULL), g_bytes_get_size(file));
    return file;
}

static bool is_within_limit(const RmDeck *deck, int pages, GError **error) {
    return pages <= RM_MAX_DECK_PAGES ||
           rm_fail(error, "%s: %d pages, more than the limit of %d", deck->path, pages, RM_MAX_DECK_PAGES);
}

static bool read_folder(RmDeck *deck, GError **error) {
    deck->pictures = rm_deck_folder_list(deck->path, error);
    if (!deck->pictures || !is_within_limit(deck, deck->pictures->len, error))
        return false;
    deck->picture_digests = g_new(RmDigest, deck->pictures->len);
    for (guint i = 0; i < deck->pictures->len; i++) {
        g_autoptr(GBytes) file = read_digested(deck->pictures->pdata[i], &deck->picture_digests[i], error);
        if (!file)
            return false;
    }
    deck->digest = rm_digest(deck->picture_digests, deck->pictures->len * sizeof(RmDigest));
    return true;
}

static bool read_file(RmDeck *deck, GError **error) {
    deck->file = read_digested(deck->path, &deck->digest, error);
    return deck->file != NULL;
}

RmDeck *rm_deck_open(const char *path, const char *password, GError **error) {
    g_autoptr(RmDeck) deck = g_new0(RmDeck, 1);
    deck->path = g_strdup(path);
    deck->password = g_strdup(password);
    bool read = g_file_test(path, G_FILE_TEST_IS_DIR) ? read_folder(deck, error) : read_file(deck, error);
    return read ? g_steal_pointer(&deck) : NULL;
}

void rm_deck_unload(RmDeck *deck) {
    g_clear_pointer(&deck->pdf, rm_pdf_free);
    g_clear_pointer(&deck->file, g_bytes_unref);
    deck->pages = 0;
}

void rm_deck_free(RmDeck *deck) {
    if (!deck)
        return;
    rm_deck_unload(deck);
    g_clear_pointer(&deck->pictures, g_ptr_array_unref);
    g_free(deck->picture_digests);
    g_free(deck->password);
    g_free(deck->path);
    g_free(deck);
}

const char *rm_deck_digest(const RmDeck *deck) {
    return deck->digest.hex;
}

static bool load_pdf(RmDeck *deck, GError **error) {
    if (!deck->pdf) {
        g_autoptr(GBytes) file =
            rm_office_is_presentation(deck->path)
                ? rm_office_to_pdf(deck->file, deck->path, RM_MAX_CONVERSION_SECONDS, error)
                : g_bytes_ref(deck->file);
        deck->pdf = file ? rm_pdf_open(file, deck->password, error) : NULL;
        deck->locked = deck->pdf && rm_pdf_is_locked(deck->pdf);
    }
    return deck->pdf ? is_within_limit(deck, rm_pdf_pages(deck->pdf), error) : rm_blame(error, deck->path);
}

int rm_deck_load(RmDeck *deck, GError **error) {
    if (!deck->pictures && !load_pdf(deck, error))
        return -1;
    return deck->pages = deck->pictures ? (int)deck->pictures->len : rm_pdf_pages(deck->pdf);
}

bool rm_deck_is_locked(const RmDeck *deck) {
    return deck->locked;
}

static bool render_picture(const RmDeck *deck, int page, int width, int height, RmDeckPage *rendered,
                           GError **error) {
    const char *path = deck->pictures->pdata[page];
    RmDigest digest;
    g_autoptr(GBytes) file = read_digested(path, &digest, error);
    if (!file)
        return false;
    if (strcmp(digest.hex, deck->picture_digests[page].hex) != 0)
        return rm_fail(error, "%s: the picture changed while the deck was being read", path);
    // Twice the size, so that the shorter side keeps its detail when it is stretched.
    g_autoptr(RmImage) picture = rm_still_decode(file, 2 * MAX(width, height), error);
    if (!picture)
        return rm_blame(error, path);
    rendered->picture = rm_image_resize(picture, NULL, width, height);
    rendered->aspect = (double)picture->width / picture->height;
    return rendered->picture || rm_fail(error, "%s: the picture cannot be scaled", path);
}

bool rm_deck_render(RmDeck *deck, int page, int width, int height, RmDeckPage *rendered, GError **error) {
    *rendered = (RmDeckPage){0};
    if (page < 0 || page >= deck->pages)
        return rm_fail(error, "%s: there is no page %d", deck->path, page + 1);
    if (deck->pictures)
        return render_picture(deck, page, width, height, rendered, error);
    return rm_pdf_render(deck->pdf, page, width, height, rendered, error) || rm_blame(error, deck->path);
}

void rm_deck_page_clear(RmDeckPage *page) {
    g_clear_pointer(&page->picture, rm_image_free);
    g_clear_pointer(&page->title, g_free);
    g_clear_pointer(&page->text, g_free);
}
