// Each kind of layer, described to oneDNN. Every function that makes a primitive returns NULL, and marks
// the program as failed, when oneDNN has no kernel for it.
#pragma once

#include "nn/graph.h"
#include "nn/program.h"

typedef enum { RM_INFER, RM_FORWARD, RM_BACKWARD_DATA, RM_BACKWARD_WEIGHTS } RmPass;

// What is asked of oneDNN. Layouts may be dnnl_format_tag_any; the primitive then says which it chose.
typedef struct {
    const RmLayer *layer;
    RmPass pass;
    RmLayout source, destination;
    const_dnnl_primitive_desc_t forward; // the hint that backward passes need
    dnnl_primitive_attr_t attributes;    // NULL for none
    bool biased;                         // of a convolution
    bool rectified;                      // of a batch norm in training: a ReLU is fused after it
} RmKernel;

dnnl_primitive_desc_t rm_kernel_new(RmProgram *program, const RmKernel *kernel);

// The layout that a primitive wants for one of its DNNL_ARG_* arguments.
RmLayout rm_kernel_layout(const_dnnl_primitive_desc_t primitive, int role);

// True if the activation's backward pass reads its output, so that the forward pass may run in place.
bool rm_activation_needs_only_output(RmOp op);

// Makes a convolution compute activation(result + addend * addend_scale) * final_scale.
typedef struct {

    dnnl_data_type_t addend; // dnnl_data_type_undef for none
    float addend_scale;
    const RmLayer *activation;
    float final_scale; // applies only with an activation
} RmFusion;

dnnl_primitive_attr_t rm_kernel_fuse(RmProgram *program, const RmFusion *fusion);

RmLayout rm_layout(RmProgram *program, int batch, RmShape shape, dnnl_data_type_t type,
                   dnnl_format_tag_t tag);

// A convolution's kernel as the graph stores it.
RmLayout rm_layout_of_kernel(RmProgram *program, const RmLayer *layer);

// Floats with channels in blocks as wide as the processor's vectors, as convolutions like them.
RmLayout rm_layout_blocked(RmProgram *program, int batch, RmShape shape);
int rm_channel_block(void);
