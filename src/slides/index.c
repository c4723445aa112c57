#include "slides/index.h"

#include "base/cache.h"
#include "base/parallel.h"
#include "media/deck.h"
#include "media/scale.h"
#include "media/still.h"
#include "vision/warp.h"

// Raise the version with any change to what an index holds.
enum { VERSION = 2, QUALITY = 80, SMALL_QUALITY = 90 };

typedef struct {
    RmDeck *deck;
    const GPtrArray *paths; // in place of a deck
    const RmSiamese *embedder;
    RmEmbedding *embeddings;
    GPtrArray *pages; // of GVariant
} Indexer;

RmPlane *rm_page_thumb(const RmImage *page) {
    g_autoptr(RmPyramid) pyramid = rm_pyramid_new(rm_plane_from_image(page));
    return rm_pyramid_rectify(pyramid, rm_quad_of_box(0, 0, page->width, page->height), RM_THUMB_WIDTH,
                              RM_THUMB_HEIGHT);
}

static bool read_picture(const char *path, RmDeckPage *page, GError **error) {
    g_autoptr(RmImage) picture = rm_still_read(path, RM_PAGE_WIDTH, error);
    if (picture)
        *page = (RmDeckPage){.picture = rm_image_resize(picture, NULL, RM_PAGE_WIDTH, RM_PAGE_HEIGHT),
                             .aspect = (double)picture->width / picture->height};
    return picture != NULL;
}

static bool index_page(void *user, int index, GError **error) {
    const Indexer *indexer = user;
    g_auto(RmDeckPage) page = {0};
    if (indexer->paths ? !read_picture(indexer->paths->pdata[index], &page, error)
                       : !rm_deck_render(indexer->deck, index, RM_PAGE_WIDTH, RM_PAGE_HEIGHT, &page, error))
        return false;

    g_autoptr(GBytes) jpeg = rm_jpeg_encode_grey(page.picture, QUALITY, error);
    g_autoptr(RmImage) small =
        rm_image_rectify(page.picture, rm_quad_of_box(0, 0, RM_PAGE_WIDTH, RM_PAGE_HEIGHT),
                         RM_PAGE_WIDTH / RM_SMALL_PAGE, RM_PAGE_HEIGHT / RM_SMALL_PAGE);
    g_autoptr(GBytes) small_jpeg = jpeg ? rm_jpeg_encode_grey(small, SMALL_QUALITY, error) : NULL;
    g_autoptr(RmPlane) thumb = rm_page_thumb(small);
    if (!small_jpeg)
        return false;
    indexer->pages->pdata[index] = g_variant_ref_sink(
        g_variant_new("(dss@ay@ay)", page.aspect, page.title ? page.title : "", page.text ? page.text : "",
                      g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, jpeg, true),
                      g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, small_jpeg, true)));
    return rm_embed(indexer->embedder, thumb, &indexer->embeddings[index], error);
}

static void free_page(void *page) {
    if (page)
        g_variant_unref(page);
}

static GBytes *build(RmDeck *deck, const GPtrArray *paths, const RmSiamese *embedder,
                     const RmProgress *progress, GError **error) {
    int count = paths ? (int)paths->len : rm_deck_load(deck, error);
    if (count < 0)
        return NULL;
    g_autofree RmEmbedding *embeddings = g_new(RmEmbedding, count);
    g_autoptr(GPtrArray) pages = g_ptr_array_new_with_free_func(free_page);
    g_ptr_array_set_size(pages, count);
    if (!rm_parallel_for(count, index_page, &(Indexer){deck, paths, embedder, embeddings, pages}, progress,
                         "Reading the deck", error))
        return NULL;
    if (deck) // the pages are about to be copied
        rm_deck_unload(deck);
    g_autoptr(GVariant) index = g_variant_ref_sink(g_variant_new(
        "(@ay@a(dssayay))",
        g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, embeddings, count * sizeof *embeddings, 1),
        g_variant_new_array(NULL, (GVariant **)pages->pdata, count)));
    return g_variant_get_data_as_bytes(index);
}

// NULL if the bytes are not a whole index. GVariant reads damaged data as empty values.
static GVariant *parse(GBytes *bytes) {
    g_autoptr(GVariant) index =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(RM_INDEX_TYPE), bytes, false));
    g_autoptr(GVariant) embeddings = g_variant_get_child_value(index, 0),
                        pages = g_variant_get_child_value(index, 1);
    gsize count = g_variant_n_children(pages);
    return count && g_variant_get_size(embeddings) == count * sizeof(RmEmbedding) ? g_steal_pointer(&index)
                                                                                  : NULL;
}

GVariant *rm_index_get(const char *path, const char *password, const RmSiamese *embedder,
                       const RmProgress *progress, GError **error) {
    g_autoptr(RmDeck) deck = rm_deck_open(path, password, error);
    if (!deck)
        return NULL;
    g_autofree char *name =
        g_strdup_printf("%s-%.16s.deck%d", rm_deck_digest(deck), rm_siamese_digest(embedder), VERSION);
    g_autoptr(GBytes) cached = rm_cache_get(name);
    GVariant *index = cached ? parse(cached) : NULL;
    if (index)
        return index;
    g_autoptr(GBytes) built = build(deck, NULL, embedder, progress, error);
    g_autoptr(GError) failure = NULL;
    if (built && !rm_deck_is_locked(deck) && !rm_cache_put(name, built, &failure))
        rm_progress_note(progress, "%s will be read again next time, as it cannot be cached: %s", path,
                         failure->message);
    return built ? parse(built) : NULL;
}

GVariant *rm_index_of_pictures(const GPtrArray *paths, const RmSiamese *embedder, GError **error) {
    g_autoptr(GBytes) built = build(NULL, paths, embedder, NULL, error);
    return built ? parse(built) : NULL;
}
