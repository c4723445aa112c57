// The public functions that work on a library of results.
#include "api/handle.h"

#include "base/json.h"
#include "library/search.h"
#include "output/plan.h"
#include "output/playlist.h"

static RmLibrary *open_library(Reelmap *reelmap, GError **error) {
    return rm_library_open(reelmap->options.in ? reelmap->options.in : RM_DEFAULT_LIBRARY, &reelmap->progress,
                           error);
}

static json_t *search(Reelmap *reelmap, const char *text, GError **error) {
    const RmOptions *o = &reelmap->options;
    RmSearch search = {text && *text ? text : NULL, o->screen, o->speaker, o->brand, o->limit};
    if ((search.text ? o->image != NULL : !(o->image || o->screen || o->speaker || o->brand)) &&
        !rm_misuse(error, "search for either words or an --image, or give --screen, --speaker or --brand"))
        return NULL;
    g_autoptr(RmLibrary) library = open_library(reelmap, error);
    if (!library || !o->image)
        return library ? rm_library_search(library, search, error) : NULL;
    return rm_handle_embedder(reelmap, error) && rm_handle_matcher(reelmap, error)
               ? rm_library_search_image(library, search, o->image, &reelmap->matcher, &reelmap->progress,
                                         error)
               : NULL;
}

ReelmapStatus reelmap_search(Reelmap *reelmap, const char *text) {
    GError *error = NULL;
    json_t *result = search(reelmap, text, &error);
    return rm_conclude(reelmap, result, error);
}

ReelmapStatus reelmap_clip(Reelmap *reelmap, const char *text, const char *output) {
    const RmOptions *o = &reelmap->options;
    GError *error = NULL;
    json_auto_t *found = NULL, *moments = NULL;
    if (o->moments && text && *text)
        (void)rm_misuse(&error, "give either words to search for, or --moments");
    else if (o->moments)
        moments = rm_moments_read(o->moments, &error);
    else if ((found = search(reelmap, text, &error)))
        moments = json_incref(json_object_get(found, "hits"));
    json_t *result =
        moments ? rm_playlist_write(moments, o->pad, output, o->force, &reelmap->progress, &error) : NULL;
    json_object_del(found, "hits");
    json_object_update(result, found);
    return rm_conclude(reelmap, result, error);
}

ReelmapStatus reelmap_overview(Reelmap *reelmap, const char *folder) {
    GError *error = NULL;
    g_autoptr(RmLibrary) library =
        rm_library_open(folder ? folder : RM_DEFAULT_LIBRARY, &reelmap->progress, &error);
    json_auto_t *slides =
        library
            ? rm_library_query(library, "SELECT 1 FROM moments WHERE image IS NOT NULL LIMIT 1", NULL, &error)
            : NULL;
    bool ready = slides && (!json_array_size(slides) || (rm_handle_embedder(reelmap, &error) &&
                                                         rm_library_embed(library, reelmap->matcher.embedder,
                                                                          &reelmap->progress, &error)));
    g_autofree char *path = ready ? rm_library_overview(library, &error) : NULL;
    return rm_conclude(reelmap, path ? json_pack("{s:o}", "file", rm_json_name(path)) : NULL, error);
}
