#include "nn/forward.h"

RmValue *rm_value_convert(RmProgram *program, RmValue *value, RmLayout layout, float scale) {
    RmValue *converted = rm_value_as(program, value, layout, scale);
    rm_value_release(value);
    return converted;
}

RmValue *rm_value_to_blocked(RmProgram *program, RmValue *value) {
    RmLayout blocked = rm_layout_blocked(program, rm_value_batch(value), rm_value_shape(value));
    return rm_value_convert(program, value, blocked, 1);
}

RmValue *rm_value_overwritable(RmProgram *program, RmValue *value) {
    return rm_value_is_exclusive(value) ? rm_value_hold(value) : rm_value_new(program, value->layout);
}

RmValue *rm_value_of_weights(RmProgram *program, const RmLayer *layer, RmRole role, float *values) {
    if (!layer->weights[role].count)
        return NULL;
    RmLayout layout = rm_op_is_linear(layer->op) && role == RM_WEIGHT
                          ? rm_layout_of_kernel(program, layer)
                          : rm_layout_of_vector(program, layer->shape.channels);
    return rm_value_wrap(program, layout, values);
}

static RmValue *stored(RmProgram *program, const RmLayer *layer, RmRole role) {
    return rm_value_of_weights(program, layer, role, layer->weights[role].values);
}

static RmValue *workspace_for(RmProgram *program, const_dnnl_primitive_desc_t primitive) {
    RmLayout layout = rm_kernel_layout(primitive, DNNL_ARG_WORKSPACE);
    return dnnl_memory_desc_get_size(layout) ? rm_value_new(program, layout) : NULL;
}

static RmValue *convolve(RmProgram *program, RmKernel kernel, RmValue *source, RmTape *tape) {
    const RmLayer *layer = kernel.layer;
    RmLayout any_source =
        rm_layout(program, rm_value_batch(source), rm_value_shape(source), dnnl_f32, dnnl_format_tag_any);
    kernel.source = any_source;
    kernel.biased = layer->biased;
    dnnl_primitive_desc_t primitive = rm_kernel_new(program, &kernel);
    if (!primitive)
        return NULL;
    tape->primitive = primitive;
    tape->source = rm_value_convert(program, source, rm_kernel_layout(primitive, DNNL_ARG_SRC), 1);
    RmValue *weights = rm_value_as(program, stored(program, layer, RM_WEIGHT),
                                   rm_kernel_layout(primitive, DNNL_ARG_WEIGHTS), 1);
    RmValue *output = rm_value_new(program, rm_kernel_layout(primitive, DNNL_ARG_DST));
    rm_program_add(program, primitive,
                   (RmArgument[]){{DNNL_ARG_SRC, tape->source},
                                  {DNNL_ARG_WEIGHTS, weights},
                                  {DNNL_ARG_BIAS, stored(program, layer, RM_BIAS)},
                                  {DNNL_ARG_DST, output},
                                  {0}});
    rm_value_release(weights);
    return output;
}

static RmValue *pool(RmProgram *program, dnnl_primitive_desc_t primitive, RmValue *source, RmTape *tape) {
    RmValue *output = rm_value_new(program, rm_kernel_layout(primitive, DNNL_ARG_DST));
    output->scale = source->scale;
    tape->workspace = workspace_for(program, primitive);
    rm_program_add(
        program, primitive,
        (RmArgument[]){
            {DNNL_ARG_SRC, source}, {DNNL_ARG_DST, output}, {DNNL_ARG_WORKSPACE, tape->workspace}, {0}});
    rm_value_release(source);
    return output;
}

static RmValue *statistic(RmProgram *program, const RmKernel *kernel, RmRole role) {
    RmWeights running = kernel->layer->weights[role];
    return rm_value_of_weights(program, kernel->layer, role,
                               kernel->pass == RM_INFER
                                   ? running.values
                                   : rm_program_allocate(program, running.count * sizeof(float)));
}

static RmValue *normalise(RmProgram *program, const RmKernel *kernel, dnnl_primitive_desc_t primitive,
                          RmValue *source, RmTape *tape) {
    RmValue *output = rm_value_new(program, source->layout);
    tape->source = source;
    tape->mean = statistic(program, kernel, RM_MEAN);
    tape->variance = statistic(program, kernel, RM_VARIANCE);
    tape->workspace = workspace_for(program, primitive);
    rm_program_add(program, primitive,
                   (RmArgument[]){{DNNL_ARG_SRC, source},
                                  {DNNL_ARG_DST, output},
                                  {DNNL_ARG_SCALE, stored(program, kernel->layer, RM_WEIGHT)},
                                  {DNNL_ARG_SHIFT, stored(program, kernel->layer, RM_BIAS)},
                                  {DNNL_ARG_MEAN, tape->mean},
                                  {DNNL_ARG_VARIANCE, tape->variance},
                                  {DNNL_ARG_WORKSPACE, tape->workspace},
                                  {0}});
    return output;
}

static RmValue *add(RmProgram *program, dnnl_primitive_desc_t primitive, RmValue *first, RmValue *second) {
    second = rm_value_to_blocked(program, second);
    RmValue *output = rm_value_overwritable(program, first);
    rm_program_add(
        program, primitive,
        (RmArgument[]){{DNNL_ARG_SRC_0, first}, {DNNL_ARG_SRC_1, second}, {DNNL_ARG_DST, output}, {0}});
    rm_value_release(first);
    rm_value_release(second);
    return output;
}

static RmValue *activate(RmProgram *program, const RmKernel *kernel, dnnl_primitive_desc_t primitive,
                         RmValue *source, RmTape *tape) {
    bool keeps_source = kernel->pass != RM_INFER && !rm_activation_needs_only_output(kernel->layer->op);
    RmValue *output =
        keeps_source ? rm_value_new(program, source->layout) : rm_value_overwritable(program, source);
    rm_program_add(program, primitive, (RmArgument[]){{DNNL_ARG_SRC, source}, {DNNL_ARG_DST, output}, {0}});
    tape->source = rm_value_hold(keeps_source ? source : output);
    rm_value_release(source);
    return output;
}

static RmValue *record(RmProgram *program, const RmLayer *layer, RmPass pass, RmValue *first, RmValue *second,
                       RmTape *tape) {
    // Taking a maximum is the same in any scale, so 8-bit values can stay as they are.
    bool stays_8_bit = layer->op == RM_OP_MAX_POOL && rm_layout_type(first->layout) != dnnl_f32;
    RmLayout destination =
        rm_layout(program, rm_value_batch(first), layer->shape,
                  stays_8_bit ? rm_layout_type(first->layout) : dnnl_f32, dnnl_format_tag_any);
    RmKernel kernel = {
        .layer = layer, .pass = pass, .destination = destination, .rectified = tape->rectified};
    if (rm_op_is_linear(layer->op))
        return convolve(program, kernel, first, tape);
    if (!stays_8_bit)
        first = rm_value_to_blocked(program, first);
    kernel.source = first->layout;
    dnnl_primitive_desc_t primitive = rm_kernel_new(program, &kernel);
    tape->primitive = primitive;
    if (!primitive)
        return NULL;
    if (layer->op == RM_OP_MAX_POOL || layer->op == RM_OP_AVERAGE_POOL)
        return pool(program, primitive, first, tape);
    if (layer->op == RM_OP_BATCH_NORM)
        return normalise(program, &kernel, primitive, first, tape);
    if (layer->op == RM_OP_ADD)
        return add(program, primitive, first, second);
    return activate(program, &kernel, primitive, first, tape);
}

RmValue *rm_forward(RmProgram *program, const RmLayer *layer, RmValue *first, RmValue *second, RmTape *tape) {
    if (tape)
        return record(program, layer, RM_FORWARD, first, second, tape);
    RmTape unused = {0};
    RmValue *output = record(program, layer, RM_INFER, first, second, &unused);
    rm_value_release(unused.source);
    return output;
}
