// Each command: its calls to the library, and its exit status.
#pragma once

#include <reelmap/reelmap.h>
#include <stdbool.h>

enum { EXIT_BAD_USAGE = 2 };

typedef struct {
    Reelmap *reelmap;
    const char *const *arguments; // those that are not options
    const char *format, *output;  // -o, or NULL
    bool json;
} Invocation;

// Prints the failure, if there was one.
int exit_status(const Reelmap *reelmap, ReelmapStatus status);

int run_index(const Invocation *call);
int run_watch(const Invocation *call);
int run_detect(const Invocation *call);
int run_compare(const Invocation *call);
int run_classify(const Invocation *call);
int run_match(const Invocation *call);
int run_features(const Invocation *call);
int run_search(const Invocation *call);
int run_clip(const Invocation *call);
int run_label(const Invocation *call);
int run_export(const Invocation *call);
int run_train(const Invocation *call);
int run_eval(const Invocation *call);
int run_synth(const Invocation *call);
