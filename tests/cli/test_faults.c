// Kills, interrupts and full disks, injected by strace at each system call that writes.
#include "support/cli.h"
#include "support/sponsors.h"

#include <string.h>

// LeakSanitizer cannot work under a tracer.
#define TRACED "ASAN_OPTIONS=detect_leaks=0 strace -qq -o trace "

static int lay_out(void **state) {
    int status = enter_scratch(state);
    write_broadcast();
    shell("ffmpeg -v error -i match.mp4 -f lavfi -i sine -t 0.3 -s 320x180 short.mp4 && "
          "printf 'WEBVTT\\n\\n00:00.000 --> 00:00.300\\nAnn: the plan\\n' >old.vtt && sed s/plan/price/ "
          "old.vtt >new.vtt");
    return status;
}

// Runs the command in a copy of before/, with the fault at its first such call, then its second, until it has
// no more of them. `check` follows each run, in that copy; and then the command must run cleanly there.
static void inject_everywhere(const char *arguments, const char *call, const char *fault, const char *check) {
    for (int nth = 1;; nth++) {
        shell("rm -rf work && cp -a before work && cd work && (" TRACED
              "-e trace=%s -e inject=%s:%s:when=%d '" RM_PROGRAM "' %s; echo $? >status) >/dev/null 2>said",
              call, call, fault, nth, arguments);
        g_autofree char *trace = NULL;
        require(g_file_get_contents("work/trace", &trace, NULL, NULL));
        if (!strstr(trace, "INJECTED") && !strstr(trace, "SIGKILL") && !strstr(trace, "SIGINT")) {
            assert_true(nth > 1);
            return;
        }
        shell("cd work && { %s; } >/dev/null 2>&1 || { echo 'at %s %d'; cat said; false; }", check, call,
              nth);
        shell("cd work && '" RM_PROGRAM
              "' %s >/dev/null 2>&1 && diff -r -x '*.partial' -x '*.jpg' -x '*.sqlite' out ../after/out",
              arguments);
    }
}

static void prepare(const char *earlier, const char *arguments) {
    shell("rm -rf before after && mkdir -p before/out && cd before && '" RM_PROGRAM
          "' %s >/dev/null 2>&1 && cd .. && "
          "cp -a before after && cd after && '" RM_PROGRAM
          "' %s >/dev/null 2>&1 && ! diff -r out ../before/out >/dev/null",
          earlier, arguments);
}

// The run finished, or failed with a message and changed nothing.
#define ALL_OR_NOTHING                                                                                       \
    "diff -r out ../after/out || { [ $(cat status) = 1 ] && grep '^reelmap: ' said && diff -r out "          \
    "../before/out; }"

// Each file is either run's, whole; and every picture that the timeline names is there.
#define EACH_FILE_WHOLE                                                                                      \
    "(for f in $(find out -type f ! -name '*.partial' ! -name '*.sqlite*'); do cmp $f ../before/$f || cmp "  \
    "$f ../after/$f || exit; done; "                                                                         \
    "for f in $(cd ../before && find out -type f); do [ -e $f ] || [ ! -e ../after/$f ] || exit; done; "     \
    "for f in $(grep -o '[a-z]*/[0-9a-f]*.jpg' out/timeline.json); do [ -e out/$f ] || exit; done)"

#define WITH_LOGOS "index ../short.mp4 --logos ../sponsors --only logos -o out"

static void a_full_disk_leaves_the_earlier_results(G_GNUC_UNUSED void **state) {
    prepare(WITH_LOGOS " --end 0.1", WITH_LOGOS);
    inject_everywhere(WITH_LOGOS, "write", "error=ENOSPC", ALL_OR_NOTHING);
}

static void a_killed_run_leaves_whole_files_and_can_be_run_again(G_GNUC_UNUSED void **state) {
    prepare("index ../short.mp4 --only screen -o out", WITH_LOGOS);
    inject_everywhere(WITH_LOGOS, "rename", "signal=KILL", EACH_FILE_WHOLE);
}

static void every_other_writer_is_as_careful(G_GNUC_UNUSED void **state) {
    reelmap(0, "index short.mp4 --transcript old.vtt -o results");
    const char *const runs[][2] = {
        {"index ../old.vtt -o out", "index ../new.vtt -o out"},
        {"features ../short.mp4 --end 0.1 -o out", "features ../short.mp4 -o out"},
        {"export ../results --format csv -o out/a", "export ../results --format mp4 -o out/a --force"},
        {"export ../results --format csv -o out/a.mp4", "clip --in ../results plan -o out/a.mp4 --force"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(runs); i++) {
        prepare(runs[i][0], runs[i][1]);
        inject_everywhere(runs[i][1], "write", "error=ENOSPC", ALL_OR_NOTHING);
        inject_everywhere(runs[i][1], "write", i % 2 ? "signal=INT" : "signal=KILL",
                          i % 2 ? ALL_OR_NOTHING : EACH_FILE_WHOLE);
    }
}

static void the_search_index_outlives_its_writer(G_GNUC_UNUSED void **state) {
    prepare("index ../old.vtt ../short.mp4 --only speakers -o out", "index ../new.vtt -o out");
    const char *found = "'" RM_PROGRAM "' search --in out plan | grep Ann";
    inject_everywhere("index ../new.vtt -o out", "pwrite64", "signal=KILL", found);
    inject_everywhere("index ../new.vtt -o out", "pwrite64", "error=ENOSPC", found);
}

// Each file names a secret beside it, or a port of this machine that nothing listens on.
static void no_file_makes_it_open_another_or_the_network(G_GNUC_UNUSED void **state) {
    shell("mkdir -p lure/brands && cd lure && cp ../short.mp4 secret.mp4 && cp ../b.png secret.png && "
          "printf 'ffconcat version 1.0\\nfile secret.mp4\\n' >concat.mp4 && "
          "printf "
          "'#EXTM3U\\n#EXT-X-TARGETDURATION:1\\n#EXTINF:1,\\nsecret.mp4\\n#EXTINF:1,\\nhttp://127.0.0.1:9/"
          "a.ts\\n#EXT-X-ENDLIST\\n' >list.m3u8 && cp list.m3u8 list.mp4 && "
          "printf 'v=0\\nc=IN IP4 127.0.0.1\\nm=video 9 RTP/AVP 32\\n' >session.mp4 && "
          "echo \"<svg xmlns='http://www.w3.org/2000/svg' xmlns:xi='http://www.w3.org/2001/XInclude' "
          "width='99' height='99'>"
          "<style>@import 'file://$PWD/secret.png';</style><circle r='50'/><image "
          "href='file://$PWD/secret.png'/><image href='secret.png'/>"
          "<image href='http://127.0.0.1:9/a.png'/><xi:include href='file://$PWD/secret.png' "
          "parse='text'><xi:fallback/></xi:include></svg>\" >brands/a.svg && "
          "cp brands/a.svg drawing.png");
    const char *const runs[] = {"index concat.mp4 list.m3u8 list.mp4 session.mp4",
                                "features concat.mp4 list.mp4", "watch concat.mp4", "classify drawing.png",
                                "detect --logos brands ../b.png"};
    for (size_t i = 0; i < G_N_ELEMENTS(runs); i++)
        shell("cd lure && " TRACED "-f -e trace=open,openat,connect,bind '" RM_PROGRAM
              "' %s >/dev/null 2>&1; "
              "grep -q '%s' trace && ! grep 'secret\\|AF_INET' trace",
              runs[i],
              i < 3   ? "concat.mp4"
              : i < 4 ? "drawing.png"
                      : "a.svg");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_disk_leaves_the_earlier_results),
        cmocka_unit_test(a_killed_run_leaves_whole_files_and_can_be_run_again),
        cmocka_unit_test(every_other_writer_is_as_careful),
        cmocka_unit_test(the_search_index_outlives_its_writer),
        cmocka_unit_test(no_file_makes_it_open_another_or_the_network),
    };
    return cmocka_run_group_tests(tests, lay_out, leave_scratch);
}
