#include "slides/video/sight.h"

#include "media/jpeg.h"
#include "slides/video/crop.h"

#include <math.h>

enum { GLANCE_SIDE = 480, PICTURE_SIDE = 1920, PICTURE_QUALITY = 89 };

// Doubtful frames are kept, since the finished screen track may yet vouch for them.
static const float LIKELY_CAMERA = 0.9f, LEAST_SLIDE = 0.25f, LEAST_SCREEN = 0.3f;

// With odds of a deck or a camera below the first, a picture is software. It may yet be a slide that shows
// some, unless the finder's odds are below the second.
static const float SURELY_SOFTWARE = 0.2f, POSSIBLE_SLIDE = 0.15f;

// A side that leans by more than this was seen through a camera, whatever the screen analysis says.
static const double KEYSTONE = 0.04;

static bool is_keystoned(RmQuad quad) {
    const RmPoint *c = quad.corners, size = rm_quad_size(quad);
    return fmax(fabs(c[0].y - c[1].y), fabs(c[3].y - c[2].y)) > KEYSTONE * size.x ||
           fmax(fabs(c[0].x - c[3].x), fabs(c[1].x - c[2].x)) > 1.5 * KEYSTONE * size.y;
}

static bool locate(const RmMatcher *matcher, const RmLook *look, RmSight *sight, bool *promising,
                   GError **error) {
    // A user's own screen model may lack either label, and the finder then decides alone.
    float shared = rm_look_odds(look, RM_SHARED_LABEL), camera = rm_look_odds(look, RM_CAMERA_LABEL);
    g_autoptr(RmImage) glance = rm_look_picture(look, GLANCE_SIDE, error);
    RmScreen screens[RM_MOST_SCREENS], best = {0};
    int count = glance ? rm_finder_search(matcher->finder, glance, NULL, screens, error) : -1;
    for (int i = 0; i < count; i++)
        if (screens[i].screen * screens[i].slide > 1.2f * best.screen * best.slide)
            best = screens[i];
    bool found = best.screen >= LEAST_SCREEN;
    sight->shared = isnan(shared) ? 0 : shared;

    sight->slide = found ? best.slide : 0;
    float least = sight->software ? POSSIBLE_SLIDE : camera > LIKELY_CAMERA ? LEAST_SLIDE : 0;
    *promising = sight->slide >= least || (matcher->catalogue && found);
    if (count < 0 || !*promising)
        return count >= 0;
    if (found && !rm_finder_refine(matcher->finder, glance, &best, error))
        return false;
    sight->slide = found ? (sight->slide + best.slide) / 2 : 0;
    sight->filmed = found && (camera > 0.5f || is_keystoned(best.corners));
    RmQuad quad = sight->filmed ? best.corners : rm_crop_shared(glance, found ? &best.corners : NULL);
    sight->quad = rm_quad_scale(quad, 1.0 / glance->width, 1.0 / glance->height);
    *promising = !rm_crop_is_blank(glance, quad);
    return true;
}

RmSight *rm_sight_take(const RmMatcher *matcher, const RmLook *look, GError **error) {
    g_autoptr(RmSight) sight = g_new0(RmSight, 1);
    bool promising = false;
    sight->software =
        rm_look_odds(look, RM_SHARED_LABEL) + rm_look_odds(look, RM_CAMERA_LABEL) < SURELY_SOFTWARE;
    sight->passed_over = sight->software && !look->gated;
    if (sight->passed_over)
        return g_steal_pointer(&sight);
    if (!locate(matcher, look, sight, &promising, error))
        return NULL;
    if (promising) {
        g_autoptr(RmImage) picture = rm_look_picture(look, PICTURE_SIDE, error);
        if (!picture || !(sight->jpeg = rm_jpeg_encode(picture, PICTURE_QUALITY, error)))
            return NULL;
        sight->width = picture->width;
        sight->height = picture->height;
    }
    return g_steal_pointer(&sight);
}

RmSight *rm_sight_copy(const RmSight *sight) {
    if (sight->jpeg)
        g_bytes_ref(sight->jpeg);
    return g_memdup2(sight, sizeof *sight);
}

void rm_sight_free(RmSight *sight) {
    if (sight)
        g_clear_pointer(&sight->jpeg, g_bytes_unref);
    g_free(sight);
}
