#include "slides/train/pairs.h"

#include "base/parallel.h"
#include "media/deck.h"
#include "media/still.h"
#include "slides/index.h"
#include "vision/align.h"

enum { PHOTO_SIDE = 1024 };

// A photo without corners is left out unless one of the screens found fits its page this well.
static const double LEAST_FIT = 0.3;

typedef struct {
    const GPtrArray *sets;
    const char *password;
    const RmFinder *finder;
    GPtrArray *decks;
} Loader;

static void clear_pair(void *data) {
    RmPair *pair = data;
    g_free(pair->thumb);
    g_ptr_array_unref(pair->photos);
}

static void keep_view(RmPair *pair, const RmPyramid *pyramid, RmQuad corners) {
    g_autoptr(RmPlane) view =
        rm_pyramid_rectify(pyramid, rm_quad_grow(corners, RM_PAIR_MARGIN), RM_PAIR_WIDTH, RM_PAIR_HEIGHT);
    g_ptr_array_add(pair->photos, rm_plane_to_bytes(view));
}

static bool keep_best_screen(RmPair *pair, const RmImage *picture, const RmPyramid *pyramid,
                             const RmFinder *finder, GError **error) {
    RmScreen screens[RM_MOST_SCREENS];
    int count = rm_finder_search(finder, picture, NULL, screens, error);
    RmAlignment best =
        rm_align(pyramid, rm_quad_of_box(0, 0, picture->width, picture->height), pair->thumb, true);
    for (int i = 0; i < count; i++) {
        if (!rm_finder_refine(finder, picture, &screens[i], error))
            return false;
        RmAlignment own = rm_align(pyramid, screens[i].corners, pair->thumb, true);
        best = own.fit > best.fit ? own : best;
    }
    if (best.fit >= LEAST_FIT)
        keep_view(pair, pyramid, best.quad);
    return count >= 0;
}

static bool add_photo(RmPair *pair, const RmSetPhoto *photo, const RmFinder *finder, GError **error) {
    RmRect full;
    g_autoptr(RmImage) picture = rm_still_load((RmStill){.path = photo->path}, PHOTO_SIDE, &full, error);
    if (!picture)
        return false;
    g_autoptr(RmPyramid) pyramid = rm_pyramid_new(rm_plane_from_image(picture));
    for (guint i = 0; photo->screens && i < photo->screens->len; i++) {
        RmMarked marked = g_array_index(photo->screens, RmMarked, i);
        if (marked.slide)
            keep_view(pair, pyramid,
                      rm_quad_scale(marked.corners, (double)picture->width / full.width,
                                    (double)picture->height / full.height));
    }
    return photo->screens || keep_best_screen(pair, picture, pyramid, finder, error);
}

static int first_page(const RmSetPhoto *photo) {
    return photo->pages && photo->pages->len ? g_array_index(photo->pages, int, 0) : 0;
}

static bool load_page(const RmSlideSet *set, RmDeck *deck, int page, const RmFinder *finder, RmPair *pair,
                      GError **error) {
    for (guint i = 0; i < set->photos->len; i++) {
        if (first_page(rm_set_photo(set, i)) != page + 1)
            continue;
        g_auto(RmDeckPage) rendered = {0};
        if (!pair->thumb && !rm_deck_render(deck, page, RM_PAGE_WIDTH, RM_PAGE_HEIGHT, &rendered, error))
            return false;
        pair->thumb = pair->thumb ? pair->thumb : rm_page_thumb(rendered.picture);
        if (!add_photo(pair, rm_set_photo(set, i), finder, error))
            return false;
    }
    return true;
}

static bool load_set(void *user, int index, GError **error) {
    const Loader *loader = user;
    const RmSlideSet *set = loader->sets->pdata[index];
    GArray *pairs = loader->decks->pdata[index] = g_array_new(false, false, sizeof(RmPair));
    g_array_set_clear_func(pairs, clear_pair);
    if (!set->deck || !set->photos->len)
        return true;
    g_autoptr(RmDeck) deck = rm_deck_open(set->deck, loader->password, error);
    int count = deck ? rm_deck_load(deck, error) : -1;
    if (count < 0 || !rm_set_fits_deck(set, count, error))
        return false;
    for (int page = 0; page < count; page++) {
        g_array_append_vals(pairs, &(RmPair){NULL, g_ptr_array_new_with_free_func(g_free)}, 1);
        RmPair *pair = &g_array_index(pairs, RmPair, pairs->len - 1);
        if (!load_page(set, deck, page, loader->finder, pair, error))
            return false;
        if (!pair->photos->len)
            g_array_remove_index(pairs, pairs->len - 1);
    }
    return true;
}

static void free_deck(void *pairs) {
    if (pairs)
        g_array_unref(pairs);
}

GPtrArray *rm_pairs_load(const GPtrArray *sets, const char *password, const RmFinder *finder,
                         const RmProgress *progress, GError **error) {
    g_autoptr(GPtrArray) decks = g_ptr_array_new_with_free_func(free_deck);
    g_ptr_array_set_size(decks, (int)sets->len);
    if (!rm_parallel_for((int)sets->len, load_set, &(Loader){sets, password, finder, decks}, progress,
                         "Reading photos", error))
        return NULL;
    for (guint i = decks->len; i-- > 0;)
        if (!((GArray *)decks->pdata[i])->len)
            g_ptr_array_remove_index(decks, i);
    return g_steal_pointer(&decks);
}
