// Every analysis at once, on many threads. It is short enough to run under ThreadSanitizer.
#include "support/cli.h"
#include "support/talk.h"

static void every_track_is_the_same_on_four_workers_as_on_one(G_GNUC_UNUSED void **state) {
    write_call();
    shell("mkdir logos && vips crop page-2.png logos/title.png 0 0 400 90");
    reelmap(0, "index call.mp4 --deck deck.pdf --logos logos --start 3 --workers 4 -o w4");
    reelmap(0, "index call.mp4 --deck deck.pdf --logos logos --start 3 --workers 1 -o w1");
    shell("diff -r w1 w4");
    json_auto_t *timeline = timeline_in("w4");
    assert_int_equal(json_object_size(at(timeline, "tracks")), 5);
    reelmap(0, "index call.mp4 --workers 4 -o read");
    reelmap(0, "watch call.mp4 --workers 4 -o live");
    shell("grep -q 'Where we stand' read/timeline.json && grep -q 'Where we stand' live/timeline.json");
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(every_track_is_the_same_on_four_workers_as_on_one)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
