#include "meeting/labelled.h"
#include "meeting/models/people.h"

static int by_name(const void *a, const void *b) {
    return g_strcmp0(*(char *const *)a, *(char *const *)b);
}

// Silence is found by rule, and not learnt.
static GPtrArray *classes_of(const GPtrArray *labelled, int lexicon, bool plain) {
    GPtrArray *names = g_ptr_array_new_null_terminated(1, NULL, true);
    for (guint m = 0; m < labelled->len; m++) {
        const RmLabelled *own = labelled->pdata[m];
        for (int t = 0; t < own->truth->seconds && names->len <= RM_MAX_ACTIONS; t++) {
            const char *label = own->actions[lexicon][t].label;
            if (label && !g_ptr_array_find(names, label, NULL) && (plain || !g_str_equal(label, "silence")))
                g_ptr_array_add(names, (char *)label);
        }
    }
    g_ptr_array_sort(names, by_name);
    return names;
}

static RmRecogniser *train_lexicon(const GPtrArray *labelled, int lexicon, const GPtrArray *names,
                                   const RmGroup *groups) {
    g_autoptr(GPtrArray) labels = g_ptr_array_new_with_free_func(g_free);
    for (guint m = 0; m < labelled->len; m++) {
        const RmLabelled *own = labelled->pdata[m];
        int *classes = g_new(int, groups[m].seconds + 1);
        for (int t = 0; t < groups[m].seconds; t++)
            classes[t] = rm_name_index(names, own->actions[lexicon][t].label);
        g_ptr_array_add(labels, classes);
    }
    RmRecogniser *recogniser = rm_recogniser_new((const char *const *)names->pdata);
    rm_recogniser_train(recogniser, groups, (const int *const *)labels->pdata, (int)labelled->len);
    return recogniser;
}

RmMeetingModel *rm_meeting_model_train(const GPtrArray *labelled, const char *view, RmSenses senses,
                                       GError **error) {
    bool plain = !g_str_equal(view, RM_ACTIONS_VIEW);
    g_autoptr(GPtrArray) first = classes_of(labelled, 0, plain), second = classes_of(labelled, 1, plain);
    if (first->len < 2 || second->len > RM_MAX_ACTIONS) {
        (void)rm_fail(error,
                      "training needs files named NAME.%s.csv, with from 2 to %d different labels among them",
                      view, RM_MAX_ACTIONS);
        return NULL;
    }
    int count = (int)labelled->len;
    g_autofree const RmMeeting **meetings = g_new(const RmMeeting *, count),
                               **truths = g_new(const RmMeeting *, count);
    for (int m = 0; m < count; m++) {
        meetings[m] = ((const RmLabelled *)labelled->pdata[m])->meeting;
        truths[m] = ((const RmLabelled *)labelled->pdata[m])->truth;
    }
    RmMeetingModel *model = rm_meeting_model_new(view, RM_DEFAULT_METHOD);
    rm_people_train(meetings, truths, count, senses, model->people);
    g_autofree RmGroup *groups = g_new(RmGroup, count);
    for (int m = 0; m < count; m++)
        groups[m] = rm_group_of(meetings[m], model->people, senses);
    model->lexicons[0] = train_lexicon(labelled, 0, first, groups);
    if (second->len > first->len)
        model->lexicons[1] = train_lexicon(labelled, 1, second, groups);
    for (int m = 0; m < count; m++)
        rm_group_clear(&groups[m]);
    return model;
}
