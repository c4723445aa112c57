// The plain forms of the vector code, Reelmap's and oneDNN's, against those that this processor gets.
#include "support/cli.h"

#include "support/sponsors.h"
#include "support/talk.h"

#include <math.h>

// Sums in another order, and 8-bit steps that round the other way, move a box by a pixel or two.
static void assert_alike(const char *name, json_t *plain, json_t *vector) {
    const char *key = NULL;
    json_t *value = NULL;
    if (json_is_real(vector)) {
        if (fabs(json_number_value(plain) - json_real_value(vector)) >
            0.02 + 0.02 * fabs(json_real_value(vector)))
            fail_msg("%s: %g against %g", name, json_number_value(plain), json_real_value(vector));
    } else if (json_is_array(vector)) {
        assert_int_equal(json_array_size(plain), json_array_size(vector));
        for (size_t i = 0; i < json_array_size(vector); i++)
            assert_alike(name, json_array_get(plain, i), json_array_get(vector, i));
    } else if (json_is_object(vector)) {
        json_object_foreach(vector, key, value) {
            if (!g_str_equal(key, "image")) // named by its bytes
                assert_alike(key, json_object_get(plain, key), value);
        }
    } else if (!json_equal(plain, vector)) {
        fail_msg("%s differs", name);
    }
}

// The arguments leave their result in out/timeline.json.
static json_t *run_both(const char *arguments) {
    shell("rm -rf out .cache && mkdir out && ONEDNN_MAX_CPU_ISA=SSE41 '" RM_PLAIN_PROGRAM "' >/dev/null %s",
          arguments);
    json_auto_t *plain = timeline_in("out");
    shell("rm -rf out .cache && mkdir out");
    reelmap(0, "%s", arguments);
    json_t *vector = timeline_in("out");
    assert_alike(arguments, plain, vector);
    return vector;
}

static void a_call_gets_the_same_timeline(G_GNUC_UNUSED void **state) {
    write_call();
    json_auto_t *timeline = run_both("index call.mp4 --deck deck.pdf -o out");
    assert_int_equal(json_integer_value(at(timeline, "tracks/slides/2/page")), 3);
    assert_non_null(at(timeline, "tracks/speakers/0"));
}

static void a_logo_gets_the_same_box(G_GNUC_UNUSED void **state) {
    write_broadcast();

    json_auto_t *answer = run_both("detect --logos sponsors --json late.png >out/timeline.json");
    assert_non_null(at(answer, "detections/0"));
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(a_call_gets_the_same_timeline),
                                       scratch_test(a_logo_gets_the_same_box)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
