// What `cmake --install` delivers, moved elsewhere and used from another folder.
#include "support/cli.h"

static int install(void **state) {
    int status = enter_scratch(state);
    shell("'" RM_CMAKE "' --install '" RM_BUILD "' --prefix first >/dev/null && mv first moved && "
          "ffmpeg -v error -f lavfi -i color=black:160x90:5:2 blank.mp4");
    return status;
}

static void the_program_runs_with_its_own_library(G_GNUC_UNUSED void **state) {
    shell("ldd moved/bin/reelmap | grep -q 'libreelmap.*/moved/' && moved/bin/reelmap index blank.mp4 -o out "
          ">/dev/null");
    json_auto_t *timeline = timeline_in("out");
    assert_string_equal(json_string_value(at(timeline, "tracks/screen/0/label")), "no-share");
    shell("zcat moved/share/man/man1/reelmap.1.gz | grep -q '^.B .*no.-ocr' && "
          "moved/bin/reelmap index blank.mp4 -o out --model moved/share/reelmap/models/screen/screen.onnx "
          ">/dev/null");
}

static void the_example_builds_by_pkg_config_and_by_cmake(G_GNUC_UNUSED void **state) {
    shell("export PKG_CONFIG_PATH=$(dirname $(find $PWD/moved -name reelmap.pc)) && "
          "cc -std=c99 -Wall -Werror moved/share/doc/reelmap/examples/screens.c $(pkg-config --cflags --libs "
          "reelmap) "
          "-Wl,-rpath,$PKG_CONFIG_PATH/.. -o screens && ./screens blank.mp4 one 2>/dev/null | grep -q "
          "no-share");
    shell("'" RM_CMAKE
          "' -S moved/share/doc/reelmap/examples -B example -DCMAKE_PREFIX_PATH=$PWD/moved >/dev/null && "
          "'" RM_CMAKE
          "' --build example >/dev/null && example/screens blank.mp4 two 2>/dev/null | grep -q no-share");
}

static void only_the_public_functions_are_exported(G_GNUC_UNUSED void **state) {
    shell(
        "nm -D --defined-only $(find moved -name libreelmap.so) >symbols && grep -q reelmap_index symbols && "
        "! grep -v ' reelmap_' symbols");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_program_runs_with_its_own_library),
        cmocka_unit_test(the_example_builds_by_pkg_config_and_by_cmake),
        cmocka_unit_test(only_the_public_functions_are_exported),
    };
    return cmocka_run_group_tests(tests, install, leave_scratch);
}
