#include "media/rttm.h"
#include "media/transcript.h"
#include "support/support.h"

static GArray *cues_of(const char *text, GError **error) {
    g_autoptr(GPtrArray) remarks = g_ptr_array_new_with_free_func(g_free);
    require(g_file_set_contents("file", text, -1, NULL));
    return strstr(text, "SPEAKER ") ? rm_rttm_read("file", "b.wav", error)
                                    : rm_transcript_read("file", remarks, error);
}

// As it is, and with a byte-order mark and each other way of ending lines.
static void assert_reads(const char *text, const char *expected) {
    for (const char *const *ending = (const char *[]){"\n", "\r\n", "\r", " \n", NULL}; *ending; ending++) {
        g_autoptr(GString) saved = g_string_new(text), found = g_string_new(NULL);
        g_string_replace(saved, "\n", *ending, 0);
        g_autoptr(GError) error = NULL;
        g_autoptr(GArray) cues =
            cues_of(g_string_prepend(saved, **ending == '\n' ? "" : "\xef\xbb\xbf")->str, &error);
        for (guint i = 0; cues && i < cues->len; i++) {
            const RmCue *cue = rm_cue_at(cues, i);
            g_string_append_printf(found, "%g-%g %s: %s|", cue->start, cue->end,
                                   cue->speaker ? cue->speaker : "?", cue->text ? cue->text : "");
        }
        assert_string_equal(error ? error->message : found->str, expected);
    }
}

static void every_form_gives_the_same_cues(G_GNUC_UNUSED void **state) {
    static const char *const forms[] = {
        "WEBVTT\n\n1\n00:00:01.000 --> 00:00:02.090\nAnn Lee: Shall we start?\n\n2\n00:00:03.000 --> "
        "00:00:04.000\nBo: Yes: now.\n",
        "WEBVTT\n\nNOTE saved at 10:00\n\nab-cd/7-0\n00:03.000 --> 00:04.000 align:start\n<v Bo>Yes: "
        "now.</v>\n\nstray words\n\n"
        "ab-cd/1-0\n00:01.000 --> 00:02.090\n<v.loud Ann Lee>Shall <i>we</i>\nstart?</v>",
        "1\n00:00:01,000 --> 00:00:02,090\n<b>Ann Lee:</b> Shall we start?\n2\n00:00:03,000 --> "
        "00:00:04,000\n{\\an8}Bo: Yes: now.\n\n\n",
        "0:00:01.000,0:00:02.090\n>> Ann Lee: Shall we start?\n\n0:00:03.000,0:00:04.000\n>> Bo: Yes: now.",
        "WEBVTT\n\n00:01.000 --> 00:02.090\n(Ann Lee)\nShall we start?\n\n00:03.000 --> "
        "00:04.000\n(Bo)\nYes: now.\n",
        "0:0:1.0 --> 0:0:2.90\nAnn Lee\nShall we start?\n0:0:3.0 --> 0:0:4.0\nBo\nYes: now.\n",
        "[00:01.000 --> 00:02.090]  [Ann Lee]: Shall we start?\n[00:03.000 --> 00:04.000]  [Bo]: Yes: now.\n",
        "start\tend\ttext\n1000\t2090\tAnn Lee: Shall we start?\n3000\t4000\tBo: Yes: now.\n",
        "{\"segments\": [{\"start\": 1, \"end\": 2.09, \"text\": \" Shall we start?\", \"speaker\": \"Ann "
        "Lee\"},\n"
        "{\"start\": 3, \"end\": 4, \"text\": \"Yes: now.\", \"speaker\": \"Bo\"}]}"};
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
        assert_reads(forms[i], "1-2.09 Ann Lee: Shall we start?|3-4 Bo: Yes: now.|");
}

static void missing_times_and_names_are_filled_in(G_GNUC_UNUSED void **state) {
    assert_reads("[Ann] 23:59:58\nOne two three four.\n\n[Bo] 00:00:00\nYes.\n",
                 "0-2 Ann: One two three four.|2-3.45 Bo: Yes.|");
    assert_reads("Weekly call\n\nAnn Lee   0:03\nOne two\nthree.\n\nBo   0:04\nYes.\n",
                 "3-4 Ann Lee: One two three.|4-5.45 Bo: Yes.|");
    assert_reads("WEBVTT\n\n00:00.000 --> 00:04.000\n(Ann)\nabc\n-\n \n(Bo)\nd\n", "0-3 Ann: abc|3-4 Bo: d|");
    assert_reads("Attendees\nAnn, Bo\nTranscript\nThis editable transcript was computer generated.\nAnn: "
                 "abcd\nBo: ef\n00:05:00\nAnn: gh\nMeeting ended after 00:06:00 👋\n",
                 "0-200 Ann: abcd|200-300 Bo: ef|300-360 Ann: gh|");
    assert_reads("00:01.0 --> 00:02.0\nAnn: a\n\n00:02.0 --> 00:03.0\nand here is the thing: b\n\n00:03.0 "
                 "--> 00:04.0\nBo: c\n",
                 "1-2 Ann: a|2-3 Ann: and here is the thing: b|3-4 Bo: c|");
    assert_reads("00:01.0 --> 00:02.0\nHello.\n\n00:02.0 --> 00:03.0\nNote: a &lt; b </script>\n\n00:05.0 "
                 "--> 00:06.0\n42\n",
                 "1-2 ?: Hello.|2-3 ?: Note: a < b </script>|5-6 ?: 42|");
    assert_int_equal(rm_count_words("Well - it's 5 o'clock, 你好"), 6);
}

static void lists_of_turns_are_read(G_GNUC_UNUSED void **state) {
    assert_reads(
        ";; a comment\nSPKR-INFO b 1 <NA> <NA> <NA> unknown Bo <NA>\nSPEAKER b 1 3 1 <NA> <NA> Bo <NA>\n"
        "SPEAKER a 1 0 9 <NA> <NA> Cy <NA> <NA>\nSPEAKER\tb\t1\t1,5\t0,5\t<NA>\t<NA>\tAnn "
        "Lee\t<NA>\t<NA>\nSPEAKER b 1 5 1 <NA> <NA> Speaker 2 <NA> <NA>\n",
        "1.5-2 Ann Lee: |3-4 Bo: |5-6 Speaker 2: |");
}

static void a_failure_names_the_line(G_GNUC_UNUSED void **state) {
    static const char *const cases[][2] = {
        {"WEBVTT\n\n00:01.000 --> 00:02.000\na\n\n00:0x.000 --> 00:04.000\nb\n", "line 6 has times"},
        {"1\n00:00:71,000 --> 00:00:72,000\na\n", "line 2 has a time"},
        {"\nJust words.\n", "neither line 2"},
        {"start\tend\ttext\nn/a\t900\ta\n1000\t2000\tb\n", "line 2 is not a start"},
        {"start\tend\ttext\tnotes\n0\t900\ta\tb\n", "line 1 is not a start"},
        {"{\"segments\": [\n{\"start\": 1,,}]}", "line 2 is not JSON"},
        {"{\"segments\": [{\"start\": 1}]}", "segment 1 needs"},
        {"00:01.000 --> 00:02.000\ncaf\xe9\n", "line 2 is not UTF-8"},
        {"SPEAKER a 1 0 1 <NA> <NA> A <NA> <NA>\nSPEAKER a 1 2 -1 <NA> <NA> A <NA> <NA>\n", "line 2 is not"},
        {"SPEAKER a 1 0 1 <NA> <NA> A <NA> <NA>\nSPEAKER c 1 2 1 <NA> <NA> A <NA> <NA>\n",
         "lists 2 recordings, and none is named b"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(cues_of(cases[i][0], &error));
        assert_failed_with(&error, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(every_form_gives_the_same_cues), scratch_test(missing_times_and_names_are_filled_in),
        scratch_test(lists_of_turns_are_read), scratch_test(a_failure_names_the_line)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
