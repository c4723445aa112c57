#include "media/arrays.h"

#include "base/files.h"
#include "media/table.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>

enum { CSV, NPY, KINDS, NPY_HEADER = 128, DECIMALS = 3 };
static const char NPY_START[] = "\x93NUMPY\x01\x00\x76\x00{'descr':'<f4','fortran_order':False,'shape':(";
static const char CSV_START[] = "time,";

struct RmArrayFiles {
    char *paths[KINDS], *temporary[KINDS];
    FILE *streams[KINDS];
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
    fwrite(files->line->str, files->line->len, 1, files->streams[CSV]);
    g_string_truncate(files->line, 0);
}

static void write_npy_header(RmArrayFiles *files) {
    rewind(files->streams[NPY]);
    fwrite(NPY_START, sizeof NPY_START - 1, 1, files->streams[NPY]);
    g_autofree char *shape = g_strdup_printf("%ld,%d)}", files->rows, files->columns);
    fprintf(files->streams[NPY], "%-*s\n", NPY_HEADER - (int)sizeof NPY_START, shape);
}

RmArrayFiles *rm_array_files_open(const char *folder, const char *name, const GPtrArray *columns,
                                  GError **error) {
    g_autoptr(RmArrayFiles) files = g_new0(RmArrayFiles, 1);
    files->line = g_string_new(CSV_START);
    files->columns = (int)columns->len + 1;
    files->row = g_new(double, files->columns);
    for (int kind = 0; kind < KINDS; kind++)
        files->paths[kind] = g_strdup_printf("%s/%s.%s", folder, name, kind == CSV ? "csv" : "npy");
    if (!may_replace(files->paths, error) || !rm_folder_make(folder, error))
        return NULL;
    for (int kind = 0; kind < KINDS; kind++) {
        g_autofree char *temporary = g_strdup_printf("%s/.%s-XXXXXX", folder, name);
        int descriptor = g_mkstemp_full(temporary, O_WRONLY, 0666);
        files->temporary[kind] = descriptor < 0 ? NULL : g_steal_pointer(&temporary);
        if (descriptor < 0 || !(files->streams[kind] = fdopen(descriptor, "wb"))) {
            (void)rm_fail(error, "%s: %s", files->paths[kind], g_strerror(errno));
            return NULL;
        }
    }
    for (guint i = 0; i < columns->len; i++)
        rm_table_add_text(files->line, columns->pdata[i]);
    write_line(files);
    write_npy_header(files);
    return g_steal_pointer(&files);
}

void rm_array_files_free(RmArrayFiles *files) {
    if (!files)
        return;
    for (int kind = 0; kind < KINDS; kind++) {
        if (files->streams[kind])
            fclose(files->streams[kind]);
        if (files->temporary[kind])
            g_remove(files->temporary[kind]);
        g_free(files->temporary[kind]);
        g_free(files->paths[kind]);
    }
    g_string_free(files->line, true);
    g_free(files->row);
    g_free(files);
}

void rm_array_files_add(RmArrayFiles *files, double time, const float *values) {
    for (int i = 0; i < files->columns; i++)
        files->row[i] = i ? values[i - 1] : time;
    rm_table_add_numbers(files->line, files->row, files->columns, DECIMALS);
    write_line(files);
    fwrite(&(float){(float)time}, sizeof(float), 1, files->streams[NPY]);
    fwrite(values, sizeof(float), files->columns - 1, files->streams[NPY]);
    files->rows++;
}

bool rm_array_files_finish(RmArrayFiles *files, GPtrArray *written, GError **error) {
    for (int kind = 0; kind < KINDS; kind++) {
        bool failed = fflush(files->streams[kind]) != 0 || ferror(files->streams[kind]);
        if (kind == NPY)
            write_npy_header(files);
        if (fclose(g_steal_pointer(&files->streams[kind])) != 0 || failed)
            return rm_fail(error, "%s: cannot be written: %s", files->paths[kind], g_strerror(errno));
    }
    for (int kind = NPY; kind >= 0; kind--) {
        if (g_rename(files->temporary[kind], files->paths[kind]) != 0)
            return rm_fail(error, "%s: %s", files->paths[kind], g_strerror(errno));
        g_clear_pointer(&files->temporary[kind], g_free);
        g_ptr_array_add(written, g_strdup(files->paths[kind]));
    }
    return true;
}
