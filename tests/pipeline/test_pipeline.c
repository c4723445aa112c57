// The pipeline, with an analysis that only names the colour at the top left of each picture.
#include "pipeline/pipeline.h"
#include "pipeline/shortcut.h"
#include "support/support.h"

#include <math.h>

#define FFMPEG "ffmpeg -v error -y "
#define ZOOM_LIKE "-c:v libx264 -preset veryfast -bf 0 -g 250 -sc_threshold 0 -pix_fmt yuv420p "

// Red until 3.2 s, green for 1.04 s, red again until 13.6 s and then blue until 24 s, each with its own
// texture. The right half is dark, so that turning the picture shows.
static const char SCRIPT[] = "nullsrc=s=160x96:r=25:d=24,format=gbrp,geq="
                             "r='if(lt(X,80)*lt(Y,48),255*(lt(T,3.19)+between(T,4.23,13.59)),V)':"
                             "g='if(lt(X,80)*lt(Y,48),255*between(T,3.19,4.23),V)':"
                             "b='if(lt(X,80)*lt(Y,48),255*gt(T,13.59),V)'";
static const char EXPECTED[] = "r0.00 g3.20 r4.24 b13.60 end24.00";

static gint analysed;

static void *analyse(G_GNUC_UNUSED const void *model, const RmLook *look, GError **error) {
    g_autoptr(RmImage) picture = rm_look_picture(look, 64, error);
    const uint8_t *pixel = rm_image_at(picture, picture->width / 4, picture->height / 4);
    g_atomic_int_inc(&analysed);
    for (int c = 0; c < 3; c++)
        if (pixel[c] > pixel[(c + 1) % 3] + 100)
            return g_strdup_printf("%c %dx%d", "rgb"[c], picture -> width, picture -> height);
    return g_strdup("? grey");
}

typedef struct {
    RmTimeline *timeline;
    GString *changes;
    char *last;
} State;

static void *begin(G_GNUC_UNUSED const void *model, RmTimeline *timeline) {
    return g_memdup2(&(State){timeline, g_string_new(NULL), g_strdup("")}, sizeof(State));
}

static bool collect(void *data, RmMoment moment, const void *result, G_GNUC_UNUSED GError **error) {
    State *state = data;
    if (*(const char *)result != *state->last)
        g_string_append_printf(state->changes, "%c%.2f ", *(const char *)result, moment.since);
    g_free(state->last);
    state->last = g_strdup(result);
    return true;
}

static bool finish(void *data, double end, G_GNUC_UNUSED GError **error) {
    State *state = data;
    g_string_append_printf(state->changes, "end%.2f", end);
    json_object_update_new(rm_timeline_json(state->timeline),
                           json_pack("{s:s, s:s}", "changes", state->changes->str, "last", state->last));
    return true;
}

static void free_state(void *data) {
    State *state = data;
    g_string_free(state->changes, true);
    g_free(state->last);
    g_free(state);
}

static const RmAnalysis colours = {.track = "colours",
                                   .analyse = analyse,
                                   .free_result = g_free,
                                   .begin = begin,
                                   .collect = collect,
                                   .finish = finish,
                                   .free_state = free_state};

static RmPipeline usual(void) {
    return (RmPipeline){
        .tasks = {{.analysis = &colours}}, .task_count = 1, .workers = 2, .wanted = {0, INFINITY}};
}

static json_t *run(RmPipeline pipeline, const char *path) {
    GError *error = NULL;
    g_autoptr(RmTimeline) timeline = rm_pipeline_run(&pipeline, path, NULL, &error);
    if (!timeline)
        fail_msg("%s", error->message);
    return json_incref(rm_timeline_json(timeline));
}

static const char *text(const json_t *timeline, const char *key) {
    const json_t *value = json_object_get(timeline, key);
    return json_is_array(value) ? (json_array_size(value) ? json_string_value(json_array_get(value, 0)) : "")
                                : json_string_value(value);
}

// On both paths, with no warning.
static void assert_changes(RmPipeline pipeline, const char *path, const char *expected) {
    for (int exact = 0; exact < 2; exact++) {
        pipeline.exact = exact;
        json_auto_t *timeline = run(pipeline, path);
        if (!g_str_equal(text(timeline, "changes"), expected) || *text(timeline, "warnings"))
            fail_msg("%s, exact %d: %s %s", path, exact, text(timeline, "changes"),
                     text(timeline, "warnings"));
    }
}

static int make_master(void **state) {
    int status = enter_scratch(state);
    g_autoptr(GString) script = g_string_new(SCRIPT);
    g_string_replace(script, "V)", "mod(X*X*7+Y*Y*13+X*Y*P,61)+60*mod(floor(X/10)+floor(Y/12)*P+P,3))", 0);
    g_string_replace(script, "P", "(1+gt(T,3.19)+gt(T,4.23)+gt(T,13.59))", 0);
    shell(FFMPEG "-f lavfi -i \"%s\" " ZOOM_LIKE "-crf 12 master.mp4", script->str);
    return status;
}

static void changes_are_dated_to_the_frame_from_few_looks(G_GNUC_UNUSED void **state) {
    analysed = 0;
    json_auto_t *timeline = run(usual(), "master.mp4");
    assert_string_equal(text(timeline, "changes"), EXPECTED);
    assert_int_equal(analysed, 6); // three changes and three keyframes, of 600 frames
    for (int workers = 1; workers <= 8; workers *= 2) {
        RmPipeline pipeline = usual();
        pipeline.workers = workers;
        assert_changes(pipeline, "master.mp4", EXPECTED);
    }
}

static void decoding_stops_where_nothing_follows(G_GNUC_UNUSED void **state) {
    g_autoptr(RmSource) source = rm_source_open("master.mp4", 0, NULL, NULL);
    const guint last_change[] = {106, 90, 0};
    for (size_t i = 0; i < G_N_ELEMENTS(last_change); i++) {
        g_autoptr(RmSegment) segment = rm_source_read(source);
        require(segment);
        assert_in_range(rm_shortcut_length(rm_source_video(source), segment), last_change[i] + 1,
                        last_change[i] + 40);
    }
    assert_null(rm_source_read(source));
}

// A flat colour takes only a few bytes, so that the packet sizes give no hint of it.
static void the_next_keyframe_reveals_a_change_in_small_packets(G_GNUC_UNUSED void **state) {
    shell(FFMPEG "-i master.mp4 -t 12 -vf \"drawbox=c=blue:t=fill:enable='gt(t,7.99)'\" " ZOOM_LIKE
                 "flat.mp4");
    g_autoptr(RmSource) source = rm_source_open("flat.mp4", 0, NULL, NULL);
    g_autoptr(RmSegment) segment = rm_source_read(source);
    assert_true(rm_shortcut_length(rm_source_video(source), segment) < 200);
    assert_changes(usual(), "flat.mp4", "r0.00 g3.20 r4.24 b8.00 end12.00");
}

static void every_encoding_gives_the_same_times(G_GNUC_UNUSED void **state) {
    const char *encodings[][2] = {
        {"reordered.mp4", "-c:v libx264 -preset veryfast -bf 3 -g 100"},
        {"open-gop.mkv",
         "-c:v libx264 -preset veryfast -x264-params open-gop=1:keyint=120:scenecut=0:b-adapt=0"},
        {"refresh.mp4",
         "-c:v libx264 -preset veryfast -bf 0 -x264-params intra-refresh=1:keyint=120:scenecut=0"},
        {"ten-bit.mp4",
         "-c:v libx265 -preset ultrafast -pix_fmt yuv420p10le -x265-params keyint=120:log-level=0"},
        {"late-start.ts", "-c copy -output_ts_offset 1000"},
        {"no-index.webm", "-c:v libvpx-vp9 -deadline realtime -cpu-used 8 -g 150 -live 1"},
        {"av1.mkv", "-c:v libaom-av1 -usage realtime -cpu-used 8 -g 150"},
        {"full-range.avi", "-c:v mjpeg -vf scale=161:97"},
        {"rgb.mov", "-c:v qtrle"},
        {"raw.h264", "-c copy"},
        {"fragments.mp4", "-c copy -movflags frag_keyframe+empty_moov"},
        {"variable.mkv", "-vf \"select='eq(n,0)+eq(n,80)+eq(n,106)+eq(n,340)+eq(n,599)'\" -vsync vfr -bf 0"},
        {"sound.mp4", "-f lavfi -i sine=d=20 -c:v copy"},
        {"file:-odd: %d näme.mp4", "-c copy"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(encodings); i++) {
        const char *name = encodings[i][0];
        shell(FFMPEG "-i master.mp4 %s '%s'", encodings[i][1], name);
        assert_changes(usual(), g_str_has_prefix(name, "file:") ? name + 5 : name, EXPECTED);
    }
}

static void an_edit_list_moves_the_origin(G_GNUC_UNUSED void **state) {
    shell(FFMPEG "-ss 2 -i master.mp4 -c copy trimmed.mp4");
    assert_changes(usual(), "trimmed.mp4", "r0.00 g1.20 r2.24 b11.60 end22.00");
}

static void joined_streams_of_two_sizes_play_on(G_GNUC_UNUSED void **state) {
    shell(FFMPEG "-i master.mp4 -t 6 " ZOOM_LIKE "a.ts && " FFMPEG "-i master.mp4 -t 6 -s 320x100 " ZOOM_LIKE
                 "b.ts && cat a.ts b.ts >joined.ts");
    assert_changes(usual(), "joined.ts", "r0.00 g3.20 r4.24 g9.20 r10.24 end12.00");
}

static void a_pipe_is_read_straight_through(G_GNUC_UNUSED void **state) {
    shell("mkfifo pipe && (" FFMPEG "-i master.mp4 -c copy -f matroska - >pipe &)");
    json_auto_t *timeline = run(usual(), "pipe");
    assert_string_equal(text(timeline, "changes"), EXPECTED);
}

// FFmpeg's own rendering of each file is the oracle, and the crop picks out the coloured quarter in it.
static void pictures_and_crops_are_as_displayed(G_GNUC_UNUSED void **state) {
    const RmRect quarters[] = {{0, 0, 160, 48}, {0, 160, 48, 160}, {160, 48, 160, 48}, {48, 0, 48, 160}};
    for (int turns = 0; turns < 4; turns++) {
        shell(FFMPEG "-i master.mp4 -t 1 -vf setsar=2 wide.mp4 && " FFMPEG
                     "-i wide.mp4 -c copy -metadata:s:v rotate=%d turned.mp4 && " FFMPEG
                     "-i turned.mp4 -vf scale=%s,setsar=1 shown.mp4",
              90 * turns, turns % 2 ? "96:320" : "320:96");
        RmPipeline pipeline = usual();
        for (int cropped = 0; cropped < 2; cropped++, pipeline.crop = quarters[turns]) {
            json_auto_t *turned = run(pipeline, "turned.mp4");
            json_auto_t *shown = run(pipeline, "shown.mp4");
            assert_string_equal(text(turned, "last"), text(shown, "last"));
            assert_int_equal(*text(turned, "last"), cropped || !turns ? 'r' : '?');
        }
    }
}

static void start_and_end_bound_the_track(G_GNUC_UNUSED void **state) {
    RmPipeline pipeline = usual();
    pipeline.wanted = (RmInterval){3.5, 15};
    assert_changes(pipeline, "master.mp4", "g3.50 r4.24 b13.60 end15.00");
    pipeline.wanted = (RmInterval){17.01, 99};
    assert_changes(pipeline, "master.mp4", "b17.01 end24.00");
    shell(FFMPEG "-i master.mp4 -c copy master.ts");
    assert_changes(pipeline, "master.ts", "b17.01 end24.00");

    GError *error = NULL;
    pipeline.wanted.start = 30;
    assert_null(rm_pipeline_run(&pipeline, "master.mp4", NULL, &error));
    assert_failed_with(&error, "ends before 0:30");
    pipeline = usual();
    pipeline.crop = (RmRect){500, 0, 10, 10};
    assert_null(rm_pipeline_run(&pipeline, "master.mp4", NULL, &error));
    assert_failed_with(&error, "master.mp4: the crop lies outside");
}

static void damage_is_reported_and_the_rest_kept(G_GNUC_UNUSED void **state) {
    shell(FFMPEG "-i master.mp4 -c copy -bsf:v \"noise=amount='between(n,250,280)*4'\" damaged.mp4");
    json_auto_t *damaged = run(usual(), "damaged.mp4");
    assert_true(g_str_has_prefix(text(damaged, "changes"), "r0.00 g3.20 r4.24") &&
                g_str_has_suffix(text(damaged, "changes"), "end24.00"));
    assert_true(g_str_has_prefix(text(damaged, "warnings"), "the picture is damaged from 0:09 to"));

    shell(FFMPEG "-i master.mp4 -c copy -movflags faststart whole.mp4 && head -c $(ffprobe -v error "
                 "-show_entries packet=pos -of csv=p=0 whole.mp4 | sed -n 301p) whole.mp4 >cut.mp4");
    json_auto_t *cut = run(usual(), "cut.mp4");
    assert_string_equal(text(cut, "changes"), "r0.00 g3.20 r4.24 end12.00");
    assert_string_equal(text(cut, "warnings"),
                        "the recording is cut off: nothing can be read from 0:12 to 0:24");
}

static void a_start_without_its_keyframe_is_reported(G_GNUC_UNUSED void **state) {
    shell(FFMPEG "-i master.mp4 -c copy -bsf:v \"noise=drop='lt(n,50)'\" headless.ts");
    json_auto_t *timeline = run(usual(), "headless.ts");
    assert_string_equal(text(timeline, "changes"), "r0.00 b11.60 end22.00");
    assert_string_equal(text(timeline, "warnings"), "the picture is damaged from 0:00 to 0:08");
}

static void one_frame_and_cover_art(G_GNUC_UNUSED void **state) {
    shell(FFMPEG
          "-i master.mp4 -frames 1 one.mp4 && " FFMPEG "-i one.mp4 art.png && " FFMPEG
          "-f lavfi -i sine=d=3 -i art.png -map 0 -map 1 -c:v copy -disposition:v attached_pic song.flac");
    assert_changes(usual(), "one.mp4", "r0.00 end0.04");
    json_auto_t *song = run(usual(), "song.flac");
    assert_string_equal(text(song, "changes"), "end3.00");
    assert_string_equal(text(song, "warnings"), "the recording has no picture");
}

static int cancel_at_once(G_GNUC_UNUSED void *user, G_GNUC_UNUSED const char *stage,
                          G_GNUC_UNUSED double fraction) {
    return 1;
}

static void a_run_can_be_cancelled(G_GNUC_UNUSED void **state) {
    RmPipeline pipeline = usual();
    g_autoptr(GError) error = NULL;
    assert_null(rm_pipeline_run(&pipeline, "master.mp4", &(RmProgress){.advance = cancel_at_once}, &error));
    assert_true(g_error_matches(error, RM_ERROR, RM_ERROR_CANCELLED));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(changes_are_dated_to_the_frame_from_few_looks),
        cmocka_unit_test(decoding_stops_where_nothing_follows),
        cmocka_unit_test(the_next_keyframe_reveals_a_change_in_small_packets),
        cmocka_unit_test(every_encoding_gives_the_same_times),
        cmocka_unit_test(an_edit_list_moves_the_origin),
        cmocka_unit_test(joined_streams_of_two_sizes_play_on),
        cmocka_unit_test(a_pipe_is_read_straight_through),
        cmocka_unit_test(pictures_and_crops_are_as_displayed),
        cmocka_unit_test(start_and_end_bound_the_track),
        cmocka_unit_test(damage_is_reported_and_the_rest_kept),
        cmocka_unit_test(a_start_without_its_keyframe_is_reported),
        cmocka_unit_test(one_frame_and_cover_art),
        cmocka_unit_test(a_run_can_be_cancelled),
    };
    return cmocka_run_group_tests(tests, make_master, leave_scratch);
}
