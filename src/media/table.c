#include "media/table.h"

#include "base/files.h"

#include <csv.h>
#include <math.h>

typedef struct {
    const char *const *columns;
    int count;
    int *places; // of each column within a row, once the header has been met
    GPtrArray *fields, *rows;
} Reader;

static void end_field(void *text, size_t length, void *user) {
    g_autofree char *field = g_utf8_normalize(length ? text : "", (gssize)length, G_NORMALIZE_ALL_COMPOSE);
    g_ptr_array_add(((Reader *)user)->fields, g_strdup(g_strstrip(field)));
}

static gboolean same_word(const void *a, const void *b) {
    return g_ascii_strcasecmp(a, b) == 0;
}

static void try_as_header(Reader *reader) {
    g_autofree int *places = g_new(int, reader->count);
    for (int i = 0; i < reader->count; i++)
        if (!g_ptr_array_find_with_equal_func(reader->fields, reader->columns[i], same_word,
                                              (guint *)&places[i]))
            return;
    reader->places = g_steal_pointer(&places);
}

static void add_row(Reader *reader) {
    g_auto(GStrv) row = g_new0(char *, reader->count + 1);
    bool blank = true;
    for (int i = 0; i < reader->count; i++) {
        row[i] = g_strdup(
            reader->places[i] < (int)reader->fields->len ? reader->fields->pdata[reader->places[i]] : "");
        blank = blank && !*row[i];
    }
    if (!blank)
        g_ptr_array_add(reader->rows, g_steal_pointer(&row));
}

static void end_row(G_GNUC_UNUSED int terminator, void *user) {
    Reader *reader = user;
    (reader->places ? add_row : try_as_header)(reader);
    g_ptr_array_set_size(reader->fields, 0);
}

// NULL if, with this delimiter, no row is the header.
static GPtrArray *parse(const char *text, size_t length, unsigned char delimiter,
                        const char *const *columns) {
    g_autoptr(GPtrArray) fields = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    Reader reader = {columns, (int)g_strv_length((char **)columns), NULL, fields, rows};
    struct csv_parser parser;
    csv_init(&parser, 0);
    csv_set_delim(&parser, delimiter);
    csv_parse(&parser, text, length, end_field, end_row, &reader);
    csv_fini(&parser, end_field, end_row, &reader);
    csv_free(&parser);
    g_autofree int *places = reader.places;
    return places ? g_steal_pointer(&rows) : NULL;
}

GPtrArray *rm_table_read(const char *path, const char *const *columns, GError **error) {
    g_autofree char *text = rm_text_read(path, error);
    if (!text)
        return NULL;
    for (const char *delimiter = ",;\t"; *delimiter; delimiter++) {
        GPtrArray *rows = parse(text, strlen(text), *delimiter, columns);
        if (rows)
            return rows;
    }
    g_autofree char *header = g_strjoinv(",", (char **)columns);
    (void)rm_fail(error, "%s: no row names the columns %s", path, header);
    return NULL;
}

GString *rm_table_begin(const char *const *columns) {
    GString *table = g_string_new("\xef\xbb\xbf");
    for (; *columns; columns++)
        g_string_append_printf(table, "%s,", *columns);
    rm_table_end_row(table);
    return table;
}

void rm_table_add_text(GString *table, const char *text) {
    g_autofree char *safe = g_strconcat(*text && strchr("=+-@\t\r", *text) ? "'" : "", text, NULL);
    size_t length = csv_write(NULL, 0, safe, strlen(safe)), start = table->len;
    csv_write(g_string_set_size(table, start + length)->str + start, length, safe, strlen(safe));
    g_string_append_c(table, ',');
}

// printf would take longer over a recording's features than measuring them does.
static void add_number(GString *table, gint64 units, int decimals) {
    char text[32], *first = text + sizeof text, *end = first;
    for (gint64 rest = llabs(units), place = 0; rest || place <= decimals; rest /= 10, place++) {
        if (place == decimals && first < end)
            *--first = '.';
        if (rest % 10 || first < end || place >= decimals)
            *--first = (char)('0' + rest % 10);
    }
    if (units < 0)
        *--first = '-';
    g_string_append_len(table, first, end - first);
}

void rm_table_add_numbers(GString *table, const double *numbers, int count, int decimals) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    double unit = pow(10, decimals);
    for (int i = 0; i < count; i++) {
        if (fabs(numbers[i]) * unit < 1e15)
            add_number(table, llround(numbers[i] * unit), decimals);
        else if (!isnan(numbers[i]))
            g_string_append(table, g_ascii_formatd(text, sizeof text, "%.15g", numbers[i]));
        g_string_append_c(table, ',');
    }
}

void rm_table_end_row(GString *table) {
    g_string_append(g_string_truncate(table, table->len - 1), "\r\n");
}

GBytes *rm_table_of(const json_t *rows) {
    g_autoptr(GPtrArray) columns = g_ptr_array_new_null_terminated(1, NULL, true);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(json_array_get(rows, 0), key, value) {
        if (!json_is_array(value) && !json_is_object(value))
            g_ptr_array_add(columns, (void *)key);
    }
    GString *table = rm_table_begin((const char *const *)columns->pdata);
    for (size_t row = 0; row < json_array_size(rows); row++) {
        for (guint i = 0; i < columns->len; i++) {
            value = json_object_get(json_array_get(rows, row), columns->pdata[i]);
            if (json_is_string(value))
                rm_table_add_text(table, json_string_value(value));
            else
                rm_table_add_numbers(
                    table, (double[]){json_is_number(value) ? json_number_value(value) : NAN}, 1, 6);
        }
        rm_table_end_row(table);
    }
    return g_string_free_to_bytes(table);
}
