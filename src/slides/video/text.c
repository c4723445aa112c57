#include "slides/video/text.h"

#include "base/parallel.h"
#include "media/jpeg.h"
#include "media/ocr.h"
#include "media/scale.h"

#include <math.h>

// Small type is read better enlarged.
enum { LEAST_WIDTH = 1000, ENLARGED_WIDTH = 1280, LONGEST_TITLE = 140 };
// In heights of the slide: how far down a title may begin, and its least size.
static const double TITLE_DEPTH = 0.55, SMALLEST_TITLE = 0.028, SURE = 0.75;

typedef struct {
    RmListed *slides;
    RmTimeline *timeline;
    RmOcr *ocr;
    GError *missing;
} Reading;

// A line's box depends on which letters it has, and its width for each letter hardly does.
static double size_of(const RmReadLine *line, double aspect) {
    return sqrt(line->box.height * 2 * line->box.width * aspect / (double)g_utf8_strlen(line->text, -1));
}

// The largest sure line, the higher the better, with the lines of its size that adjoin it.
static char *title_of(const GArray *all, double aspect) {
    const RmReadLine *lines = (RmReadLine *)all->data, *end = lines + all->len, *best = NULL;
    for (const RmReadLine *line = lines; line < end; line++)
        if (line->confidence >= SURE && g_utf8_strlen(line->text, -1) >= 3 && line->box.y < TITLE_DEPTH &&
            size_of(line, aspect) >= SMALLEST_TITLE &&
            (!best || size_of(line, aspect) * (1 - line->box.y) > size_of(best, aspect) * (1 - best->box.y)))
            best = line;
    if (!best)
        return NULL;
    GString *title = g_string_new(best->text);
    for (int step = -1; step <= 1; step += 2)
        for (const RmReadLine *line = best + step;
             line >= lines && line < end && title->len + strlen(line->text) < LONGEST_TITLE; line += step) {
            if (fabs(log(size_of(line, aspect) / size_of(best, aspect))) > 0.17 ||
                fabs(line->box.y - line[-step].box.y) > 1.7 * size_of(best, aspect) ||
                line->box.x > best->box.x + best->box.width || best->box.x > line->box.x + line->box.width)
                break;
            g_string_insert(g_string_insert_c(title, step < 0 ? 0 : -1, ' '), step < 0 ? 0 : -1, line->text);
        }
    return g_string_free(title, false);
}

static void take_lines(RmListed *slide, const GArray *lines, double aspect) {
    g_autoptr(GString) text = g_string_new(NULL);
    json_t *boxes = json_array();
    for (guint i = 0; i < lines->len; i++) {
        RmReadLine line = g_array_index(lines, RmReadLine, i);
        g_string_append(i ? g_string_append_c(text, '\n') : text, line.text);
        json_array_append_new(
            boxes, json_pack("[f, f, f, f]", round(line.box.x * 1e3) / 1e3, round(line.box.y * 1e3) / 1e3,
                             round(line.box.width * 1e3) / 1e3, round(line.box.height * 1e3) / 1e3));
    }
    json_object_update_new(slide->fields, json_pack("{s:s, s:o}", "text", text->str, "lines", boxes));
    char *title = slide->titled ? NULL : title_of(lines, aspect);
    if (title) {
        g_free(slide->label);
        slide->label = title;
    }
}

static bool read_slide(void *user, int index, GError **error) {
    Reading *reading = user;
    RmListed *slide = &reading->slides[index];
    if (!slide->label || json_object_get(slide->fields, "text") || g_atomic_pointer_get(&reading->missing))
        return true;
    g_autoptr(GBytes) jpeg = NULL;
#pragma omp critical(rm_timeline_spool)
    jpeg = rm_timeline_kept_picture(reading->timeline, slide->picture, error);
    g_autoptr(RmImage) picture = jpeg ? rm_jpeg_decode(jpeg, 1, error) : NULL;
    if (!picture)
        return false;
    double aspect = (double)picture->width / picture->height;
    g_autoptr(RmImage) enlarged =
        MAX(picture->width, picture->height) < LEAST_WIDTH
            ? rm_image_resize(picture, NULL, (int)fmax(ENLARGED_WIDTH * fmin(aspect, 1), 1),
                              (int)fmax(ENLARGED_WIDTH / fmax(aspect, 1), 1))
            : NULL;
    GError *failure = NULL;
    g_autoptr(GArray) lines = rm_ocr_read(reading->ocr, enlarged ? enlarged : picture, &failure);
    if (lines)
        take_lines(slide, lines, aspect);
    else if (!g_atomic_pointer_compare_and_exchange(&reading->missing, NULL, failure))
        g_error_free(failure);
    return true;
}

bool rm_read_slides(RmListed *slides, int count, RmTimeline *timeline, const char *language,
                    const RmProgress *progress, GError **error) {
    g_autoptr(RmOcr) ocr = rm_ocr_new(language);
    Reading reading = {slides, timeline, ocr, NULL};
    bool read = rm_parallel_for(count, read_slide, &reading, progress, "Reading the slides", error);
    g_autoptr(GError) missing = reading.missing;
    if (missing)
        rm_timeline_warn(timeline, "the slides' text was not read: %s", missing->message);
    return read;
}
