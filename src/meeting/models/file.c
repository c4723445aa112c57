#include "meeting/models/file.h"

#include "base/files.h"

#include <math.h>
#include <string.h>

enum { FORMAT = 1, DIGITS = 6 };
static const double LARGEST = 1e9;

json_t *rm_model_file_new(const char *task) {
    return json_pack("{s:i, s:s}", "format", FORMAT, "task", task);
}

json_t *rm_model_file_parse(GBytes *file, const char *task, GError **error) {
    json_auto_t *root = json_loadb(g_bytes_get_data(file, NULL), g_bytes_get_size(file), 0, NULL);
    const char *own = NULL;
    int format = 0;
    if (json_unpack(root, "{s:i, s:s}", "format", &format, "task", &own) != 0 || !g_str_equal(own, task))
        (void)rm_fail(error, "not a %s model, or cut off", task);
    else if (format == FORMAT ||
             rm_fail(error, "not of %s model format %d; it may need a newer Reelmap", task, FORMAT))
        return json_incref(root);
    return NULL;
}

bool rm_model_numbers(json_t *object, const char *key, double *values, size_t count, bool reading) {
    if (!reading)
        json_object_set_new(object, key, json_array());
    json_t *list = json_object_get(object, key);
    for (size_t i = 0; i < count; i++) {
        if (!reading)
            json_array_append_new(list, json_real(values[i]));
        else if (json_is_number(json_array_get(list, i)) &&
                 fabs(json_number_value(json_array_get(list, i))) < LARGEST)
            values[i] = json_number_value(json_array_get(list, i));
        else
            return false;
    }
    return json_array_size(list) == count;
}

bool rm_model_file_may_write(const char *path, const char *task, GError **error) {
    g_autoptr(GBytes) file = rm_file_read(path, NULL);
    json_auto_t *earlier = file ? rm_model_file_parse(file, task, NULL) : NULL;
    return earlier || !g_file_test(path, G_FILE_TEST_EXISTS) ||
           rm_fail(error, "%s: exists and is not a %s model, so it is not replaced", path, task);
}

bool rm_model_file_write(const json_t *root, const char *path, GError **error) {
    g_autofree char *text = json_dumps(root, JSON_COMPACT | JSON_REAL_PRECISION(DIGITS));
    return rm_file_write(path, text, strlen(text), error);
}
