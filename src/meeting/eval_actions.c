#include "base/parallel.h"
#include "meeting/eval.h"
#include "meeting/models/errors.h"
#include "train/truth.h"

#include <string.h>

enum { MOST_FOLDS = 5, MOST_VARIANTS = 8 };

static const struct {
    const char *name;
    RmSenses senses;
} modalities[] = {{"all", RM_BY_ALL},
                  {"sound", RM_BY_SOUND},
                  {"sound+words", RM_BY_SOUND | RM_BY_WORDS},
                  {"words", RM_BY_WORDS},
                  {"sight", RM_BY_SIGHT}};
enum { MODALITIES = G_N_ELEMENTS(modalities) };

typedef struct {
    RmActionErrors errors;
    int coarse_seconds, coarse_right; // over discussion, monologue, and presentation or whiteboard
    int topics[2][2];                 // seconds by whether the topic, and the action, is a presentation
} Tally;

typedef struct {
    const GPtrArray *labelled;
    const char *view;
    const RmMeetingModel *model; // NULL to cross-validate
    int *folds, fold_count;
    RmSenses senses;
    GPtrArray *variants; // their names, after the meeting as it is
    GPtrArray *topics;   // a track, or NULL, for each meeting
    Tally tallies[RM_LEXICONS][MODALITIES][MOST_VARIANTS + 1][RM_METHODS];
} Scoring;

static int coarse_class(const char *label) {
    return rm_action_is(label, "presentation") || rm_action_is(label, "whiteboard") ? 2
           : rm_action_is(label, "monologue")                                       ? 1
           : rm_action_is(label, "discussion")                                      ? 0
                                                                                    : -1;
}

// Monologues by different people are different actions.
static int code_of(RmAction action, int speaker, GPtrArray *labels) {
    if (!action.label)
        return RM_UNLABELLED;
    if (rm_name_index(labels, action.label) < 0)
        g_ptr_array_add(labels, (char *)action.label);
    return rm_name_index(labels, action.label) +
           (rm_action_is(action.label, "monologue") ? (speaker + 1) * 4 * RM_MAX_ACTIONS : 0);
}

static void count(const RmLabelled *own, const RmMeeting *observed, const RmAction *truth,
                  const RmAction *found, const json_t *topics, Tally *tally) {
    int seconds = own->truth->seconds;
    g_autofree int *wanted = g_new(int, seconds + 1), *given = g_new(int, seconds + 1);
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    for (int t = 0; t < seconds; t++) {
        int speaker = found[t].speaker < 0
                          ? -1
                          : rm_name_index(own->truth->names, observed->names->pdata[found[t].speaker]);
        wanted[t] = code_of(truth[t], truth[t].speaker, labels);
        // Where the labels name nobody, any speaker will do.
        given[t] = code_of(found[t],
                           truth[t].label && rm_action_is(truth[t].label, "monologue") && truth[t].speaker < 0
                               ? -1
                               : speaker,
                           labels);
        int coarse = truth[t].label ? coarse_class(truth[t].label) : -1;
        tally->coarse_seconds += coarse >= 0;
        tally->coarse_right += coarse >= 0 && coarse == coarse_class(found[t].label);
    }
    rm_count_action_errors(wanted, given, seconds, &tally->errors);
    for (size_t i = 0; i < json_array_size(topics); i++) {
        RmSpan topic = rm_span_at(topics, i);
        for (long t = lround(topic.start); t < MIN(lround(topic.end), seconds); t++)
            tally->topics[g_str_equal(topic.label, "presentation")][coarse_class(found[t].label) == 2]++;
    }
}

static void score_meeting(Scoring *scoring, const RmMeetingModel *model, int modality, guint index) {
    const RmLabelled *own = scoring->labelled->pdata[index];
    RmSenses senses = modalities[modality].senses;
    for (int v = -1; v < (senses & RM_BY_SIGHT ? (int)own->variants->len : 0); v++) {
        const RmMeeting *observed = v < 0 ? own->meeting : own->variants->pdata[v];
        int variant = v < 0 ? 0 : rm_name_index(scoring->variants, own->variant_names->pdata[v]);
        g_auto(RmGroup) group = rm_group_of(observed, model->people, senses);
        for (int i = 0; variant >= 0 && i < RM_LEXICONS * RM_METHODS && model->lexicons[i / RM_METHODS];
             i++) {
            int lexicon = i / RM_METHODS, method = i % RM_METHODS;
            g_autofree RmAction *found =
                rm_find_actions(model->lexicons[lexicon], method, observed, &group, (RmShown){0},
                                !g_str_equal(scoring->view, RM_ACTIONS_VIEW));
#pragma omp critical(rm_action_tallies)
            count(own, observed, own->actions[lexicon], found, scoring->topics->pdata[index],
                  &scoring->tallies[lexicon][modality][variant][method]);
        }
    }
}

static bool score_fold(void *user, int job, GError **error) {
    Scoring *scoring = user;
    int modality = job / scoring->fold_count, fold = job % scoring->fold_count;
    RmSenses senses = modalities[modality].senses;
    if (modality > 0 && ((senses & scoring->senses) != senses || senses == scoring->senses))
        return true;

    g_autoptr(GPtrArray) others = g_ptr_array_new();
    for (guint m = 0; m < scoring->labelled->len; m++)
        if (scoring->folds[m] != fold)
            g_ptr_array_add(others, scoring->labelled->pdata[m]);
    g_autoptr(RmMeetingModel) trained = NULL;
    if (!scoring->model && !(trained = rm_meeting_model_train(others, scoring->view, senses, error)))
        return false;
    for (guint m = 0; m < scoring->labelled->len; m++)
        if (scoring->folds[m] == fold)
            score_meeting(scoring, trained ? trained : scoring->model, modality, m);
    return true;
}

static void deal_folds(Scoring *scoring) {
    g_autoptr(GPtrArray) series = g_ptr_array_new_with_free_func(g_free);
    for (guint m = 0; m < scoring->labelled->len; m++) {
        const char *base = ((const RmLabelled *)scoring->labelled->pdata[m])->base;
        g_autofree char *name =
            g_strndup(base, strlen(base) - g_regex_match_simple("[0-9][a-z]$", base, G_REGEX_RAW, 0));
        if (rm_name_index(series, name) < 0)
            g_ptr_array_add(series, g_strdup(name));
        scoring->folds[m] = rm_name_index(series, name) % MOST_FOLDS;
    }
    scoring->fold_count = MIN((int)series->len, MOST_FOLDS);
}

static bool survey(Scoring *scoring, GError **error) {
    g_ptr_array_add(scoring->variants, "");
    for (guint m = 0; m < scoring->labelled->len; m++) {
        const RmLabelled *own = scoring->labelled->pdata[m];
        scoring->senses |= rm_meeting_senses(own->meeting);
        for (guint v = 0; v < own->variants->len; v++)
            if (rm_name_index(scoring->variants, own->variant_names->pdata[v]) < 0)
                g_ptr_array_add(scoring->variants, own->variant_names->pdata[v]);
        g_autofree char *path = g_strconcat(own->base, ".topics.csv", NULL);
        bool has_topics = g_file_test(path, G_FILE_TEST_EXISTS);
        g_ptr_array_add(scoring->topics, has_topics ? rm_truth_read_column(path, "phase", error) : NULL);
        if (has_topics && !scoring->topics->pdata[m])
            return false;
    }
    return scoring->variants->len <= MOST_VARIANTS + 1 ||
           rm_fail(error, "the meetings have more than %d variants", MOST_VARIANTS);
}

static json_t *ratio(int count, int of) {
    return of ? json_real((double)count / of) : json_null();
}

static json_t *row_of(const Tally *tally) {
    RmActionErrors errors = tally->errors;
    const int(*topics)[2] = tally->topics;
    return json_pack(
        "{s:f, s:i, s:i, s:i, s:i, s:o, s:o, s:o, s:o, s:o}", "aer", rm_action_error_rate(errors), "actions",
        errors.actions, "substitutions", errors.substitutions, "deletions", errors.deletions, "insertions",
        errors.insertions, "frame_accuracy", ratio(errors.seconds_right, errors.seconds),
        "three_class_accuracy", ratio(tally->coarse_right, tally->coarse_seconds), "topic_accuracy",
        ratio(topics[0][0] + topics[1][1], topics[0][0] + topics[0][1] + topics[1][0] + topics[1][1]),
        "topic_precision", ratio(topics[1][1], topics[0][0] + topics[1][0] ? topics[0][1] + topics[1][1] : 0),
        "topic_recall", ratio(topics[1][1], topics[1][0] + topics[1][1]));
}

static json_t *rows_of(const Scoring *scoring) {
    json_t *rows = json_array();
    for (int lexicon = 0; lexicon < RM_LEXICONS; lexicon++)
        for (int modality = 0; modality < MODALITIES; modality++)
            for (guint i = 0; i < scoring->variants->len * RM_METHODS; i++) {
                const Tally *tally = &scoring->tallies[lexicon][modality][i / RM_METHODS][i % RM_METHODS];
                if (!tally->errors.actions)
                    continue;
                g_autofree char *variant =
                    i < RM_METHODS ? NULL : g_filename_display_name(scoring->variants->pdata[i / RM_METHODS]);
                json_t *row =
                    json_pack("{s:s, s:i, s:s, s:s?}", "method", rm_methods[i % RM_METHODS]->name, "lexicon",
                              lexicon + 1, "modality", modalities[modality].name, "variant", variant);
                json_object_update_new(row, row_of(tally));
                json_array_append_new(rows, row);
            }
    return rows;
}

static void drop_track(void *track) {
    json_decref(track);
}

json_t *rm_score_actions(const GPtrArray *labelled, const char *view, const RmMeetingModel *model,
                         const RmMeetingModel *fallback, const RmProgress *progress, GError **error) {
    g_autofree int *folds = g_new(int, labelled->len);
    g_autoptr(GPtrArray) variants = g_ptr_array_new(), topics = g_ptr_array_new_with_free_func(drop_track);
    g_autofree Scoring *scoring = g_new(Scoring, 1);
    *scoring =
        (Scoring){.labelled = labelled, .view = view, .folds = folds, .variants = variants, .topics = topics};
    deal_folds(scoring);
    scoring->model = model || scoring->fold_count > 1 ? model : fallback;
    if ((!scoring->model && scoring->fold_count < 2 &&
         !rm_fail(error, "scoring needs a --model, or two meetings or more to cross-validate on")) ||
        !survey(scoring, error) ||
        !rm_parallel_for(MODALITIES * scoring->fold_count, score_fold, scoring, progress, "Scoring", error))
        return NULL;
    return json_pack("{s:i, s:o?, s:o}", "meetings", labelled->len, "folds",
                     scoring->model ? NULL : json_integer(scoring->fold_count), "rows", rows_of(scoring));
}
