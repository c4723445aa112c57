// Rendered meetings, from their recordings to trained models and their tracks.
#include "media/rttm.h"
#include "meeting/der.h"
#include "meeting/models/method.h"
#include "support/cli.h"
#include "support/voices.h"

#include <string.h>

static int make_corpus(void **state) {
    int status = enter_scratch(state);
    for (int i = 0; i < 8; i++) {
        g_autofree char *path = g_strdup_printf("voices/%d/a.wav", i);
        write_speech(path, (const char *[]){"slt", "rms", "awb", "kal16"}[i / 2], i % 4);
    }
    reelmap(0, "synth meeting -o sim --content voices --count 6 --seconds 200 --seed 3");
    return status;
}

static void write_variant(const char *path, const char *const *dropped) {
    json_auto_t *room = json_load_file("sim/room1a.room.json", 0, NULL);
    for (; *dropped; dropped++) {
        json_object_del(room, *dropped);
        for (size_t i = 0; i < json_array_size(at(room, "places")); i++)
            json_object_del(json_array_get(at(room, "places"), i), *dropped);
    }
    require(json_dump_file(room, path, 0) == 0);
}

static void any_part_of_a_room_may_be_absent(G_GNUC_UNUSED void **state) {
    g_autoptr(GArray) truth = rm_rttm_read("sim/room1a.rttm", NULL, NULL);
    const char *const *parts[] = {(const char *[]){NULL}, (const char *[]){"array", "camera", NULL},
                                  (const char *[]){"lapel", "camera", NULL},
                                  (const char *[]){"lapel", "array", NULL}};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        write_variant("sim/part.json", parts[i]);
        reelmap(0, "index --room sim/part.json -o out --lexicon 2");
        json_auto_t *timeline = timeline_in("out");
        g_autoptr(GArray) turns = rm_cues_of_track(at(timeline, "tracks/speakers"));
        RmDiarizationError error = rm_diarization_error(truth, turns, 0.25);

        // The array knows places and not people, and cameras hear nothing.
        assert_true(i == 3 ? turns->len == 0
                           : error.missed + error.false_alarm + (i == 2 ? 0 : error.confused) <
                                 0.15 * error.speech);
        for (const char *const *track = (const char *[]){"tracks/actions", "tracks/person:D", NULL}; *track;
             track++)
            assert_true(rm_cues_end(turns) <= 200 &&
                        rm_span_at(at(timeline, *track), json_array_size(at(timeline, *track)) - 1).end ==
                            200);
    }
}

static void offsets_bring_recordings_into_step(G_GNUC_UNUSED void **state) {
    shell("echo '{\"places\": [{\"name\": \"A\", \"lapel\": {\"file\": \"voices/0/a.wav\", \"offset\": 20}},"
          "{\"name\": \"B\", \"lapel\": {\"file\": \"voices/2/a.wav\", \"offset\": -3}}]}' >offset.json");
    reelmap(0, "index --room offset.json -o out");
    json_auto_t *timeline = timeline_in("out");
    assert_string_equal(json_string_value(at(timeline, "tracks/speakers/0/label")), "B");
    assert_float_equal(json_real_value(at(timeline, "tracks/speakers/0/start")), 0, 0.3);
    assert_float_equal(json_real_value(at(timeline, "tracks/speakers/1/start")), 20.2, 0.3);
}

static void every_sensors_features_are_written(G_GNUC_UNUSED void **state) {
    reelmap(0, "features --room sim/room1a.room.json -o features --end 60");
    shell("cd features && [ $(ls *.npy | wc -l) = 12 ] && [ $(wc -l <lapel-4.csv) = 6001 ] && [ $(wc -l "
          "<array.csv) = 601 ] && "
          "[ $(wc -l <camera-screen.csv) = 601 ] && grep -q steered:A seconds.csv && grep -q nodding "
          "gestures-seen.csv");
    reelmap(0, "index sim/room1a.rttm --gestures features/gestures-seen.csv -o out");
}

static void each_method_learns_and_is_cross_validated(G_GNUC_UNUSED void **state) {
    reelmap(0, "eval meeting sim --json");
    json_auto_t *scores = json_loads(printed, 0, NULL);
    assert_int_equal(json_integer_value(at(scores, "actions/folds")), 2);
    reelmap(0, "train meeting sim -o mine.json");
    reelmap(0, "eval meeting sim --model mine.json --json");
    json_auto_t *fitted = json_loads(printed, 0, NULL);
    for (int method = 0; method < RM_METHODS; method++) {
        json_t *row = json_array_get(at(fitted, "actions/rows"), method);
        assert_string_equal(json_string_value(at(row, "method")), rm_methods[method]->name);
        assert_true(json_real_value(at(row, "frame_accuracy")) > 0.8);
        assert_true(
            json_real_value(at(json_array_get(at(scores, "actions/rows"), method), "frame_accuracy")) > 0.4);
        reelmap(0, "index sim/room1a.rttm --model mine.json --method %s -o out", rm_methods[method]->name);
    }
    shell("head -c 999 mine.json >cut.json && sed 's/\"bic\":\\[/&1,/' mine.json >long.json && sed "
          "'s/\"format\":1/\"format\":2/' mine.json >new.json");
    refused(1, "index sim/room1a.rttm --model cut.json", "not a meeting model, or cut off");
    refused(1, "index sim/room1a.rttm --model long.json", "damaged");
    refused(1, "index sim/room1a.rttm --model new.json", "newer Reelmap");
    refused(1, "train meeting sim -o sim/room1a.room.json", "is not a meeting model");
}

static void a_users_own_view_becomes_a_track(G_GNUC_UNUSED void **state) {
    shell("for f in sim/*.actions.csv; do sed -E '1s/action/Label/; s/\"discussion\"/high/; s/\".*\"/low/' "
          "$f >${f%%.actions.csv}.interest.csv; done");
    reelmap(0, "train meeting sim --view interest -o interest.json");
    reelmap(0, "eval meeting sim --view interest --model interest.json --json");
    json_auto_t *scores = json_loads(printed, 0, NULL);
    assert_true(json_real_value(at(scores, "actions/rows/1/frame_accuracy")) > 0.85);
    reelmap(0, "index sim/room1a.rttm --model interest.json -o out");
    json_auto_t *timeline = timeline_in("out");
    assert_true(json_array_size(at(timeline, "tracks/actions")) &&
                json_real_value(at(timeline, "summary/interest/low")) > 0);
    refused(2, "train meeting sim --view screen", "no other track's");
}

static void a_wrong_room_file_names_the_field(G_GNUC_UNUSED void **state) {
    static const char *const cases[][2] = {
        {"s/array.wav/lapels.wav/", "array.microphones: lists 8, but"},
        {"s/\"channel\": 4/\"channel\": 5/", "places[5].lapel.channel: must be from 1 to 4"},
        {"s/\"channel\": 4/\"channel\": 1/", "places[5].lapel.channel: is A's too"},
        {"s/camera2/camera9/", "places[2].camera.file: there is no file"},
        {"s/camera2.mp4/array.wav/", "places[2].camera.file:"},
        {"s/^ *108$/109/", "places[0].camera.region: must be"},
        {"s/\"position\"/\"postion\"/", "places[0].postion: no such field"},
        {"s/\"B\"/\"A\"/", "places[3].name"},
        {"s/\"screen\"/\"wall\"/", "places[1].kind"},
        {"2s/,//", "line 3 is not JSON"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *edit = g_shell_quote(cases[i][0]);
        shell("sed %s sim/room1a.room.json >sim/wrong.json", edit);
        refused(1, "index --room sim/wrong.json", cases[i][1]);
    }
    refused(1, "synth meeting -o sim --content voices --count 1", "already exists");
}

static void the_skin_model_retrains(G_GNUC_UNUSED void **state) {
    shell("seq 900 | awk 'BEGIN {print \"r,g,b,skin,count\"} {print $1 %% 2 * 150 + $1 %% 47 \",\" $1 %% 59 "
          "\",\" $1 %% 61 \",\" $1 %% 2 \",1\"}' >skin.csv");
    reelmap(0, "train skin skin.csv");
    reelmap(0, "eval skin skin.csv --model skin.json --json");
    json_auto_t *scores = json_loads(printed, 0, NULL);
    assert_true(json_real_value(at(scores, "skin/unseen/accuracy")) == 1 &&
                json_real_value(at(scores, "skin/unseen/pixels")) > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_part_of_a_room_may_be_absent),
        cmocka_unit_test(offsets_bring_recordings_into_step),
        cmocka_unit_test(every_sensors_features_are_written),
        cmocka_unit_test(each_method_learns_and_is_cross_validated),
        cmocka_unit_test(a_users_own_view_becomes_a_track),
        cmocka_unit_test(a_wrong_room_file_names_the_field),
        cmocka_unit_test(the_skin_model_retrains),
    };
    return cmocka_run_group_tests(tests, make_corpus, leave_scratch);
}
