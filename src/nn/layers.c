#include "nn/layers.h"

int rm_layer_after(RmGraph *graph, int input, RmLayer spec) {
    g_autofree char *name = g_strdup_printf("head.%d", graph->count);
    spec.name = spec.name ? spec.name : name;
    spec.inputs[0] = input;
    return rm_graph_add(graph, spec, NULL);
}

int rm_unit_after(RmGraph *graph, int input, RmLayer convolution) {
    int last = rm_layer_after(graph, input, convolution);
    last = rm_layer_after(graph, last, (RmLayer){.op = RM_OP_BATCH_NORM, .setting = 1e-5f});
    return rm_layer_after(graph, last, (RmLayer){.op = RM_OP_RELU});
}

RmLayer rm_convolution(int channels, int down, int across) {
    return (RmLayer){.op = RM_OP_CONV,
                     .shape.channels = channels,
                     .kernel = {down, across},
                     .pad = {down / 2, across / 2}};
}
