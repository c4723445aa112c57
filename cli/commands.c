#include "commands.h"

#include "print.h"
#include "terminal.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

int exit_status(const Reelmap *reelmap, ReelmapStatus status) {
    terminal_clear();
    if (status == REELMAP_OK)
        return EXIT_SUCCESS;
    terminal_complain("%s", reelmap_error(reelmap));
    return status == REELMAP_BAD_USAGE ? EXIT_BAD_USAGE : EXIT_FAILURE;
}

static json_t *result_of(const Invocation *call) {
    return json_loads(reelmap_result(call->reelmap), 0, NULL);
}

typedef struct {
    const Invocation *call;
    int exit_status, written;
} Batch;

static void print_warnings(const json_t *timeline) {
    const json_t *warnings = json_object_get(timeline, "warnings");
    for (size_t i = 0; i < json_array_size(warnings); i++)
        terminal_complain("%s: %s", text_at(json_object_get(timeline, "source"), "path"),
                          json_string_value(json_array_get(warnings, i)));
}

// One bad file does not stop the others.
static bool stops_batch(Batch *batch, ReelmapStatus status) {
    int own = exit_status(batch->call->reelmap, status);
    batch->exit_status = MAX(batch->exit_status, own);
    return status != REELMAP_OK && status != REELMAP_FAILED;
}

static int index_one(void *user, const char *recording, const char *folder) {
    Batch *batch = user;
    bool stops = stops_batch(batch, reelmap_index(batch->call->reelmap, recording, folder));
    json_auto_t *timeline = result_of(batch->call);
    batch->written += timeline != NULL;
    if (json_object_get(timeline, "unchanged")) {
        printf("%s: unchanged\n", recording);
    } else if (timeline) {
        print_warnings(timeline);
        print_timeline(timeline, folder);
    }
    return stops;
}

static int measure_one(void *user, const char *input, const char *folder) {
    Batch *batch = user;
    bool stops = stops_batch(batch, reelmap_features(batch->call->reelmap, input, folder));
    json_auto_t *result = result_of(batch->call);
    const json_t *files = json_object_get(result, "files");
    for (size_t i = 0; i < json_array_size(files); i++)
        puts(json_string_value(json_array_get(files, i)));
    return stops;
}

static int run_batch(const Invocation *call, int (*each)(void *user, const char *input, const char *folder)) {
    Batch batch = {call, EXIT_SUCCESS, 0};
    int planned =
        exit_status(call->reelmap, reelmap_plan(call->reelmap, call->arguments, call->output, each, &batch));
    json_auto_t *plan = result_of(call);
    if (batch.written && json_is_true(json_object_get(plan, "library"))) {
        planned = exit_status(call->reelmap, reelmap_overview(call->reelmap, call->output));
        json_auto_t *overview = result_of(call);
        if (overview && batch.written > 1)
            printf("Overview: %s\n", text_at(overview, "file"));
    }
    return MAX(planned, batch.exit_status);
}

int run_index(const Invocation *call) {
    for (const char *const *input = call->arguments; *input; input++)
        if (g_file_test(*input, G_FILE_TEST_IS_DIR))
            reelmap_set(call->reelmap, "reuse", "true");
    return run_batch(call, index_one);
}

int run_features(const Invocation *call) {
    return run_batch(call, measure_one);
}

static int print_line(G_GNUC_UNUSED void *user, const char *line) {
    return puts(line) < 0 || fflush(stdout) != 0;
}

int run_watch(const Invocation *call) {
    if (call->arguments[1]) {
        terminal_complain("watch takes one source; see reelmap watch --help");
        return EXIT_BAD_USAGE;
    }
    signal(SIGPIPE, SIG_IGN); // a reader that leaves must not cost the results
    int status = exit_status(
        call->reelmap, reelmap_watch(call->reelmap, call->arguments[0], call->output, print_line, NULL));
    json_auto_t *timeline = result_of(call);
    print_warnings(timeline);
    return status;
}

int run_compare(const Invocation *call) {
    int status = exit_status(call->reelmap, reelmap_compare(call->reelmap, call->arguments, call->output));
    json_auto_t *rows = result_of(call);
    for (size_t i = 0; call->json && i < json_array_size(rows); i++)
        print_json_line(json_array_get(rows, i));
    if (!call->json)
        print_brands(rows);
    return status;
}

static int report_stills(const Invocation *call, ReelmapStatus outcome, void (*print)(const json_t *answer)) {
    int status = exit_status(call->reelmap, outcome);
    json_auto_t *answers = result_of(call);
    for (size_t i = 0; i < json_array_size(answers); i++) {
        const json_t *answer = json_array_get(answers, i);
        const char *error = text_at(answer, "error");
        if (error) {
            terminal_complain("%s", error);
            status = EXIT_FAILURE;
        }
        if (call->json)
            print_json_line(answer);
        else if (!error)
            print(answer);
    }
    return status;
}

int run_classify(const Invocation *call) {
    return report_stills(call, reelmap_classify(call->reelmap, call->arguments), print_label);
}

int run_match(const Invocation *call) {
    return report_stills(call, reelmap_match(call->reelmap, call->arguments), print_match);
}

int run_detect(const Invocation *call) {
    return report_stills(call, reelmap_detect(call->reelmap, call->arguments), print_detections);
}

int run_export(const Invocation *call) {
    if (call->arguments[1]) {
        terminal_complain("export takes one folder of results; see reelmap export --help");
        return EXIT_BAD_USAGE;
    }
    int status = exit_status(call->reelmap,
                             reelmap_export(call->reelmap, call->arguments[0], call->format, call->output));
    json_auto_t *result = result_of(call);
    if (status == EXIT_SUCCESS)
        printf("%s\n", text_at(result, "file"));
    return status;
}

static void print_coverage(const json_t *result, const char *text) {
    double without = number_at(result, "without_transcript"), all = number_at(result, "recordings");
    if (json_is_true(json_object_get(result, "more")))
        terminal_complain("there are more hits; raise --limit to see them");
    if (without > 0 && *text)
        terminal_complain("%.0f of %.0f recordings ha%s no transcript, so their speech was not searched",
                          without, all, without == 1 ? "s" : "ve");
}

int run_search(const Invocation *call) {
    g_autofree char *text = g_strjoinv(" ", (char **)call->arguments);
    int status = exit_status(call->reelmap, reelmap_search(call->reelmap, text));
    json_auto_t *result = result_of(call);
    const json_t *hits = json_object_get(result, "hits");
    for (size_t i = 0; i < json_array_size(hits); i++)
        if (call->json)
            print_json_line(json_array_get(hits, i));
        else
            print_hit(json_array_get(hits, i), i ? json_array_get(hits, i - 1) : NULL);
    fflush(stdout);
    if (hits && !json_array_size(hits))
        terminal_complain("nothing was found");
    print_coverage(result, text);
    return status;
}

int run_clip(const Invocation *call) {
    g_autofree char *text = g_strjoinv(" ", (char **)call->arguments);
    int status = exit_status(
        call->reelmap, reelmap_clip(call->reelmap, text, call->output ? call->output : "playlist.html"));
    json_auto_t *result = result_of(call);
    print_coverage(result, text);
    if (result)
        printf("%s\n", text_at(result, "file"));
    return status;
}

static void print_address(G_GNUC_UNUSED void *user, const char *url) {
    terminal_clear();
    printf("Open %s\n", url);
    fflush(stdout);
}

int run_label(const Invocation *call) {
    const char *folder = call->output ? call->output : "labels";
    int status = exit_status(call->reelmap,
                             reelmap_label(call->reelmap, call->arguments, folder, print_address, NULL));
    json_auto_t *result = result_of(call);
    g_autofree char *quoted = g_shell_quote(folder);
    if (result)
        printf("%.0f frames labelled. Next: reelmap train %s %s\n", number_at(result, "labelled"),
               text_at(result, "task"), quoted);
    return status;
}

int run_train(const Invocation *call) {
    bool is_network = !g_strv_contains((const char *[]){"meeting", "skin", NULL}, call->arguments[0]);
    g_autofree char *model = call->output
                                 ? g_strdup(call->output)
                                 : g_strconcat(call->arguments[0], is_network ? ".onnx" : ".json", NULL);
    ReelmapStatus status = reelmap_train(call->reelmap, call->arguments[0], call->arguments + 1, model);
    int failure = exit_status(call->reelmap, status);
    if (status == REELMAP_CANCELLED)
        terminal_complain("the same command resumes the training");
    if (failure)
        return failure;
    json_auto_t *result = result_of(call);
    if (call->json) {
        print_json_line(result);
        return EXIT_SUCCESS;
    }
    if (number_at(json_object_get(result, "test"), "count") > 0)
        print_still_scores(json_object_get(result, "test"));
    if (is_network)
        printf("Model: %s (runs in %s)\n", model, text_at(result, "precision"));
    else
        printf("Model: %s\n", model);
    return EXIT_SUCCESS;
}

int run_eval(const Invocation *call) {
    int status =
        exit_status(call->reelmap, reelmap_eval(call->reelmap, call->arguments[0], call->arguments + 1));
    json_auto_t *result = result_of(call);
    if (result && call->json) {
        print_json_line(result);
        return status;
    }
    const json_t *part = NULL;
    if ((part = json_object_get(result, "stills")))
        print_still_scores(part);
    if ((part = json_object_get(result, "recordings")))
        print_recording_scores(part);
    if ((part = json_object_get(result, "photos")))
        print_photo_scores(part);
    if ((part = json_object_get(result, "without_deck")))
        print_slide_scores(part, "without a deck");
    if ((part = json_object_get(result, "with_deck")))
        print_slide_scores(part, "with its deck");
    if ((part = json_object_get(result, "logo_pictures")))
        print_logo_scores(part);
    if ((part = json_object_get(result, "brand_seconds")))
        print_brand_seconds(part);
    if ((part = json_object_get(result, "actions")))
        print_action_scores(part);
    if ((part = json_object_get(result, "diarization")))
        print_diarization_scores(part);
    if ((part = json_object_get(result, "skin")))
        print_skin_scores(part);
    return status;
}

int run_synth(const Invocation *call) {
    if (!call->output || call->arguments[1]) {
        terminal_complain("synth takes a task and -o PATH; see reelmap synth --help");
        return EXIT_BAD_USAGE;
    }
    int status = exit_status(call->reelmap, reelmap_synth(call->reelmap, call->arguments[0], call->output));
    if (status == EXIT_SUCCESS)
        printf("%s\n", call->output);
    return status;
}
