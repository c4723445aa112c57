// Prints what was on screen in a recording, and writes its report to a folder.
#include <reelmap/reelmap.h>
#include <stdio.h>

static int show_progress(void *stream, const char *stage, double fraction) {
    fprintf(stream, "\r%s %3.0f%%", stage, 100 * fraction);
    return 0; // anything else cancels
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fprintf(stderr, "usage: %s RECORDING FOLDER\n", argv[0]);
        return 2;
    }
    Reelmap *reelmap = reelmap_new();
    reelmap_set_callbacks(reelmap, show_progress, NULL, stderr);
    ReelmapStatus status = reelmap_set(reelmap, "only", "screen");
    if (status == REELMAP_OK)
        status = reelmap_index(reelmap, argv[1], argv[2]);
    fputc('\n', stderr);
    if (status == REELMAP_OK)
        puts(reelmap_result(reelmap));
    else
        fprintf(stderr, "%s\n", reelmap_error(reelmap));
    reelmap_free(&reelmap);
    return status != REELMAP_OK;
}
