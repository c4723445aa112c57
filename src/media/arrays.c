#include "media/arrays.h"

#include "base/draft.h"
#include "media/table.h"

#include <glib/gstdio.h>
#include <string.h>

enum { CSV, NPY, KINDS, NPY_HEADER = 128, DECIMALS = 3 };
static const char NPY_START[] = "\x93NUMPY\x01\x00\x76\x00{'descr':'<f4','fortran_order':False,'shape':(";
static const char CSV_START[] = "time,";

struct RmArrayFiles {
    RmDraft *drafts[KINDS];
    GString *line;
    double *row;
    int columns;
    long rows;
};

static bool begins_with(const char *path, const char *start, size_t length) {
    char own[NPY_HEADER];
    FILE *file = g_fopen(path, "rb");
    bool begins = file && fread(own, length, 1, file) == 1 && memcmp(own, start, length) == 0;
    if (file)
        fclose(file);
    return begins;
}

// NumPy itself puts spaces in the header, so the .npy marks the pair as ours.
static bool may_replace(char *const *paths, GError **error) {
    bool ours = begins_with(paths[NPY], NPY_START, sizeof NPY_START - 1);
    for (int kind = 0; kind < KINDS; kind++)
        if (g_file_test(paths[kind], G_FILE_TEST_EXISTS) &&
            !(ours && (kind == NPY || begins_with(paths[CSV], CSV_START, strlen(CSV_START)))))
            return rm_fail(error, "%s: not Reelmap's, so it is not replaced", paths[kind]);
    return true;
}

static void write_line(RmArrayFiles *files) {
    rm_table_end_row(files->line);
    fwrite(files->line->str, files->line->len, 1, files->drafts[CSV]->stream);
    g_string_truncate(files->line, 0);
}

static void write_npy_header(RmArrayFiles *files) {
    fseek(files->drafts[NPY]->stream, 0, SEEK_SET); // unlike rewind(), it keeps an earlier failure
    fwrite(NPY_START, sizeof NPY_START - 1, 1, files->drafts[NPY]->stream);
    g_autofree char *shape = g_strdup_printf("%ld,%d)}", files->rows, files->columns);
    fprintf(files->drafts[NPY]->stream, "%-*s\n", NPY_HEADER - (int)sizeof NPY_START, shape);
}

RmArrayFiles *rm_array_files_open(const char *folder, const char *name, const GPtrArray *columns,
                                  GError **error) {
    g_autoptr(RmArrayFiles) files = g_new0(RmArrayFiles, 1);
    files->line = g_string_new(CSV_START);
    files->columns = (int)columns->len + 1;
    files->row = g_new(double, files->columns);
    g_autofree char *csv = g_strdup_printf("%s/%s.csv", folder, name),
                    *npy = g_strdup_printf("%s/%s.npy", folder, name);
    if (!may_replace((char *[]){csv, npy}, error) || !(files->drafts[CSV] = rm_draft_new(csv, error)) ||
        !(files->drafts[NPY] = rm_draft_new(npy, error)))
        return NULL;
    for (guint i = 0; i < columns->len; i++)
        rm_table_add_text(files->line, columns->pdata[i]);
    write_line(files);
    write_npy_header(files);
    return g_steal_pointer(&files);
}

void rm_array_files_free(RmArrayFiles *files) {
    if (!files)
        return;
    for (int kind = 0; kind < KINDS; kind++)
        rm_draft_free(files->drafts[kind]);
    g_string_free(files->line, true);
    g_free(files->row);
    g_free(files);
}

void rm_array_files_add(RmArrayFiles *files, double time, const float *values) {
    for (int i = 0; i < files->columns; i++)
        files->row[i] = i ? values[i - 1] : time;
    rm_table_add_numbers(files->line, files->row, files->columns, DECIMALS);
    write_line(files);
    fwrite(&(float){(float)time}, sizeof(float), 1, files->drafts[NPY]->stream);
    fwrite(values, sizeof(float), files->columns - 1, files->drafts[NPY]->stream);
    files->rows++;
}

bool rm_array_files_finish(RmArrayFiles *files, GPtrArray *written, GError **error) {
    write_npy_header(files);
    if (!rm_draft_close(files->drafts[CSV], error))
        return false;
    for (int kind = NPY; kind >= 0; kind--) {
        if (!rm_draft_publish(files->drafts[kind], error))
            return false;
        g_ptr_array_add(written, g_strdup(files->drafts[kind]->path));
    }
    return true;
}
