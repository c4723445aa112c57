#include "slides/identify.h"

#include "slides/compare.h"
#include "slides/index.h"
#include "vision/align.h"

#include <math.h>

// Pages are aligned at an eighth of their size, ranked at a quarter, and told apart at the screen's own size.
enum { ROUGH = 8, MIDDLING = 4 };
enum { LEADS = 8, SHORTLIST = 10, MOST_CANDIDATES = SHORTLIST + 5, MOST_FINALISTS = 6, TEMPLATE_PAGES = 4 };

// A lead this good needs no other, and a page this far behind the nearest embedding is not worth aligning.
static const double GOOD_FIT = 0.55, FAR_BEHIND = 0.3;

// A page that ranks this close to the best may be a build or a twin of it.
static const double CLOSE_RANK = 0.7, CLEAR_PREFERENCE = 0.4;

// In a recording, the odds of the page just shown, and of the next, are this many times better.
static const float EXPECTED = 5;

static int shortlist(const RmQuery *query, RmQuad corners, int count, int *pages, float *cosines,
                     GError **error) {
    g_autoptr(RmPlane) thumb = rm_pyramid_rectify(query->picture, corners, RM_THUMB_WIDTH, RM_THUMB_HEIGHT);
    RmEmbedding embedding;
    return rm_embed(query->matcher->embedder, thumb, &embedding, error)
               ? rm_catalogue_nearest(query->matcher->catalogue, &embedding, count, pages, cosines)
               : -1;
}

static bool align_page(const RmQuery *query, int shrink, bool from_afar, RmLead *lead, GError **error) {
    g_autoptr(RmPlane) page = rm_catalogue_picture(query->matcher->catalogue, lead->page, shrink, error);
    if (!page)
        return false;
    RmAlignment aligned = rm_align(query->picture, lead->corners, page, from_afar);
    *lead = (RmLead){lead->page, aligned.quad, aligned.fit};
    return true;
}

bool rm_lead_improve(const RmQuery *query, RmQuad corners, RmLead *lead, GError **error) {
    int pages[LEADS];
    float cosines[LEADS];
    int count = shortlist(query, corners, LEADS, pages, cosines, error);
    for (int i = 0; i < count && cosines[i] > cosines[0] - FAR_BEHIND && lead->fit < GOOD_FIT; i++) {
        RmLead own = {pages[i], corners, 0};
        if (!align_page(query, ROUGH, true, &own, error))
            return false;
        *lead = own.fit > lead->fit ? own : *lead;
    }
    return count >= 0;
}

typedef struct {
    int page;
    double rank;
    RmPrint print;
} Candidate;

typedef struct {
    const RmQuery *query;
    RmLead lead;
    Candidate candidates[MOST_CANDIDATES];
    int count;
    RmPrint screen;
} Contest;

static void clear_contest(Contest *contest) {
    for (int i = 0; i < contest->count; i++)
        rm_print_clear(&contest->candidates[i].print);
    rm_print_clear(&contest->screen);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Contest, clear_contest)

static void enter(Contest *contest, int page) {
    for (int i = 0; i < contest->count; i++)
        if (contest->candidates[i].page == page)
            return;
    if (page >= 0 && page < rm_catalogue_count(contest->query->matcher->catalogue) &&
        contest->count < MOST_CANDIDATES)
        contest->candidates[contest->count++] = (Candidate){.page = page};
}

// With the corners now true, the embedding is asked again.
static bool enter_candidates(Contest *contest, GError **error) {
    int pages[SHORTLIST];
    float cosines[SHORTLIST];
    int count = shortlist(contest->query, contest->lead.corners, SHORTLIST, pages, cosines, error);
    enter(contest, contest->lead.page);
    for (int i = 0; i < count && (i <= TEMPLATE_PAGES || cosines[i] > cosines[0] - FAR_BEHIND); i++)
        enter(contest, pages[i]);
    for (int step = -1; step <= 1; step++) // builds
        enter(contest, contest->lead.page + step);
    for (int step = 0; contest->query->before && step <= 1; step++)
        enter(contest, contest->query->before->page + step);
    return count >= 0;
}

// Takes the prints of the screen and of the first `count` candidates.
static bool take_prints(Contest *contest, int shrink, int count, GError **error) {
    const RmCatalogue *catalogue = contest->query->matcher->catalogue;
    g_autoptr(RmPlane) lead = rm_catalogue_picture(catalogue, contest->lead.page, shrink, error);
    if (!lead)
        return false;
    g_autoptr(RmPlane) screen =
        rm_pyramid_rectify(contest->query->picture, contest->lead.corners, lead->width, lead->height);
    rm_print_clear(&contest->screen);
    contest->screen = rm_print_take(screen, 0);

    float blur = rm_print_blur(&contest->screen, lead);

    for (Candidate *candidate = contest->candidates; candidate < contest->candidates + count; candidate++) {
        g_autoptr(RmPlane) page = rm_catalogue_picture(catalogue, candidate->page, shrink, error);
        if (!page)
            return false;
        rm_print_clear(&candidate->print);
        candidate->print = rm_print_take(page, blur);

        candidate->rank = rm_plane_likeness(contest->screen.marks, candidate->print.marks);
    }
    return true;
}

static int better_first(const void *a, const void *b) {
    const Candidate *first = a, *second = b;
    return first->rank == second->rank ? first->page - second->page : first->rank < second->rank ? 1 : -1;
}

static bool rank_candidates(Contest *contest, GError **error) {
    if (!take_prints(contest, MIDDLING, contest->count, error))
        return false;
    qsort(contest->candidates, contest->count, sizeof(Candidate), better_first);
    return true;
}

// Decks mostly run forwards: of pages that look alike, this prefers the one shown before, then the next ones.
static int remoteness(const RmQuery *query, int page) {
    int ahead = page - (query->before ? query->before->page : 0);
    return ahead >= 0 ? ahead : -3 * ahead;
}

// `clarity` falls from 1 towards 0 where the screen hardly tells the winner from a page that does differ.
static int settle_finalists(const Contest *contest, int finalists, double *clarity) {
    const Candidate *winner = contest->candidates;
    *clarity = 1;
    for (const Candidate *rival = winner + 1; rival < contest->candidates + finalists; rival++) {
        double preference = rm_print_prefers(&contest->screen, &rival->print, &winner->print);
        if (preference > 0 || (preference == 0 && remoteness(contest->query, rival->page) <
                                                      remoteness(contest->query, winner->page))) {
            winner = rival;
            *clarity = 1;
        }
        if (preference != 0)
            *clarity = fmin(*clarity, fabs(preference) / CLEAR_PREFERENCE);
    }
    return (int)(winner - contest->candidates);
}

static int finest_shrink(RmQuad corners) {
    double width = sqrt(rm_quad_area(corners) * RM_PAGE_WIDTH / RM_PAGE_HEIGHT);
    return width > 0.8 * RM_PAGE_WIDTH ? 1 : width > 0.28 * RM_PAGE_WIDTH ? 2 : MIDDLING;
}

bool rm_lead_settle(const RmQuery *query, RmLead lead, RmMatch *match, GError **error) {
    g_auto(Contest) contest = {.query = query, .lead = lead};
    if (!align_page(query, MIDDLING, true, &contest.lead, error) || !enter_candidates(&contest, error) ||
        !rank_candidates(&contest, error))
        return false;
    if (contest.candidates[0].page != lead.page) {
        contest.lead.page = contest.candidates[0].page;
        if (!align_page(query, MIDDLING, true, &contest.lead, error) || !rank_candidates(&contest, error))
            return false;
    }
    int finalists = 1;
    while (finalists < MIN(contest.count, MOST_FINALISTS) &&
           contest.candidates[finalists].rank > CLOSE_RANK * contest.candidates[0].rank)
        finalists++;
    const RmPrint *others[TEMPLATE_PAGES];
    int other_count = MIN(TEMPLATE_PAGES, contest.count - finalists);
    for (int i = 0; i < other_count; i++)
        others[i] = &contest.candidates[finalists + i].print;
    float confidence =
        rm_print_confidence(&contest.screen, &contest.candidates[0].print, others, other_count);
    if (query->before && remoteness(query, contest.candidates[0].page) <= 1)
        confidence = EXPECTED * confidence / (EXPECTED * confidence + 1 - confidence);
    if (confidence < RM_LEAST_CONFIDENCE)
        return true;
    int shrink = finest_shrink(contest.lead.corners);
    if (finalists > 1 && shrink < MIDDLING &&
        (!align_page(query, 2, false, &contest.lead, error) ||
         !take_prints(&contest, shrink, finalists, error)))
        return false;
    double clarity = 1;
    int winner = settle_finalists(&contest, finalists, &clarity);
    *match = (RmMatch){contest.candidates[winner].page,
                       (float)(RM_LEAST_CONFIDENCE + clarity * (confidence - RM_LEAST_CONFIDENCE)),
                       contest.lead.corners};
    return true;
}
