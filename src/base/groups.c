#include "base/groups.h"

GHashTable *rm_groups_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
}

void rm_groups_add(GHashTable *groups, char *key, const char *member) {
    GPtrArray *group = g_hash_table_lookup(groups, key);
    group = group ? g_ptr_array_ref(group) : g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(group, g_strdup(member));
    g_hash_table_insert(groups, key, group);
}
