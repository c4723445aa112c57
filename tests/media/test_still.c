#include "base/files.h"
#include "media/scale.h"
#include "media/still.h"
#include "support/support.h"

// Red on the left, blue on the right.
#define MAKE_HALVES                                                                                          \
    "ffmpeg -v error -f lavfi -i color=red:64x64 -f lavfi -i color=blue:64x64 -lavfi hstack -frames 1 "

static void assert_halves(const RmImage *image) {
    require(image);
    assert_int_equal(image->width, 2 * image->height);
    const uint8_t *left = rm_image_at(image, 4, 4), *right = rm_image_at(image, image->width - 4, 4);
    // CMYK cannot hold a pure blue, hence the smaller margin.
    assert_true(left[0] > left[2] + 150 && right[2] > right[0] + 60);
}

static void every_kind_of_still_reads_alike(G_GNUC_UNUSED void **state) {
    shell(MAKE_HALVES
          "a.png && " MAKE_HALVES "a.jpg && " MAKE_HALVES "a.webp && " MAKE_HALVES "a.gif && " MAKE_HALVES
          "-pix_fmt rgba64be deep.png && vips colourspace a.png cmyk.jpg cmyk && vips copy a.png a.heic");
    const char *names[] = {"a.png", "a.jpg", "a.webp", "a.gif", "deep.png", "cmyk.jpg", "a.heic"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(RmImage) image = rm_still_read(names[i], 96, NULL);
        assert_halves(image);
        assert_int_equal(image->width, 96);
    }
}

static void exif_rotation_is_applied(G_GNUC_UNUSED void **state) {
    shell(MAKE_HALVES "a.png && vips rot a.png side.jpg[strip] d270");
    g_autoptr(GBytes) side = rm_file_read("side.jpg", NULL);
    static const char turn_clockwise[] =
        "\xff\xd8\xff\xe1\0\x22"
        "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    GByteArray *file =
        g_byte_array_append(g_byte_array_new(), (const guint8 *)turn_clockwise, sizeof turn_clockwise - 1);
    g_byte_array_append(file, (const guint8 *)g_bytes_get_data(side, NULL) + 2, g_bytes_get_size(side) - 2);
    g_autoptr(GBytes) tagged = g_byte_array_free_to_bytes(file);
    g_autoptr(RmImage) image = rm_still_decode(tagged, 1000, NULL);
    assert_halves(image);
}

static void grey_and_clear_pictures_become_rgb(G_GNUC_UNUSED void **state) {
    shell("ffmpeg -v error -f lavfi -i color=black@0:8x8,format=ya8 -frames 1 clear.png");
    g_autoptr(RmImage) image = rm_still_read("clear.png", 100, NULL);
    require(image);
    assert_memory_equal(rm_image_at(image, 7, 7), "\xff\xff\xff", 3);
}

static void resizing_and_jpeg_keep_the_picture(G_GNUC_UNUSED void **state) {
    shell(MAKE_HALVES "a.png");
    g_autoptr(RmImage) image = rm_still_read("a.png", 1000, NULL);
    g_autoptr(RmImage) middle = rm_image_resize(image, &(RmRect){32, 0, 64, 64}, 30, 15);
    g_autoptr(GBytes) jpeg = rm_jpeg_encode(middle, 90, NULL);
    g_autoptr(RmImage) again = rm_still_decode(jpeg, 1000, NULL);
    assert_halves(again);
}

static void bad_files_are_named_with_the_cause(G_GNUC_UNUSED void **state) {
    shell("ffmpeg -v error -f lavfi -i testsrc2 -frames 1 a.jpg && head -c 3000 a.jpg >cut.jpg && : "
          ">empty.png && "
          "echo '<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"9\" height=\"9\"/>' >svg.png");
    const char *cases[][2] = {{"none.png", "none.png: No such file"},
                              {"empty.png", "empty.png: the file is empty"},
                              {"svg.png", "svg.png: not a JPEG"},
                              {"cut.jpg", "cut.jpg: the picture is damaged"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        GError *error = NULL;
        assert_null(rm_still_read(cases[i][0], 100, &error));
        assert_failed_with(&error, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(every_kind_of_still_reads_alike),    scratch_test(exif_rotation_is_applied),
        scratch_test(grey_and_clear_pictures_become_rgb), scratch_test(resizing_and_jpeg_keep_the_picture),
        scratch_test(bad_files_are_named_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
