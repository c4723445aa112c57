#include "media/ocr.h"

#include <dlfcn.h>
#include <math.h>
#include <omp.h>
#include <tesseract/capi.h>

static const float LEAST_CONFIDENCE = 50; // of a word, in percent
enum { PIXELS_PER_INCH = 150, LEPTONICA_SILENT = 6 };

// Linking it would add a dozen libraries to the start of every command.
#define TESSERACT_FUNCTIONS(F)                                                                               \
    F(BaseAPICreate)                                                                                         \
    F(BaseAPIDelete)                                                                                         \
    F(BaseAPIInit3)                                                                                          \
    F(BaseAPISetVariable)                                                                                    \
    F(BaseAPISetPageSegMode)                                                                                 \
    F(BaseAPISetImage)                                                                                       \
    F(BaseAPISetSourceResolution)                                                                            \
    F(BaseAPIGetTsvText)                                                                                     \
    F(DeleteText)
#define DECLARE(name) __typeof__(Tess##name) *(name);
static struct { TESSERACT_FUNCTIONS(DECLARE) } tesseract;

static void *load(G_GNUC_UNUSED void *unused) {
    void *library = dlopen("libtesseract.so.5", RTLD_LAZY);
#define LOAD(name)                                                                                           \
    library = library && (*(void **)&tesseract.name = dlsym(library, "Tess" #name)) ? library : NULL;
    TESSERACT_FUNCTIONS(LOAD)
    // Leptonica, below it, would print its complaints about odd pictures.
    int (*set_severity)(int least) = library ? dlsym(library, "setMsgSeverity") : NULL;
    if (set_severity)
        set_severity(LEPTONICA_SILENT);
    return library;
}

struct RmOcr {
    char *language;
    GAsyncQueue *idle; // of engines
};

static void free_engine(void *engine) {
    tesseract.BaseAPIDelete(engine);
}

RmOcr *rm_ocr_new(const char *language) {
    return g_memdup2(&(RmOcr){g_strdup(language), g_async_queue_new_full(free_engine)}, sizeof(RmOcr));
}

void rm_ocr_free(RmOcr *ocr) {
    if (!ocr)
        return;
    g_async_queue_unref(ocr->idle);
    g_free(ocr->language);
    g_free(ocr);
}

static TessBaseAPI *new_engine(const char *language, GError **error) {
    static GOnce once = G_ONCE_INIT;
    if (!g_once(&once, load, NULL) && !rm_fail(error, "Tesseract 5 is not installed"))
        return NULL;
    TessBaseAPI *engine = tesseract.BaseAPICreate();
#pragma omp critical(rm_tesseract_settings)
    tesseract.BaseAPISetVariable(engine, "debug_file", "/dev/null");
    if (tesseract.BaseAPIInit3(engine, NULL, language) != 0) {
        free_engine(engine);
        (void)rm_fail(error, "Tesseract has no language \"%s\"", language);
        return NULL;
    }
    tesseract.BaseAPISetPageSegMode(engine, PSM_SPARSE_TEXT);
    tesseract.BaseAPISetVariable(engine, "tessedit_do_invert", "0");
    return engine;
}

// Dark on light everywhere, whatever the slide's colours: each pixel's distance from the ground around it,
// which is the median of a coarse block.
static uint8_t *ink_of(const RmImage *picture) {
    enum { BLOCK = 16, REACH = 2, LEVELS = 64 };
    int width = picture->width, height = picture->height, columns = (width + BLOCK - 1) / BLOCK,
        rows = (height + BLOCK - 1) / BLOCK;
    uint8_t *ink = g_new0(uint8_t, (size_t)width * height);
    g_autofree int(*histograms)[LEVELS] = g_malloc0_n((size_t)columns * rows, sizeof *histograms);
    for (int i = 0; i < width * height; i++) {
        ink[i] = (picture->pixels[3 * i] * 77 + picture->pixels[3 * i + 1] * 150 +
                  picture->pixels[3 * i + 2] * 29) >>
                 8;
        histograms[i / width / BLOCK * columns + i % width / BLOCK][ink[i] / (256 / LEVELS)]++;
    }
    for (int block = 0; block < columns * rows; block++) {
        int column = block % columns, row = block / columns, counts[LEVELS] = {0}, total = 0, level = 0;
        for (int y = MAX(row - 1, 0); y <= MIN(row + 1, rows - 1); y++)
            for (int x = MAX(column - REACH, 0); x <= MIN(column + REACH, columns - 1); x++)
                for (int k = 0; k < LEVELS; k++) {
                    counts[k] += histograms[y * columns + x][k];
                    total += histograms[y * columns + x][k];
                }
        for (int below = counts[0]; 2 * below < total; below += counts[level])
            level++;
        for (int y = row * BLOCK; y < MIN((row + 1) * BLOCK, height); y++)
            for (int x = column * BLOCK; x < MIN((column + 1) * BLOCK, width); x++)
                ink[y * width + x] =
                    255 - MIN(3 * abs(ink[y * width + x] - level * (256 / LEVELS) - 2) / 2, 255);
    }
    return ink;
}

static void clear_line(void *line) {
    g_free(((RmReadLine *)line)->text);
}

static bool has_letters(const char *word) {
    for (; *word; word = g_utf8_next_char(word))
        if (g_unichar_isalnum(g_utf8_get_char(word)))
            return true;
    return false;
}

// A word that goes on from the line before joins it.
static void add_word(GArray *lines, const char *word, RmBox box, float confidence, double aspect) {
    RmReadLine *last = lines->len ? &g_array_index(lines, RmReadLine, lines->len - 1) : NULL;
    double gap = last ? (box.x - last->box.x - last->box.width) * aspect : 0;
    if (!last ||
        fabs(box.y + box.height / 2 - last->box.y - last->box.height / 2) >
            0.6 * fmax(box.height, last->box.height) ||
        gap < -box.height || gap > 3 * fmax(box.height, last->box.height)) {
        if (has_letters(word))
            g_array_append_vals(lines, &(RmReadLine){g_strdup(word), box, confidence}, 1);
        return;
    }
    g_autofree char *before = last->text;
    double top = fmin(box.y, last->box.y), bottom = fmax(box.y + box.height, last->box.y + last->box.height);
    *last = (RmReadLine){g_strconcat(before, " ", word, NULL),
                         {last->box.x, top, box.x + box.width - last->box.x, bottom - top},
                         (last->confidence + confidence) / 2};
}

GArray *rm_ocr_read(RmOcr *ocr, const RmImage *picture, GError **error) {
    enum { LEFT = 6, CONFIDENCE = 10, TEXT, COLUMNS };
    TessBaseAPI *engine = g_async_queue_try_pop(ocr->idle);
    if (!engine && !(engine = new_engine(ocr->language, error)))
        return NULL;
    g_autofree uint8_t *ink = ink_of(picture);
    tesseract.BaseAPISetImage(engine, ink, picture->width, picture->height, 1, picture->width);
    tesseract.BaseAPISetSourceResolution(engine, PIXELS_PER_INCH);
    // Its own threads are four, whatever the cores, and spend their time waiting for each other.
    int levels = omp_get_max_active_levels();
    omp_set_max_active_levels(0);
    char *table = tesseract.BaseAPIGetTsvText(engine, 0);
    omp_set_max_active_levels(levels);
    g_auto(GStrv) rows = g_strsplit(table ? table : "", "\n", 0);
    tesseract.DeleteText(table);
    g_async_queue_push(ocr->idle, engine);
    GArray *lines = g_array_new(false, false, sizeof(RmReadLine));
    g_array_set_clear_func(lines, clear_line);
    for (GStrv row = rows; *row; row++) {
        g_auto(GStrv) fields = g_strsplit(*row, "\t", COLUMNS);
        double numbers[TEXT] = {0};
        for (int i = LEFT; g_strv_length(fields) == COLUMNS && i < TEXT; i++)
            numbers[i] = g_ascii_strtod(fields[i], NULL) / (i == CONFIDENCE ? 1
                                                            : i % 2         ? picture->height
                                                                            : picture->width);
        if (numbers[CONFIDENCE] >= LEAST_CONFIDENCE && g_utf8_validate(fields[TEXT], -1, NULL) &&
            *g_strstrip(fields[TEXT]))
            add_word(lines, fields[TEXT],
                     (RmBox){numbers[LEFT], numbers[LEFT + 1], numbers[LEFT + 2], numbers[LEFT + 3]},
                     (float)numbers[CONFIDENCE] / 100, (double)picture->width / picture->height);
    }
    return lines;
}
