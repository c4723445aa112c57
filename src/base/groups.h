// Strings filed under keys: a hash table of arrays.
#pragma once

#include <glib.h>

GHashTable *rm_groups_new(void);
// Takes over the key, and copies the member.
void rm_groups_add(GHashTable *groups, char *key, const char *member);
