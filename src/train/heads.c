#include "train/heads.h"

#include "nn/layers.h"
#include "nn/trunk.h"
#include "vision/embedding.h"

static RmGraph *first_stages(RmBody body, GError **error) {
    g_autoptr(RmGraph) whole = rm_trunk_import(body.trunk, body.width, body.height, error);
    if (!whole)
        return NULL;
    RmGraph *graph = rm_graph_new(body.width, body.height);
    rm_graph_append(graph, whole,
                    MAX(rm_graph_find(whole, "blocks.4.2.add"), rm_graph_find(whole, "layer3.1.act")), NULL);
    return graph;
}

static int add_unit(RmGraph *graph, int channels, int down, int across) {
    return rm_unit_after(graph, graph->count - 1, rm_convolution(channels, down, across));
}

static RmGraph *finish(RmGraph *graph, int head, RmLayer output, guint32 seed) {
    graph->outputs[graph->output_count++] = rm_layer_after(graph, graph->count - 1, output);
    rm_graph_randomise(graph, head, seed);
    return graph;
}

RmGraph *rm_grid_network(RmBody body, int channels, GError **error) {
    // The long kernels follow an edge, or a word, to its ends.
    static const int kernels[][2] = {{1, 9}, {9, 1}, {3, 3}, {3, 3}};
    RmGraph *graph = first_stages(body, error);
    if (!graph)
        return NULL;
    int head = graph->count;
    add_unit(graph, 96, 3, 3);
    for (size_t i = 0; i < G_N_ELEMENTS(kernels); i++) {
        int before = graph->count - 1;
        rm_layer_after(graph, add_unit(graph, 96, kernels[i][0], kernels[i][1]),
                       (RmLayer){.op = RM_OP_ADD, .inputs = {0, before}});
    }
    add_unit(graph, 192, 1, 1);
    return finish(
        graph, head,
        (RmLayer){
            .op = RM_OP_CONV, .name = "cells", .shape.channels = channels, .kernel = {1, 1}, .biased = true},
        body.seed);
}

RmGraph *rm_embedding_network(RmBody body, int channels, GError **error) {
    RmGraph *graph = first_stages(body, error);
    if (!graph)
        return NULL;
    int head = graph->count;
    add_unit(graph, channels, 3, 3);
    return finish(
        graph, head,
        (RmLayer){
            .op = RM_OP_DENSE, .name = "embedding", .shape.channels = RM_EMBEDDING_SIZE, .biased = true},
        body.seed);
}
