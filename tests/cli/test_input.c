// One call and one photo, saved in the ways that people save them, through each command that reads them.
#include "support/cli.h"

#include "support/sponsors.h"
#include "support/talk.h"

#define FFMPEG "ffmpeg -v error -y "
#define H264 " -c:v libx264 -preset ultrafast -crf 16 "
#define TO_HDR(curve)                                                                                        \
    "-vf zscale=tin=709:pin=709:min=170m:rin=tv:t=" curve                                                    \
    ":p=2020:m=2020_ncl:npl=203,format=yuv420p10le -c:v libx265 "                                            \
    "-preset ultrafast -x265-params log-level=0 -color_trc " curve                                           \
    " -color_primaries bt2020 -colorspace bt2020nc"

static int lay_out(void **state) {
    int status = enter_scratch(state);
    write_call();
    shell("echo '{\"folder\": \"out\", \"start\": 2.5, \"end\": 3.5}' >moments.json");
    return status;
}

static void assert_shows_page(const char *picture, int page) {
    reelmap(0, "match --deck deck.pdf --json -- '%s'", picture);
    json_auto_t *answer = json_loads(printed, 0, NULL);
    if (json_integer_value(at(answer, "page")) != page)
        fail_msg("%s", printed);
}

static void assert_is_the_call(const char *name) {
    print_message("%s\n", name);
    reelmap(0, "index --deck deck.pdf --no-ocr -o out -- '%s'", name);
    json_auto_t *timeline = timeline_in("out");
    assert_string_equal(complained, "");
    assert_int_equal(json_array_size(at(timeline, "tracks/screen")), 1);
    assert_string_equal(json_string_value(at(timeline, "tracks/screen/0/label")), "deck");
    assert_int_equal(json_array_size(at(timeline, "tracks/slides")), 3);
    for (int i = 0; i < 3; i++) {
        assert_float_equal(number_at(json_array_get(at(timeline, "tracks/slides"), i), "page"), i + 1, 0);
        assert_float_equal(number_at(json_array_get(at(timeline, "tracks/slides"), i), "start"), 2 * i, 0.15);
    }
    assert_float_equal(number_at(timeline, "tracks/speakers/0/start"), 1.2, 0.25);

    reelmap(0, "clip --moments moments.json -o clip.mp4 --force");
    shell(FFMPEG "-i clip.mp4 -frames 1 clip.png && [ $(ffprobe -v error -select_streams v -show_entries "
                 "stream=width,height -of csv=p=0 clip.mp4 | "
                 "awk -F, '{print int(90 * $1 / $2 + 0.5)}') = 160 ]");
    assert_shows_page("clip.png", 2);
    reelmap(0, "features -o features -- '%s'", name);
    shell("tail -n 1 features/*.csv | grep -q '^\\(5\\.[89]\\|6\\.0\\|6,\\)'");
    reelmap(0, "watch --deck deck.pdf --only screen -- '%s' | grep -o '\"page\": *[0-9]' | uniq | tr -dc 0-9",
            name);
    assert_string_equal(printed, "123");
}

static void every_kind_of_recording_is_the_same_call(G_GNUC_UNUSED void **state) {
    const char *const kinds[][2] = {
        {"variable.mkv", "-vf \"select='not(mod(n,20))+eq(n,59)'\" -fps_mode vfr -bf 0" H264},
        {"late-interlaced.ts",
         "-vf fps=60000/1001,interlace=lowpass=0 -flags +ildct+ilme -output_ts_offset 4000" H264},
        {"browser.webm", "-c:v libvpx-vp9 -deadline realtime -cpu-used 8 -live 1"},
        {"narrow-full-range.mov", "-vf scale=481:360,setdar=16/9 -c:v mjpeg -q:v 3"},
        {"pq.mp4", TO_HDR("smpte2084")},
        {"hlg.mp4", TO_HDR("arib-std-b67")},
        {"4k.mp4", "-vf fps=2,scale=3840:2160:flags=fast_bilinear" H264},
        {"silent-first.mkv", "-f lavfi -t 6 -i anullsrc -map 0:v -map 1 -map 0:a -c:v copy"},
        {"-通話: %d rtsp:.mp4", "-c copy"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        shell(FFMPEG "-i call.mp4 %s 'file:%s'", kinds[i][1], kinds[i][0]);
        assert_is_the_call(kinds[i][0]);
    }
}

static void a_turned_recording_stays_upright_when_exported(G_GNUC_UNUSED void **state) {
    shell(FFMPEG "-i call.mp4 -vf transpose=1" H264 "side.mp4 && " FFMPEG
                 "-i side.mp4 -c copy -metadata:s:v rotate=90 turned.mp4");
    assert_is_the_call("turned.mp4");
    reelmap(0, "export out --format mp4 -o chapters.mp4");
    shell(FFMPEG "-ss 5 -i chapters.mp4 -frames 1 shown.png");
    assert_shows_page("shown.png", 3);
}

static void every_kind_of_photo_gets_the_same_answers(G_GNUC_UNUSED void **state) {
    write_broadcast();
    shell(FFMPEG
          "-i page-2.png -i b.png -lavfi overlay=400:280 photo.png && vips copy photo.png photo.heic && "
          "vips colourspace photo.png cmyk.jpg cmyk && vips colourspace photo.png grey.jpg b-w && "
          "vips colourspace photo.png deep.tif rgb16 && vips resize photo.png huge.jpg 14.5 --kernel linear "
          "&& cp photo.png './-写真: %%d.png'");
    const char *photos = "--json -- photo.png photo.heic cmyk.jpg grey.jpg deep.tif huge.jpg '-写真: %d.png'";
    const char *const questions[][2] = {{"classify", "label.: *.deck"},
                                        {"match --deck deck.pdf", "page.: *2"},
                                        {"detect --logos sponsors", "brand.: *.=Quorvex"}};
    for (size_t i = 0; i < G_N_ELEMENTS(questions); i++) {
        reelmap(0, "%s %s >answers", questions[i][0], photos);
        shell("[ $(grep -c '%s' answers) = 7 ] || { cat answers; false; }", questions[i][1]);
    }
}

static void eight_blank_hours_and_one_frame_are_valid(G_GNUC_UNUSED void **state) {
    shell(FFMPEG "-f lavfi -i color=black:64x36:1/60:28800" H264 "-g 600 long.mkv && " FFMPEG
                 "-i long.mkv -frames 1 one.mp4");
    for (int i = 0; i < 2; i++) {
        reelmap(0, "index %s -o blank", i ? "one.mp4" : "long.mkv");
        json_auto_t *timeline = timeline_in("blank");
        assert_float_equal(number_at(timeline, "tracks/screen/0/end"), i ? 60 : 28800, 0.01);
        assert_int_equal(json_array_size(at(timeline, "tracks/slides")) +
                             json_array_size(at(timeline, "tracks/speakers")),
                         0);
    }
}

static void a_recording_keeps_its_numbered_folder(G_GNUC_UNUSED void **state) {
    shell("mkdir a b && printf 'WEBVTT\\n\\n00:00.000 --> 00:05.000\\nAnn: hello\\n' | tee a/same.vtt "
          ">b/same.vtt");
    reelmap(0, "index a/same.vtt b/same.vtt -o library");
    shell("rm -r library/same");
    reelmap(0, "index b/same.vtt -o library");
    shell("grep -q b/same library/same-2/timeline.json && [ ! -e library/same ]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_recording_is_the_same_call),
        cmocka_unit_test(a_turned_recording_stays_upright_when_exported),
        cmocka_unit_test(every_kind_of_photo_gets_the_same_answers),
        cmocka_unit_test(eight_blank_hours_and_one_frame_are_valid),
        cmocka_unit_test(a_recording_keeps_its_numbered_folder),
    };
    return cmocka_run_group_tests(tests, lay_out, leave_scratch);
}
