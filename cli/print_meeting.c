#include "print.h"

#include <stdio.h>

void print_talk(const json_t *timeline) {
    const json_t *rows = json_object_get(json_object_get(timeline, "talk"), "speakers");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        int longest = (int)(number_at(row, "longest_monologue") + 0.5);
        if (i == 0)
            printf("  %5s %8s %6s %14s %10s %10s\n", "talk", "longest", "turns", "interruptions", "words/min",
                   "questions");
        printf("  %4.0f%% %5d:%02d %6.0f %14.0f", 100 * number_at(row, "talk_share"), longest / 60,
               longest % 60, number_at(row, "turns"), number_at(row, "interruptions"));
        if (json_is_number(json_object_get(row, "words")))
            printf(" %10.0f %10.0f", number_at(row, "words_per_minute"), number_at(row, "questions"));
        else
            printf(" %10s %10s", "-", "-");
        printf("  %s\n", text_at(row, "speaker"));
    }
}

void print_action_scores(const json_t *scores) {
    static const char *const shares[] = {"frame_accuracy", "three_class_accuracy", "topic_accuracy"};
    const json_t *rows = json_object_get(scores, "rows");
    printf("%-16s %7s %-12s %10s %5s %5s %5s %7s %10s %10s %10s  %s\n", "model", "lexicon", "modality", "AER",
           "sub", "del", "ins", "actions", "frames", "3 classes", "topics", "variant");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        printf("%-16s %7.0f %-12s", text_at(row, "method"), number_at(row, "lexicon"),
               text_at(row, "modality"));
        print_ratio(row, "aer");
        printf(" %5.0f %5.0f %5.0f %7.0f", number_at(row, "substitutions"), number_at(row, "deletions"),
               number_at(row, "insertions"), number_at(row, "actions"));
        for (size_t k = 0; k < sizeof shares / sizeof *shares; k++)
            print_ratio(row, shares[k]);
        printf("  %s\n", text_at(row, "variant") ? text_at(row, "variant") : "");
    }
    printf("%.0f meetings, ", number_at(scores, "meetings"));
    if (number_at(scores, "folds") > 0)
        printf("cross-validated in %.0f folds\n", number_at(scores, "folds"));
    else
        puts("scored with one model");
}

static void print_diarization_row(const json_t *row, const char *name) {
    printf("%8.1f %8.1f %12.1f %9.1f", number_at(row, "speech"), number_at(row, "missed"),
           number_at(row, "false_alarm"), number_at(row, "confused"));
    print_ratio(row, "der");
    if (json_object_get(row, "speakers"))
        printf(" %4.0f of %-2.0f  %s\n", number_at(row, "speakers_found"), number_at(row, "speakers"), name);
    else
        printf(" %10s  %s\n", "", name);
}

void print_diarization_scores(const json_t *scores) {
    const json_t *files = json_object_get(scores, "files");
    printf("%8s %8s %12s %9s %10s %10s\n", "speech", "missed", "false alarm", "confused", "DER", "speakers");
    for (size_t i = 0; i < json_array_size(files); i++)
        print_diarization_row(json_array_get(files, i), text_at(json_array_get(files, i), "file"));
    print_diarization_row(scores, "in all, in seconds");
}

void print_skin_scores(const json_t *scores) {
    for (int unseen = 0; unseen < 2; unseen++) {
        const json_t *row = json_object_get(scores, unseen ? "unseen" : "all");
        printf("%.2f%% of %.0f pixels and %.2f%% of %.0f colours right%s\n", 100 * number_at(row, "accuracy"),
               number_at(row, "pixels"), 100 * number_at(row, "colour_accuracy"), number_at(row, "colours"),
               unseen ? ", among those that training leaves out" : "");
    }
}
