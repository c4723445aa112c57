// The library follows its folder, and says what it could not do.
#include "support/cli.h"

#include <string.h>

static int make_library(void **state) {
    int status = enter_scratch(state);
    shell("printf 'WEBVTT\\n\\n00:01.000 --> 00:04.000\\nAnn: Our café prices, 价格很好\\n' >a.vtt && "
          "echo 'SPEAKER b 1 0 5 <NA> <NA> Bo <NA> <NA>' >b.rttm");
    reelmap(0, "index a.vtt b.rttm");
    return status;
}

static void search_folds_words_and_counts_missing_transcripts(G_GNUC_UNUSED void **state) {
    for (const char *const *query = (const char *[]){"CAFE", "price", "价格", NULL}; *query; query++) {
        reelmap(0, "search %s", *query);
        assert_non_null(strstr(printed, "Ann: Our café prices"));
        assert_non_null(strstr(complained, "1 of 2 recordings has no transcript"));
    }
    reelmap(0, "search 格价");
    assert_string_equal(printed, "");
}

static void the_timelines_are_the_record(G_GNUC_UNUSED void **state) {
    shell("rm reelmap-out/library.sqlite");
    reelmap(0, "search prices");
    assert_non_null(strstr(printed, "Ann"));
    shell("rm -r reelmap-out/a");
    reelmap(0, "search prices");
    assert_string_equal(printed, "");
}

static void a_refusal_names_its_cause(G_GNUC_UNUSED void **state) {
    refused(2, "search", "either words or an --image");
    refused(1, "clip prices", "made from none");
    shell("echo '{\"start\": 1}' >moments && echo mine >mine.csv");
    refused(1, "clip --moments moments", "line 1");
    refused(1, "export reelmap-out/a -o mine.csv", "--force");
    shell("grep -qx mine mine.csv");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(search_folds_words_and_counts_missing_transcripts, make_library,
                                        leave_scratch),
        cmocka_unit_test_setup_teardown(the_timelines_are_the_record, make_library, leave_scratch),
        cmocka_unit_test_setup_teardown(a_refusal_names_its_cause, make_library, leave_scratch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
