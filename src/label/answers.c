#include "label/answers.h"

#include "base/files.h"
#include "media/cues.h"

#include <glib/gstdio.h>
#include <string.h>

static int add_class(RmAnswers *answers, const char *name) {
    if (rm_name_index(answers->classes, name) < 0)
        g_ptr_array_add(answers->classes, g_strdup(name));
    return rm_name_index(answers->classes, name);
}

static bool read_brands(RmAnswers *answers, GError **error) {
    g_autofree char *path = g_build_filename(answers->folder, "classes.txt", NULL);
    g_autofree char *text = g_file_test(path, G_FILE_TEST_EXISTS) ? rm_text_read(path, error) : g_strdup("");
    g_auto(GStrv) lines = text ? rm_text_lines(text) : NULL;
    for (GStrv line = lines; line && *line; line++)
        if (**line)
            g_ptr_array_add(answers->classes, g_strdup(*line));
    return text != NULL;
}

bool rm_answers_open(RmAnswers *answers, const char *folder, bool boxes, const char *const *names,
                     GError **error) {
    *answers = (RmAnswers){folder, boxes, g_ptr_array_new_with_free_func(g_free),
                           g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    g_autoptr(GPtrArray) entries = rm_folder_make(folder, error) ? rm_folder_list(folder, error) : NULL;
    g_autofree char *brands = g_build_filename(folder, "classes.txt", NULL);
    if (!entries || (boxes && !read_brands(answers, error)))
        return false;
    if (boxes ? entries->len && !g_file_test(brands, G_FILE_TEST_EXISTS)
              : g_file_test(brands, G_FILE_TEST_EXISTS))
        return rm_fail(error, "%s: holds something other than %s; choose another folder", folder,
                       boxes ? "logos in YOLO's layout" : "screens");
    for (; names && *names; names++)
        add_class(answers, *names);
    for (guint i = 0; !boxes && i < entries->len; i++) {
        g_autofree char *name = g_path_get_basename(entries->pdata[i]);
        if (g_file_test(entries->pdata[i], G_FILE_TEST_IS_DIR) && g_utf8_validate(name, -1, NULL))
            add_class(answers, name);
    }
    return true;
}

void rm_answers_clear(RmAnswers *answers) {
    g_clear_pointer(&answers->classes, g_ptr_array_unref);
    g_clear_pointer(&answers->written, g_hash_table_unref);
}

static char *picture_path(const RmAnswers *answers, const RmFrame *frame, const char *class) {
    g_autofree char *name = g_strconcat(frame->name, ".jpg", NULL);
    return g_build_filename(answers->folder, answers->boxes ? "images" : class,
                            answers->boxes ? "" : frame->source, name, NULL);
}

bool rm_answers_has(void *user, const RmFrame *frame) {
    const RmAnswers *answers = user;
    for (guint i = 0; i < (answers->boxes ? 1 : answers->classes->len); i++) {
        g_autofree char *path =
            picture_path(answers, frame, answers->boxes ? NULL : answers->classes->pdata[i]);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return true;
    }
    return false;
}

static bool is_name(const char *name, GError **error) {
    return (name && g_regex_match_simple("^[^./\\s\\p{C}]([^/\\p{C}]{0,58}[^/\\s\\p{C}])?$", name,
                                         G_REGEX_DOLLAR_ENDONLY, 0)) ||
           rm_fail(error, "a name has up to 60 characters, no slash, and no dot or space to begin with");
}

// These are written before the picture, which without them would count as having no logo.
static bool write_boxes(RmAnswers *answers, const json_t *boxes, const char *picture, GError **error) {
    g_autoptr(GString) rows = g_string_new(NULL), brands = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(boxes); i++) {
        const char *brand = NULL;
        RmBox box;
        if (json_unpack(json_array_get(boxes, i), "{s:s, s:[FFFF]}", "brand", &brand, "box", &box.x, &box.y,
                        &box.width, &box.height) != 0 ||
            !(box.width > 0 && box.height > 0 && box.width <= 1 && box.height <= 1))
            return rm_fail(error, "a box needs a brand, and a place within the picture");
        if (!is_name(brand, error))
            return false;
        const double numbers[] = {box.x + box.width / 2, box.y + box.height / 2, box.width, box.height};
        char text[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_append_printf(rows, "%d", add_class(answers, brand));
        for (int k = 0; k < 4; k++)
            g_string_append_printf(rows, " %s%s", g_ascii_formatd(text, sizeof text, "%.5f", numbers[k]),
                                   k == 3 ? "\n" : "");
    }
    for (guint i = 0; i < answers->classes->len; i++)
        g_string_append_printf(brands, "%s\n", (char *)answers->classes->pdata[i]);
    g_autofree char *names = g_build_filename(answers->folder, "classes.txt", NULL),
                    *path = rm_path_beside(picture, ".txt");
    return rm_file_write(names, brands->str, brands->len, error) &&
           rm_file_write(path, rows->str, rows->len, error);
}

// Folders that it leaves empty go too, or training would meet a class with no pictures.
static void take_back(const RmAnswers *answers, const char *picture) {
    g_autofree char *boxes = rm_path_beside(picture, ".txt"), *source = g_path_get_dirname(picture),
                    *class = g_path_get_dirname(source);
    g_remove(picture);
    if (answers->boxes)
        g_remove(boxes);
    else if (g_rmdir(source) == 0)
        g_rmdir(class);
}

bool rm_answers_give(RmAnswers *answers, const RmFrame *frame, const json_t *answer, GError **error) {
    g_autofree char *class = json_is_string(answer) ? g_utf8_strdown(json_string_value(answer), -1) : NULL,
                    *path = NULL;
    if (!json_is_null(answer)) {
        if (answers->boxes ? !json_is_array(answer) && !rm_fail(error, "the answer must be a list of boxes")
                           : !is_name(class, error))
            return false;
        path = picture_path(answers, frame, class);
        g_autoptr(GBytes) jpeg = rm_timeline_kept_picture(frame->keeper, frame->picture, error);
        if (!jpeg || (answers->boxes && !write_boxes(answers, answer, path, error)) ||
            !rm_file_write(path, g_bytes_get_data(jpeg, NULL), g_bytes_get_size(jpeg), error))
            return false;
        if (!answers->boxes)
            add_class(answers, class);
    }
    const char *before = g_hash_table_lookup(answers->written, frame);
    if (before && g_strcmp0(before, path) != 0)
        take_back(answers, before);
    if (path)
        g_hash_table_insert(answers->written, (void *)frame, g_steal_pointer(&path));
    else
        g_hash_table_remove(answers->written, frame);
    return true;
}
