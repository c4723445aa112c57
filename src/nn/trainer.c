#include "nn/trainer.h"

#include "nn/backward.h"

static const float RUNNING_SHARE = 0.1f; // of each batch in a batch norm's running statistics

struct RmTrainer {
    RmProgram *program;
    int forward_end;
    float *input;
    const float *outputs[RM_MAX_OUTPUTS];
    float *output_gradients[RM_MAX_OUTPUTS];
    GArray *parameters;
    GRand *random;
};

typedef struct {
    int readers;
    RmValue *value, *gradient;
    RmTape tape;
    float *dropout_mask;
    bool fused; // a ReLU that the batch norm before it computes
} Slot;

typedef struct {
    RmTrainer *trainer;
    RmProgram *program;
    RmGraph *graph;
    int last_frozen, batch;
    Slot *slots;
} Compiler;

typedef struct {
    const float *source;
    float *destination, *mask;
    size_t count;
    float rate;
    GRand *random; // NULL to apply the mask as it is
} Dropout;

static void run_dropout(void *data) {
    const Dropout *d = data;
    for (size_t i = 0; i < d->count; i++) {
        if (d->random)
            d->mask[i] = g_rand_double(d->random) < d->rate ? 0 : 1 / (1 - d->rate);
        d->destination[i] = d->source[i] * d->mask[i];
    }
}

// The same step serves both directions: forward draws the mask and backward reuses it.
static RmValue *add_dropout(Compiler *c, int index, RmValue *source) {
    source = rm_value_to_blocked(c->program, source);
    RmValue *output = rm_value_overwritable(c->program, source);
    size_t size = dnnl_memory_desc_get_size(source->layout);
    Slot *slot = &c->slots[index];
    GRand *random = slot->dropout_mask ? NULL : c->trainer->random;
    if (random)
        slot->dropout_mask = rm_program_allocate(c->program, size);
    Dropout *dropout = rm_program_allocate(c->program, sizeof *dropout);
    *dropout = (Dropout){source->data,
                         output->data,
                         slot->dropout_mask,
                         size / sizeof(float),
                         c->graph->layers[index]->setting,
                         random};
    rm_program_add_call(c->program, run_dropout, dropout);
    rm_value_release(source);
    return output;
}

typedef struct {
    const RmLayer *layer;
    const float *mean, *variance;
    float unbias;
} Statistics;

static void update_statistics(void *data) {
    const Statistics *s = data;
    float *mean = s->layer->weights[RM_MEAN].values, *variance = s->layer->weights[RM_VARIANCE].values;
    for (int c = 0; c < s->layer->shape.channels; c++) {
        mean[c] += RUNNING_SHARE * (s->mean[c] - mean[c]);
        variance[c] += RUNNING_SHARE * (s->variance[c] * s->unbias - variance[c]);
    }
}

static void add_statistics(Compiler *c, const RmLayer *layer, const RmTape *tape) {
    float count = (float)c->batch * layer->shape.height * layer->shape.width;
    Statistics *statistics = rm_program_allocate(c->program, sizeof *statistics);
    *statistics = (Statistics){layer, tape->mean->data, tape->variance->data, count / MAX(count - 1, 1)};
    rm_program_add_call(c->program, update_statistics, statistics);
}

static bool plan(Compiler *c, GError **error) {
    const RmGraph *graph = c->graph;
    for (int i = 0; i < graph->output_count; i++) {
        if (graph->outputs[i] <= c->last_frozen)
            return rm_fail(error, "output %s is frozen", graph->layers[graph->outputs[i]]->name);
        c->slots[graph->outputs[i]].readers++;
    }
    for (int index = graph->count - 1; index > c->last_frozen; index--) {
        const RmLayer *layer = graph->layers[index];
        for (int k = 0; c->slots[index].readers && k < rm_layer_input_count(layer); k++) {
            if (layer->inputs[k] < c->last_frozen)
                return rm_fail(error, "cannot freeze up to %s: %s reads an earlier layer",
                               graph->layers[c->last_frozen]->name, layer->name);
            c->slots[layer->inputs[k]].readers++;
        }
    }
    for (int index = c->last_frozen + 1; index < graph->count; index++) {
        int input = graph->layers[index]->inputs[0];
        if (graph->layers[index]->op == RM_OP_RELU && graph->layers[input]->op == RM_OP_BATCH_NORM &&
            input > c->last_frozen && c->slots[input].readers == 1 && c->slots[index].readers)
            c->slots[index].fused = c->slots[input].tape.rectified = true;
    }
    return true;
}

static RmValue *forward_layer(Compiler *c, int index) {
    const RmLayer *layer = c->graph->layers[index];
    Slot *slot = &c->slots[index];
    RmValue *first = c->slots[layer->inputs[0]].value;
    if (slot->fused)
        return first;
    if (layer->op == RM_OP_DROPOUT)
        return add_dropout(c, index, first);
    RmValue *output =
        rm_forward(c->program, layer, first, layer->op == RM_OP_ADD ? c->slots[layer->inputs[1]].value : NULL,
                   &slot->tape);
    if (output && layer->op == RM_OP_BATCH_NORM)
        add_statistics(c, layer, &slot->tape);
    return output;
}

// Plain floats that the caller reads or fills.
static RmValue *plain_value(Compiler *c, int index) {
    RmLayout layout = rm_layout(c->program, c->batch, c->graph->layers[index]->shape, dnnl_f32, dnnl_nchw);
    return rm_value_wrap(c->program, layout,
                         rm_program_allocate(c->program, dnnl_memory_desc_get_size(layout)));
}

static bool compile_forward(Compiler *c, GError **error) {
    c->slots[c->last_frozen].value = plain_value(c, c->last_frozen);
    c->trainer->input = c->slots[c->last_frozen].value->data;
    for (int index = c->last_frozen + 1; index < c->graph->count; index++) {
        Slot *slot = &c->slots[index];
        if (slot->readers)
            slot->value = forward_layer(c, index);
        if (!rm_program_check(c->program, error))
            return false;
        for (int i = 1; i < slot->readers; i++)
            rm_value_hold(slot->value);
    }
    for (int i = 0; i < c->graph->output_count; i++) {
        RmValue *output = plain_value(c, c->graph->outputs[i]);
        rm_value_copy(c->program, c->slots[c->graph->outputs[i]].value, output);
        c->trainer->outputs[i] = output->data;
    }
    c->trainer->forward_end = rm_program_length(c->program);
    return true;
}

// A layer that several others read receives the sum of their gradients.
static void receive_gradient(Compiler *c, int index, RmValue *gradient) {
    Slot *slot = &c->slots[index];
    if (index == c->last_frozen)
        rm_value_release(gradient);
    else if (slot->gradient && gradient)
        slot->gradient =
            rm_forward(c->program, &(RmLayer){.op = RM_OP_ADD, .shape = c->graph->layers[index]->shape},
                       gradient, slot->gradient, NULL);
    else
        slot->gradient = gradient;
}

static float *add_parameter(Compiler *c, const RmLayer *layer, RmRole role) {
    size_t count = layer->weights[role].count;
    if (!count)
        return NULL;
    RmParameter parameter = {layer, role, rm_program_allocate(c->program, count * sizeof(float))};
    g_array_append_val(c->trainer->parameters, parameter);
    return parameter.gradient;
}

static void backward_layer(Compiler *c, int index) {
    const RmLayer *layer = c->graph->layers[index];
    RmValue *gradient = c->slots[index].gradient;
    if (layer->op == RM_OP_ADD) {
        receive_gradient(c, layer->inputs[1], rm_value_hold(gradient));
    } else if (layer->op == RM_OP_DROPOUT) {
        gradient = add_dropout(c, index, gradient);
    } else if (!c->slots[index].fused) {
        RmBackward backward = {.layer = layer,
                               .tape = &c->slots[index].tape,
                               .input_shape = c->graph->layers[layer->inputs[0]]->shape,
                               .reaches_input = layer->inputs[0] > c->last_frozen};
        backward.weight_gradient = add_parameter(c, layer, RM_WEIGHT);
        backward.bias_gradient = add_parameter(c, layer, RM_BIAS);
        gradient = rm_backward(c->program, &backward, gradient);
    }
    receive_gradient(c, layer->inputs[0], gradient);
}

static bool compile_backward(Compiler *c, GError **error) {
    for (int i = 0; i < c->graph->output_count; i++) {
        RmValue *gradient = plain_value(c, c->graph->outputs[i]);
        c->trainer->output_gradients[i] = gradient->data;
        receive_gradient(c, c->graph->outputs[i], gradient);
    }
    for (int index = c->graph->count - 1; index > c->last_frozen && rm_program_check(c->program, NULL);
         index--)
        if (c->slots[index].readers)
            backward_layer(c, index);
    return rm_program_check(c->program, error);
}

RmTrainer *rm_trainer_new(RmGraph *graph, int last_frozen, int batch, GError **error) {
    g_autoptr(RmTrainer) trainer = g_new0(RmTrainer, 1);
    trainer->program = rm_program_new();
    trainer->parameters = g_array_new(false, false, sizeof(RmParameter));
    trainer->random = g_rand_new_with_seed(0);
    g_autofree Slot *slots = g_new0(Slot, graph->count);
    Compiler compiler = {trainer, trainer->program, graph, last_frozen, batch, slots};
    bool compiled =
        plan(&compiler, error) && compile_forward(&compiler, error) && compile_backward(&compiler, error);
    return compiled ? g_steal_pointer(&trainer) : NULL;
}

void rm_trainer_free(RmTrainer *trainer) {
    if (!trainer)
        return;
    rm_program_free(trainer->program);
    g_array_unref(trainer->parameters);
    g_rand_free(trainer->random);
    g_free(trainer);
}

float *rm_trainer_input(RmTrainer *trainer) {
    return trainer->input;
}

const float *rm_trainer_output(const RmTrainer *trainer, int which) {
    return trainer->outputs[which];
}

float *rm_trainer_output_gradient(RmTrainer *trainer, int which) {
    return trainer->output_gradients[which];
}

bool rm_trainer_forward(RmTrainer *trainer, guint32 seed, GError **error) {
    g_rand_set_seed(trainer->random, seed);
    return rm_program_run(trainer->program, 0, trainer->forward_end, error);
}

bool rm_trainer_backward(RmTrainer *trainer, GError **error) {
    return rm_program_run(trainer->program, trainer->forward_end, rm_program_length(trainer->program), error);
}

const GArray *rm_trainer_parameters(const RmTrainer *trainer) {
    return trainer->parameters;
}
