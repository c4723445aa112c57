// Appends one float layer's forward pass to a program, for inference and training alike.
#pragma once

#include "nn/kernels.h"

// What a layer's backward pass needs from its forward pass. Training holds these values for good.
typedef struct {
    const_dnnl_primitive_desc_t primitive;
    RmValue *source, *workspace, *mean, *variance;
    bool rectified; // set by the caller: a ReLU is fused after this batch norm
} RmTape;

// Consumes the caller's hold on the inputs, and returns the output, or NULL if the program failed.
// A `tape` means training; in inference convolutions go through fused.h instead.
RmValue *rm_forward(RmProgram *program, const RmLayer *layer, RmValue *first, RmValue *second, RmTape *tape);

// Consumes the value, and returns it in blocked floats.
RmValue *rm_value_to_blocked(RmProgram *program, RmValue *value);

// Like rm_value_as(), but consumes the value.
RmValue *rm_value_convert(RmProgram *program, RmValue *value, RmLayout layout, float scale);

// The value itself if nobody else holds it, else a new one of its layout; held once more either way.
RmValue *rm_value_overwritable(RmProgram *program, RmValue *value);

// A view of `values` laid out as that role of the layer's weights, or NULL if the layer has no such role.
RmValue *rm_value_of_weights(RmProgram *program, const RmLayer *layer, RmRole role, float *values);

static inline int rm_value_batch(const RmValue *value) {
    return rm_layout_extent(value->layout, 0);
}

static inline RmShape rm_value_shape(const RmValue *value) {
    return (RmShape){rm_layout_extent(value->layout, 1), rm_layout_extent(value->layout, 2),
                     rm_layout_extent(value->layout, 3)};
}
