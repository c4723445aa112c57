#include "nn/graph.h"

#include "base/limits.h"

#include <math.h>
#include <string.h>

enum { MAX_EXTENT = 1 << 16 };

static int push_layer(RmGraph *graph, const RmLayer *layer) {
    graph->layers = g_renew(RmLayer *, graph->layers, graph->count + 1);
    graph->layers[graph->count] = g_memdup2(layer, sizeof *layer);
    graph->layers[graph->count]->name = g_strdup(layer->name);
    return graph->count++;
}

RmGraph *rm_graph_new(int width, int height) {
    RmGraph *graph = g_new0(RmGraph, 1);
    graph->metadata = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    push_layer(graph,
               &(RmLayer){.op = RM_OP_INPUT, .name = "picture", .shape = {3, height, width}, .high = 1});
    return graph;
}

void rm_graph_free(RmGraph *graph) {
    if (!graph)
        return;
    for (int i = 0; i < graph->count; i++) {
        for (RmRole role = 0; role < RM_ROLES; role++)
            g_free(graph->layers[i]->weights[role].values);
        g_free(graph->layers[i]->name);
        g_free(graph->layers[i]);
    }
    g_free(graph->layers);
    g_hash_table_unref(graph->metadata);
    g_free(graph);
}

static bool slide_window(RmLayer *layer, RmShape input) {
    const int extent[2] = {input.height, input.width};
    int *output[2] = {&layer->shape.height, &layer->shape.width};
    bool whole = layer->op == RM_OP_DENSE || (layer->op != RM_OP_CONV && layer->kernel[0] == 0);
    for (int axis = 0; axis < 2; axis++) {
        int kernel = layer->kernel[axis] = whole ? extent[axis] : layer->kernel[axis];
        int stride = layer->stride[axis] = layer->stride[axis] ? layer->stride[axis] : 1;
        int pad = layer->pad[axis];
        if (kernel < 1 || kernel > MAX_EXTENT || stride < 1 || stride > MAX_EXTENT || pad < 0 ||
            pad >= kernel || extent[axis] + 2 * pad < kernel)
            return false;
        *output[axis] = (extent[axis] + 2 * pad - kernel) / stride + 1;
    }
    return layer->shape.height <= MAX_EXTENT && layer->shape.width <= MAX_EXTENT;
}

static bool infer_shape(const RmGraph *graph, RmLayer *layer) {
    RmShape input = graph->layers[layer->inputs[0]]->shape;
    int channels = layer->shape.channels;
    layer->shape = input;
    layer->groups = layer->groups ? layer->groups : 1;
    switch (layer->op) {
    case RM_OP_CONV:
    case RM_OP_DENSE:
        layer->shape.channels = channels;
        return channels > 0 && channels <= MAX_EXTENT && layer->groups > 0 && channels % layer->groups == 0 &&
               input.channels % layer->groups == 0 && slide_window(layer, input);
    case RM_OP_MAX_POOL:
    case RM_OP_AVERAGE_POOL:
        return slide_window(layer, input);
    case RM_OP_ADD:
        return memcmp(&input, &graph->layers[layer->inputs[1]]->shape, sizeof input) == 0;
    default:
        return true;
    }
}

static double weight_count(const RmGraph *graph, const RmLayer *layer, RmRole role) {
    double channels = layer->shape.channels;
    if (layer->op == RM_OP_BATCH_NORM)
        return channels;
    if (!rm_op_is_linear(layer->op) || role > RM_BIAS)
        return 0;
    int group_inputs = graph->layers[layer->inputs[0]]->shape.channels / layer->groups;
    return role == RM_BIAS ? layer->biased * channels
                           : channels * group_inputs * layer->kernel[0] * layer->kernel[1];
}

static bool check_layer(const RmGraph *graph, RmLayer *layer, GError **error) {
    if (graph->count >= RM_MAX_LAYERS)
        return rm_fail(error, "more than the limit of %d layers", RM_MAX_LAYERS);
    if (rm_graph_find(graph, layer->name) >= 0)
        return rm_fail(error, "two layers are named %s", layer->name);
    for (int i = 0; i < rm_layer_input_count(layer); i++)
        if (layer->inputs[i] < 0 || layer->inputs[i] >= graph->count)
            return rm_fail(error, "layer %s reads no earlier layer", layer->name);
    if (!infer_shape(graph, layer))
        return rm_fail(error, "layer %s does not fit its input", layer->name);
    // Many layers can share one stored tensor, and channels are held in blocks of up to 16.
    double weights = weight_count(graph, layer, RM_WEIGHT);
    for (int i = 0; i < graph->count; i++)
        weights += (double)graph->layers[i]->weights[RM_WEIGHT].count;
    if (weights > RM_MAX_MODEL_VALUES ||
        (double)MAX(layer->shape.channels, 16) * layer->shape.height * layer->shape.width >
            RM_MAX_MODEL_VALUES)
        return rm_fail(error, "at layer %s it is past the limit of %lld values", layer->name,
                       RM_MAX_MODEL_VALUES);
    for (RmRole role = 0; role < RM_ROLES; role++)
        if (layer->weights[role].values && layer->weights[role].count != weight_count(graph, layer, role))
            return rm_fail(error, "layer %s has the wrong number of weights", layer->name);
    return true;
}

int rm_graph_add(RmGraph *graph, RmLayer spec, GError **error) {
    if (!check_layer(graph, &spec, error))
        return -1;
    for (RmRole role = 0; role < RM_ROLES; role++) {
        const float *given = spec.weights[role].values;
        size_t count = (size_t)weight_count(graph, &spec, role);
        float start = spec.op == RM_OP_BATCH_NORM && (role == RM_WEIGHT || role == RM_VARIANCE);
        spec.weights[role] = (RmWeights){g_new(float, count), count};
        for (size_t i = 0; i < count; i++)
            spec.weights[role].values[i] = given ? given[i] : start;
    }
    return push_layer(graph, &spec);
}

int rm_graph_append(RmGraph *graph, const RmGraph *source, int last, GError **error) {
    int shift = graph->count - 1, index = 0;
    for (int i = 1; i <= last && index >= 0; i++) {
        RmLayer spec = *source->layers[i];
        for (int k = 0; k < rm_layer_input_count(&spec); k++)
            spec.inputs[k] += spec.inputs[k] ? shift : 0;
        index = rm_graph_add(graph, spec, error);
    }
    return index;
}

static bool is_output(const RmGraph *graph, int index) {
    for (int i = 0; i < graph->output_count; i++)
        if (graph->outputs[i] == index)
            return true;
    return false;
}

void rm_graph_randomise(RmGraph *graph, int first, guint32 seed) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    for (int index = first; index < graph->count; index++) {
        const RmLayer *layer = graph->layers[index];
        if (!rm_op_is_linear(layer->op))
            continue;
        RmWeights kernel = layer->weights[RM_WEIGHT];
        // Outputs start small, so that the first gradients do not wreck the layers before them.
        double bound = sqrt(6.0 * layer->shape.channels / kernel.count) * (is_output(graph, index) ? 0.1 : 1);
        for (size_t i = 0; i < kernel.count; i++)
            kernel.values[i] = (float)g_rand_double_range(random, -bound, bound);
    }
}

int rm_graph_find(const RmGraph *graph, const char *name) {
    for (int i = 0; i < graph->count; i++)
        if (strcmp(graph->layers[i]->name, name) == 0)
            return i;
    return -1;
}

const char *rm_graph_get(const RmGraph *graph, const char *key) {
    return g_hash_table_lookup(graph->metadata, key);
}

void rm_graph_set(RmGraph *graph, const char *key, const char *value) {
    g_hash_table_insert(graph->metadata, g_strdup(key), g_strdup(value));
}

char *rm_weights_name(const RmLayer *layer, RmRole role) {
    static const char *const endings[RM_ROLES] = {"weight", "bias", "running_mean", "running_var"};
    return g_strconcat(layer->name, ".", endings[role], NULL);
}

RmDigest rm_graph_digest(const RmGraph *graph) {
    g_autofree RmDigest *parts = g_new0(RmDigest, (size_t)graph->count * RM_ROLES);
    for (int i = 0; i < graph->count * RM_ROLES; i++) {
        RmWeights weights = graph->layers[i / RM_ROLES]->weights[i % RM_ROLES];
        if (weights.values)
            parts[i] = rm_digest(weights.values, weights.count * sizeof(float));
    }
    return rm_digest(parts, (size_t)graph->count * RM_ROLES * sizeof *parts);
}
