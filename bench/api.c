// Times a call through the C interface: api classify|match|detect|index|search INPUT [OPTION VALUE]...
// Prints the seconds of the first call with its set-up, and the mean of later ones.
#include <glib.h>
#include <reelmap/reelmap.h>
#include <stdio.h>

enum { LATER_CALLS = 3 };

static ReelmapStatus call(Reelmap *reelmap, const char *what, const char *input) {
    return g_str_equal(what, "index") ? reelmap_index(reelmap, input, NULL)
           : g_str_equal(what, "search")
               ? reelmap_search(reelmap, input)
               : reelmap_examine(reelmap, what, &(ReelmapPicture){.path = input}, 1);
}

int main(int argc, char **argv) {
    g_autoptr(GTimer) timer = g_timer_new();
    Reelmap *reelmap = reelmap_new();
    ReelmapStatus status = argc < 3 ? REELMAP_BAD_USAGE : REELMAP_OK;
    for (int i = 3; i + 1 < argc && status == REELMAP_OK; i += 2)
        status = reelmap_set(reelmap, argv[i], argv[i + 1]);
    double first = 0;
    for (int i = 0; i <= LATER_CALLS && status == REELMAP_OK; i++) {
        status = call(reelmap, argv[1], argv[2]);
        first = i ? first : g_timer_elapsed(timer, NULL);
    }
    if (status == REELMAP_OK)
        printf("%f %f\n", first, (g_timer_elapsed(timer, NULL) - first) / LATER_CALLS);
    else
        fprintf(stderr, "%s\n", reelmap_error(reelmap));
    reelmap_free(&reelmap);
    return status != REELMAP_OK;
}
