#include "nn/backward.h"

static RmValue *in_layout_for(RmProgram *program, RmValue *value, const_dnnl_primitive_desc_t primitive,
                              int role) {
    return rm_value_as(program, value, rm_kernel_layout(primitive, role), 1);
}

static void kernel_gradient(RmProgram *program, const RmBackward *b, RmKernel kernel, RmValue *gradient) {
    kernel.pass = RM_BACKWARD_WEIGHTS;
    dnnl_primitive_desc_t primitive = rm_kernel_new(program, &kernel);
    if (!primitive)
        return;
    RmValue *source = in_layout_for(program, b->tape->source, primitive, DNNL_ARG_SRC);
    gradient = in_layout_for(program, gradient, primitive, DNNL_ARG_DIFF_DST);
    RmValue *result = rm_value_new(program, rm_kernel_layout(primitive, DNNL_ARG_DIFF_WEIGHTS));
    rm_program_add(program, primitive,
                   (RmArgument[]){{DNNL_ARG_SRC, source},
                                  {DNNL_ARG_DIFF_DST, gradient},
                                  {DNNL_ARG_DIFF_WEIGHTS, result},
                                  {DNNL_ARG_DIFF_BIAS,
                                   rm_value_of_weights(program, b->layer, RM_BIAS, b->bias_gradient)},
                                  {0}});
    rm_value_copy(program, result, rm_value_of_weights(program, b->layer, RM_WEIGHT, b->weight_gradient));
    rm_value_release(source);
    rm_value_release(gradient);
    rm_value_release(result);
}

static RmValue *convolve(RmProgram *program, const RmBackward *b, RmKernel kernel, RmValue *gradient) {
    int batch = rm_value_batch(gradient);
    RmLayout source = rm_layout(program, batch, b->input_shape, dnnl_f32, dnnl_format_tag_any);
    RmLayout destination = rm_layout(program, batch, b->layer->shape, dnnl_f32, dnnl_format_tag_any);
    kernel.source = source;
    kernel.destination = destination;
    kernel_gradient(program, b, kernel, gradient);
    dnnl_primitive_desc_t primitive = b->reaches_input ? rm_kernel_new(program, &kernel) : NULL;
    if (!primitive)
        return NULL;
    RmValue *stored = rm_value_of_weights(program, b->layer, RM_WEIGHT, b->layer->weights[RM_WEIGHT].values);
    RmValue *weights = in_layout_for(program, stored, primitive, DNNL_ARG_WEIGHTS);
    gradient = in_layout_for(program, gradient, primitive, DNNL_ARG_DIFF_DST);
    RmValue *result = rm_value_new(program, rm_kernel_layout(primitive, DNNL_ARG_DIFF_SRC));
    rm_program_add(
        program, primitive,
        (RmArgument[]){
            {DNNL_ARG_DIFF_DST, gradient}, {DNNL_ARG_WEIGHTS, weights}, {DNNL_ARG_DIFF_SRC, result}, {0}});
    rm_value_release(weights);
    rm_value_release(gradient);
    return result;
}

// Pools, batch norms and activations: one primitive each, which ignores the arguments that it has no use for.
static RmValue *pass_back(RmProgram *program, const RmBackward *b, RmKernel kernel, RmValue *gradient) {
    const RmLayer *layer = b->layer;
    RmLayout source = rm_layout_blocked(program, rm_value_batch(gradient), b->input_shape);
    kernel.source = source;
    kernel.destination = gradient->layout;
    dnnl_primitive_desc_t primitive = rm_kernel_new(program, &kernel);
    if (!primitive)
        return NULL;
    bool pools = layer->op == RM_OP_MAX_POOL || layer->op == RM_OP_AVERAGE_POOL;
    RmValue *result = pools ? rm_value_new(program, source) : rm_value_overwritable(program, gradient);
    rm_program_add(
        program, primitive,
        (RmArgument[]){
            {DNNL_ARG_DIFF_DST, gradient},
            {DNNL_ARG_DIFF_SRC, result},
            {rm_activation_needs_only_output(layer->op) ? DNNL_ARG_DST : DNNL_ARG_SRC, b->tape->source},
            {DNNL_ARG_WORKSPACE, b->tape->workspace},
            {DNNL_ARG_MEAN, b->tape->mean},
            {DNNL_ARG_VARIANCE, b->tape->variance},
            {DNNL_ARG_SCALE,
             rm_value_of_weights(program, layer, RM_WEIGHT, layer->weights[RM_WEIGHT].values)},
            {DNNL_ARG_SHIFT, rm_value_of_weights(program, layer, RM_BIAS, layer->weights[RM_BIAS].values)},
            {DNNL_ARG_DIFF_SCALE, rm_value_of_weights(program, layer, RM_WEIGHT, b->weight_gradient)},
            {DNNL_ARG_DIFF_SHIFT, rm_value_of_weights(program, layer, RM_BIAS, b->bias_gradient)},
            {0}});
    return result;
}

RmValue *rm_backward(RmProgram *program, const RmBackward *backward, RmValue *gradient) {
    RmKernel kernel = {.layer = backward->layer,
                       .pass = RM_BACKWARD_DATA,
                       .forward = backward->tape->primitive,
                       .biased = backward->layer->biased,
                       .rectified = backward->tape->rectified};
    bool linear = rm_op_is_linear(backward->layer->op);
    if (!linear)
        gradient = rm_value_to_blocked(program, gradient);
    RmValue *result = (linear ? convolve : pass_back)(program, backward, kernel, gradient);
    rm_value_release(gradient);
    return result;
}
