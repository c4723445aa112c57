#include "print.h"

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

void print_json_line(const json_t *value) {
    json_dumpf(value, stdout, JSON_COMPACT | JSON_REAL_PRECISION(12));
    putchar('\n');
}

void print_totals(const json_t *timeline, const char *track) {
    json_t *totals = json_object_get(json_object_get(timeline, "summary"), track), *seconds = NULL;
    const char *label = NULL;
    json_object_foreach(totals, label, seconds) {
        int whole = (int)(json_number_value(seconds) + 0.5);
        printf("  %-12s %d:%02d:%02d\n", label, whole / 3600, whole / 60 % 60, whole % 60);
    }
}

void print_timeline(const json_t *timeline, const char *folder) {
    printf("%s\n", text_at(json_object_get(timeline, "source"), "path"));
    print_totals(timeline, "screen");
    const json_t *slides = json_object_get(json_object_get(timeline, "tracks"), "slides");
    double distinct = 0;
    for (size_t i = 0; i < json_array_size(slides); i++)
        distinct = MAX(distinct, number_at(json_array_get(slides, i), "slide"));
    if (distinct > 0)
        printf("  %-12s %.0f\n", "slides", distinct);
    print_totals(timeline, "actions");
    print_talk(timeline);
    print_brands(json_object_get(json_object_get(timeline, "logos"), "brands"));
    g_autofree char *report = g_build_filename(folder, "report.html", NULL);
    printf("Report: %s\n", report);
    fflush(stdout);
}

void print_hit(const json_t *hit, const json_t *before) {
    bool is_speech = g_strcmp0(text_at(hit, "kind"), "speech") == 0;
    const char *label = text_at(hit, "label");
    int start = (int)number_at(hit, "start"), end = (int)number_at(hit, "end");
    if (!json_equal(json_object_get(hit, "folder"), json_object_get(before, "folder")))
        printf("%s  (%s/report.html)\n", text_at(hit, "recording"), text_at(hit, "folder"));
    printf("  %d:%02d:%02d-%d:%02d:%02d  %-8s %s%s%s\n", start / 3600, start / 60 % 60, start % 60,
           end / 3600, end / 60 % 60, end % 60, text_at(hit, "kind"), label ? label : "",
           is_speech && label ? ": " : "", is_speech ? text_at(hit, "text") : "");
}

void print_label(const json_t *answer) {
    printf("%-10s %3.0f%%  %s\n", text_at(answer, "label"), 100 * number_at(answer, "confidence"),
           text_at(answer, "file"));
}

static void print_page(const json_t *match, const char *file) {
    const char *title = text_at(match, "title");
    printf("page %-5.0f %3.0f%%  %s  (%s%s%s)\n", number_at(match, "page"),
           100 * number_at(match, "confidence"), file, text_at(match, "deck"), title ? ": " : "",
           title ? title : "");
}

void print_match(const json_t *answer) {
    const json_t *also = json_object_get(answer, "also");
    if (text_at(answer, "deck"))
        print_page(answer, text_at(answer, "file"));
    else
        printf("%-16s %s\n", "no page", text_at(answer, "file"));
    for (size_t i = 0; i < json_array_size(also); i++)
        print_page(json_array_get(also, i), "and on another screen");
}

static const struct {
    const char *key, *heading;
} photo_columns[] = {{"right", "right page"},
                     {"wrong", "wrong page"},
                     {"embedding_right", "embedding"},
                     {"screen_found", "corners"},
                     {"claimed_without_page", "no page*"},
                     {"claimed_in_other_deck", "other deck*"},
                     {"claimed_with_page_cut", "page cut*"}};

static void print_photo_row(const json_t *row, const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(photo_columns); i++) {
        const json_t *figure = json_object_get(row, photo_columns[i].key);
        g_autofree char *text =
            g_strdup_printf("%.0f/%.0f", number_at(figure, "count"), number_at(figure, "of"));
        printf("%12s", number_at(figure, "of") > 0 ? text : "-");
    }
    printf("  %s\n", name);
}

void print_photo_scores(const json_t *scores) {
    const json_t *sets = json_object_get(scores, "sets");
    for (size_t i = 0; i < G_N_ELEMENTS(photo_columns); i++)
        printf("%12s", photo_columns[i].heading);
    putchar('\n');
    for (size_t i = 0; i < json_array_size(sets); i++)
        print_photo_row(json_array_get(sets, i), text_at(json_array_get(sets, i), "set"));
    print_photo_row(scores, "in all");
    puts("* a page was claimed, though the deck held none that the photo shows");
}

void print_ratio(const json_t *object, const char *key) {
    if (json_is_number(json_object_get(object, key)))
        printf(" %9.1f%%", 100 * number_at(object, key));
    else
        printf(" %10s", "-");
}

void print_still_scores(const json_t *scores) {
    const json_t *classes = json_object_get(scores, "classes"),
                 *matrix = json_object_get(scores, "confusion");
    size_t count = json_array_size(classes);
    int width = 10;
    for (size_t c = 0; c < count; c++)
        width = MAX(width, (int)strlen(text_at(json_array_get(classes, c), "name")));
    printf("%-*s %10s %10s   labelled as", width, "class", "precision", "recall");
    for (size_t c = 0; c < count; c++)
        printf(" %*s", width, text_at(json_array_get(classes, c), "name"));
    for (size_t c = 0; c < count; c++) {
        printf("\n%-*s", width, text_at(json_array_get(classes, c), "name"));
        print_ratio(json_array_get(classes, c), "precision");
        print_ratio(json_array_get(classes, c), "recall");
        printf("%14s", "");
        for (size_t other = 0; other < count; other++)
            printf(" %*d", width, (int)json_integer_value(json_array_get(json_array_get(matrix, c), other)));
    }
    printf("\n%.1f%% of %.0f pictures right", 100 * number_at(scores, "accuracy"),
           number_at(scores, "count"));
    if (json_is_number(json_object_get(scores, "share_accuracy")))
        printf("; share against no-share %.1f%%", 100 * number_at(scores, "share_accuracy"));
    putchar('\n');
}

static void print_agreement(const json_t *score, const char *name) {
    printf("%9.1f", number_at(score, "seconds"));
    print_ratio(score, "accuracy");
    printf(" %9.0f of %-3.0f %8.0f  %s\n", number_at(score, "boundaries_found"),
           number_at(score, "boundaries"), number_at(score, "boundaries_invented"), name);
}

void print_recording_scores(const json_t *scores) {
    const json_t *files = json_object_get(scores, "files");
    printf("%9s %10s %16s %8s\n", "seconds", "right", "changes in 0.5 s", "invented");
    for (size_t i = 0; i < json_array_size(files); i++)
        print_agreement(json_array_get(files, i), text_at(json_array_get(files, i), "file"));
    print_agreement(scores, "in all");
}

static void print_slide_row(const json_t *score, const char *name) {
    printf("%7.0f %7.0f", number_at(score, "slides"), number_at(score, "listed"));
    print_ratio(score, "f1");
    printf(" %9.0f of %-3.0f %8.0f", number_at(score, "changes_found"), number_at(score, "changes"),
           number_at(score, "changes_invented"));
    print_ratio(score, "right_page");
    printf("  %s\n", name);
}

void print_slide_scores(const json_t *scores, const char *heading) {
    const json_t *files = json_object_get(scores, "files");
    printf("%7s %7s %10s %16s %8s %10s  %s\n", "slides", "listed", "F1", "changes in 0.5 s", "invented",
           "right page", heading);
    for (size_t i = 0; i < json_array_size(files); i++)
        print_slide_row(json_array_get(files, i), text_at(json_array_get(files, i), "file"));
    print_slide_row(scores, "in all");
}
