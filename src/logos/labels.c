#include "logos/labels.h"

#include "base/files.h"
#include "media/table.h"

#include <jansson.h>
#include <math.h>

// NAN if it is not one. A decimal comma is read as a point.
static double number_in(const char *text) {
    g_autofree char *plain = g_strdelimit(g_strdup(text), ",", '.');
    char *end = NULL;
    double number = g_ascii_strtod(plain, &end);
    return *plain && !*end ? number : NAN;
}

static bool read_table(const RmLogoSet *set, const char *path, GError **error) {
    g_autoptr(GPtrArray) rows =
        rm_table_read(path, (const char *[]){"image", "brand", "x", "y", "w", "h", "split", NULL}, NULL);
    bool has_splits = rows != NULL;
    if (!rows)
        rows = rm_table_read(path, (const char *[]){"image", "brand", "x", "y", "w", "h", NULL}, error);
    for (guint i = 0; rows && i < rows->len; i++) {
        char **row = rows->pdata[i];
        RmBoxedPhoto *photo = rm_logo_set_photo(set, row[0], path, error);
        RmBox box = {number_in(row[2]), number_in(row[3]), number_in(row[4]), number_in(row[5])};
        if (!photo || ((*row[1] || *row[2]) && !rm_boxed_photo_add(photo, row[1], box, path, error)))
            return false;
        if (has_splits)
            photo->held_out = rm_split_is_held_out(row[6]);
    }
    return rows != NULL;
}

static char *id_of(const json_t *object, const char *key) {
    return json_dumps(json_object_get(object, key), JSON_ENCODE_ANY);
}

// From the id of each entry of the list to the text under `key`.
static GHashTable *names_by_id(const json_t *list, const char *key) {
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, free, NULL);
    for (size_t i = 0; i < json_array_size(list); i++) {
        char *id = id_of(json_array_get(list, i), "id");
        if (id)
            g_hash_table_insert(names, id,
                                (void *)json_string_value(json_object_get(json_array_get(list, i), key)));
    }
    return names;
}

static const char *name_of(GHashTable *names, const json_t *annotation, const char *key) {
    g_autofree char *id = id_of(annotation, key);
    const char *name = id ? g_hash_table_lookup(names, id) : NULL;
    return name ? name : "";
}

// `found` is left alone if the file is some other JSON.
static bool read_coco(const RmLogoSet *set, const char *path, bool *found, GError **error) {
    json_error_t fault;
    json_auto_t *coco = json_load_file(path, 0, &fault);
    const json_t *annotations = json_object_get(coco, "annotations");
    if (!coco)
        return rm_fail(error, "%s: line %d: %s", path, fault.line, fault.text);
    g_autoptr(GHashTable) images = names_by_id(json_object_get(coco, "images"), "file_name"),
                          brands = names_by_id(json_object_get(coco, "categories"), "name");
    bool held_out = rm_split_is_held_out(path + strlen(set->folder));
    for (size_t i = 0; i < json_array_size(annotations); i++) {
        json_t *annotation = json_array_get(annotations, i);
        RmBoxedPhoto *photo = rm_logo_set_photo(set, name_of(images, annotation, "image_id"), path, error);
        RmBox box = {0};
        json_unpack(annotation, "{s:[F, F, F, F]}", "bbox", &box.x, &box.y, &box.width, &box.height);
        if (!photo ||
            !rm_boxed_photo_add(photo, name_of(brands, annotation, "category_id"), box, path, error))
            return false;
        photo->held_out |= held_out;
        *found = true;
    }
    return true;
}

static char *read_text(const char *path) {
    char *text = NULL;
    g_file_get_contents(path, &text, NULL, NULL);
    if (text && g_str_has_prefix(text, "\xef\xbb\xbf"))
        memset(text, ' ', 3);
    return text;
}

// YOLO's class names: a line each, or the `names` of a YAML file as a list or a numbered map.
static GPtrArray *names_in(const char *path) {
    g_autofree char *text = read_text(path);
    bool yaml = rm_path_has_ending(path, (const char *[]){"yaml", "yml", NULL});
    g_auto(GStrv) parts =
        g_regex_split_simple("^names:[ \t]*(?:\\[([^\\]]*)\\]|[^\n]*\n((?:[ \t-][^\n]*\n?)*))",
                             text ? text : "", G_REGEX_MULTILINE | G_REGEX_RAW, 0);
    bool inline_list = yaml && g_strv_length(parts) > 1 && *parts[1];
    g_auto(GStrv) entries = g_strsplit(!yaml                      ? (text ? text : "")
                                       : inline_list              ? parts[1]
                                       : g_strv_length(parts) > 2 ? parts[2]
                                                                  : "",
                                       inline_list ? "," : "\n", 0);
    g_autoptr(GRegex) syntax = g_regex_new("^(-|[0-9]+:)?\\s*['\"]?|['\"]?(\\s+#.*)?$", G_REGEX_RAW, 0, NULL);
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (char **entry = entries; *entry; entry++)
        if (*g_strstrip(*entry) && !(yaml && **entry == '#'))
            g_ptr_array_add(names, yaml ? g_regex_replace_literal(syntax, *entry, -1, 0, "", 0, NULL)
                                        : g_strdup(*entry));
    return names;
}

static GPtrArray *class_names(const GPtrArray *files) {
    for (guint i = 0; i < files->len; i++) {
        const char *path = files->pdata[i];
        if (!g_str_has_suffix(path, "/classes.txt") &&
            !rm_path_has_ending(path, (const char *[]){"names", "yaml", "yml", NULL}))
            continue;
        g_autoptr(GPtrArray) names = names_in(path);
        if (names->len)
            return g_steal_pointer(&names);
    }
    return g_ptr_array_new();
}

// Beside the picture, or at the same place under labels/.
static char *yolo_path(const char *picture) {
    g_autoptr(GString) path = g_string_new_len(picture, strrchr(picture, '.') - picture);
    g_string_append(path, ".txt");
    char *images = g_strrstr(path->str, "images/");
    if (images && !g_file_test(path->str, G_FILE_TEST_EXISTS))
        memcpy(images, (char[]){'l', 'a', 'b', 'e', 'l', 's'}, 6);
    return g_strdup(path->str);
}

static bool read_yolo(RmBoxedPhoto *photo, const GPtrArray *names, GError **error) {
    g_autofree char *path = yolo_path(photo->path), *text = read_text(path);
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", 0);
    photo->shares = true;
    for (int i = 0; lines[i]; i++) {
        g_auto(GStrv) words = g_regex_split_simple("\\s+", g_strstrip(lines[i]), G_REGEX_RAW, 0);
        guint64 class = 0;
        if (!*lines[i])
            continue;
        if (g_strv_length(words) != 5 ||
            !g_ascii_string_to_unsigned(words[0], 10, 0, G_MAXINT, &class, NULL) || number_in(words[3]) > 1.5)
            return rm_fail(error, "%s: line %d is not a class, a centre and a size from 0 to 1", path, i + 1);
        if (class >= names->len)
            return rm_fail(error, "%s: class %s has no name in classes.txt or data.yaml", path, words[0]);
        double width = number_in(words[3]), height = number_in(words[4]);
        if (!rm_boxed_photo_add(
                photo, names->pdata[class],
                (RmBox){number_in(words[1]) - width / 2, number_in(words[2]) - height / 2, width, height},
                path, error))
            return false;
    }
    return true;
}

bool rm_labels_read(RmLogoSet *set, GError **error) {
    g_autoptr(GPtrArray) files = rm_folder_search(
        set->folder, (const char *[]){"csv", "json", "txt", "names", "yaml", "yml", NULL}, error);
    bool tabled = false, in_coco = false;
    for (guint i = 0; files && i < files->len; i++) {
        g_autofree char *name = g_path_get_basename(files->pdata[i]);
        bool table = g_ascii_strcasecmp(name, "boxes.csv") == 0;
        if (table && !read_table(set, files->pdata[i], error))
            return false;
        tabled |= table;
    }
    for (guint i = 0; files && !tabled && i < files->len; i++)
        if (rm_path_has_ending(files->pdata[i], (const char *[]){"json", NULL}) &&
            !read_coco(set, files->pdata[i], &in_coco, error))
            return false;
    g_autoptr(GPtrArray) names = files && !tabled && !in_coco ? class_names(files) : NULL;
    for (guint i = 0; names && i < set->photos->len; i++)
        if (!read_yolo(set->photos->pdata[i], names, error))
            return false;
    return files != NULL;
}
