// Search by picture. Embeddings shortlist the library's slides, and the matcher picks the one that the
// picture shows. Other recordings' pictures of that slide are then found from that one, which is straight and
// clean.
#include "base/parallel.h"
#include "library/search.h"
#include "media/still.h"
#include "slides/index.h"
#include "vision/warp.h"

#include <string.h>

enum { BATCH = 64, PHOTO_SIDE = 1600, SHORTLIST = 10, MOST_CHECKED = 40, LEAST_WORDS = 4 };
// Cosines of embeddings: above the first, the words alone decide; below the second, it is another slide.
static const float SAME = 0.93f, POSSIBLE = 0.6f;
static const double SHARED_WORDS = 0.7;

static bool store(const RmLibrary *library, const json_t *row, const char *model,
                  const RmEmbedding *embedding, GError **error) {
    g_autofree char *coded = g_base64_encode((const guchar *)embedding, sizeof *embedding);
    return rm_library_run(library, "REPLACE INTO pictures VALUES (?, ?, ?)",
                          json_pack("[O, s, s]", json_object_get(row, "image"), model, coded), error);
}

static char *picture_path(const RmLibrary *library, const json_t *row) {
    return rm_library_path(library, row, json_string_value(json_object_get(row, "image")));
}

typedef struct {
    const RmLibrary *library;
    const RmSiamese *embedder;
    const json_t *rows;
    size_t first;
    RmEmbedding embeddings[BATCH]; // all zeros for a picture that has gone
} Batch;

static bool embed_one(void *user, int index, GError **error) {
    Batch *batch = user;
    g_autofree char *path = picture_path(batch->library, json_array_get(batch->rows, batch->first + index));
    g_autoptr(RmImage) picture = rm_still_read(path, 2 * RM_THUMB_WIDTH, NULL);
    g_autoptr(RmPlane) thumb = picture ? rm_page_thumb(picture) : NULL;
    return !thumb || rm_embed(batch->embedder, thumb, &batch->embeddings[index], error);
}

bool rm_library_embed(const RmLibrary *library, const RmSiamese *embedder, const RmProgress *progress,
                      GError **error) {
    const char *model = rm_siamese_digest(embedder);
    json_auto_t *rows = rm_library_query(
        library,
        "SELECT image, folder FROM moments m INDEXED BY moments_showing JOIN recordings r ON r.id = "
        "recording WHERE image IS NOT NULL AND "
        "NOT EXISTS (SELECT 1 FROM pictures p WHERE p.image = m.image AND model = ?) GROUP BY image",
        json_pack("[s]", model), error);
    for (size_t first = 0, all = json_array_size(rows); first < all; first += BATCH) {
        Batch batch = {.library = library, .embedder = embedder, .rows = rows, .first = first};
        int count = (int)MIN(all - first, BATCH);
        if (!rm_progress(progress, "Indexing the slides", (double)first / (double)all, error) ||
            !rm_parallel_for(count, embed_one, &batch, NULL, NULL, error) ||
            !rm_library_run(library, "BEGIN IMMEDIATE", NULL, error))
            return false;
        for (int i = 0; i < count; i++)
            if (!store(library, json_array_get(rows, first + i), model, &batch.embeddings[i], error))
                return false;
        if (!rm_library_run(library, "COMMIT", NULL, error))
            return false;
    }
    return rows != NULL;
}

typedef struct {
    const char *image;
    RmEmbedding embedding;
    float likeness;
    json_t *showing; // its folder and text, once asked for
    bool same;
} Slide;

static void clear_slide(void *slide) {
    json_decref(((Slide *)slide)->showing);
}

static int likelier_first(const void *a, const void *b) {
    return (((const Slide *)a)->likeness < ((const Slide *)b)->likeness) -
           (((const Slide *)a)->likeness > ((const Slide *)b)->likeness);
}

static void rank(GArray *slides, const RmEmbedding *sought, int count) {
    for (Slide *slide = (Slide *)slides->data; slide < (Slide *)slides->data + slides->len; slide++) {
        slide->likeness = -1;
        for (int i = 0; i < count; i++)
            slide->likeness = MAX(slide->likeness, rm_embedding_cosine(&slide->embedding, &sought[i]));
    }
    g_array_sort(slides, likelier_first);
}

static bool look_up(const RmLibrary *library, Slide *slide, GError **error) {
    json_auto_t *rows = slide->showing
                            ? NULL
                            : rm_library_query(library,
                                               "SELECT folder, image, text, label FROM moments JOIN "
                                               "recordings r ON r.id = recording WHERE image = ? LIMIT 1",
                                               json_pack("[s]", slide->image), error);
    slide->showing = slide->showing ? slide->showing : json_incref(json_array_get(rows, 0));
    return slide->showing || (rows && rm_fail(error, "the library changed during the search; try again"));
}

// Of the whole picture and of each screen in it. Returns their number, or -1.
static int embed_screens(const RmMatcher *matcher, const RmImage *photo, RmEmbedding *embeddings,
                         GError **error) {
    RmScreen screens[RM_MOST_SCREENS + 1];
    int count = rm_finder_search(matcher->finder, photo, NULL, screens, error);
    if (count < 0)
        return -1;
    g_autoptr(RmPyramid) pyramid = rm_pyramid_new(rm_plane_from_image(photo));
    for (int i = 0; i <= count; i++) {
        if (i < count && !rm_finder_refine(matcher->finder, photo, &screens[i], error))
            return -1;
        g_autoptr(RmPlane) thumb = rm_pyramid_rectify(
            pyramid, i < count ? screens[i].corners : rm_quad_of_box(0, 0, photo->width, photo->height),
            RM_THUMB_WIDTH, RM_THUMB_HEIGHT);
        if (!rm_embed(matcher->embedder, thumb, &embeddings[i], error))
            return -1;
    }
    return count + 1;
}

// Copies of one slide would crowd out the others, and leave the matcher unable to choose among them.
static GPtrArray *shortlist(const RmLibrary *library, GArray *slides, GPtrArray *paths, GError **error) {
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    for (Slide *slide = (Slide *)slides->data;
         slide < (Slide *)slides->data + slides->len && chosen->len < SHORTLIST; slide++) {
        bool is_copy = false;
        for (guint i = 0; i < chosen->len; i++)
            is_copy |=
                rm_embedding_cosine(&slide->embedding, &((Slide *)chosen->pdata[i])->embedding) > 0.995f;
        if (!is_copy && !look_up(library, slide, error))
            return NULL;
        g_autofree char *path = is_copy ? NULL : picture_path(library, slide->showing);
        if (path && g_file_test(path, G_FILE_TEST_EXISTS)) {
            g_ptr_array_add(chosen, slide);
            g_ptr_array_add(paths, g_steal_pointer(&path));
        }
    }
    return g_steal_pointer(&chosen);
}

static GHashTable *words_of(const Slide *slide) {
    GHashTable *words = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const char *text = json_string_value(json_object_get(slide->showing, "text"));
    g_auto(GStrv) all = g_str_tokenize_and_fold(
        text && !g_regex_match_simple("^Slide \\d+$", text, 0, 0) ? text : "", NULL, NULL);
    for (GStrv word = all; *word; word++)
        g_hash_table_add(words, g_strdup(*word));
    return words;
}

// 1 if the wordier has nearly all the other's words, as a later build does; -1 if not; 0 with too few to
// tell.
static int words_agree(const Slide *a, const Slide *b) {
    g_autoptr(GHashTable) first = words_of(a), second = words_of(b);
    g_autoptr(GList) words = g_hash_table_get_keys(first);
    guint shared = 0, fewer = MIN(g_hash_table_size(first), g_hash_table_size(second));
    for (GList *word = words; word; word = word->next)
        shared += g_hash_table_contains(second, word->data);
    return fewer < LEAST_WORDS ? 0 : shared >= SHARED_WORDS * fewer ? 1 : -1;
}

typedef struct {
    const RmLibrary *library;
    RmMatcher matcher; // its catalogue has that slide alone
    GPtrArray *doubtful;
} Check;

static bool check_one(void *user, int index, GError **error) {
    const Check *check = user;
    Slide *slide = check->doubtful->pdata[index];
    g_autofree char *path = picture_path(check->library, slide->showing);
    g_autoptr(RmImage) picture = rm_still_read(path, RM_PAGE_WIDTH, NULL);
    RmMatch matches[RM_MOST_SCREENS];
    int count = picture ? rm_match(&check->matcher, picture, NULL, matches, error) : 0;
    slide->same = count > 0;
    return count >= 0;
}

static bool find_copies(Check *check, GArray *slides, Slide found, json_t *images, GError **error) {
    g_autoptr(GPtrArray) doubtful = check->doubtful = g_ptr_array_new();
    rank(slides, &found.embedding, 1);
    for (Slide *slide = (Slide *)slides->data;
         slide < (Slide *)slides->data + slides->len && slide->likeness > POSSIBLE; slide++) {
        if (slide->likeness <= SAME && doubtful->len >= MOST_CHECKED)
            break;
        if (!look_up(check->library, slide, error))
            return false;
        int agreement = words_agree(&found, slide);
        slide->same = slide->likeness > 0.995f || (slide->likeness > SAME && agreement > 0);
        if (!slide->same && agreement >= 0)
            g_ptr_array_add(doubtful, slide);
    }
    if (!rm_parallel_for((int)doubtful->len, check_one, check, NULL, NULL, error))
        return false;
    for (guint i = 0; i < slides->len; i++)
        if (g_array_index(slides, Slide, i).same)
            json_array_append_new(images, json_string(g_array_index(slides, Slide, i).image));
    return true;
}

static bool find_images(const RmLibrary *library, GArray *slides, const RmImage *photo, RmMatcher matcher,
                        json_t *images, GError **error) {
    RmEmbedding sought[RM_MOST_SCREENS + 1];
    int screens = embed_screens(&matcher, photo, sought, error);
    if (screens < 0)
        return false;
    rank(slides, sought, screens);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free),
                         chosen = shortlist(library, slides, paths, error);
    if (!chosen || !chosen->len)
        return chosen != NULL;
    g_autoptr(RmCatalogue) candidates = matcher.catalogue =
        rm_catalogue_of_pictures(paths, matcher.embedder, error);
    RmMatch matches[RM_MOST_SCREENS];
    int count = candidates ? rm_match(&matcher, photo, NULL, matches, error) : -1;
    if (count <= 0)
        return count == 0;
    g_autoptr(RmCatalogue) alone = matcher.catalogue = rm_catalogue_new();
    rm_catalogue_borrow(alone, candidates, matches[0].page);
    return find_copies(&(Check){library, matcher, NULL}, slides, *(Slide *)chosen->pdata[matches[0].page],
                       images, error);
}

json_t *rm_library_search_image(const RmLibrary *library, RmSearch search, const char *picture,
                                const RmMatcher *matcher, const RmProgress *progress, GError **error) {
    g_autoptr(RmImage) photo = rm_still_read(picture, PHOTO_SIDE, error);
    json_auto_t *rows = photo && rm_library_embed(library, matcher->embedder, progress, error)
                            ? rm_library_query(library,
                                               "SELECT image, embedding FROM pictures p WHERE EXISTS (SELECT "
                                               "1 FROM moments m WHERE m.image = p.image)",
                                               NULL, error)
                            : NULL;
    json_auto_t *images = json_array();
    g_autoptr(GArray) slides = g_array_new(false, false, sizeof(Slide));
    g_array_set_clear_func(slides, clear_slide);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        Slide slide = {.image = json_string_value(json_object_get(json_array_get(rows, i), "image"))};
        gsize size = 0;
        g_autofree guchar *bytes =
            g_base64_decode(json_string_value(json_object_get(json_array_get(rows, i), "embedding")), &size);
        memcpy(&slide.embedding, bytes, MIN(size, sizeof slide.embedding));
        g_array_append_val(slides, slide);
    }
    return rows && find_images(library, slides, photo, *matcher, images, error)
               ? rm_library_showings(library, search, images, error)
               : NULL;
}
