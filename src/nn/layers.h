// Building a network a layer at a time. Each function returns the index of the last layer that it adds.
#pragma once

#include "nn/graph.h"

// Appends a layer that reads layer `input`, and names it if `spec` does not.
int rm_layer_after(RmGraph *graph, int input, RmLayer spec);

// A convolution, a batch norm and a ReLU.
int rm_unit_after(RmGraph *graph, int input, RmLayer convolution);

// A convolution that keeps its input's size.
RmLayer rm_convolution(int channels, int down, int across);
