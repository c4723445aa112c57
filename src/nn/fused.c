#include "nn/fused.h"

#include <math.h>

typedef struct {
    dnnl_data_type_t type;
    float scale;
} Coding;

static const Coding floats = {dnnl_f32, 1};

static Coding coding_for_range(const RmLayer *layer) {
    float peak = fmaxf(fmaxf(layer->high, -layer->low), 1e-6f);
    return layer->low >= 0 ? (Coding){dnnl_u8, peak / 255} : (Coding){dnnl_s8, peak / 127};
}

// The coding in which the chain reads a value: one that is 8-bit already stays as it is.
static Coding coding_for_input(const RmChain *chain, const RmLayer *layer, const RmValue *value) {
    if (!chain->quantised)
        return floats;
    return rm_layout_type(value->layout) == dnnl_f32 ? coding_for_range(layer)
                                                     : (Coding){rm_layout_type(value->layout), value->scale};
}

// The batch norm as a factor on each channel's kernel, and a bias.
static void fold_norm(const RmChain *chain, float *factors, float *bias) {
    for (int c = 0; c < chain->linear->shape.channels; c++) {
        factors[c] = 1;
        bias[c] = chain->linear->biased ? chain->linear->weights[RM_BIAS].values[c] : 0;
        if (!chain->norm)
            continue;
        const RmWeights *norm = chain->norm->weights;
        factors[c] = norm[RM_WEIGHT].values[c] / sqrtf(norm[RM_VARIANCE].values[c] + chain->norm->setting);
        bias[c] = (bias[c] - norm[RM_MEAN].values[c]) * factors[c] + norm[RM_BIAS].values[c];
    }
}

// Without VNNI, pairs of products are summed in 16 bits and saturate silently unless weights stay within
// 63. oneDNN halves the weights itself for signed input, and widens them for depthwise kernels.
static float largest_safe_weight(const RmChain *chain, Coding input) {
    bool depthwise = chain->linear->groups == chain->linear->shape.channels &&
                     chain->linear->groups == chain->source->shape.channels && chain->linear->groups > 1;
    return input.type == dnnl_s8 || depthwise ? 126 : 63;
}

// Turns `factors` into those that map each channel's kernel onto whole numbers. `scales` then map its sums
// to the output's steps, in which the bias is left.
static void quantise(const RmChain *chain, Coding input, float output_scale, float *factors, float *bias,
                     float *scales) {
    RmWeights kernel = chain->linear->weights[RM_WEIGHT];
    size_t per_channel = kernel.count / chain->linear->shape.channels;
    float limit = largest_safe_weight(chain, input);
    for (int c = 0; c < chain->linear->shape.channels; c++) {
        float peak = 0;
        for (size_t i = 0; i < per_channel; i++)
            peak = MAX(peak, fabsf(kernel.values[c * per_channel + i]));
        float step = fmaxf(peak * fabsf(factors[c]), 1e-12f) / limit;
        factors[c] /= step;
        bias[c] /= output_scale;
        scales[c] = input.scale * step / output_scale;
    }
}

static RmValue *prepare_kernel(RmProgram *program, const RmLayer *layer, const float *factors,
                               RmLayout layout) {
    RmWeights kernel = layer->weights[RM_WEIGHT];
    size_t per_channel = kernel.count / layer->shape.channels;
    g_autofree float *scaled = g_new(float, kernel.count);
    for (int c = 0; c < layer->shape.channels; c++)
        for (size_t i = c * per_channel; i < (c + 1) * per_channel; i++)
            scaled[i] = kernel.values[i] * factors[c];
    return rm_value_prepare(program, rm_value_of_weights(program, layer, RM_WEIGHT, scaled), layout);
}

// oneDNN adds to what the output already holds, so the addend's memory becomes the output's.
static RmValue *output_holding(RmProgram *program, RmLayout layout, RmValue *addend, Coding coding) {
    RmLayout in_place = coding.type == dnnl_f32
                            ? layout
                            : rm_layout(program, 1, rm_value_shape(addend), coding.type, dnnl_nhwc);
    addend = rm_value_convert(program, addend, in_place, coding.scale);
    RmValue *memory = rm_value_overwritable(program, addend);
    memory->scale = coding.scale;
    if (memory != addend)
        rm_value_copy(program, addend, memory);
    rm_value_release(addend);
    RmValue *output = rm_value_wrap(program, layout, memory->data);
    output->buffer = memory->buffer;
    return output;
}

RmValue *rm_fused_convolution(RmProgram *program, const RmChain *chain, RmValue *source, RmValue *addend) {
    const RmLayer *layer = chain->linear;
    int channels = layer->shape.channels;
    Coding input = coding_for_input(chain, chain->source, source);
    Coding added = addend ? coding_for_input(chain, chain->addend, addend) : floats;
    Coding result = chain->quantised ? coding_for_range(chain->last) : floats;

    // Saturating to an unsigned byte within the calibrated range is a ReLU, or a ReLU6, for free.
    const RmLayer *activation = chain->activation;
    if (activation && result.type == dnnl_u8 &&
        (activation->op == RM_OP_RELU || activation->op == RM_OP_RELU6))
        activation = NULL;
    float early_scale = activation ? 1 : result.scale;

    g_autofree float *factors = g_new0(float, channels),
                     *scales = chain->quantised ? g_new(float, channels) : NULL;
    RmLayout vector = rm_layout_of_vector(program, channels);
    RmValue *bias = rm_value_wrap(program, vector, rm_program_allocate(program, channels * sizeof(float)));
    fold_norm(chain, factors, bias->data);
    if (chain->quantised)
        quantise(chain, input, early_scale, factors, bias->data, scales);

    RmFusion fusion = {addend ? added.type : dnnl_data_type_undef, added.scale / early_scale, activation,
                       1 / result.scale};
    dnnl_primitive_attr_t attributes = rm_kernel_fuse(program, &fusion);
    RmArgument scaling = scales ? rm_program_scale(program, attributes, DNNL_ARG_WEIGHTS, layer->groups > 1,
                                                   scales, bias->data, channels)
                                : (RmArgument){0};
    RmLayout any_source = rm_layout(program, 1, chain->source->shape, input.type, dnnl_format_tag_any);
    RmLayout any_output =
        rm_layout(program, 1, layer->shape, result.type, chain->quantised ? dnnl_nhwc : dnnl_format_tag_any);
    dnnl_primitive_desc_t primitive = rm_kernel_new(program, &(RmKernel){.layer = layer,
                                                                         .pass = RM_INFER,
                                                                         .source = any_source,
                                                                         .destination = any_output,
                                                                         .attributes = attributes,
                                                                         .biased = true});
    if (!primitive)
        return NULL;
    source = rm_value_convert(program, source, rm_kernel_layout(primitive, DNNL_ARG_SRC), input.scale);
    RmValue *weights = prepare_kernel(program, layer, factors, rm_kernel_layout(primitive, DNNL_ARG_WEIGHTS));
    RmLayout layout = rm_kernel_layout(primitive, DNNL_ARG_DST);
    RmValue *output = addend ? output_holding(program, layout, addend, added) : rm_value_new(program, layout);
    output->scale = result.scale;
    rm_program_add(program, primitive,
                   (RmArgument[]){{DNNL_ARG_SRC, source},
                                  {DNNL_ARG_WEIGHTS, weights},
                                  {DNNL_ARG_BIAS, bias},
                                  {DNNL_ARG_DST, output},
                                  scaling,
                                  {0}});
    rm_value_release(source);
    return output;
}
