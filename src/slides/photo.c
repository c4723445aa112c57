#include "slides/photo.h"

#include "base/files.h"
#include "base/json.h"
#include "media/still.h"
#include "vision/warp.h"

#include <math.h>

enum { STRAIGHT_SIDE = 2400, STRAIGHT_SOURCE_SIDE = 6000, STRAIGHT_QUALITY = 90 };

static json_t *describe(const RmCatalogue *catalogue, RmMatch match) {
    RmPage page = rm_catalogue_page(catalogue, match.page);
    json_t *corners = json_array();
    for (int i = 0; i < 4; i++)
        json_array_append_new(corners, json_pack("[f, f]", round(match.corners.corners[i].x * 10) / 10,
                                                 round(match.corners.corners[i].y * 10) / 10));
    return json_pack("{s:s, s:i, s:s?, s:f, s:o}", "deck", page.deck, "page", page.number, "title",
                     page.title, "confidence", round(match.confidence * 1000.0) / 1000, "corners", corners);
}

// In the page's shape, and with as much detail as the photo has.
static GBytes *straighten(RmStill still, RmQuad corners, double aspect, GError **error) {
    RmRect full;
    g_autoptr(RmImage) photo = rm_still_load(still, STRAIGHT_SOURCE_SIDE, &full, error);
    if (!photo)
        return NULL;
    corners = rm_quad_scale(corners, (double)photo->width / full.width, (double)photo->height / full.height);
    RmPoint size = rm_quad_size(corners);
    int side = (int)CLAMP(fmax(size.x, size.y), 16, STRAIGHT_SIDE);
    RmRect shape = rm_rect_fit(aspect, (RmRect){0, 0, side, side});
    g_autoptr(RmImage) straight = rm_image_rectify(photo, corners, shape.width, shape.height);
    return rm_jpeg_encode(straight, STRAIGHT_QUALITY, error);
}

// Under the first name that is free or already holds this very picture, so that nothing is replaced.
static json_t *write_picture(const char *stem, int page, GBytes *jpeg, GError **error) {
    static GMutex lock; // photos from different folders may share a name
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    for (int copy = 1;; copy++) {
        g_autofree char *path = copy == 1 ? g_strdup_printf("%s-page%d.jpg", stem, page)
                                          : g_strdup_printf("%s-page%d-%d.jpg", stem, page, copy);

        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            return rm_file_write(path, g_bytes_get_data(jpeg, NULL), g_bytes_get_size(jpeg), error)
                       ? rm_json_name(path)
                       : NULL;
        g_autoptr(GBytes) there = rm_file_read(path, NULL);
        if (there && g_bytes_equal(there, jpeg))
            return rm_json_name(path);
    }
}

json_t *rm_photo_match(const RmMatcher *matcher, RmStill still, const char *stem, GError **error) {
    RmRect full;
    RmMatch matches[RM_MOST_SCREENS];
    g_autoptr(RmImage) photo = rm_still_load(still, RM_PHOTO_SIDE, &full, error);
    int count = photo ? rm_match(matcher, photo, NULL, matches, error) : -1;
    if (count <= 0)
        return count ? NULL
                     : json_pack("{s:n, s:n, s:n, s:f, s:n, s:[]}", "deck", "page", "title", "confidence",
                                 0.0, "corners", "also");
    json_auto_t *found = json_array();
    for (RmMatch *match = matches; match < matches + count; match++) {
        match->corners = rm_quad_scale(match->corners, (double)full.width / photo->width,
                                       (double)full.height / photo->height);
        json_t *one = describe(matcher->catalogue, *match);
        json_array_append_new(found, one);
        RmPage page = rm_catalogue_page(matcher->catalogue, match->page);
        g_autoptr(GBytes) jpeg = stem ? straighten(still, match->corners, page.aspect, error) : NULL;
        if (stem &&
            (!jpeg || json_object_set_new(one, "image", write_picture(stem, page.number, jpeg, error)) != 0))
            return NULL;
    }
    json_t *surest = json_incref(json_array_get(found, 0));
    json_array_remove(found, 0);
    json_object_set(surest, "also", found);
    return surest;
}
