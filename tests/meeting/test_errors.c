#include "meeting/models/errors.h"
#include "support/support.h"

static void assert_errors(const char *truth, const char *found, RmActionErrors expected) {
    int wanted[16], given[16], seconds = 0;
    for (; truth[seconds]; seconds++) {
        wanted[seconds] = truth[seconds] == '?' ? -1 : truth[seconds];
        given[seconds] = (unsigned char)found[seconds];
    }
    RmActionErrors errors = {0};
    rm_count_action_errors(wanted, given, seconds, &errors);
    assert_memory_equal(&errors, &expected, sizeof errors);
}

static void actions_are_counted_as_words_are(G_GNUC_UNUSED void **state) {
    assert_errors("aaabbb", "abbbbb", (RmActionErrors){2, 0, 0, 0, 6, 4});
    assert_errors("aabbcc", "aaaacc", (RmActionErrors){3, 0, 1, 0, 6, 4});
    assert_errors("aaaaaa", "aabbaa", (RmActionErrors){1, 0, 0, 2, 6, 4});
    assert_errors("kitxen", "siting", (RmActionErrors){6, 4, 0, 0, 6, 2});
    assert_errors("aa??aa", "aabbaa", (RmActionErrors){1, 0, 0, 0, 4, 4});
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(actions_are_counted_as_words_are)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
