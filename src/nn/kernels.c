#include "nn/kernels.h"

typedef struct {
    dnnl_alg_kind_t algorithm;
    float alpha, beta;
} Activation;

static Activation activation_of(const RmLayer *layer, bool training) {
    switch (layer->op) {
    case RM_OP_RELU:
        return (Activation){training ? dnnl_eltwise_relu_use_dst_for_bwd : dnnl_eltwise_relu, 0, 0};
    case RM_OP_RELU6:
        return (Activation){training ? dnnl_eltwise_clip_v2_use_dst_for_bwd : dnnl_eltwise_clip, 0, 6};
    case RM_OP_LEAKY_RELU:
        return (Activation){dnnl_eltwise_relu, layer->setting, 0};
    case RM_OP_SIGMOID:
        return (Activation){dnnl_eltwise_logistic, 0, 0};
    case RM_OP_TANH:
        return (Activation){dnnl_eltwise_tanh, 0, 0};
    case RM_OP_SILU:
        return (Activation){dnnl_eltwise_swish, 1, 0};
    default:
        return (Activation){dnnl_eltwise_hardswish, 1.0f / 6, 0.5f};
    }
}

bool rm_activation_needs_only_output(RmOp op) {
    return op == RM_OP_RELU || op == RM_OP_RELU6;
}

RmLayout rm_layout(RmProgram *program, int batch, RmShape shape, dnnl_data_type_t type,
                   dnnl_format_tag_t tag) {
    return rm_program_layout(program, 4, (dnnl_dims_t){batch, shape.channels, shape.height, shape.width},
                             type, tag);
}

int rm_channel_block(void) {
    return (dnnl_get_effective_cpu_isa() & dnnl_cpu_isa_avx512_core) == dnnl_cpu_isa_avx512_core ? 16 : 8;
}

RmLayout rm_layout_blocked(RmProgram *program, int batch, RmShape shape) {
    return rm_layout(program, batch, shape, dnnl_f32, rm_channel_block() == 16 ? dnnl_nChw16c : dnnl_nChw8c);
}

static RmLayout kernel_layout(RmProgram *program, const RmLayer *layer, dnnl_data_type_t type, bool any) {
    dnnl_dim_t inputs = (dnnl_dim_t)layer->weights[RM_WEIGHT].count / layer->shape.channels /
                        layer->kernel[0] / layer->kernel[1];
    dnnl_dim_t extents[DNNL_MAX_NDIMS + 1] = {layer->groups, layer->shape.channels / layer->groups, inputs,
                                              layer->kernel[0], layer->kernel[1]};
    return layer->groups > 1
               ? rm_program_layout(program, 5, extents, type, any ? dnnl_format_tag_any : dnnl_goihw)
               : rm_program_layout(program, 4, extents + 1, type, any ? dnnl_format_tag_any : dnnl_oihw);
}

RmLayout rm_layout_of_kernel(RmProgram *program, const RmLayer *layer) {
    return kernel_layout(program, layer, dnnl_f32, false);
}

static dnnl_prop_kind_t forward_kind(const RmKernel *kernel) {
    return kernel->pass == RM_INFER ? dnnl_forward_inference : dnnl_forward_training;
}

// A dense layer is a convolution whose kernel covers its input.
static dnnl_status_t describe_convolution(dnnl_primitive_desc_t *made, RmProgram *program,
                                          const RmKernel *k) {
    const RmLayer *layer = k->layer;
    RmLayout weights =
        kernel_layout(program, layer, rm_layout_type(k->source) == dnnl_f32 ? dnnl_f32 : dnnl_s8, true);
    RmLayout bias = k->biased ? rm_layout_of_vector(program, layer->shape.channels) : NULL;
    dnnl_dims_t stride = {layer->stride[0], layer->stride[1]}, pad = {layer->pad[0], layer->pad[1]};
    if (k->pass == RM_BACKWARD_DATA)
        return dnnl_convolution_backward_data_primitive_desc_create(
            made, rm_engine(), dnnl_convolution_direct, k->source, weights, k->destination, stride, NULL, pad,
            pad, k->forward, k->attributes);
    if (k->pass == RM_BACKWARD_WEIGHTS)
        return dnnl_convolution_backward_weights_primitive_desc_create(
            made, rm_engine(), dnnl_convolution_direct, k->source, weights, bias, k->destination, stride,
            NULL, pad, pad, k->forward, k->attributes);
    return dnnl_convolution_forward_primitive_desc_create(
        made, rm_engine(), forward_kind(k), dnnl_convolution_direct, k->source, weights, bias, k->destination,
        stride, NULL, pad, pad, k->attributes);
}

static dnnl_status_t describe_pooling(dnnl_primitive_desc_t *made, const RmKernel *k) {
    const RmLayer *layer = k->layer;
    dnnl_alg_kind_t algorithm =
        layer->op == RM_OP_MAX_POOL ? dnnl_pooling_max : dnnl_pooling_avg_exclude_padding;
    dnnl_dims_t stride = {layer->stride[0], layer->stride[1]}, pad = {layer->pad[0], layer->pad[1]};
    dnnl_dims_t window = {layer->kernel[0], layer->kernel[1]};
    G_GNUC_UNUSED dnnl_dims_t dilation = {0};
    if (k->pass == RM_BACKWARD_DATA)
        return dnnl_pooling_backward_primitive_desc_create(made, rm_engine(), algorithm, k->source,
                                                           k->destination, stride, window, dilation, pad, pad,
                                                           k->forward, k->attributes);
    return dnnl_pooling_forward_primitive_desc_create(made, rm_engine(), forward_kind(k), algorithm,
                                                      k->source, k->destination, stride, window, dilation,
                                                      pad, pad, k->attributes);
}

static dnnl_status_t describe_batch_norm(dnnl_primitive_desc_t *made, const RmKernel *k) {
    unsigned flags = dnnl_use_scale | dnnl_use_shift | (k->pass == RM_INFER ? dnnl_use_global_stats : 0) |
                     (k->rectified ? dnnl_fuse_norm_relu : 0);
    if (k->pass == RM_BACKWARD_DATA)
        return dnnl_batch_normalization_backward_primitive_desc_create(
            made, rm_engine(), dnnl_backward, k->source, k->source, k->source, k->layer->setting, flags,
            k->forward, k->attributes);
    return dnnl_batch_normalization_forward_primitive_desc_create(
        made, rm_engine(), forward_kind(k), k->source, k->source, k->layer->setting, flags, k->attributes);
}

static dnnl_status_t describe_activation(dnnl_primitive_desc_t *made, const RmKernel *k) {
    Activation a = activation_of(k->layer, k->pass != RM_INFER);
    if (k->pass == RM_BACKWARD_DATA)
        return dnnl_eltwise_backward_primitive_desc_create(made, rm_engine(), a.algorithm, k->source,
                                                           k->source, k->source, a.alpha, a.beta, k->forward,
                                                           k->attributes);
    return dnnl_eltwise_forward_primitive_desc_create(made, rm_engine(), forward_kind(k), a.algorithm,
                                                      k->source, k->source, a.alpha, a.beta, k->attributes);
}

static dnnl_status_t describe(dnnl_primitive_desc_t *made, RmProgram *program, const RmKernel *k) {
    switch (k->layer->op) {
    case RM_OP_CONV:
    case RM_OP_DENSE:
        return describe_convolution(made, program, k);
    case RM_OP_MAX_POOL:
    case RM_OP_AVERAGE_POOL:
        return describe_pooling(made, k);
    case RM_OP_BATCH_NORM:
        return describe_batch_norm(made, k);
    case RM_OP_ADD:
        return dnnl_binary_primitive_desc_create(made, rm_engine(), dnnl_binary_add, k->source, k->source,
                                                 k->source, k->attributes);
    default:
        return describe_activation(made, k);
    }
}

dnnl_primitive_desc_t rm_kernel_new(RmProgram *program, const RmKernel *kernel) {
    RmKernel own = *kernel;
    dnnl_primitive_desc_t primitive = NULL;
    own.attributes = own.attributes ? own.attributes : rm_program_attributes(program);
    rm_program_accept(program, describe(&primitive, program, &own));
    return primitive;
}

RmLayout rm_kernel_layout(const_dnnl_primitive_desc_t primitive, int role) {
    return dnnl_primitive_desc_query_md(primitive, dnnl_query_exec_arg_md, role);
}

dnnl_primitive_attr_t rm_kernel_fuse(RmProgram *program, const RmFusion *fusion) {
    dnnl_primitive_attr_t attributes = rm_program_attributes(program);
    dnnl_post_ops_t after = NULL;
    if (!rm_program_accept(program, dnnl_post_ops_create(&after)))
        return attributes;
    if (fusion->addend)
        rm_program_accept(program, dnnl_post_ops_append_sum(after, fusion->addend_scale, 0,
                                                            fusion->addend == dnnl_f32 ? dnnl_data_type_undef
                                                                                       : fusion->addend));
    if (fusion->activation) {
        Activation a = activation_of(fusion->activation, false);
        rm_program_accept(program, dnnl_post_ops_append_eltwise(after, a.algorithm, a.alpha, a.beta));
        if (fusion->final_scale != 1)
            rm_program_accept(
                program, dnnl_post_ops_append_eltwise(after, dnnl_eltwise_linear, fusion->final_scale, 0));
    }
    rm_program_accept(program, dnnl_primitive_attr_set_post_ops(attributes, after));
    dnnl_post_ops_destroy(after);
    return attributes;
}
