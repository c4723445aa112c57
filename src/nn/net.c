#include "nn/net.h"

#include "base/limits.h"
#include "nn/fused.h"
#include "nn/halve.h"

#include <omp.h>
#include <string.h>

typedef struct {
    const float *values;
    int end; // the steps before this one produce them
} Output;

struct RmNet {
    RmProgram *program;
    uint8_t *pixels;
    Output *outputs;
    int done;
};

typedef struct {
    int readers; // later layers that are needed, and outputs
    int reader;  // the layer that reads it, where only one does; else 0
    bool fused;  // an earlier convolution computes it
    RmValue *value;
} Slot;

typedef struct {
    const RmGraph *graph;
    RmProgram *program;
    RmPrecision precision;
    Slot *slots;
} Compiler;

static void count_readers(Compiler *compiler, const int *outputs, int count) {
    for (int i = 0; i < count; i++)
        compiler->slots[outputs[i]].readers++;
    for (int index = compiler->graph->count - 1; index > 0; index--) {
        const RmLayer *layer = compiler->graph->layers[index];
        for (int k = 0; compiler->slots[index].readers && k < rm_layer_input_count(layer); k++) {
            Slot *input = &compiler->slots[layer->inputs[k]];
            input->reader = input->readers++ ? 0 : index;
        }
    }
}

// Moves `last` on to its only reader, which the chain will then compute.
static const RmLayer *absorb(Compiler *compiler, int *last) {
    *last = compiler->slots[*last].reader;
    compiler->slots[*last].fused = true;
    return compiler->graph->layers[*last];
}

static const RmLayer *only_reader(const Compiler *compiler, int index) {
    return compiler->graph->layers[compiler->slots[index].reader];
}

// Returns the last layer of the chain that starts at `index`.
static int compile_chain(Compiler *compiler, int index) {
    RmLayer *const *layers = compiler->graph->layers;
    RmChain chain = {.linear = layers[index],
                     .source = layers[layers[index]->inputs[0]],
                     .quantised = compiler->precision == RM_INT8 && layers[index]->op == RM_OP_CONV};
    int last = index;
    RmValue *addend = NULL;
    if (only_reader(compiler, last)->op == RM_OP_BATCH_NORM)
        chain.norm = absorb(compiler, &last);
    const RmLayer *next = only_reader(compiler, last);
    int other = next->inputs[next->inputs[0] == last];
    if (next->op == RM_OP_ADD && compiler->slots[other].value) {
        addend = compiler->slots[other].value;
        chain.addend = layers[other];
        absorb(compiler, &last);
    }
    if (rm_op_is_activation(only_reader(compiler, last)->op))
        chain.activation = absorb(compiler, &last);
    chain.last = layers[last];
    RmValue *source = compiler->slots[chain.linear->inputs[0]].value;
    compiler->slots[last].value = rm_fused_convolution(compiler->program, &chain, source, addend);
    return last;
}

// Returns the layer whose value now exists.
static int compile_layer(Compiler *compiler, int index) {
    const RmLayer *layer = compiler->graph->layers[index];
    if (rm_op_is_linear(layer->op))
        return compile_chain(compiler, index);
    Slot *slots = compiler->slots;
    RmValue *source = slots[layer->inputs[0]].value;
    if (layer->op == RM_OP_INPUT || layer->op == RM_OP_DROPOUT)
        slots[index].value = source;
    else if (rm_halving_suits(layer, source))
        slots[index].value = rm_halve(compiler->program, layer, source);
    else
        slots[index].value = rm_forward(compiler->program, layer, source,
                                        layer->op == RM_OP_ADD ? slots[layer->inputs[1]].value : NULL, NULL);
    return index;
}

static bool compile(RmNet *net, Compiler *compiler, const int *outputs, int count, GError **error) {
    const RmGraph *graph = compiler->graph;
    RmLayout bytes = rm_layout(net->program, 1, graph->layers[0]->shape, dnnl_u8, dnnl_nhwc);
    compiler->slots[0].value = rm_value_wrap(net->program, bytes, net->pixels);
    compiler->slots[0].value->scale = 1.0f / 255;
    count_readers(compiler, outputs, count);
    for (int index = 0; index < graph->count; index++) {
        if (!compiler->slots[index].readers || compiler->slots[index].fused)
            continue;
        int made = compile_layer(compiler, index);
        if (!rm_program_check(net->program, error))
            return false;
        if (rm_program_bytes(net->program) > RM_MAX_NETWORK_BYTES)
            return rm_fail(error, "running it is past the limit of %lld GiB of memory",
                           RM_MAX_NETWORK_BYTES >> 30);
        RmValue *value = compiler->slots[made].value;
        for (int i = 1; i < compiler->slots[made].readers; i++)
            rm_value_hold(value);
        for (int i = 0; i < count; i++) {
            if (outputs[i] != made)
                continue;
            RmLayout plain = rm_layout(net->program, 1, graph->layers[made]->shape, dnnl_f32, dnnl_nchw);
            net->outputs[i].values = rm_value_convert(net->program, value, plain, 1)->data;
            net->outputs[i].end = rm_program_length(net->program);
        }
    }
    return rm_program_check(net->program, error);
}

// oneDNN follows the calling thread's OpenMP setting, both when it plans a primitive and when it runs it.
static int use_one_core(void) {
    int before = omp_get_max_threads();
    omp_set_num_threads(1);
    return before;
}

RmNet *rm_net_new(const RmGraph *graph, const int *outputs, int count, RmPrecision precision,
                  GError **error) {
    int threads = use_one_core();
    g_autoptr(RmNet) net = g_new0(RmNet, 1);
    net->program = rm_program_new();
    net->pixels = rm_program_allocate(net->program, rm_shape_count(graph->layers[0]->shape));
    net->outputs = g_new0(Output, count);
    g_autofree Slot *slots = g_new0(Slot, graph->count);
    bool compiled = compile(net, &(Compiler){graph, net->program, precision, slots}, outputs, count, error);
    omp_set_num_threads(threads);
    return compiled ? g_steal_pointer(&net) : NULL;
}

void rm_net_free(RmNet *net) {
    if (!net)
        return;
    rm_program_free(net->program);
    g_free(net->outputs);
    g_free(net);
}

void rm_net_feed(RmNet *net, const RmImage *picture) {
    memcpy(net->pixels, picture->pixels, rm_image_bytes(picture));
    net->done = 0;
}

const float *rm_net_output(RmNet *net, int which, GError **error) {
    const Output *output = &net->outputs[which];
    int threads = use_one_core();
    bool ran = rm_program_run(net->program, net->done, output->end, error);
    omp_set_num_threads(threads);
    net->done = MAX(net->done, output->end);
    return ran ? output->values : NULL;
}
