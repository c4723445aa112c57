#include "output/boxes.h"

#include "output/results.h"

#include "draw/content.h"
#include "media/decoder.h"
#include "media/encode.h"
#include "media/table.h"
#include "media/view.h"
#include "timeline/timeline.h"

#include <math.h>

enum { RATE = 25, LONGEST_SIDE = 1280, LABEL_SIZE = 15 };
static const RmColour colours[] = {0x56b4e9, 0xe69f00, 0x2fbf96, 0xf0e442, 0xcc79a7, 0xf07f3c};

typedef struct {
    double time, start, end;
    const char *brand;
    RmBox box;
    int before, after; // the rows of its track beside it, or its own
} Row;

typedef struct {
    const char *path;
    const RmVideo *video;
    RmEncoder *encoder;
    int width, height;
    GArray *rows;
    guint first; // that is not yet over
    int64_t frames;
} Film;

static void clear_film(Film *film) {
    rm_encoder_free(film->encoder);
    g_array_unref(film->rows);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Film, clear_film)

static void link_rows(const GPtrArray *table, GArray *rows) {
    g_autoptr(GHashTable) latest = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < (int)table->len; i++) {
        char **fields = table->pdata[i];
        double n[7];
        for (int k = 0; k < 7; k++)
            n[k] = g_ascii_strtod(fields[k + 2], NULL);
        void *before = GINT_TO_POINTER(i);
        if (g_hash_table_lookup_extended(latest, fields[1], NULL, &before))
            g_array_index(rows, Row, GPOINTER_TO_INT(before)).after = i;
        g_array_append_vals(
            rows, &(Row){n[0], n[1], n[2], fields[0], {n[3], n[4], n[5], n[6]}, GPOINTER_TO_INT(before), i},
            1);
        g_hash_table_insert(latest, fields[1], GINT_TO_POINTER(i));
    }
}

static void draw_boxes(Film *film, RmCanvas *canvas, double time, double scale) {
    const Row *all = (const Row *)film->rows->data;
    while (film->first < film->rows->len && all[film->first].end <= time)
        film->first++;
    for (const Row *row = all + film->first; row < all + film->rows->len && row->start <= time; row++) {
        const Row *other = &all[time < row->time ? row->before : row->after];
        RmBox box =
            rm_box_between(row->box, other->box,
                           other->time == row->time ? 0 : (time - row->time) / (other->time - row->time));
        box = (RmBox){box.x * scale, box.y * scale, box.width * scale, box.height * scale};
        RmColour colour = colours[g_str_hash(row->brand) % G_N_ELEMENTS(colours)];
        RmType type = {RM_FONT_DEJAVU_SANS, LABEL_SIZE, RM_BLACK, true, PANGO_ALIGN_CENTER};
        RmBox tag = {box.x - 1, fmax(box.y - LABEL_SIZE - 5, 0), rm_label_width(canvas, type, row->brand) + 8,
                     LABEL_SIZE + 4};
        rm_draw_outline(canvas, box, 0, 2, colour);
        rm_draw_box(canvas, tag, colour);
        rm_draw_label(canvas, tag, type, row->brand);
    }
}

static bool add_frame(void *user, AVFrame *frame, GError **error) {
    Film *film = user;
    double time = rm_frame_time(frame);
    int64_t place = llround(time * RATE);
    if (place < film->frames)
        return true;
    g_autoptr(RmImage) picture = rm_view_picture(film->video, frame, LONGEST_SIDE, error);
    if (picture && !film->encoder) {
        film->width = MAX(picture->width & ~1, 2), film->height = MAX(picture->height & ~1, 2);
        film->encoder = rm_encoder_open(film->path, film->width, film->height, RATE, error);
    }
    if (!picture || !film->encoder)
        return false;
    g_autoptr(RmCanvas) canvas = rm_canvas_new(film->width, film->height, 0, 0);
    rm_draw_image_stretched(canvas, rm_canvas_box(canvas), picture);
    draw_boxes(film, canvas, time, (double)film->width / rm_view_size(film->video, frame).width);
    // Straight from the surface, since a name that no font can draw is no reason to fail.
    g_autoptr(RmImage) drawn = rm_surface_to_image(cairo_get_target(canvas->cairo));
    for (; film->frames <= place; film->frames++)
        if (!(film->frames && film->frames < place ? rm_encoder_repeat(film->encoder, error)
                                                   : rm_encoder_add(film->encoder, drawn, error)))
            return false;
    return true;
}

static bool transcode(Film *film, RmSource *source, const RmProgress *progress, GError **error) {
    g_autoptr(RmDecoder) decoder =
        film->video ? rm_decoder_new(film->video, 0, add_frame, film, error) : NULL;
    for (RmSegment *next; decoder && (next = rm_source_read_packet(source));) {
        g_autoptr(RmSegment) segment = next;
        if (!rm_decoder_send(decoder, segment->packets->pdata[0], error) ||
            !rm_progress(progress, "Drawing boxes",
                         segment->end / fmax(rm_source_declared_duration(source), segment->end + 1), error))
            return false;
    }
    if (film->video && !(decoder && rm_decoder_send(decoder, NULL, error)))
        return false;
    return film->encoder ? rm_encoder_finish(film->encoder, error)
                         : rm_fail(error, "the recording has no picture");
}

bool rm_boxes_video(const json_t *timeline, const char *folder, const char *path, const RmProgress *progress,
                    GError **error) {
    g_autofree char *detections = g_build_filename(folder, RM_DETECTIONS_FILE, NULL);
    if (!json_object_get(timeline, "logos"))
        return rm_fail(error, "the timeline has no logos track; index the recording with --logos");
    g_autofree char *recording = rm_results_recording(timeline, folder, error);
    g_autoptr(GPtrArray) table = recording ? rm_table_read(detections,
                                                           (const char *[]){"brand", "track", "time", "start",
                                                                            "end", "x", "y", "w", "h", NULL},
                                                           error)
                                           : NULL;
    g_autoptr(RmSource) source = table ? rm_source_open(recording, 0, NULL, error) : NULL;
    if (!source)
        return false;
    g_auto(Film) film = {
        .path = path, .video = rm_source_video(source), .rows = g_array_new(false, false, sizeof(Row))};
    link_rows(table, film.rows);
    return transcode(&film, source, progress, error);
}
