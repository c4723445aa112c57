// Logos in stills and recordings, with the shipped models.
#include "support/cli.h"
#include "support/sponsors.h"

static int lay_out(void **state) {
    int status = enter_scratch(state);
    write_broadcast();
    return status;
}

static void a_known_logo_is_boxed_and_a_stranger_is_not(G_GNUC_UNUSED void **state) {
    shell("vips resize late.png large.png 4 && vips black dot.png 1 1");
    reelmap(0, "detect --logos sponsors --json large.png");
    json_auto_t *answer = json_loads(printed, 0, NULL);
    assert_int_equal(json_array_size(at(answer, "detections")), 1);
    assert_string_equal(json_string_value(at(answer, "detections/0/brand")), "=Quorvex");
    assert_float_equal(number_at(answer, "detections/0/box/0"), 4 * 381, 50);
    assert_float_equal(number_at(answer, "detections/0/box/2"), 4 * 200, 80);
    reelmap(1, "detect --logos sponsors early.png missing.png dot.png");
    assert_true(g_regex_match_simple("^Halcyon .*\nno logo +dot.png\n$", printed, 0, 0));
}

static void a_replaced_template_is_never_served_stale(G_GNUC_UNUSED void **state) {
    shell("mkdir swap && cp sponsors/Halcyon.svg swap/one.svg && touch -d 2020-01-01 swap/one.svg");
    reelmap(0, "detect --logos swap early.png");
    assert_true(g_str_has_prefix(printed, "one "));
    shell("cp tidewell.svg swap/one.svg && touch -d 2020-01-01 swap/one.svg");
    reelmap(0, "detect --logos swap early.png");
    assert_true(g_str_has_prefix(printed, "no logo"));
}

static void bad_templates_are_named(G_GNUC_UNUSED void **state) {
    shell("mkdir none blank clear broken eps hollow hollow/acme reach && vips black blank/a.png 50 50 && "
          "vips black clear/a.png 50 50 --bands 4 && "
          "head -c 300 b.png >broken/a.png && cp b.png eps && echo x >eps/acme.eps && cp b.png hollow && cp "
          "b.png reach/b.dat && "
          "echo \"<svg xmlns='http://www.w3.org/2000/svg' width='220' height='60'><image "
          "href='$PWD/reach/b.dat' width='220' height='60'/></svg>\" >reach/a.svg");
    refused(2, "detect early.png", "--logos");
    refused(1, "detect --logos none early.png", "none: the folder holds no logo");
    refused(1, "detect --logos hollow early.png", "hollow/acme: the folder holds no logo");
    refused(1, "detect --logos blank early.png", "blank/a.png: the picture is blank");
    refused(1, "detect --logos clear early.png", "clear/a.png: the picture is blank");
    refused(1, "detect --logos reach early.png", "reach/a.svg: the picture is blank");
    refused(1, "index match.mp4 --logos broken", "broken/a.png: the picture is damaged");
    refused(1, "detect --logos eps early.png", "eps/acme.eps");
    refused(2, "index match.mp4 --logos sponsors --spot-price 1,500", "1,500");
    refused(2, "index match.mp4 --logos sponsors --cpm 20", "--audience");
    refused(2, "index match.mp4 --skip 5-3", "5-3");
}

static void exposures_have_true_times_and_a_value(G_GNUC_UNUSED void **state) {
    reelmap(0, "index match.mp4 --logos sponsors --audience 200000 --cpm 15 --workers 1 -o w1");
    reelmap(0, "index match.mp4 --logos sponsors --spot-price 3000 --workers 3 -o w3");
    shell("diff -r w1 w3 && grep -q \"^\\\"'=Quorvex\\\",\" w1/logos.csv && [ $(grep -c Halcyon "
          "w1/detections.csv) = 20 ]");
    json_auto_t *timeline = json_load_file("w1/timeline.json", 0, NULL);
    assert_int_equal(json_array_size(at(timeline, "tracks/logos")), 2);
    assert_string_equal(json_string_value(at(timeline, "tracks/logos/0/label")), "Halcyon");
    assert_true(number_at(timeline, "tracks/logos/0/start") == 0 &&
                number_at(timeline, "tracks/logos/0/end") == 4);
    assert_float_equal(number_at(timeline, "tracks/logos/1/start"), 2, 0.11);
    assert_float_equal(number_at(timeline, "tracks/logos/1/end"), 6, 0.11);
    assert_float_equal(number_at(timeline, "logos/brands/0/value"), 400, 11);
    assert_true(number_at(timeline, "logos/brands/2/seconds") == 0);
    shell("vipsheader w1/%s >/dev/null", json_string_value(at(timeline, "tracks/logos/1/image")));

    // The box is drawn where there was only the white of the board.
    reelmap(0, "export w1 --format boxes");
    shell("ffprobe -v error -show_entries format=duration -of csv w1/boxes.mp4 | grep -q ,8.0 && "
          "ffmpeg -v error -ss 5 -i w1/boxes.mp4 -frames 1 -vf crop=60:14:385:204 tag.png && [ $(vips min "
          "tag.png | cut -d. -f1) -lt 90 ]");
    refused(1, "export w1 --format boxes", "boxes.mp4");
}

static void skipped_time_counts_nowhere(G_GNUC_UNUSED void **state) {
    reelmap(0, "index match.mp4 --logos sponsors --skip 1-0:03 --skip 2.5-3.1 --crop 640x180+0+20 -o part");
    json_auto_t *timeline = json_load_file("part/timeline.json", 0, NULL);
    assert_float_equal(number_at(timeline, "logos/seconds"), 5.9, 1e-4);
    assert_float_equal(number_at(timeline, "summary/logos/Halcyon"), 1.9, 1e-4);
    assert_float_equal(number_at(timeline, "logos/brands/0/seconds"), 1.9, 1e-4);
    assert_true(json_is_null(at(timeline, "logos/brands/0/value")) &&
                json_object_size(at(timeline, "summary/logos")) == 1);
    shell("awk -F, 'NR > 1 && ($9 < 62 || $9 > 82) { exit 1 }' part/detections.csv");
    reelmap(0, "index match.mp4 --only screen -o part");
    shell("[ ! -e part/logos.csv ] && echo mine >part/logos.csv");
    refused(1, "index match.mp4 --logos sponsors -o part", "logos.csv");
}

static void events_are_ranked_by_value(G_GNUC_UNUSED void **state) {
    reelmap(0, "index match.mp4 --only logos --logos sponsors --spot-price 30 -o events/long");
    reelmap(0, "index match.mp4 --only logos --logos sponsors --spot-price 9000 --end 1 -o events/dear");
    reelmap(0, "compare events -o both.csv");
    assert_true(g_regex_match_simple("^1. dear\n  Halcyon .* value 300.00.*\n2. long\n", printed, 0, 0));
    shell("[ $(wc -l <both.csv) = 7 ]");
    refused(1, "compare events -o both.csv", "both.csv");
    refused(1, "compare sponsors", "sponsors: ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_known_logo_is_boxed_and_a_stranger_is_not),
        cmocka_unit_test(a_replaced_template_is_never_served_stale),
        cmocka_unit_test(bad_templates_are_named),
        cmocka_unit_test(exposures_have_true_times_and_a_value),
        cmocka_unit_test(skipped_time_counts_nowhere),
        cmocka_unit_test(events_are_ranked_by_value),
    };
    return cmocka_run_group_tests(tests, lay_out, leave_scratch);
}
