#include "slides/eval.h"

#include "base/json.h"
#include "base/parallel.h"
#include "media/still.h"
#include "slides/builds.h"
#include "slides/photo.h"
#include "slides/sets.h"
#include "train/confusion.h"
#include "vision/warp.h"

// Each figure is a share of the photos to which it applies.
typedef enum { RIGHT, WRONG, EMBEDDING, NO_PAGE, OTHER_DECK, PAGE_CUT, SCREEN_FOUND, FIGURES } Figure;
static const char *const figure_names[FIGURES] = {"right",
                                                  "wrong",
                                                  "embedding_right",
                                                  "claimed_without_page",
                                                  "claimed_in_other_deck",
                                                  "claimed_with_page_cut",
                                                  "screen_found"};

// A screen counts as found when no corner is farther off than this share of its size.
static const double CORNER_TOLERANCE = 0.05;

typedef struct {
    int hits[FIGURES], counts[FIGURES];
} Tally;

typedef struct {
    Tally tally;
    int answer; // the page given, from 1; 0 for none, and -1 for one of the padding
} Outcome;

typedef struct {
    const RmMatcher *matcher;
    const RmSlideSet *set;
    const RmCatalogue *own, *other; // either may be NULL
    Outcome *outcomes;
} Trial;

static void count(Tally *tally, Figure figure, bool hit) {
    tally->hits[figure] += hit;
    tally->counts[figure]++;
}

// The pages of `deck` that are not `cut`, then the padding.
static RmCatalogue *padded(const Trial *trial, const RmCatalogue *deck, const bool *cut) {
    RmCatalogue *catalogue = rm_catalogue_new();
    for (int page = 0; page < rm_catalogue_count(deck); page++)
        if (!cut || !cut[page])
            rm_catalogue_borrow(catalogue, deck, page);
    const RmCatalogue *padding = trial->matcher->catalogue;
    for (int page = 0; padding && page < rm_catalogue_count(padding); page++)
        rm_catalogue_borrow(catalogue, padding, page);
    return catalogue;
}

// `answer` is as in an Outcome, where nothing is cut.
static bool ask(const Trial *trial, const RmCatalogue *deck, const bool *cut, const RmImage *picture,
                RmMatch *surest, int *answer, GError **error) {
    g_autoptr(RmCatalogue) catalogue = padded(trial, deck, cut);
    RmMatch matches[RM_MOST_SCREENS] = {0};
    int found = rm_match(&(RmMatcher){.finder = trial->matcher->finder,
                                      .embedder = trial->matcher->embedder,
                                      .catalogue = catalogue},
                         picture, NULL, matches, error);
    *surest = matches[0];
    *answer = found <= 0 ? 0 : surest->page < rm_catalogue_count(deck) ? surest->page + 1 : -1;
    return found >= 0;
}

static bool score_embedding(const Trial *trial, const RmSetPhoto *photo, const RmImage *picture,
                            RmQuad corners, Tally *tally, GError **error) {
    g_autoptr(RmCatalogue) catalogue = padded(trial, trial->own, NULL);
    g_autoptr(RmPyramid) pyramid = rm_pyramid_new(rm_plane_from_image(picture));
    g_autoptr(RmPlane) thumb = rm_pyramid_rectify(pyramid, corners, RM_THUMB_WIDTH, RM_THUMB_HEIGHT);
    RmEmbedding embedding;
    int page = 0;
    if (!rm_embed(trial->matcher->embedder, thumb, &embedding, error))
        return false;
    rm_catalogue_nearest(catalogue, &embedding, 1, &page, &(float){0});
    count(tally, EMBEDDING, rm_photo_shows(photo, page + 1));
    return true;
}

// The finder alone, against marked corners; and the embedding alone, on the finder's surest slide.
static bool score_networks(const Trial *trial, const RmSetPhoto *photo, const RmImage *picture, RmRect full,
                           Tally *tally, GError **error) {
    RmScreen screens[RM_MOST_SCREENS],
        surest = {.corners = rm_quad_of_box(0, 0, picture->width, picture->height)};
    int found = rm_finder_search(trial->matcher->finder, picture, NULL, screens, error);
    for (int i = 0; i < found; i++) {
        if (!rm_finder_refine(trial->matcher->finder, picture, &screens[i], error))
            return false;
        surest = screens[i].screen * screens[i].slide > surest.screen * surest.slide ? screens[i] : surest;
    }
    for (guint m = 0; photo->screens && m < photo->screens->len; m++) {
        RmMarked marked = g_array_index(photo->screens, RmMarked, m);
        RmQuad truth = rm_quad_scale(marked.corners, (double)picture->width / full.width,
                                     (double)picture->height / full.height);
        bool near = false;
        for (int i = 0; i < found; i++)
            near |= rm_quad_distance(truth, screens[i].corners) <= CORNER_TOLERANCE;
        if (marked.slide)
            count(tally, SCREEN_FOUND, near);
    }
    return found >= 0 && (!photo->pages || !photo->pages->len ||
                          score_embedding(trial, photo, picture, surest.corners, tally, error));
}

static bool score_claims(const Trial *trial, const RmSetPhoto *photo, const RmImage *picture, Tally *tally,
                         GError **error) {
    RmMatch surest;
    int answer = 0;
    if (trial->other) {
        if (!ask(trial, trial->other, NULL, picture, &surest, &answer, error))
            return false;
        count(tally, OTHER_DECK, answer != 0);
    }
    if (!photo->pages->len)
        return true;
    g_autofree bool *cut = g_new0(bool, rm_catalogue_count(trial->own));
    for (guint i = 0; i < photo->pages->len; i++)
        if (!rm_builds_mark(trial->own, g_array_index(photo->pages, int, i) - 1, cut, error))
            return false;
    if (!ask(trial, trial->own, cut, picture, &surest, &answer, error))
        return false;
    count(tally, PAGE_CUT, answer != 0);
    return true;
}

static bool score_photo(void *user, int index, GError **error) {
    const Trial *trial = user;
    const RmSetPhoto *photo = rm_set_photo(trial->set, index);
    Outcome *outcome = &trial->outcomes[index];
    RmRect full;
    RmMatch surest;
    g_autoptr(RmImage) picture = rm_still_load((RmStill){.path = photo->path}, RM_PHOTO_SIDE, &full, error);
    if (!picture || !score_networks(trial, photo, picture, full, &outcome->tally, error))
        return false;
    if (!photo->pages)
        return true;
    if (!ask(trial, trial->own, NULL, picture, &surest, &outcome->answer, error))
        return false;
    if (photo->pages->len) {
        count(&outcome->tally, RIGHT, rm_photo_shows(photo, outcome->answer));
        count(&outcome->tally, WRONG, outcome->answer && !rm_photo_shows(photo, outcome->answer));
    } else {
        count(&outcome->tally, NO_PAGE, outcome->answer != 0);
    }
    return score_claims(trial, photo, picture, &outcome->tally, error);
}

static void add_tally(Tally *sum, const Tally *part) {
    for (Figure figure = 0; figure < FIGURES; figure++) {
        sum->hits[figure] += part->hits[figure];
        sum->counts[figure] += part->counts[figure];
    }
}

static json_t *tally_json(const Tally *tally) {
    json_t *json = json_object();
    for (Figure f = 0; f < FIGURES; f++)
        json_object_set_new(json, figure_names[f],
                            json_pack("{s:i, s:i, s:o}", "count", tally->hits[f], "of", tally->counts[f],
                                      "share", rm_json_ratio(tally->hits[f], tally->counts[f])));
    return json;
}

static bool score_set(Trial trial, Tally *total, json_t *rows, json_t *errors, const RmProgress *progress,
                      GError **error) {
    int photos = (int)trial.set->photos->len;
    g_autofree Outcome *outcomes = trial.outcomes = g_new0(Outcome, photos);
    if ((trial.own && !rm_set_fits_deck(trial.set, rm_catalogue_count(trial.own), error)) ||
        !rm_parallel_for(photos, score_photo, &trial, progress, "Matching", error))
        return false;
    Tally tally = {0};
    for (int i = 0; i < photos; i++) {
        const Outcome *outcome = &outcomes[i];
        add_tally(&tally, &outcome->tally);
        if (outcome->tally.hits[RIGHT] < outcome->tally.counts[RIGHT] || outcome->tally.hits[NO_PAGE])
            json_array_append_new(
                errors, json_pack("{s:o, s:o}", "file", rm_json_name(rm_set_photo(trial.set, i)->path),
                                  "page", outcome->answer > 0 ? json_integer(outcome->answer) : json_null()));
    }
    json_t *row = tally_json(&tally);
    json_object_set_new(row, "set", rm_json_name(trial.set->folder));
    json_array_append_new(rows, row);
    add_tally(total, &tally);
    return true;
}

json_t *rm_slides_score_photos(const RmMatcher *matcher, const GPtrArray *sets, const char *password,
                               const RmProgress *progress, GError **error) {
    g_autoptr(GPtrArray) decks = g_ptr_array_new_with_free_func((GDestroyNotify)rm_catalogue_free);
    for (guint s = 0; s < sets->len; s++) {
        const char *deck = ((const RmSlideSet *)sets->pdata[s])->deck;
        g_ptr_array_add(decks, deck ? rm_catalogue_open((const char *[]){deck, NULL}, password,
                                                        matcher->embedder, progress, error)
                                    : NULL);
        if (deck && !decks->pdata[s])
            return NULL;
    }
    Tally total = {0};
    json_auto_t *rows = json_array();
    json_auto_t *errors = json_array();
    for (guint s = 0; s < sets->len; s++) {
        const RmCatalogue *other = NULL;
        for (guint next = 1; next < sets->len && !other; next++)
            other = decks->pdata[(s + next) % sets->len];
        if (!score_set((Trial){matcher, sets->pdata[s], decks->pdata[s], other, NULL}, &total, rows, errors,
                       progress, error))
            return NULL;
    }
    json_t *result = tally_json(&total);
    json_object_update_new(result, json_pack("{s:O, s:O}", "sets", rows, "errors", errors));
    return result;
}
