#include "logos/sets.h"

#include "base/files.h"
#include "logos/labels.h"
#include "logos/templates.h"
#include "media/still.h"

#include <math.h>

static void free_photo(void *data) {
    RmBoxedPhoto *photo = data;
    g_free(photo->path);
    g_array_unref(photo->labels);
    g_free(photo);
}

void rm_logo_set_free(RmLogoSet *set) {
    if (!set)
        return;
    g_free(set->folder);
    g_free(set->templates);
    g_ptr_array_unref(set->photos);
    g_clear_pointer(&set->by_path, g_hash_table_unref);
    g_free(set);
}

bool rm_split_is_held_out(const char *words) {
    return g_regex_match_simple("(^|[/_.])(test|val|valid|validation)[0-9]*($|[/.])", words,
                                G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

// A photo is known by its path and by each tail of that. A tail that two photos share leads to NULL.
static void add_photo(RmLogoSet *set, const char *path) {
    g_autofree char *folder = g_path_get_dirname(path + strlen(set->folder)), *name = rm_brand_name(path);
    RmBoxedPhoto photo = {g_strdup(path), g_array_new(false, false, sizeof(RmLabel)), false,
                          rm_split_is_held_out(folder)};
    g_ptr_array_add(set->photos, g_memdup2(&photo, sizeof photo));
    for (const char *tail = name; tail; tail = strchr(tail, '/') ? strchr(tail, '/') + 1 : NULL)
        g_hash_table_insert(
            set->by_path, g_strdup(tail),
            g_hash_table_contains(set->by_path, tail) ? NULL : set->photos->pdata[set->photos->len - 1]);
}

RmBoxedPhoto *rm_logo_set_photo(const RmLogoSet *set, const char *name, const char *source, GError **error) {
    g_autofree char *home = g_path_get_dirname(source), *plain = g_strdelimit(rm_brand_name(name), "\\", '/'),
                    *joined = g_build_filename(home, plain, NULL), *beside = rm_brand_name(joined),
                    *base = g_path_get_basename(plain);
    void *photo = NULL;
    bool known = g_hash_table_lookup_extended(set->by_path, beside, NULL, &photo) ||
                 g_hash_table_lookup_extended(set->by_path, plain, NULL, &photo) ||
                 g_hash_table_lookup_extended(set->by_path, base, NULL, &photo);
    if (!photo)
        (void)rm_fail(error, "%s: %s named \"%s\"", source, known ? "several pictures are" : "no picture is",
                      name);
    return photo;
}

bool rm_boxed_photo_add(RmBoxedPhoto *photo, const char *brand, RmBox box, const char *source,
                        GError **error) {
    g_autofree char *name = rm_brand_name(brand ? brand : "");
    if (!*name ||
        !(box.width > 0 && box.height > 0 && fabs(box.x) + fabs(box.y) + box.width + box.height < 1e6))
        return rm_fail(error, "%s: a box in %s lacks its brand, place or size", source, photo->path);
    g_array_append_vals(photo->labels, &(RmLabel){g_quark_from_string(name), box}, 1);
    return true;
}

static void keep_for(RmLogoSet *set, RmUse use) {
    guint held_out = 0;
    for (guint i = 0; i < set->photos->len; i++)
        held_out += ((const RmBoxedPhoto *)set->photos->pdata[i])->held_out;
    bool split = held_out > 0 && held_out < set->photos->len;
    for (guint i = set->photos->len; split && i-- > 0;)
        if (((const RmBoxedPhoto *)set->photos->pdata[i])->held_out != (use == RM_TO_TEST))
            g_ptr_array_remove_index(set->photos, i);
}

RmLogoSet *rm_logo_set_open(const char *folder, RmUse use, GError **error) {
    g_autoptr(GPtrArray) paths = rm_folder_search(folder, rm_still_endings, error);
    if (!paths)
        return NULL;
    g_autoptr(RmLogoSet) set = g_new(RmLogoSet, 1);
    g_autofree char *templates = g_build_filename(folder, "templates/", NULL);
    *set =
        (RmLogoSet){g_strdup(folder), g_file_test(templates, G_FILE_TEST_IS_DIR) ? g_strdup(templates) : NULL,
                    g_ptr_array_new_with_free_func(free_photo),
                    g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    for (guint i = 0; i < paths->len; i++)
        if (!g_str_has_prefix(paths->pdata[i], templates))
            add_photo(set, paths->pdata[i]);
    if (!(set->photos->len || rm_fail(error, "%s: the folder holds no pictures", folder)) ||
        !rm_labels_read(set, error))
        return NULL;
    g_clear_pointer(&set->by_path, g_hash_table_unref);
    keep_for(set, use);
    return g_steal_pointer(&set);
}

GPtrArray *rm_logo_sets_open(const char *const *folders, RmUse use, GError **error) {
    g_autoptr(GPtrArray) sets = g_ptr_array_new_with_free_func((GDestroyNotify)rm_logo_set_free);
    for (; *folders; folders++) {
        g_ptr_array_add(sets, rm_logo_set_open(*folders, use, error));
        if (!sets->pdata[sets->len - 1])
            return NULL;
    }
    return sets->len || rm_misuse(error, "no folder was given") ? g_steal_pointer(&sets) : NULL;
}

RmImage *rm_boxed_photo_read(const RmBoxedPhoto *photo, int side, GArray **labels, GError **error) {
    RmRect full;
    RmImage *picture = rm_still_load((RmStill){.path = photo->path}, side, &full, error);
    if (!picture)
        return NULL;
    double across = picture->width / (photo->shares ? 1.0 : full.width),
           down = picture->height / (photo->shares ? 1.0 : full.height);
    *labels = g_array_copy(photo->labels);
    for (guint i = 0; i < photo->labels->len; i++) {
        RmBox *box = &g_array_index(*labels, RmLabel, i).box;
        *box = (RmBox){box->x * across, box->y * down, box->width * across, box->height * down};
    }
    return picture;
}
