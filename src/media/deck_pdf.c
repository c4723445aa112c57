#define _GNU_SOURCE // NOLINT: memmem
#include "media/deck_pdf.h"

#include "media/deck_title.h"
#include "media/scale.h"

#include <poppler.h>
#include <string.h>

enum { HEADER_WITHIN = 1024 }; // bytes; readers allow junk before it

struct RmPdf {
    GBytes *file;
    char *password; // NULL unless it is needed
    int pages;
    GAsyncQueue *idle; // of PopplerDocument: each has one renderer, so it serves one thread at a time
    GOnce headers;     // what rm_running_headers gave
};

static void ignore_message(G_GNUC_UNUSED const char *domain, G_GNUC_UNUSED GLogLevelFlags level,
                           G_GNUC_UNUSED const char *message, G_GNUC_UNUSED void *user) {
}

static PopplerDocument *parse(const RmPdf *pdf, GError **error) {
    static GMutex lock; // the first call registers types and sets up globals
    static guint silencer;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (!silencer)
        silencer = g_log_set_handler("Poppler", G_LOG_LEVEL_MASK, ignore_message, NULL);
    if (!pdf->password)
        return poppler_document_new_from_bytes(pdf->file, NULL, error);
    // Given bytes, poppler 22.12 crashes on a password that is wrong or not ASCII. Given a stream, it does
    // not.
    g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_bytes(pdf->file);
    return poppler_document_new_from_stream(stream, (goffset)g_bytes_get_size(pdf->file), pdf->password, NULL,
                                            error);
}

static bool is_encrypted(const GError *failure) {
    return g_error_matches(failure, POPPLER_ERROR, POPPLER_ERROR_ENCRYPTED);
}

static bool has_pdf_header(GBytes *file) {
    gsize size = 0;
    const char *data = g_bytes_get_data(file, &size);
    return memmem(data, MIN(size, HEADER_WITHIN), "%PDF-", strlen("%PDF-"));
}

static bool explain(const RmPdf *pdf, const GError *failure, GError **error) {
    if (is_encrypted(failure))
        return pdf->password ? rm_fail(error, "the password is wrong")
                             : rm_fail(error, "the PDF is locked; give its password with --password");
    if (!has_pdf_header(pdf->file))
        return rm_fail(error, "not a PDF; a deck is a PDF, a presentation or a folder of page pictures");
    return rm_fail(error, "the PDF is damaged");
}

// Poppler converts it to Latin-1 first, and version 26 aborts if it cannot. Such a password can only be meant
// as UTF-8, so it is given as the text that converts to those bytes.
static char *password_for_poppler(const char *password) {
    g_autofree char *latin = g_convert(password, -1, "ISO-8859-1", "UTF-8", NULL, NULL, NULL);
    return latin ? g_strdup(password) : g_convert(password, -1, "UTF-8", "ISO-8859-1", NULL, NULL, NULL);
}

static bool load(RmPdf *pdf, const char *password, GError **error) {
    g_autoptr(GError) failure = NULL;
    PopplerDocument *document = parse(pdf, &failure);
    if (is_encrypted(failure) && password) {
        g_clear_error(&failure);
        pdf->password = password_for_poppler(password);
        document = parse(pdf, &failure);
    }
    if (!document)
        return explain(pdf, failure, error);
    pdf->pages = poppler_document_get_n_pages(document);
    g_async_queue_push(pdf->idle, document);
    return pdf->pages > 0 || rm_fail(error, "the PDF has no pages");
}

RmPdf *rm_pdf_open(GBytes *file, const char *password, GError **error) {
    RmPdf *pdf = g_new(RmPdf, 1);
    *pdf = (RmPdf){
        .file = g_bytes_ref(file), .idle = g_async_queue_new_full(g_object_unref), .headers = G_ONCE_INIT};
    if (!load(pdf, password, error))
        g_clear_pointer(&pdf, rm_pdf_free);
    return pdf;
}

void rm_pdf_free(RmPdf *pdf) {
    if (!pdf)
        return;
    g_strfreev((char **)pdf->headers.retval);
    g_async_queue_unref(pdf->idle);
    g_bytes_unref(pdf->file);
    g_free(pdf->password);
    g_free(pdf);
}

int rm_pdf_pages(const RmPdf *pdf) {
    return pdf->pages;
}

bool rm_pdf_is_locked(const RmPdf *pdf) {
    return pdf->password != NULL;
}

bool rm_pdf_is_as_created_by(RmPdf *pdf, const char *program) {
    PopplerDocument *document = g_async_queue_pop(pdf->idle);
    g_autofree char *creator = poppler_document_get_creator(document);
    bool changed = poppler_document_get_modification_date(document) != (time_t)-1;
    g_async_queue_push(pdf->idle, document);
    return g_strcmp0(creator, program) == 0 && !changed;
}

// Poppler sets up its colour profiles, unguarded, while it draws its first page, so that one is drawn alone.
static void draw(PopplerPage *page, cairo_t *cairo) {
    static gsize has_drawn;
    bool first = g_once_init_enter(&has_drawn);
    poppler_page_render(page, cairo);
    if (first)
        g_once_init_leave(&has_drawn, 1);
}

static RmImage *picture_of(PopplerPage *page, int width, int height, double *aspect) {
    double page_width = 0, page_height = 0;
    poppler_page_get_size(page, &page_width, &page_height);
    if (!(page_width > 0 && page_height > 0))
        return NULL;
    *aspect = page_width / page_height;
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    cairo_t *cairo = cairo_create(surface);
    cairo_set_source_rgb(cairo, 1, 1, 1);
    cairo_paint(cairo);
    cairo_scale(cairo, width / page_width, height / page_height);
    draw(page, cairo);
    cairo_destroy(cairo);
    cairo_surface_flush(surface);
    AVFrame view = {.data = {cairo_image_surface_get_data(surface)},
                    .linesize = {cairo_image_surface_get_stride(surface)},
                    .width = width,
                    .height = height,
                    .format = AV_PIX_FMT_RGB32};
    RmImage *picture = view.data[0] ? rm_frame_to_image(&view, width, height) : NULL;
    cairo_surface_destroy(surface);
    return picture;
}

bool rm_pdf_render(RmPdf *pdf, int page, int width, int height, RmDeckPage *rendered, GError **error) {
    PopplerDocument *document = g_async_queue_try_pop(pdf->idle);
    if (!document && !(document = parse(pdf, error)))
        return false;
    PopplerPage *parsed = poppler_document_get_page(document, page);
    rendered->picture = parsed ? picture_of(parsed, width, height, &rendered->aspect) : NULL;
    if (rendered->picture) { // drawing has gathered the text, so the page is not parsed again
        rendered->title =
            rm_page_title(parsed, g_once(&pdf->headers, (GThreadFunc)rm_running_headers, document));
        g_autofree char *text = poppler_page_get_text(parsed);
        rendered->text =
            text && *g_strstrip(text) ? g_utf8_normalize(text, -1, G_NORMALIZE_ALL_COMPOSE) : NULL;
    }
    g_clear_object(&parsed);
    g_async_queue_push(pdf->idle, document);
    return rendered->picture || rm_fail(error, "page %d of the PDF is damaged", page + 1);
}
