// The search index of a folder of results, in library.sqlite there. The timelines are the record: the index
// is brought into step with them whenever it is opened, so it may be deleted, and a kill loses nothing.
#pragma once

#include "base/progress.h"

#include <jansson.h>
#include <sqlite3.h>

typedef struct {
    char *folder;
    sqlite3 *database;
    GPtrArray *statements;
} RmLibrary;

RmLibrary *rm_library_open(const char *folder, const RmProgress *progress, GError **error);
void rm_library_free(RmLibrary *library);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RmLibrary, rm_library_free)

// Runs one statement, and returns its rows as objects. It takes over `values`, a list for its parameters,
// which may be NULL.
json_t *rm_library_query(const RmLibrary *library, const char *sql, json_t *values, GError **error);
bool rm_library_run(const RmLibrary *library, const char *sql, json_t *values, GError **error);

// Where a name in the index is on disk. `inside` may be NULL.
char *rm_library_path(const RmLibrary *library, const json_t *row, const char *inside);

// The text as it is indexed and searched for: Chinese and Japanese characters stand apart, as words.
char *rm_searchable(const char *text);

// Reads the timelines that are new or have changed, and forgets those that have gone. `results` is from
// rm_results_below().
bool rm_library_update(const RmLibrary *library, const GPtrArray *results, const RmProgress *progress,
                       GError **error);
