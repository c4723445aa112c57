// libFuzzer's entry points. REELMAP_FUZZ names the target, which writes each input to the working folder and
// has Reelmap read it. It must give a result or a failure, with no warning from GLib.
#include "base/files.h"
#include "library/search.h"
#include "logos/sets.h"
#include "media/jpeg.h"
#include "media/rttm.h"
#include "media/wav.h"
#include "meeting/lists.h"
#include "nn/net.h"
#include "nn/onnx.h"
#include "nn/safetensors.h"
#include "output/events.h"
#include "output/export.h"
#include "output/playlist.h"
#include "slides/sets.h"
#include "train/truth.h"

#include <glib/gstdio.h>
#include <reelmap/reelmap.h>

static Reelmap *reelmap;

static void put(const char *path, GBytes *contents) {
    g_remove(path);
    if (!rm_file_write(path, g_bytes_get_data(contents, NULL), g_bytes_get_size(contents), NULL))
        abort();
}

static void put_text(const char *path, const char *text) {
    g_autoptr(GBytes) contents = g_bytes_new_static(text, strlen(text));
    put(path, contents);
}

// A reader gives either a result or a failure.
static void check(const void *result, GError **error) {
    if (!result == !*error)
        abort();
    g_clear_error(error);
}

// Only the first seconds are analysed, but the whole file is read.
static void index_briefly(const char *path) {
    ReelmapStatus status = reelmap_index(reelmap, path, NULL);
    if (status == REELMAP_OK ? *reelmap_result(reelmap) != '{' : !*reelmap_error(reelmap))
        abort();
}

static void read_transcript(GBytes *input) {
    put("input.txt", input);
    index_briefly("input.txt");
}

static void read_rttm(GBytes *input) {
    put("input.rttm", input);
    index_briefly("input.rttm");
}

static void read_room(GBytes *input) {
    GError *error = NULL;
    put("room.json", input);
    g_autoptr(RmRoom) room = rm_room_read("room.json", &error);
    check(room, &error);
    if (room && reelmap_set(reelmap, "room", "room.json") == REELMAP_OK)
        index_briefly("room.json");
}

static void run_if_small(const RmGraph *graph) {
    double values = 0;
    for (int i = 0; i < graph->count; i++)
        values += (double)rm_shape_count(graph->layers[i]->shape);
    g_autoptr(RmNet) net =
        values < 1e5 ? rm_net_new(graph, graph->outputs, graph->output_count, rm_precision_of(graph), NULL)
                     : NULL;
    for (int i = 0; net && i < graph->output_count; i++)
        rm_net_output(net, i, NULL);
}

static void read_model(GBytes *input) {
    GError *error = NULL;
    put("model", input);
    g_autoptr(RmGraph) graph = rm_onnx_read("model", &error);
    check(graph, &error);
    if (graph)
        run_if_small(graph);
    g_autoptr(RmTensorFile) tensors = rm_tensors_read("model", &error);
    check(tensors, &error);
    if (tensors)
        rm_tensors_get(tensors, "a", (RmWeights){(float[2]){0}, 2}, NULL);
    reelmap_set(reelmap, "model", "model");
}

static void read_timeline(GBytes *input) {
    GError *error = NULL;
    put("library/one/timeline.json", input);
    for (const char *const *format =
             (const char *[]){"pdf", "html", "csv", "vtt", "youtube", "ffmetadata", "edl", "rttm", NULL};
         *format; format++) {
        g_remove("export");
        g_autofree char *path =
            rm_export("library/one", (RmExportOrder){*format, "export", true}, NULL, &error);
        check(path, &error);
    }
    json_auto_t *rows = rm_events_compare((const char *[]){"library", NULL}, NULL, &error);
    check(rows, &error);
    g_remove("library/library.sqlite");
    g_autoptr(RmLibrary) library = rm_library_open("library", NULL, &error);
    check(library, &error);
    json_auto_t *found =
        library ? rm_library_search(library, (RmSearch){.text = "plan", .limit = 9}, NULL) : NULL;
    json_auto_t *moments = rm_moments_read("library/one/timeline.json", NULL);
    g_remove("list.m3u");
    if (found || moments)
        json_decref(rm_playlist_write(moments ? moments : json_object_get(found, "hits"), 3, "list.m3u", true,
                                      NULL, NULL));
}

static void read_labels(GBytes *input) {
    GError *error = NULL;
    for (const char *const *path =
             (const char *[]){"truth.csv", "table/boxes.csv", "coco/all.json", "yolo/a.txt", "yaml/data.yaml",
                              "photos/truth.csv", "corners/corners.csv", "talk/a.actions.csv", NULL};
         *path; path++)
        put(*path, input);
    json_auto_t *truth = rm_truth_read("truth.csv", &error);
    check(truth, &error);
    g_auto(RmLists) lists = {0};
    check(rm_lists_read(&lists, NULL, NULL, NULL, "truth.csv", NULL, NULL, &error) ? &lists : NULL, &error);
    for (const char *const *folder = (const char *[]){"table", "coco", "yolo", "yaml", NULL}; *folder;
         folder++) {
        g_autoptr(RmLogoSet) set = rm_logo_set_open(*folder, RM_TO_TRAIN, &error);
        check(set, &error);
    }
    for (const char *const *folder = (const char *[]){"photos", "corners", NULL}; *folder; folder++) {
        g_autoptr(GPtrArray) sets = rm_sets_find((const char *[]){*folder, NULL}, &error);
        check(sets, &error);
    }
    reelmap_eval(reelmap, "meeting", (const char *[]){"talk", NULL});
}

static void lay_out(void) {
    g_autoptr(RmImage) picture = rm_image_new(16, 16);
    g_autoptr(GBytes) jpeg = rm_jpeg_encode(picture, 50, NULL);
    for (const char *const *path =
             (const char *[]){"table/a.jpg", "coco/a.jpg", "yolo/a.jpg", "yaml/a.jpg", "photos/photos/a.jpg",
                              "photos/deck/1.jpg", "corners/photos/a.jpg",
                              "library/one/slides/0123456789abcdef.jpg", NULL};
         *path; path++)
        put(*path, jpeg);
    put_text("yolo/classes.txt", "acme\n");
    put_text("yaml/a.txt", "0 0.5 0.5 0.2 0.2\n");
    put_text("talk/a.rttm", "SPEAKER a 1 0 9 <NA> <NA> Ann <NA> <NA>\n");
    static const float sound[2 * 8000] = {1};
    g_autoptr(RmWav) wav = rm_wav_open("a.wav", 2, NULL);
    if (!wav || !rm_wav_add(wav, sound, 8000, NULL) || !rm_wav_finish(wav, NULL))
        abort();
}

static void (*read_input)(GBytes *input);

int LLVMFuzzerInitialize(G_GNUC_UNUSED int *argc, G_GNUC_UNUSED char ***argv) {
    const struct {
        const char *name;
        void (*read)(GBytes *input);
    } targets[] = {{"model", read_model}, {"transcript", read_transcript}, {"rttm", read_rttm},
                   {"room", read_room},   {"timeline", read_timeline},     {"labels", read_labels}};
    for (size_t i = 0; i < G_N_ELEMENTS(targets); i++)
        if (g_strcmp0(g_getenv("REELMAP_FUZZ"), targets[i].name) == 0)
            read_input = targets[i].read;
    if (!read_input)
        g_error("run it through tests/fuzz/run");
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    lay_out();
    reelmap = reelmap_new();
    return reelmap_set(reelmap, "end", "20");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GBytes) input = g_bytes_new_static(data, size);
    read_input(input);
    return 0;
}
