#include "slides/catalogue.h"

#include "media/jpeg.h"
#include "slides/index.h"

typedef struct {
    char *name;
    GVariant *embeddings, *pages;
} Deck;

typedef struct {
    const Deck *deck;
    int index;
    const RmEmbedding *embedding;
} Entry;

struct RmCatalogue {
    GPtrArray *decks;
    GArray *entries;
};

static void free_deck(void *data) {
    Deck *deck = data;
    g_free(deck->name);
    g_variant_unref(deck->embeddings);
    g_variant_unref(deck->pages);
    g_free(deck);
}

RmCatalogue *rm_catalogue_new(void) {
    RmCatalogue catalogue = {g_ptr_array_new_with_free_func(free_deck),
                             g_array_new(false, false, sizeof(Entry))};
    return g_memdup2(&catalogue, sizeof catalogue);
}

// Takes over the index, and is false if that is NULL.
static bool add_deck(RmCatalogue *catalogue, const char *name, GVariant *made) {
    g_autoptr(GVariant) index = made;
    if (!index)
        return false;
    Deck *deck = g_new(Deck, 1);
    *deck = (Deck){g_utf8_make_valid(name, -1), g_variant_get_child_value(index, 0),
                   g_variant_get_child_value(index, 1)};
    g_ptr_array_add(catalogue->decks, deck);
    const RmEmbedding *embeddings = g_variant_get_data(deck->embeddings);
    for (int i = 0, count = (int)g_variant_n_children(deck->pages); i < count; i++)
        g_array_append_vals(catalogue->entries, &(Entry){deck, i, embeddings + i}, 1);
    return true;
}

RmCatalogue *rm_catalogue_open(const char *const *decks, const char *password, const RmSiamese *embedder,
                               const RmProgress *progress, GError **error) {
    g_autoptr(RmCatalogue) catalogue = rm_catalogue_new();
    for (; *decks; decks++)
        if (!add_deck(catalogue, *decks, rm_index_get(*decks, password, embedder, progress, error)))
            return NULL;
    return g_steal_pointer(&catalogue);
}

RmCatalogue *rm_catalogue_of_pictures(const GPtrArray *paths, const RmSiamese *embedder, GError **error) {
    g_autoptr(RmCatalogue) catalogue = rm_catalogue_new();
    return add_deck(catalogue, "pictures", rm_index_of_pictures(paths, embedder, error))
               ? g_steal_pointer(&catalogue)
               : NULL;
}

void rm_catalogue_free(RmCatalogue *catalogue) {
    if (!catalogue)
        return;
    g_ptr_array_unref(catalogue->decks);
    g_array_unref(catalogue->entries);
    g_free(catalogue);
}

static const Entry *entry_at(const RmCatalogue *catalogue, int page) {
    return &g_array_index(catalogue->entries, Entry, page);
}

void rm_catalogue_borrow(RmCatalogue *catalogue, const RmCatalogue *from, int page) {
    g_array_append_vals(catalogue->entries, entry_at(from, page), 1);
}

int rm_catalogue_count(const RmCatalogue *catalogue) {
    return (int)catalogue->entries->len;
}

RmPage rm_catalogue_page(const RmCatalogue *catalogue, int page) {
    const Entry *entry = entry_at(catalogue, page);
    RmPage about = {.deck = entry->deck->name, .number = entry->index + 1};
    g_variant_get_child(entry->deck->pages, entry->index, "(d&s&s@ay@ay)", &about.aspect, &about.title,
                        &about.text, NULL, NULL);
    about.title = *about.title ? about.title : NULL;
    about.text = *about.text ? about.text : NULL;
    return about;
}

int rm_catalogue_nearest(const RmCatalogue *catalogue, const RmEmbedding *embedding, int count, int *pages,
                         float *cosines) {
    int found = 0;
    for (int page = 0; page < rm_catalogue_count(catalogue); page++) {
        float cosine = rm_embedding_cosine(embedding, entry_at(catalogue, page)->embedding);
        if (found == count && !(cosine > cosines[count - 1]))
            continue;
        int place = found < count ? found++ : count - 1;
        for (; place > 0 && cosine > cosines[place - 1]; place--) {
            cosines[place] = cosines[place - 1];
            pages[place] = pages[place - 1];
        }
        cosines[place] = cosine;
        pages[place] = page;
    }
    return found;
}

RmPlane *rm_catalogue_picture(const RmCatalogue *catalogue, int page, int shrink, GError **error) {
    const Entry *entry = entry_at(catalogue, page);
    g_autoptr(GVariant) stored = NULL;
    bool small = shrink >= RM_SMALL_PAGE;
    g_variant_get_child(entry->deck->pages, entry->index, "(d&s&s@ay@ay)", NULL, NULL, NULL,
                        small ? NULL : &stored, small ? &stored : NULL);
    g_autoptr(GBytes) jpeg = g_variant_get_data_as_bytes(stored);
    int width = 0, height = 0;
    g_autofree uint8_t *bytes =
        rm_jpeg_decode_grey(jpeg, small ? shrink / RM_SMALL_PAGE : shrink, &width, &height, NULL);
    if (bytes && width == RM_PAGE_WIDTH / shrink && height == RM_PAGE_HEIGHT / shrink)
        return rm_plane_from_bytes(bytes, width, height);
    (void)rm_fail(error, "%s: its copy in %s/reelmap is damaged; delete that folder", entry->deck->name,
                  g_get_user_cache_dir());
    return NULL;
}
