#include "meeting/models/model.h"

#include "base/embed.h"
#include "meeting/models/file.h"
#include "meeting/models/people.h"

RM_EMBED(shipped_model, "models/meeting/meeting.json")

RmMeetingModel *rm_meeting_model_new(const char *view, int method) {
    return g_memdup2(&(RmMeetingModel){g_strdup(view), method, g_new0(double, rm_people_length()), {NULL}},
                     sizeof(RmMeetingModel));
}

void rm_meeting_model_free(RmMeetingModel *model) {
    if (!model)
        return;
    for (int i = 0; i < RM_LEXICONS; i++)
        rm_recogniser_free(model->lexicons[i]);
    g_free(model->view);
    g_free(model->people);
    g_free(model);
}

bool rm_is_view_name(const char *name) {
    return g_regex_match_simple("^(?!(screen|slides|logos|speakers|gestures)$)[a-z][a-z0-9-]{0,39}$", name,
                                G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0);
}

static bool exchange_recogniser(json_t *object, RmRecogniser *own, bool reading) {
    bool whole =
        rm_model_numbers(object, "scale", own->scales[0], G_N_ELEMENTS(own->scales[0]), reading) &&
        rm_model_numbers(object, "layered_scale", own->scales[1], G_N_ELEMENTS(own->scales[1]), reading) &&
        rm_model_numbers(object, "turnover", own->turnover, (size_t)(1 + own->classes) * own->classes,
                         reading) &&
        rm_model_numbers(object, "sharpness", own->sharpness, RM_METHODS, reading);
    for (int method = 0; whole && method < RM_METHODS; method++)
        whole = rm_model_numbers(object, rm_methods[method]->name, own->parameters[method],
                                 rm_methods[method]->length(own->classes), reading);
    return whole;
}

static RmRecogniser *read_recogniser(json_t *object) {
    const json_t *classes = json_object_get(object, "classes");
    const char *names[RM_MAX_ACTIONS + 1] = {0};
    size_t count = json_array_size(classes);
    for (size_t i = 0; i < count; i++)
        if (i == RM_MAX_ACTIONS || !(names[i] = json_string_value(json_array_get(classes, i))))
            return NULL;
    g_autoptr(RmRecogniser) recogniser = count ? rm_recogniser_new(names) : NULL;
    return recogniser && exchange_recogniser(object, recogniser, true) ? g_steal_pointer(&recogniser) : NULL;
}

static RmMeetingModel *read_model(json_t *root) {
    const char *view = NULL, *method = NULL;
    json_t *lexicons = NULL;
    if (json_unpack(root, "{s:s, s:s, s:o}", "view", &view, "method", &method, "lexicons", &lexicons) != 0 ||
        !rm_is_view_name(view))
        return NULL;
    g_autoptr(RmMeetingModel) model = rm_meeting_model_new(view, 0);
    while (model->method < RM_METHODS && !g_str_equal(rm_methods[model->method]->name, method))
        model->method++;
    for (size_t i = 0; i == 0 || i < json_array_size(lexicons); i++)
        if (i == RM_LEXICONS || !(model->lexicons[i] = read_recogniser(json_array_get(lexicons, i))))
            return NULL;
    return model->method < RM_METHODS &&
                   rm_model_numbers(root, "people", model->people, rm_people_length(), true)
               ? g_steal_pointer(&model)
               : NULL;
}

RmMeetingModel *rm_meeting_model_parse(GBytes *file, GError **error) {
    g_autoptr(GBytes) bytes = file ? g_bytes_ref(file) : shipped_model();
    json_auto_t *root = rm_model_file_parse(bytes, RM_MEETING_TASK, error);
    RmMeetingModel *model = root ? read_model(root) : NULL;
    if (root && !model)
        (void)rm_fail(error, "a meeting model, but damaged");
    return model;
}

bool rm_meeting_model_write(const RmMeetingModel *model, const char *path, GError **error) {
    json_t *lexicons = json_array();
    json_auto_t *root = rm_model_file_new(RM_MEETING_TASK);
    json_object_update_new(root, json_pack("{s:s, s:s, s:o}", "view", model->view, "method",
                                           rm_methods[model->method]->name, "lexicons", lexicons));
    bool whole = rm_model_numbers(root, "people", model->people, rm_people_length(), false);
    for (int i = 0; i < RM_LEXICONS && model->lexicons[i]; i++) {
        json_t *names = json_array(), *object = json_pack("{s:o}", "classes", names);
        for (GStrv name = model->lexicons[i]->names; *name; name++)
            json_array_append_new(names, json_string(*name));
        json_array_append_new(lexicons, object);
        whole = whole && exchange_recogniser(object, model->lexicons[i], false);
    }

    return (whole || rm_fail(error, "training diverged")) && rm_model_file_write(root, path, error);
}
