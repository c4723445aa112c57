#include "meeting/voices/network.h"

#include "audio/mel.h"
#include "base/embed.h"
#include "nn/layers.h"
#include "nn/onnx.h"
#include "nn/task.h"

RM_EMBED(shipped_voices, "models/voices/voices.onnx")

enum { BANDS = 72, ROWS = BANDS / 3 };
static const float BLACK = -90, DECIBELS_PER_LEVEL = 0.45f;

struct RmVoices {
    RmGraph *graph;
    RmNetPool *nets;
};

static int add_residual(RmGraph *graph, int input, RmLayer first, RmLayer second) {
    int last = rm_layer_after(graph, rm_unit_after(graph, input, first), second);
    last = rm_layer_after(graph, last, (RmLayer){.op = RM_OP_BATCH_NORM, .setting = 1e-5f});
    for (int c = 0; c < second.shape.channels; c++) // a block that starts small learns sooner
        graph->layers[last]->weights[RM_WEIGHT].values[c] = 0.3f;
    last = rm_layer_after(graph, last, (RmLayer){.op = RM_OP_ADD, .inputs = {0, input}});
    return rm_layer_after(graph, last, (RmLayer){.op = RM_OP_RELU});
}

static RmLayer strided(RmLayer layer, int down, int across) {
    layer.stride[0] = down;
    layer.stride[1] = across;
    return layer;
}

static void add_output(RmGraph *graph, int input, RmLayer layer, char *name) {
    layer.name = name;
    graph->outputs[graph->output_count++] = rm_layer_after(graph, input, layer);
}

// Loudness is most of a spectrogram's variance and says little, so most first filters start blind to it.
static void ignore_loudness(const RmLayer *layer) {
    size_t size = layer->weights[RM_WEIGHT].count / layer->shape.channels;
    for (int c = 4; c < layer->shape.channels; c++) {
        float *kernel = layer->weights[RM_WEIGHT].values + c * size, mean = 0;
        for (size_t i = 0; i < size; i++)
            mean += kernel[i] / (float)size;
        for (size_t i = 0; i < size; i++)
            kernel[i] -= mean;
    }
}

RmGraph *rm_voices_untrained(guint32 seed) {
    RmGraph *graph = rm_graph_new(RM_TRAINING_FRAMES, ROWS);
    RmLayer first = strided(rm_convolution(32, 3, 5), 1, 2);
    first.pad[0] = 0;
    int last = rm_unit_after(graph, 0, first);
    last = rm_unit_after(graph, last, strided(rm_convolution(32, 3, 3), 2, 1));
    last = add_residual(graph, last, rm_convolution(32, 3, 3), rm_convolution(32, 3, 3));
    last = rm_unit_after(graph, last, strided(rm_convolution(64, 3, 3), 2, 2));
    last = add_residual(graph, last, rm_convolution(64, 3, 3), rm_convolution(64, 3, 3));
    RmLayer column = rm_convolution(192, graph->layers[last]->shape.height, 3);
    column.pad[0] = 0;
    last = rm_unit_after(graph, last, column);
    for (int block = 0; block < 2; block++)
        last = add_residual(graph, last, rm_convolution(192, 1, 5), rm_convolution(192, 1, 1));
    int voice = rm_unit_after(graph, last, rm_convolution(640, 1, 1));
    voice = rm_layer_after(graph, voice, rm_convolution(RM_EMBEDDING_SIZE, 1, 1));
    add_output(graph, voice, (RmLayer){.op = RM_OP_BATCH_NORM, .setting = 1e-5f}, "voice");
    last = rm_unit_after(graph, last, rm_convolution(64, 1, 3));
    last = add_residual(graph, last, rm_convolution(64, 1, 19), rm_convolution(64, 1, 19));
    add_output(graph, last,
               (RmLayer){.op = RM_OP_CONV, .shape.channels = 2, .kernel = {1, 1}, .biased = true},
               "activity");
    rm_graph_randomise(graph, 1, seed);
    ignore_loudness(graph->layers[1]);
    return graph;
}

RmGraph *rm_voices_shipped(GError **error) {
    g_autoptr(GBytes) file = shipped_voices();
    return rm_onnx_parse(file, error);
}

RmImage *rm_voices_picture(RmWave wave, int frames) {
    RmImage *picture = rm_image_new(frames, ROWS);
    int sounding = MIN(frames, rm_frame_count(wave) + 1);
    g_autofree float *decibels = g_new(float, (size_t)sounding *BANDS);
    rm_mel_spectra(wave, 0, sounding, BANDS, decibels);
    for (int frame = 0; frame < sounding; frame++)
        for (int band = 0; band < BANDS; band++) {
            int level = (int)((decibels[frame * BANDS + band] - BLACK) * (1 / DECIBELS_PER_LEVEL));
            rm_image_at(picture, frame, band / 3)[band % 3] = CLAMP(level, 0, 255);
        }
    return picture;
}

static bool has_outputs(const RmGraph *graph) {
    enum { STEPS = RM_HEARD_FRAMES / RM_STEP_FRAMES };
    return graph->output_count == 2 &&
           rm_shape_equal(graph->layers[graph->outputs[RM_VOICE_OUTPUT]]->shape,
                          (RmShape){RM_EMBEDDING_SIZE, 1, STEPS}) &&
           rm_shape_equal(graph->layers[graph->outputs[RM_ACTIVITY_OUTPUT]]->shape, (RmShape){2, 1, STEPS});
}

RmVoices *rm_voices_new(RmGraph *graph, GError **error) {
    g_autoptr(RmGraph) narrow = graph ? graph : rm_voices_shipped(error);
    if (!narrow || !rm_task_check(narrow, RM_VOICES_TASK, error))
        return NULL;
    g_autoptr(RmVoices) voices = g_new0(RmVoices, 1);
    RmGraph *wide = voices->graph = rm_graph_new(RM_HEARD_FRAMES, ROWS);
    if (rm_graph_append(wide, narrow, narrow->count - 1, NULL) > 0)
        for (; wide->output_count < narrow->output_count; wide->output_count++)
            wide->outputs[wide->output_count] = narrow->outputs[wide->output_count];
    if (has_outputs(wide))
        voices->nets = rm_net_pool_new(wide, wide->outputs, 2, rm_precision_of(narrow), error);
    else
        (void)rm_fail(error, "its input or output is not a voices model's");
    return voices->nets ? g_steal_pointer(&voices) : NULL;
}

void rm_voices_free(RmVoices *voices) {
    if (!voices)
        return;
    rm_net_pool_free(voices->nets);
    rm_graph_free(voices->graph);
    g_free(voices);
}

bool rm_voices_hear(const RmVoices *voices, RmWave wave, int first, int count, RmStep *steps,
                    GError **error) {
    enum { STEPS = RM_HEARD_FRAMES / RM_STEP_FRAMES };
    g_autoptr(RmImage) picture = rm_voices_picture(wave, RM_HEARD_FRAMES);
    RmNet *net = rm_net_pool_take(voices->nets, picture, error);
    if (!net)
        return false;
    const float *voice = rm_net_output(net, RM_VOICE_OUTPUT, error);
    const float *activity = voice ? rm_net_output(net, RM_ACTIVITY_OUTPUT, error) : NULL;
    for (int step = 0; activity && step < count; step++) {
        steps[step].speech = activity[first + step];
        steps[step].overlap = activity[STEPS + first + step];
        for (int i = 0; i < RM_EMBEDDING_SIZE; i++)
            steps[step].voice[i] = voice[i * STEPS + first + step];
    }
    rm_net_pool_give(voices->nets, net);
    return activity != NULL;
}
