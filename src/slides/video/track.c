#include "slides/video/track.h"

#include "slides/video/text.h"

#include <math.h>

// The finder must be this sure of a slide that the screen track does not vouch for.
static const float SURE = 0.8f, LIKELY = 0.52f, POSSIBLE = 0.15f, SURELY_SHARED = 0.85f;

// A sports ground can be labelled a deck for want of a better label, but only faintly.
static const float CLEARLY_SHARED = 0.55f;

// Turning a page replaces this share of its edges, and pages stay this long on average.
static const float TURN = 0.45f;
static const double LEAST_MEAN_SECONDS = 3;
enum { LONG_RUN = 5 };

// Gaps shorter than this are transitions, which the slides on either side share.
static const double SHORTEST_GAP = 0.6;

// A page that is lost for no longer, and then found again, was only hidden.
static const double LONGEST_HIDING = 4;

// The share of the showing for which the screen track has one of these labels.
static double share_labelled(const json_t *screen, size_t first, const RmShowing *showing,
                             const char *const *labels) {
    double seconds = 0, start = 0, end = 0;
    const char *label = NULL;
    for (size_t i = first; json_unpack(json_array_get(screen, i), "{s:F, s:F, s:s}", "start", &start, "end",
                                       &end, "label", &label) == 0 &&
                           start < showing->end;
         i++)
        if (g_strv_contains(labels, label))
            seconds += fmax(0, fmin(end, showing->end) - fmax(start, showing->start));
    return seconds / (showing->end - showing->start);
}

// The screen track takes some slides, such as tables and screenshots, for software. They give themselves away
// by looking like slides to the finder, and by being turned like pages rather than worked in.
static bool are_turned_like_pages(const RmShowing *run, int count, float least_found) {
    double seconds = 0, found = 0;
    int turned = 0;
    for (int i = 0; i < count; i++) {
        seconds += run[i].end - run[i].start;
        found += (run[i].end - run[i].start) * run[i].found;
        turned += i > 0 && run[i].upset > TURN;
    }
    return found >= least_found * seconds && 5 * turned >= 3 * (count - 1) &&
           seconds >= LEAST_MEAN_SECONDS * count;
}

static bool adjoins(const RmShowing *earlier) {
    return earlier[1].start - earlier->end < LONGEST_HIDING;
}

// Vouches for such runs if they are long, or adjoin a slide that is beyond doubt. Less is asked of a run that
// is both, or lies between two different slides: an excursion to another window ends on the slide that it
// left.
static void vouch_for_runs(const RmShowing *all, int count, bool *sure) {
    for (int first = 0, end = 0; first < count; first = end) {
        for (end = first + 1; !sure[first] && end < count && !sure[end] && adjoins(all + end - 1);)
            end++;
        bool follows = first > 0 && adjoins(all + first - 1),
             precedes = end < count && adjoins(all + end - 1),
             within = follows && precedes && all[first - 1].slide != all[end].slide;
        bool beside = follows || precedes, lengthy = end - first >= LONG_RUN;
        if (!sure[first] && (beside || lengthy) &&
            are_turned_like_pages(all + first, end - first,
                                  within || (beside && lengthy) ? POSSIBLE : LIKELY))
            memset(sure + first, true, end - first);
    }
}

// Leaves out what is no slide, and sets the confidence of the rest.
static GArray *choose(const json_t *screen, const GArray *showings, const RmGallery *gallery) {
    const RmShowing *all = (const RmShowing *)showings->data;
    g_autofree bool *sure = g_new(bool, showings->len);
    size_t first = 0;
    for (guint i = 0; i < showings->len; i++) {
        while (first + 1 < json_array_size(screen) &&
               json_number_value(json_object_get(json_array_get(screen, first), "end")) <= all[i].start)
            first++;
        bool shared = share_labelled(screen, first, &all[i], (const char *[]){RM_SHARED_LABEL, NULL}) > 0.5,
             barred = share_labelled(screen, first, &all[i], (const char *[]){"demo", "other", NULL}) > 0.5;
        sure[i] = rm_gallery_page(gallery, all[i].slide) >= 0 ||
                  all[i].shared >= (shared ? CLEARLY_SHARED : SURELY_SHARED) ||
                  (!barred && all[i].found >= SURE);
    }
    vouch_for_runs(all, (int)showings->len, sure);
    GArray *chosen = g_array_new(false, false, sizeof(RmShowing));
    for (guint i = 0; i < showings->len; i++) {
        RmShowing showing = all[i];
        if (showing.confidence == 0)
            showing.confidence = fmaxf(showing.shared, showing.found);
        if (sure[i])
            g_array_append_val(chosen, showing);
    }
    return chosen;
}

// A page may have several slides in the gallery, if it was matched late. The first stands for all.
static void unite_pages(GArray *showings, const RmGallery *gallery) {
    g_autoptr(GHashTable) slides = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < showings->len; i++) {
        RmShowing *showing = &g_array_index(showings, RmShowing, i);
        int page = rm_gallery_page(gallery, showing->slide);
        void *slide = NULL;
        if (page >= 0 && g_hash_table_lookup_extended(slides, GINT_TO_POINTER(page), NULL, &slide))
            showing->slide = GPOINTER_TO_INT(slide);
        else if (page >= 0)
            g_hash_table_insert(slides, GINT_TO_POINTER(page), GINT_TO_POINTER(showing->slide));
    }
}

// How many showings after `from` to skip to reach its own slide again, having been hidden; -1 if it is not.
static int hidden_for(const GArray *showings, guint from, const RmGallery *gallery) {
    const RmShowing *all = (const RmShowing *)showings->data;
    bool paged = rm_gallery_page(gallery, all[from].slide) >= 0;
    for (guint i = from + 1;
         i < showings->len && all[i].start - all[from].end < (paged ? LONGEST_HIDING : SHORTEST_GAP); i++) {
        if (all[i].slide == all[from].slide)
            return i == from + 1 && all[i].start - all[from].end >= SHORTEST_GAP ? -1 : (int)(i - from - 1);
        if (!paged || rm_gallery_page(gallery, all[i].slide) >= 0 || all[i].shared > 0.5f)
            break;
    }
    return -1;
}

static void join(GArray *showings, const RmGallery *gallery) {
    RmShowing *all = (RmShowing *)showings->data;
    guint kept = 0;
    for (guint i = 0; i < showings->len; i++) {
        RmShowing joined = all[i];
        for (int skipped; (skipped = hidden_for(showings, i, gallery)) >= 0;) {
            i += skipped + 1;
            joined.end = all[i].end;
            joined.confidence = fmaxf(joined.confidence, all[i].confidence);
        }
        if (kept && joined.start - all[kept - 1].end < SHORTEST_GAP)
            joined.start = all[kept - 1].end = (joined.start + all[kept - 1].end) / 2;
        all[kept++] = joined;
    }
    g_array_set_size(showings, kept);
}

static void clear_listed(void *data) {
    RmListed *listed = data;
    g_free(listed->label);
    json_decref(listed->fields);
}

static bool list_slide(const RmGallery *gallery, int slide, int number, const RmCatalogue *catalogue,
                       RmListed *listed, GError **error) {
    int index = rm_gallery_page(gallery, slide);
    RmPage page = index >= 0 ? rm_catalogue_page(catalogue, index) : (RmPage){0};
    g_autofree char *deck = page.deck ? g_utf8_make_valid(page.deck, -1) : NULL;
    listed->label = page.title ? g_strdup(page.title) : g_strdup_printf("Slide %d", number);
    listed->fields = json_pack("{s:i, s:s?, s:o}", "slide", number, "deck", deck, "page",
                               deck ? json_integer(page.number) : json_null());
    listed->titled = page.title != NULL;
    json_object_set_new(listed->fields, "text", page.text ? json_string(page.text) : NULL);
    return (listed->picture = rm_gallery_picture(gallery, slide, page.aspect, error)) >= 0;
}

bool rm_slides_write_track(RmTimeline *timeline, const json_t *screen, const GArray *showings,
                           const RmGallery *gallery, const RmMatcher *matcher, GError **error) {
    g_autoptr(GArray) chosen = choose(screen, showings, gallery),
                      spans = g_array_new(false, false, sizeof(RmSpan)),
                      slides = g_array_new(false, true, sizeof(RmListed));
    unite_pages(chosen, gallery);
    join(chosen, gallery);
    g_array_set_clear_func(slides, clear_listed);
    g_array_set_size(slides, rm_gallery_count(gallery));
    int number = 0;
    for (guint i = 0; i < chosen->len; i++) {
        const RmShowing *showing = &g_array_index(chosen, RmShowing, i);
        RmListed *listed = &g_array_index(slides, RmListed, showing->slide);
        if (!listed->label &&
            !list_slide(gallery, showing->slide, ++number, matcher->catalogue, listed, error))
            return false;
    }
    if (matcher->language && !rm_read_slides((RmListed *)slides->data, (int)slides->len, timeline,
                                             matcher->language, matcher->progress, error))
        return false;
    for (guint i = 0; i < chosen->len; i++) {
        const RmShowing *showing = &g_array_index(chosen, RmShowing, i);
        const RmListed *listed = &g_array_index(slides, RmListed, showing->slide);
        RmSpan span = {showing->start,      showing->end,    listed->label,
                       showing->confidence, listed->picture, listed->fields};
        g_array_append_val(spans, span);
    }
    rm_timeline_add_track(timeline, RM_SLIDES_TRACK, (const RmSpan *)spans->data, (int)spans->len);
    return true;
}
