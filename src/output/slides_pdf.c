#include "output/slides_pdf.h"

#include "base/clock.h"
#include "base/files.h"
#include "media/deck_pdf.h"
#include "media/still.h"
#include "timeline/timeline.h"

#include <cairo-pdf.h>
#include <pango/pangocairo.h>

static const char CREATOR[] = "Reelmap";
static const double LONGER_SIDE = 720; // points: ten inches, as presentation programs have it

typedef struct {
    int number;
    double start;
    const char *label, *image, *text;
    const json_t *lines;
} Showing;

static int compare_showings(const void *a, const void *b) {
    const Showing *first = a, *second = b;
    if (first->number != second->number)
        return first->number < second->number ? -1 : 1;
    return (first->start > second->start) - (first->start < second->start);
}

// By number, then by time.
static bool read_showings(const json_t *timeline, GArray *showings, GError **error) {
    const json_t *track = json_object_get(json_object_get(timeline, "tracks"), "slides");
    if (!json_is_array(track))
        return rm_fail(error, "the timeline has no slides track; index the recording again with it");
    for (size_t i = 0; i < json_array_size(track); i++) {
        Showing showing = {.text = json_string_value(json_object_get(json_array_get(track, i), "text")),
                           .lines = json_object_get(json_array_get(track, i), "lines")};
        if (json_unpack(json_array_get(track, i), "{s:i, s:F, s:s, s:s}", "slide", &showing.number, "start",
                        &showing.start, "label", &showing.label, "image", &showing.image) != 0)
            return rm_fail(error, "span %zu of the slides track lacks its slide, start, label or image",
                           i + 1);
        if (!rm_timeline_is_picture_name(showing.image))
            return rm_fail(error, "span %zu of the slides track names a picture that is not Reelmap's",
                           i + 1);
        g_array_append_val(showings, showing);
    }
    g_array_sort(showings, compare_showings);
    return showings->len > 0 ||
           rm_fail(error, "no slides were found in the recording, so there is nothing to export");
}

// Cairo copies the bytes unseen, so a small decode is what finds a file that was cut off.
static bool measure(GBytes *jpeg, int *width, int *height, GError **error) {
    g_autoptr(RmImage) proof = rm_still_decode(jpeg, 32, error);
    return proof && (rm_jpeg_size(jpeg, width, height) || rm_fail(error, "not a JPEG picture"));
}

// The picture hides it, but it can be found and copied. Lines from a deck have no boxes, and are spread down
// the page.
static void add_text(cairo_t *cairo, const Showing *showing, int width, int height) {
    g_auto(GStrv) lines = g_strsplit(showing->text ? showing->text : "", "\n", 0);
    PangoLayout *layout = pango_cairo_create_layout(cairo);
    for (guint i = 0, count = g_strv_length(lines); i < count; i++) {
        int across = 0, down = 0;
        pango_layout_set_text(layout, lines[i], -1);
        pango_layout_get_pixel_size(layout, &across, &down);
        double row = 1.0 / MAX(count, 16);
        RmBox box = {0.05, i * row, MIN(0.9, row * 0.7 * across / MAX(down, 1) * height / width), 0.7 * row};
        json_unpack(json_array_get(showing->lines, i), "[FFFF]", &box.x, &box.y, &box.width, &box.height);
        if (!(across > 0 && down > 0 && box.width > 0 && box.height > 0))
            continue;
        cairo_save(cairo);
        cairo_translate(cairo, box.x * width, box.y * height);
        cairo_scale(cairo, box.width * width / across, box.height * height / down);
        cairo_move_to(cairo, 0, 0);
        pango_cairo_show_layout(cairo, layout);
        cairo_restore(cairo);
    }
    g_object_unref(layout);
}

static bool add_page(cairo_t *cairo, const Showing *showing, const char *path, GError **error) {
    g_autoptr(GBytes) jpeg = rm_file_read(path, error);
    int width = 0, height = 0;
    if (!jpeg || !measure(jpeg, &width, &height, error))
        return jpeg && rm_blame(error, path);
    // Its pixels are never read: it only carries the JPEG.
    cairo_surface_t *picture = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    cairo_surface_set_mime_data(picture, CAIRO_MIME_TYPE_JPEG, g_bytes_get_data(jpeg, NULL),
                                g_bytes_get_size(jpeg), (cairo_destroy_func_t)g_bytes_unref,
                                g_bytes_ref(jpeg));
    double scale = LONGER_SIDE / MAX(width, height);
    cairo_pdf_surface_set_size(cairo_get_target(cairo), width * scale, height * scale);
    cairo_save(cairo);
    cairo_scale(cairo, scale, scale);
    add_text(cairo, showing, width, height);
    cairo_set_source_surface(cairo, picture, 0, 0);
    cairo_paint(cairo);
    cairo_restore(cairo);
    cairo_show_page(cairo);
    cairo_surface_destroy(picture);
    return cairo_status(cairo) == CAIRO_STATUS_SUCCESS ||
           rm_fail(error, "%s: cannot be made a page: %s", path, cairo_status_to_string(cairo_status(cairo)));
}

static bool add_slides(cairo_t *cairo, const GArray *showings, const char *folder, GError **error) {
    int pages = 0;
    for (guint i = 0; i < showings->len; i++) {
        const Showing *showing = &g_array_index(showings, Showing, i);
        if (i > 0 && showing[-1].number == showing->number)
            continue;
        g_autofree char *path = g_build_filename(folder, showing->image, NULL);
        if (!add_page(cairo, showing, path, error))
            return false;
        g_autofree char *name = g_strdup_printf("%s (%s)", showing->label, rm_clock(showing->start).text);
        g_autofree char *link = g_strdup_printf("page=%d", ++pages);
        cairo_pdf_surface_add_outline(cairo_get_target(cairo), CAIRO_PDF_OUTLINE_ROOT, name, link, 0);
    }
    return true;
}

static cairo_status_t append(void *file, const unsigned char *data, unsigned size) {
    g_string_append_len(file, (const char *)data, size);
    return CAIRO_STATUS_SUCCESS;
}

static void describe(cairo_surface_t *pdf, const json_t *timeline) {
    const char *recording = json_string_value(json_object_get(json_object_get(timeline, "source"), "path"));
    g_autofree char *title = rm_path_stem(recording ? recording : "Slides");
    cairo_pdf_surface_set_metadata(pdf, CAIRO_PDF_METADATA_TITLE, title);
    cairo_pdf_surface_set_metadata(pdf, CAIRO_PDF_METADATA_CREATOR, CREATOR);
}

GBytes *rm_slides_pdf(const json_t *timeline, const char *folder, GError **error) {
    g_autoptr(GArray) showings = g_array_new(false, false, sizeof(Showing));
    if (!read_showings(timeline, showings, error)) {
        rm_blame(error, folder);
        return NULL;
    }
    g_autoptr(GString) file = g_string_new(NULL);
    cairo_surface_t *pdf = cairo_pdf_surface_create_for_stream(append, file, LONGER_SIDE, LONGER_SIDE);
    describe(pdf, timeline);
    cairo_t *cairo = cairo_create(pdf);
    bool made = add_slides(cairo, showings, folder, error);
    cairo_destroy(cairo);
    cairo_surface_finish(pdf);
    cairo_status_t status = cairo_surface_status(pdf);
    cairo_surface_destroy(pdf);
    if (made && status != CAIRO_STATUS_SUCCESS)
        made = rm_fail(error, "%s: cannot make the PDF: %s", folder, cairo_status_to_string(status));
    return made ? g_string_free_to_bytes(g_steal_pointer(&file)) : NULL;
}

bool rm_slides_pdf_is_ours(GBytes *file) {
    RmPdf *pdf = rm_pdf_open(file, NULL, NULL);
    bool ours = pdf && rm_pdf_is_as_created_by(pdf, CREATOR);
    rm_pdf_free(pdf);
    return ours;
}
