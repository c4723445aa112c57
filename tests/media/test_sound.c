// However a recording stores its sound, a beep is heard when a player would play it.
#include "media/sound.h"
#include "support/support.h"

#include <math.h>

#define BEEP "-f lavfi -i \"aevalsrc='0.5*sin(2*PI*440*t)*between(t,3,3.5)':d=5:s=48000\" "
#define PICTURE "-f lavfi -i color=s=64x64:r=5:d=5 "

static void assert_beep_at(const char *path, double seconds) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) samples = rm_sound_load(path, 0, &error);
    if (!samples)
        fail_msg("%s", error->message);
    require(samples);
    guint first = 0;
    while (first < samples->len && fabsf(g_array_index(samples, float, first)) < 0.03f)
        first++;
    if (fabs((double)first / RM_SOUND_RATE - seconds) > 0.04 ||
        fabs((double)samples->len / RM_SOUND_RATE - seconds - 2) > 0.15)
        fail_msg("%s: a beep at sample %u of %u", path, first, samples->len);
}

static void every_container_keeps_time(G_GNUC_UNUSED void **state) {
    static const char *const ways[][2] = {
        {"a.wav", "-ar 8000"},
        {"a.mp3", "-ar 44100 -ac 2"},
        {"guessed.mp3", "-q:a 4 -write_xing 0"},
        {"a.m4a", ""},
        {"a.opus", ""},
        {"a.flac", "-ac 6"},
        {"twelve.wav", "-filter_complex 'asplit=12,amerge=12'"},
        {"late.ts", PICTURE "-output_ts_offset 900"},
        {"a.mp4", PICTURE},
        {"live.webm", "-live 1"},
        {"hole.mkv", "-af \"aselect='not(between(t,1,2))'\" -c:a pcm_s16le"},
        {"second.mkv", "-f lavfi -t 5 -i anullsrc -map 1 -map 0 -c:a flac"},
        {"dubbed.mkv", "-f lavfi -i sine=d=5 -map 0 -map 1 -metadata:s:0 language=eng -metadata:s:1 "
                       "language=fra -c:a flac"},
        {"cover.mp3", "-f lavfi -i color=s=64x64:d=0.04 -map 0 -map 1 -c:v mjpeg"}};
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        shell("ffmpeg -v error " BEEP "%s %s", ways[i][1], ways[i][0]);
        assert_beep_at(ways[i][0], 3);
    }
    shell("ffmpeg -v error " PICTURE "-itsoffset 1.5 " BEEP "-c:a flac delayed.mkv");
    assert_beep_at("delayed.mkv", 4.5);
    shell("ffmpeg -v error -f lavfi -t 2 -i anullsrc=r=48000 quiet.aac && ffmpeg -v error " BEEP
          "loud.aac && cat quiet.aac loud.aac >changing.aac");
    assert_beep_at("changing.aac", 5.05); // the encoder's run-up, twice
}

static void what_is_no_sound_is_named(G_GNUC_UNUSED void **state) {
    g_autoptr(GError) error = NULL;
    shell("ffmpeg -v error " PICTURE "mute.mp4 && ffmpeg -v error " BEEP
          "-af \"asetpts='PTS+gt(T,1)*400000/TB'\" -c:a pcm_s16le endless.mkv");
    assert_null(rm_sound_load("mute.mp4", 0, &error));
    assert_failed_with(&error, "mute.mp4: it has no sound");
    assert_null(rm_sound_load("endless.mkv", 0, &error));
    assert_failed_with(&error, "past the limit of 100 hours");
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(every_container_keeps_time),
                                       scratch_test(what_is_no_sound_is_named)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
