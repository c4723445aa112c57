// `reelmap index` with the shipped model, on the call that the demo uses.
#include "support/cli.h"
#include "train/truth.h"

#include <string.h>

static int make_call(void **state) {
    int status = enter_scratch(state);
    reelmap(0, "synth call -o call.mp4");
    shell("ffmpeg -v error -i call.mp4 -t 2 -c copy short.mp4");
    return status;
}

static void the_call_gets_its_true_timeline(G_GNUC_UNUSED void **state) {
    reelmap(0, "index call.mp4");
    assert_non_null(strstr(printed, "Report: reelmap-out/call/report.html\n"));
    assert_string_equal(complained, "");
    json_auto_t *timeline = timeline_in("reelmap-out/call");
    json_auto_t *truth = rm_truth_read("call.truth.csv", NULL);
    json_t *track = at(timeline, "tracks/screen");
    assert_int_equal(json_integer_value(at(timeline, "format")), 1);
    assert_string_equal(json_string_value(at(timeline, "source/path")), "call.mp4");
    assert_int_equal(json_array_size(track), json_array_size(truth));
    for (size_t i = 0; i < json_array_size(truth); i++) {
        for (const char *const *key = (const char *[]){"start", "end", "label", NULL}; *key; key++)
            assert_true(json_equal(at(json_array_get(track, i), *key), at(json_array_get(truth, i), *key)));
        shell("vipsheader reelmap-out/call/%s >/dev/null",
              json_string_value(at(json_array_get(track, i), "image")));
    }
    assert_float_equal(json_real_value(at(timeline, "summary/screen/deck")),
                       json_real_value(at(truth, "1/end")) - json_real_value(at(truth, "1/start")), 1e-3);

    reelmap(0, "eval screen call.mp4 --exact --json");
    json_auto_t *scores = json_loads(printed, 0, NULL);
    assert_float_equal(json_real_value(at(scores, "recordings/accuracy")), 1, 1e-6);
}

static void workers_change_no_byte(G_GNUC_UNUSED void **state) {
    reelmap(0, "index call.mp4 --workers 1 -o w1");
    reelmap(0, "index call.mp4 --workers 2 -o w2");
    reelmap(0, "index call.mp4 --workers 8 -o w8");
    shell("diff -r w1 w2 && diff -r w1 w8");
}

static void a_part_replaces_the_whole_and_its_pictures(G_GNUC_UNUSED void **state) {
    reelmap(0, "index call.mp4 -o part");
    shell("echo mine >part/screen/mine.jpg");
    reelmap(0, "index call.mp4 --start 0:15 --end 17.5 --crop 1000x720+0+0 -o part");
    json_auto_t *timeline = timeline_in("part");
    assert_true(json_real_value(at(timeline, "tracks/screen/0/start")) == 15 &&
                json_real_value(at(timeline, "summary/screen/deck")) == 2.5);
    shell("[ $(ls part/screen | wc -l) = 2 ] && [ -e part/screen/mine.jpg ]");
}

static void bad_input_gets_one_line_and_loses_nothing(G_GNUC_UNUSED void **state) {
    reelmap(0, "index short.mp4 -o kept");
    shell("cp -r kept before && : >empty.mp4 && seq 5000 >text.mp4 && head -c 20000 call.mp4 | sed "
          "s/moov/free/ >unfinished.mp4 && "
          "printf 'ffconcat version 1.0\\nfile short.mp4\\n' >script.mp4 && mkdir nothing && head -c 999 "
          "call.mp4 >broken.onnx");
    refused(1, "index missing.mp4 -o kept", "missing.mp4: No such file");
    refused(1, "index empty.mp4 -o kept", "empty.mp4: the file is empty");
    refused(1, "index text.mp4 -o kept", "text.mp4: not a video or sound recording");
    refused(1, "index script.mp4 -o kept", "script.mp4: not a video or sound recording");
    refused(1, "index unfinished.mp4 -o kept", "unfinished.mp4: the recording is unfinished");
    refused(1, "index nothing -o kept", "nothing: no recordings");
    refused(1, "index short.mp4 --model broken.onnx -o kept", "broken.onnx: not an ONNX model");
    refused(1, "index short.mp4 --model missing.onnx -o kept", "missing.onnx: No such file");
    refused(1, "index short.mp4 -o short.mp4/out", "cannot make the folder");
    refused(2, "index short.mp4 --workers 0 -o kept", "workers takes a whole number from 1 to 64");
    refused(2, "index short.mp4 --start soon -o kept", "start takes seconds");
    refused(2, "index short.mp4 --start 2 --end 1 -o kept", "the end must come after the start");
    refused(2, "index short.mp4 --only faces -o kept", "no track \"faces\"");
    refused(2, "index short.mp4 --fast", "--fast");
    refused(2, "index", "usage");
    shell("diff -r kept before");
    refused(1, "index missing.mp4", "missing.mp4");
    shell("[ ! -e reelmap-out/missing ]");
}

static void other_peoples_files_are_not_replaced(G_GNUC_UNUSED void **state) {
    shell("mkdir theirs && echo '<p>Q3' >theirs/report.html");
    refused(1, "index short.mp4 -o theirs", "not a Reelmap report");
    shell("mv theirs/report.html theirs/timeline.json");
    refused(1, "index short.mp4 -o theirs", "not a Reelmap timeline");
    shell("grep -q Q3 theirs/timeline.json");
}

static void a_batch_names_each_recording_apart_and_outlives_a_bad_one(G_GNUC_UNUSED void **state) {
    shell("mkdir -p calls/a calls/b calls/c && cp short.mp4 calls/a/zoom_0.mp4 && cp short.mp4 "
          "calls/b/zoom_0.mp4 && : >calls/a/bad.mp4 && "
          "ffmpeg -v error -f lavfi -i sine=d=1 calls/a/audio_only.m4a && cp calls/a/audio_only.m4a "
          "calls/c/voice.m4a");
    reelmap(1, "index calls -o batch");
    shell("[ \"$(ls batch | xargs)\" = 'index.html library.sqlite voice zoom_0 zoom_0-2' ]");
    json_auto_t *voice = timeline_in("batch/voice");
    assert_int_equal(json_array_size(at(voice, "tracks/screen")), 0);

    // Across runs too, a name stays with the recording that had it first.
    reelmap(0, "index calls/a/zoom_0.mp4");
    reelmap(0, "index calls/b/zoom_0.mp4");
    assert_non_null(strstr(printed, "reelmap-out/zoom_0-2/"));
    reelmap(0, "index ./calls/a/zoom_0.mp4");
    assert_non_null(strstr(printed, "reelmap-out/zoom_0/"));
}

static void standard_input_and_odd_names_are_recordings(G_GNUC_UNUSED void **state) {
    shell("ffmpeg -v error -i short.mp4 -c copy short.ts && cp short.mp4 \"./-a:b $(printf '\\351').mp4\"");
    reelmap(0, "index - -o piped <short.ts");
    json_auto_t *piped = timeline_in("piped");
    assert_string_equal(json_string_value(at(piped, "tracks/screen/0/label")), "no-share");
    reelmap(0, "index -o odd -- -a:b*");
    json_auto_t *odd = timeline_in("odd");
    assert_string_equal(json_string_value(at(odd, "source/url")), "../-a%3Ab%20%E9.mp4");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_call_gets_its_true_timeline),
        cmocka_unit_test(workers_change_no_byte),
        cmocka_unit_test(a_part_replaces_the_whole_and_its_pictures),
        cmocka_unit_test(bad_input_gets_one_line_and_loses_nothing),
        cmocka_unit_test(other_peoples_files_are_not_replaced),
        cmocka_unit_test(a_batch_names_each_recording_apart_and_outlives_a_bad_one),
        cmocka_unit_test(standard_input_and_odd_names_are_recordings),
    };
    return cmocka_run_group_tests(tests, make_call, leave_scratch);
}
