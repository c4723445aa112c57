// Input past each stated limit is refused, within a cap on memory and processor time.
#include "base/limits.h"
#include "support/cli.h"

#include <cairo-pdf.h>
#include <sys/resource.h>

#define FFMPEG "ffmpeg -v error -y "

// Sanitizers reserve terabytes, so the cap on memory is for the usual build.
static void refused_within_caps(const char *arguments, const char *words) {
    struct rlimit time, memory;
    require(getrlimit(RLIMIT_CPU, &time) == 0 && getrlimit(RLIMIT_DATA, &memory) == 0);
    setrlimit(RLIMIT_CPU, &(struct rlimit){20, time.rlim_max});
    if (!g_getenv("LSAN_OPTIONS"))
        setrlimit(RLIMIT_DATA, &(struct rlimit){768 << 20, memory.rlim_max});
    refused(1, arguments, words);
    setrlimit(RLIMIT_CPU, &time);
    setrlimit(RLIMIT_DATA, &memory);
}

static int lay_out(void **state) {
    int status = enter_scratch(state);
    g_setenv("OMP_NUM_THREADS", "2", true); // each thread's stack counts as memory
    shell(FFMPEG "-f lavfi -i testsrc2=64x36 -frames 1 a.png");
    return status;
}

static void pixels(G_GNUC_UNUSED void **state) {
    shell(
        "vips black huge.png 17000 17000 && mkdir huge-logos vast && cp huge.png huge-logos && "
        "echo '<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"30000\" height=\"30000\"/>' >vast/a.svg && "
        "printf 'YUV4MPEG2 W15000 H15000 F1:1 C420\\nFRAME\\n' >huge.mp4");
    refused_within_caps("classify huge.png", "limit of 256 megapixels");
    refused_within_caps("match --deck huge-logos a.png", "limit of 256 megapixels");
    refused_within_caps("detect --logos huge-logos a.png", "limit of 256 megapixels");
    refused_within_caps("detect --logos vast a.png", "limit of 256 megapixels");
    refused_within_caps("index huge.mp4", "limit of 64 megapixels");
}

static void pages_and_templates(G_GNUC_UNUSED void **state) {
    cairo_surface_t *pdf = cairo_pdf_surface_create("long.pdf", 100, 100);
    for (int page = 0; page <= RM_MAX_DECK_PAGES; page++)
        cairo_surface_show_page(pdf);
    cairo_surface_destroy(pdf);
    shell("mkdir many && cd many && tee $(seq -f %%g.png 0 %d) <../a.png >/dev/null", RM_MAX_TEMPLATES);
    refused_within_caps("match --deck long.pdf a.png", "limit of 20000");
    refused_within_caps("detect --logos many a.png", "limit of 2000");
}

static void channels_and_hours(G_GNUC_UNUSED void **state) {
    shell("head -c 130000 /dev/zero | " FFMPEG "-f s16le -ac 65 -i - -c copy wide.wav && " FFMPEG
          "-f lavfi -i sine=d=1 -af asetpts='PTS+floor(N/30000)*400000/TB' -c:a pcm_s16le endless.mka && "
          "printf 'WEBVTT\\n\\n999:00:00.000 --> 999:00:05.000\\nAnn: hello\\n' >late.vtt && "
          "seq -f 'SPEAKER a 1 0 1 <NA> <NA> %%g <NA> <NA>' 0 %d >crowd.rttm",
          RM_MAX_SPEAKERS);
    refused_within_caps("index wide.wav", "limit of 64 channels");
    refused_within_caps("index endless.mka", "limit of 100 hours");
    refused_within_caps("index late.vtt", "within 100 hours");
    refused_within_caps("index crowd.rttm", "limit of 1000 people");
}

static void file_sizes(G_GNUC_UNUSED void **state) {
    shell("truncate -s 2G big.onnx big.pdf big.jpg big.vtt big.rttm big.json");
    const char *const runs[] = {"classify --model big.onnx a.png",
                                "match --deck big.pdf a.png",
                                "classify big.jpg",
                                "index big.vtt",
                                "index big.rttm",
                                "index --room big.json",
                                "export big.json"};
    for (size_t i = 0; i < G_N_ELEMENTS(runs); i++)
        refused_within_caps(runs[i], "larger than the limit");
}

// Makes the bytes a field of a message, with the length written in four bytes.
static void wrap_in_field(GString *reversed, int field) {
    gsize length = reversed->len;
    for (int shift = 21; shift >= 0; shift -= 7)
        g_string_append_c(reversed, (char)((length >> shift & 0x7f) | (shift < 21 ? 0x80 : 0)));
    g_string_append_c(reversed, (char)(field << 3 | 2));
}

static void write_reversed(const char *path, const GString *reversed) {
    g_autofree char *bytes = g_malloc(reversed->len);
    for (gsize i = 0; i < reversed->len; i++)
        bytes[i] = reversed->str[reversed->len - 1 - i];
    require(g_file_set_contents(path, bytes, (gssize)reversed->len, NULL));
}

static void nesting(G_GNUC_UNUSED void **state) {
    enum { GRAPH_OF_MODEL = 7, NODE_OF_GRAPH = 1, ATTRIBUTE_OF_NODE = 5, GRAPH_OF_ATTRIBUTE = 6 };
    g_autoptr(GString) deep = g_string_new(NULL), broad = g_string_new(NULL);
    for (int level = 0; level < 100000; level++)
        for (const int *field = (int[]){GRAPH_OF_ATTRIBUTE, ATTRIBUTE_OF_NODE, NODE_OF_GRAPH, 0}; *field;
             field++)
            wrap_in_field(deep, *field);
    wrap_in_field(deep, GRAPH_OF_MODEL);
    write_reversed("deep.onnx", deep);
    for (int node = 0; node < 10000000; node++)
        g_string_append_c(g_string_append_c(broad, 0), NODE_OF_GRAPH << 3 | 2);
    wrap_in_field(broad, GRAPH_OF_MODEL);
    write_reversed("broad.onnx", broad);
    shell("(printf '{\"a\":'; head -c 1000000 /dev/zero | tr '\\0' '[') >deep.json");
    refused_within_caps("classify --model deep.onnx a.png", "limit on nesting");
    refused_within_caps("classify --model broad.onnx a.png", "the number of its parts");
    refused_within_caps("index deep.json", "depth");
    refused_within_caps("index --room deep.json", "depth");
    refused_within_caps("classify --model deep.json a.png", "deep.json");
    refused_within_caps("export deep.json", "not a Reelmap timeline");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(pixels), cmocka_unit_test(pages_and_templates),
                                       cmocka_unit_test(channels_and_hours), cmocka_unit_test(file_sizes),
                                       cmocka_unit_test(nesting)};
    return cmocka_run_group_tests(tests, lay_out, leave_scratch);
}
