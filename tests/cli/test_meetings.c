// Speakers, actions and talk figures, from each kind of evidence.
#include "support/cli.h"
#include "support/voices.h"
#include "timeline/timeline.h"

#include <string.h>

// Two voices take turns every ten seconds, and then there are ten seconds of music.
static int make_call(void **state) {
    int status = enter_scratch(state);
    for (int i = 0; i < 4; i++) {
        g_autofree char *path = g_strdup_printf("%d.wav", i);
        write_speech(path, i % 2 ? "rms" : "slt", i);
    }
    shell("ffmpeg -v error -i 0.wav -i 1.wav -i 2.wav -i 3.wav -f lavfi -i "
          "\"aevalsrc='0.1*exp(-3*mod(t,0.5))*(sin(2*PI*t*262*(1+mod(floor(2*t),3)/4))"
          "+sin(2*PI*t*393)/2+sin(2*PI*t*131))':d=10:s=16000\" -filter_complex "
          "'[0]apad=whole_dur=10[a];[1]apad=whole_dur=10[b];"
          "[2]apad=whole_dur=10[c];[3]apad=whole_dur=10[d];[a][b][c][d][4]concat=5:0:1' talk.wav && "
          "ffmpeg -v error -f lavfi -i color=s=160x90:r=2:d=50 -i talk.wav call.mp4");
    shell("printf 'WEBVTT\\n\\n00:00.000 --> 00:08.000\\nAnn: Shall we start? Good.\\n\\n00:10.000 --> "
          "00:18.000\\nBo: Yes.\\n\\n"
          "00:30.000 --> 00:38.000\\nBo: Goodbye.\\n' >named.vtt && sed 's/^[A-Za-z]*: //' named.vtt "
          ">plain.vtt");
    return status;
}

// Who speaks at 4, 14, 24, 34 and 45 seconds.
static void assert_speakers(const char *folder, const char *expected) {
    json_auto_t *timeline = timeline_in(folder);
    json_t *track = at(timeline, "tracks/speakers");
    g_autoptr(GString) found = g_string_new(NULL);
    for (int time = 4; time < 50; time += time < 34 ? 10 : 11) {
        for (size_t i = 0; i < json_array_size(track); i++)
            if (rm_span_at(track, i).start <= time && time < rm_span_at(track, i).end)
                g_string_append(found, rm_span_at(track, i).label);
        g_string_append_c(found, '|');
    }
    assert_string_equal(found->str, expected);
}

static const char HEARD[] = "Speaker 1|Speaker 2|Speaker 1|Speaker 2||";

static void voices_are_told_apart_and_music_is_none(G_GNUC_UNUSED void **state) {
    reelmap(0, "index call.mp4 -o mixed");
    assert_string_equal(complained, "");
    assert_speakers("mixed", HEARD);
    json_auto_t *timeline = timeline_in("mixed");
    json_t *actions = at(timeline, "tracks/actions");
    assert_true(rm_span_at(actions, 0).start == 0 && rm_span_at(actions, json_array_size(actions) - 1).end ==
                                                         json_real_value(at(timeline, "source/duration")));
    assert_true(json_is_null(at(timeline, "talk/speakers/0/words_per_minute")));
    reelmap(0, "index call.mp4 -o alone --workers 1");
    shell("diff -r mixed alone && ffmpeg -v error -i call.mp4 -c copy call.ts");
    reelmap(0, "index - -o piped --only speakers <call.ts");
    assert_speakers("piped", HEARD);
    reelmap(0, "index talk.wav -o part --start 10 --end 40 --skip 32-36");
    assert_speakers("part", "|Speaker 1|Speaker 2|||");
    reelmap(0, "index talk.wav -o one --speakers 1");
    assert_speakers("one", "Speaker 1|Speaker 1|Speaker 1|Speaker 1||");

    reelmap(0, "export mixed --format rttm -o talk.rttm");
    reelmap(0, "eval meeting talk.wav --json");
    json_auto_t *scores = json_loads(printed, 0, NULL);
    assert_true(json_real_value(at(scores, "diarization/der")) < 0.02);
    refused(1, "export one --format rttm -o talk.rttm", "exists and differs");
}

static void the_best_evidence_names_them(G_GNUC_UNUSED void **state) {
    reelmap(0, "index call.mp4 --transcript plain.vtt -o out");
    assert_speakers("out", HEARD);
    json_auto_t *timeline = timeline_in("out");
    assert_string_equal(json_string_value(at(timeline, "transcript/2/speaker")), "Speaker 2");
    assert_int_equal(json_integer_value(at(timeline, "talk/speakers/0/questions")), 1);

    shell("mkdir zoom && cp call.mp4 zoom/GMT1_Recording_640x360.mp4 && cp named.vtt "
          "zoom/GMT1_Recording.transcript.vtt && "
          "ffmpeg -v error -i call.mp4 -i named.vtt -c copy -c:s mov_text inside.mp4 && ffmpeg -v error -i "
          "call.mp4 -i named.vtt -c copy inside.mkv");
    for (const char *const *input = (const char *[]){"call.mp4 --transcript named.vtt", "named.vtt", "zoom",
                                                     "inside.mp4", "inside.mkv", NULL};
         *input; input++) {
        reelmap(0, "index %s -o out", *input);
        assert_string_equal(complained, "");
        assert_speakers("out", "Ann|Bo||Bo||");
    }
    shell("echo 'SPEAKER call 1 0 49 <NA> <NA> Cy <NA> <NA>' >cy.rttm");
    reelmap(0, "index call.mp4 --transcript named.vtt --turns cy.rttm -o out");
    assert_speakers("out", "Cy|Cy|Cy|Cy|Cy|");

    shell(
        "mkdir -p 'local/Audio Record' && cp call.mp4 local/video123.mp4 && cd 'local/Audio Record' && "
        "ffmpeg -v error -i ../../talk.wav -af \"volume=0:enable='gte(mod(t,20),10)'\" audioAnn11234567.m4a "
        "&& "
        "ffmpeg -v error -i ../../talk.wav -af \"volume=0.1:enable='lt(mod(t,20),10)'\" audioBo21234567.m4a");
    for (const char *const *input = (const char *[]){"local", "'local/Audio Record'", NULL}; *input;
         input++) {
        reelmap(0, "index %s -o out", *input);
        assert_speakers("out", "Ann|Bo|Ann|Bo||");
    }
}

static void a_transcript_that_does_not_fit_or_read_is_named(G_GNUC_UNUSED void **state) {
    reelmap(0, "index 0.wav --transcript named.vtt -o out");
    assert_non_null(strstr(complained, "the transcript ends at 0:38 and the recording at 0:0"));
    shell("sed 's/00:18/00:1x/' named.vtt >1.vtt");
    refused(1, "index call.mp4 --transcript 1.vtt -o out", "1.vtt: line 6");
    reelmap(0, "index 1.wav -o out");
    assert_non_null(strstr(complained, "a transcript was left out"));
    refused(2, "index 0.wav 1.wav --transcript named.vtt", "belong to one recording");
    refused(1, "index named.vtt --only screen", "needs a recording");
    refused(2, "watch call.mp4 --only speakers", "does not listen");
}

static void the_coaches_figures_follow_their_definitions(G_GNUC_UNUSED void **state) {
    // B murmurs during A's turn, then cuts in; A answers after a pause.
    shell("printf 'SPEAKER x 1 %%s <NA> <NA> %%s <NA> <NA>\\n' '0 20' A '5 1' B '21 9' A '29 11' B '41 9' A "
          ">x.rttm");
    reelmap(0, "index x.rttm -o out");
    json_auto_t *timeline = timeline_in("out");
    json_auto_t *expected =
        json_loads("[{\"speaker\": \"A\", \"seconds\": 38.0, \"talk_share\": 0.76, \"longest_monologue\": "
                   "30.0, \"turns\": 2, \"interruptions\": 0, \"interrupted\": 1,"
                   " \"words\": null, \"words_per_minute\": null, \"questions\": null}, {\"speaker\": \"B\", "
                   "\"seconds\": 12.0, \"talk_share\": 0.24,"
                   " \"longest_monologue\": 11.0, \"turns\": 1, \"interruptions\": 1, \"interrupted\": 0, "
                   "\"words\": null, \"words_per_minute\": null, \"questions\": null}]",
                   0, NULL);
    assert_true(json_equal(at(timeline, "talk/speakers"), expected));
    assert_null(json_object_get(at(timeline, "tracks"), "screen"));
}

static void assert_action(json_t *timeline, double time, const char *label, const char *speaker) {
    json_t *track = at(timeline, "tracks/actions");
    size_t i = 0;
    while (i + 1 < json_array_size(track) && rm_span_at(track, i).end <= time)
        i++;
    assert_string_equal(rm_span_at(track, i).label, label);
    assert_true(
        g_strcmp0(json_string_value(json_object_get(rm_span_at(track, i).more, "speaker")), speaker) == 0);
}

static void actions_follow_the_turns_and_the_screen(G_GNUC_UNUSED void **state) {
    shell("{ echo 0 90 A; seq 90 4 206 | awk '{print $1, 3.8, \"P\" NR %% 9}'; echo 300 90 A; } | "
          "awk '{print \"SPEAKER x 1\", $1, $2, \"<NA> <NA>\", $3, \"<NA> <NA>\"}' >many.rttm");
    reelmap(0, "index many.rttm -o out");
    json_auto_t *timeline = timeline_in("out");
    assert_action(timeline, 45, "monologue", "A");
    assert_action(timeline, 150, "discussion", NULL);
    assert_action(timeline, 255, "silence", NULL);
    assert_action(timeline, 345, "monologue", "A");

    reelmap(0, "synth call -o shared.mp4");
    reelmap(0, "index shared.mp4 --turns many.rttm -o out");
    json_auto_t *call = timeline_in("out");
    assert_action(call, 2, "monologue", "A");
    assert_action(call, 20, "presentation", "A");
    assert_true(json_real_value(at(call, "talk/slides/0/speakers/A")) > 1);
}

static void features_never_replace_another_programs(G_GNUC_UNUSED void **state) {
    reelmap(0, "features talk.wav -o f1 --workers 1");
    reelmap(0, "features talk.wav -o f2");
    reelmap(0, "features talk.wav -o f2");
    assert_non_null(strstr(printed, "f2/features.csv\n"));
    shell("diff -r f1 f2 && [ $(wc -l <f1/features.csv) = 5001 ] && rm f1/features.npy");
    refused(1, "features talk.wav -o f1", "not Reelmap's");
}

static void the_voices_model_retrains(G_GNUC_UNUSED void **state) {
    shell("mkdir -p mine/ann mine/bo && cp 0.wav 2.wav mine/ann && cp 1.wav 3.wav mine/bo && cp talk.wav "
          "mine && "
          "echo 'SPEAKER talk 1 0 7 <NA> <NA> A <NA> <NA>' >mine/talk.rttm");
    reelmap(0, "train voices mine --epochs 1 --batch 4 --rate 0.00001 -o mine.onnx");
    reelmap(0, "index talk.wav --model mine.onnx --speakers 2 -o out");
    assert_speakers("out", HEARD);
    refused(1, "train voices mine/ann -o other.onnx", "two people");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(voices_are_told_apart_and_music_is_none),
        cmocka_unit_test(the_best_evidence_names_them),
        cmocka_unit_test(a_transcript_that_does_not_fit_or_read_is_named),
        cmocka_unit_test(the_coaches_figures_follow_their_definitions),
        cmocka_unit_test(actions_follow_the_turns_and_the_screen),
        cmocka_unit_test(features_never_replace_another_programs),
        cmocka_unit_test(the_voices_model_retrains),
    };
    return cmocka_run_group_tests(tests, make_call, leave_scratch);
}
