// Frames as a player shows them, against FFmpeg's own filters.
#include "media/decoder.h"
#include "media/view.h"
#include "support/support.h"

#define FFMPEG "ffmpeg -v error -y "
#define BARS "-f lavfi -i smptehdbars=320x180,format=yuv444p -frames 1 "

typedef struct {
    const RmVideo *video;
    RmImage *last;
} Viewer;

static bool view(void *user, AVFrame *frame, GError **error) {
    Viewer *viewer = user;
    rm_image_free(viewer->last);
    return (viewer->last = rm_view_picture(viewer->video, frame, 320, error)) != NULL;
}

static RmImage *last_picture_of(const char *path) {
    g_autoptr(RmSource) source = rm_source_open(path, 0, NULL, NULL);
    require(source);
    Viewer viewer = {rm_source_video(source), NULL};
    g_autoptr(RmDecoder) decoder = rm_decoder_new(viewer.video, 1, view, &viewer, NULL);
    for (RmSegment *next; (next = rm_source_read_packet(source)); rm_segment_free(next))
        assert_true(rm_decoder_send(decoder, next->packets->pdata[0], NULL));
    require(rm_decoder_send(decoder, NULL, NULL) && viewer.last);
    return viewer.last;
}

static double mean_difference(const char *first, const char *second) {
    g_autoptr(RmImage) a = last_picture_of(first), b = last_picture_of(second);
    require(a->width == b->width && a->height == b->height);
    double sum = 0;
    for (size_t i = 0; i < rm_image_bytes(a); i++)
        sum += abs(a->pixels[i] - b->pixels[i]);
    return sum / (double)rm_image_bytes(a);
}

// With no tone mapping, they differ by more than 30.
static void hdr_looks_like_the_plain_picture_that_it_was_made_from(G_GNUC_UNUSED void **state) {
    shell(FFMPEG BARS "-colorspace bt709 -c:v ffv1 plain.mkv");
    for (const char *const *curve = (const char *[]){"smpte2084", "arib-std-b67", NULL}; *curve; curve++) {
        shell(FFMPEG
              "-i plain.mkv -vf "
              "zscale=tin=709:pin=709:min=709:rin=tv:t=%s:p=2020:m=2020_ncl:npl=203,format=yuv444p10le "
              "-color_trc %s -color_primaries bt2020 -colorspace bt2020nc -c:v ffv1 hdr.mkv",
              *curve, *curve);
        assert_float_equal(mean_difference("plain.mkv", "hdr.mkv"), 0, 8);
    }
}

static void an_interlaced_frame_shows_one_moment(G_GNUC_UNUSED void **state) {
    shell(FFMPEG
          "-f lavfi -i \"color=black:320x180:50:0.04,geq='if(lt(abs(X-80-160*N),60),235,16)':128:128\" -c:v "
          "ffv1 two.mkv && " FFMPEG
          "-i two.mkv -vf interlace=lowpass=0 -flags +ildct+ilme -crf 5 woven.ts && " FFMPEG
          "-i two.mkv -frames 1 -c copy first.mkv");
    assert_float_equal(mean_difference("woven.ts", "first.mkv"), 0, 1);
}

static void the_shape_of_pixels_may_change_midway(G_GNUC_UNUSED void **state) {
    shell("for shape in 4/3 16/9; do " FFMPEG
          "-f lavfi -i testsrc2=180x144:d=1,setdar=$shape -f mpegts - >>broadcast.ts; done");
    g_autoptr(RmImage) picture = last_picture_of("broadcast.ts");
    assert_int_equal(picture->width * 9, picture->height * 16);
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(hdr_looks_like_the_plain_picture_that_it_was_made_from),
                                       scratch_test(an_interlaced_frame_shows_one_moment),
                                       scratch_test(the_shape_of_pixels_may_change_midway)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
