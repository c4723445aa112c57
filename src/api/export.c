// The public function that writes results in other formats.
#include "api/handle.h"

#include "output/events.h"
#include "output/export.h"

ReelmapStatus reelmap_export(Reelmap *reelmap, const char *folder, const char *format, const char *output) {
    GError *error = NULL;
    g_autofree char *written = rm_export(folder, (RmExportOrder){format, output, reelmap->options.force},
                                         &reelmap->progress, &error);
    if (!written)
        return rm_conclude(reelmap, NULL, error);
    g_autofree char *shown = g_filename_display_name(written);
    return rm_conclude(reelmap, json_pack("{s:s}", "file", shown), NULL);
}

ReelmapStatus reelmap_compare(Reelmap *reelmap, const char *const *folders, const char *output) {
    GError *error = NULL;
    json_t *rows = rm_events_compare(folders, output, &error);
    return rm_conclude(reelmap, rows, error);
}
