#include "library/database.h"

#include "media/transcript.h"
#include "output/results.h"

enum { APPLICATION = 0x526d6170, VERSION = 1, PATIENCE_MS = 120000 };

// Folders are relative to the library's, and escaped as in a URL, since their names need not be text.
static const char SCHEMA[] =
    "CREATE TABLE recordings(id INTEGER PRIMARY KEY, folder TEXT UNIQUE, stamp TEXT, source TEXT, "
    "has_transcript INT, figures TEXT);"
    "CREATE TABLE moments(id INTEGER PRIMARY KEY, recording INT, kind TEXT, start REAL, end REAL, label "
    "TEXT, text TEXT, image TEXT);"
    "CREATE INDEX moments_of ON moments(recording);"
    "CREATE INDEX moments_showing ON moments(image) WHERE image IS NOT NULL;"
    "CREATE VIRTUAL TABLE words USING fts5(text, tokenize = 'porter unicode61 remove_diacritics 2');"
    "CREATE TABLE spans(recording INT, track TEXT, folded TEXT, start REAL, end REAL, label TEXT);"
    "CREATE INDEX spans_of ON spans(recording, track, folded, start);"
    "CREATE TABLE pictures(image TEXT PRIMARY KEY, model TEXT, embedding TEXT);";

static bool succeeded(const RmLibrary *library, int status, GError **error) {
    return status == SQLITE_OK || status == SQLITE_DONE ||
           rm_fail(error, "%s/library.sqlite: %s%s", library->folder, sqlite3_errmsg(library->database),
                   status == SQLITE_CORRUPT ? "; delete it, and it is made again" : "");
}

static int bind(sqlite3_stmt *statement, int index, const json_t *value) {
    return json_is_string(value)
               ? sqlite3_bind_text(statement, index, json_string_value(value), -1, SQLITE_STATIC)
           : json_is_integer(value) ? sqlite3_bind_int64(statement, index, json_integer_value(value))
           : json_is_real(value)    ? sqlite3_bind_double(statement, index, json_real_value(value))
                                    : sqlite3_bind_null(statement, index);
}

static json_t *row_of(sqlite3_stmt *statement) {
    json_t *row = json_object();
    for (int i = 0; i < sqlite3_column_count(statement); i++) {
        int type = sqlite3_column_type(statement, i);
        json_object_set_new(row, sqlite3_column_name(statement, i),
                            type == SQLITE_INTEGER ? json_integer(sqlite3_column_int64(statement, i))
                            : type == SQLITE_FLOAT ? json_real(sqlite3_column_double(statement, i))
                            : type == SQLITE_TEXT
                                ? json_string((const char *)sqlite3_column_text(statement, i))
                                : json_null());
    }
    return row;
}

// Statements are kept until the library is closed, since a recording takes thousands of the same few.
static int prepare(const RmLibrary *library, const char *sql, sqlite3_stmt **statement) {
    for (guint i = 0; i < library->statements->len; i++)
        if (g_strcmp0(sqlite3_sql(*statement = library->statements->pdata[i]), sql) == 0)
            return SQLITE_OK;
    int status = sqlite3_prepare_v2(library->database, sql, -1, statement, NULL);
    g_ptr_array_add(library->statements, *statement);
    return status;
}

json_t *rm_library_query(const RmLibrary *library, const char *sql, json_t *values, GError **error) {
    json_auto_t *given = values, *rows = json_array();
    sqlite3_stmt *statement = NULL;
    int status = prepare(library, sql, &statement);
    for (size_t i = 0; status == SQLITE_OK && i < json_array_size(given); i++)
        status = bind(statement, (int)i + 1, json_array_get(given, i));
    while ((status == SQLITE_OK || status == SQLITE_ROW) && (status = sqlite3_step(statement)) == SQLITE_ROW)
        json_array_append_new(rows, row_of(statement));
    bool ran = succeeded(library, status, error);
    sqlite3_reset(statement);
    if (statement) // the bound text is about to be freed
        sqlite3_clear_bindings(statement);
    return ran ? json_incref(rows) : NULL;
}

bool rm_library_run(const RmLibrary *library, const char *sql, json_t *values, GError **error) {
    json_auto_t *rows = rm_library_query(library, sql, values, error);
    return rows != NULL;
}

static bool check_schema(const RmLibrary *library, bool may_create, GError **error) {
    json_auto_t *rows = rm_library_query(library,
                                         "SELECT application_id, user_version, schema_version FROM "
                                         "pragma_application_id, pragma_user_version, pragma_schema_version",
                                         NULL, error);
    int application = 0, version = 0, changes = 0;
    if (json_unpack(rows, "[{s:i, s:i, s:i}]", "application_id", &application, "user_version", &version,
                    "schema_version", &changes) != 0)
        return false;
    if (changes)
        return (application == APPLICATION && version == VERSION) ||
               rm_fail(error, "%s/library.sqlite: %s", library->folder,
                       application == APPLICATION ? "written by a newer Reelmap"
                                                  : "not Reelmap's, so it is not replaced");
    g_autofree char *creation = g_strdup_printf("%s PRAGMA application_id = %d; PRAGMA user_version = %d;",
                                                SCHEMA, APPLICATION, VERSION);
    // Another process may be creating it too, so the check is made again under the lock.
    return may_create
               ? succeeded(library, sqlite3_exec(library->database, creation, NULL, NULL, NULL), error)
               : rm_library_run(library, "BEGIN IMMEDIATE", NULL, error) &&
                     check_schema(library, true, error) && rm_library_run(library, "COMMIT", NULL, error);
}

static void finalise(void *statement) {
    sqlite3_finalize(statement);
}

RmLibrary *rm_library_open(const char *folder, const RmProgress *progress, GError **error) {
    g_autoptr(GPtrArray) results = rm_results_below(folder, error);
    // A whole path, since SQLite would read one that starts with "file:" as an address.
    g_autofree char *whole = g_canonicalize_filename(folder, NULL),
                    *path = g_build_filename(whole, "library.sqlite", NULL);
    if (!results ||
        !(results->len || rm_fail(error, "%s: there are no results here; run reelmap index first", folder)))
        return NULL;
    g_autoptr(RmLibrary) library = g_memdup2(
        &(RmLibrary){g_strdup(folder), NULL, g_ptr_array_new_with_free_func(finalise)}, sizeof(RmLibrary));
    return succeeded(library, sqlite3_open(path, &library->database), error) &&
                   succeeded(library, sqlite3_busy_timeout(library->database, PATIENCE_MS), error) &&
                   check_schema(library, false, error) && rm_library_update(library, results, progress, error)
               ? g_steal_pointer(&library)
               : NULL;
}

void rm_library_free(RmLibrary *library) {
    if (!library)
        return;
    g_ptr_array_unref(library->statements);
    sqlite3_close(library->database);
    g_free(library->folder);
    g_free(library);
}

char *rm_library_path(const RmLibrary *library, const json_t *row, const char *inside) {
    g_autofree char *folder = g_uri_unescape_string(json_string_value(json_object_get(row, "folder")), NULL);
    return g_build_filename(library->folder, folder ? folder : "", inside, NULL);
}

char *rm_searchable(const char *text) {
    g_autofree char *plain = g_utf8_normalize(text, -1, G_NORMALIZE_ALL_COMPOSE);
    GString *spaced = g_string_new(NULL);
    for (const char *at = plain; at && *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (rm_is_word_by_itself(c))
            g_string_append_c(g_string_append_unichar(g_string_append_c(spaced, '-'), c), '-');
        else
            g_string_append_unichar(spaced, c);
    }
    return g_string_free(spaced, false);
}
