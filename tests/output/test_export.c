// Poppler's programs and qpdf are the judges of what is written.
#include "support/support.h"

#include "base/files.h"
#include "media/still.h"
#include "output/export.h"

#include <reelmap/reelmap.h>
#include <string.h>

#define WIDE "slides/00000000000000aa.jpg"
#define TALL "slides/00000000000000bb.jpg"
#define SPAN(start, label, slide, image)                                                                     \
    "{\"start\":" #start ",\"end\":9999,\"label\":\"" label "\",\"slide\":" #slide ",\"image\":\"" image "\"}"

static void write_picture(const char *path, int width, int height) {
    g_autoptr(RmImage) image = rm_image_new(width, height);
    for (size_t i = 0; i < rm_image_bytes(image); i++)
        image->pixels[i] = i * 7 % 251;
    g_autoptr(GBytes) jpeg = rm_jpeg_encode(image, 80, NULL);
    require(rm_file_write(path, g_bytes_get_data(jpeg, NULL), g_bytes_get_size(jpeg), NULL));
}

static void write_timeline(int format, const char *tracks) {
    g_autofree char *text = g_strdup_printf(
        "{\"format\":%d,\"source\":{\"path\":\"talks/call.mp4\"},\"tracks\":{%s}}", format, tracks);
    require(rm_file_write("out/timeline.json", text, strlen(text), NULL));
}

static void write_results(void) {
    write_picture("out/" WIDE, 160, 90);
    write_picture("out/" TALL, 60, 120);
    write_timeline(1, "\"slides\":[" SPAN(5, "Přehled :) \\\\", 2, TALL) "," SPAN(
                          65.5, "Pricing", 1, WIDE) "," SPAN(3700, "Přehled :) \\\\", 2, TALL) "]");
}

static void assert_refused(const char *folder, const char *output, const char *words) {
    GError *error = NULL;
    assert_false(rm_export(folder, (RmExportOrder){.format = "pdf", .output = output}, NULL, &error));
    assert_failed_with(&error, words);
}

static void export_pdf(void) {
    g_autofree char *written = rm_export("out", (RmExportOrder){0}, NULL, NULL);
    require(written);
    assert_string_equal(written, "out/slides.pdf");
}

static void each_distinct_slide_is_a_page_with_its_own_jpeg(G_GNUC_UNUSED void **state) {
    write_results();
    export_pdf();
    shell("qpdf --check out/slides.pdf >/dev/null && pdfinfo -l 2 out/slides.pdf >info && grep -q '^Pages: "
          "*2$' info");
    shell("grep -q '1 size: *720 x 405 ' info && grep -q '2 size: *360 x 720 ' info && grep -q '^Title: "
          "*call$' info");
    shell("pdfimages -j out/slides.pdf x && cmp x-000.jpg out/" WIDE " && cmp x-001.jpg out/" TALL);
    shell("pdftohtml -xml -i -stdout out/slides.pdf >outline && grep -qF 'page=\"1\">Pricing (1:05)<' "
          "outline && "
          "grep -qF 'page=\"2\">Přehled :) \\ (0:05)<' outline");
}

static void the_public_function_takes_the_timeline_and_names_its_file(G_GNUC_UNUSED void **state) {
    write_results();
    Reelmap *reelmap = reelmap_new();
    assert_int_equal(reelmap_export(reelmap, "out/timeline.json", "pdf", "new/a b.pdf"), REELMAP_OK);
    assert_string_equal(reelmap_result(reelmap), "{\"file\": \"new/a b.pdf\"}");
    shell("pdfinfo 'new/a b.pdf' | grep -q '^Pages: *2$'");
    assert_int_equal(reelmap_export(reelmap, "out", "doc", NULL), REELMAP_BAD_USAGE);
    assert_string_equal(
        reelmap_error(reelmap),
        "there is no format \"doc\"; try pdf, html, csv, vtt, youtube, ffmetadata, edl, rttm, mp4, boxes");
    reelmap_free(&reelmap);
}

static void only_an_earlier_export_is_replaced(G_GNUC_UNUSED void **state) {
    write_results();
    export_pdf();
    shell("pdftocairo -pdf out/slides.pdf theirs.pdf && cp theirs.pdf copy.pdf");
    shell("qpdf --qdf --object-streams=disable out/slides.pdf - | LC_ALL=C sed 's|/CreationDate|/ModDate     "
          "|' "
          ">edited.pdf");
    assert_refused("out", "theirs.pdf", "theirs.pdf: exists and differs");
    assert_refused("out", "edited.pdf", "edited.pdf: exists and differs");
    assert_refused("out", "out/timeline.json", "not replaced");
    assert_refused("out", "out", "out: a folder");
    shell("cmp theirs.pdf copy.pdf");

    write_timeline(1, "\"slides\":[" SPAN(0, "One", 1, WIDE) "]");
    export_pdf();
    shell("pdfinfo out/slides.pdf | grep -q '^Pages: *1$'");
}

static void a_failure_names_its_cause_and_keeps_the_earlier_export(G_GNUC_UNUSED void **state) {
    write_results();
    export_pdf();
    shell("cp out/slides.pdf before.pdf && truncate -s -500 out/" TALL);
    assert_refused("out", NULL, TALL ": the picture is damaged");
    shell("rm out/" TALL);
    assert_refused("out", NULL, TALL ": No such file");
    write_timeline(1, "\"slides\":[" SPAN(0, "One", 1, "../out/" WIDE) "]");
    assert_refused("out", NULL, "a picture that is not Reelmap's");
    write_timeline(1, "\"slides\":[{}]");
    assert_refused("out", NULL, "span 1 of the slides track lacks");
    write_timeline(1, "\"slides\":[]");
    assert_refused("out", NULL, "out: no slides were found");
    write_timeline(1, "\"screen\":[]");
    assert_refused("out", NULL, "out: the timeline has no slides track");
    write_timeline(2, "");
    assert_refused("out", NULL, "out/timeline.json: written by a newer Reelmap");
    assert_refused("before.pdf", NULL, "before.pdf: not a Reelmap timeline");
    assert_refused(".", NULL, "timeline.json: No such file");
    shell("cmp out/slides.pdf before.pdf");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(each_distinct_slide_is_a_page_with_its_own_jpeg),
        scratch_test(the_public_function_takes_the_timeline_and_names_its_file),
        scratch_test(only_an_earlier_export_is_replaced),
        scratch_test(a_failure_names_its_cause_and_keeps_the_earlier_export),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
