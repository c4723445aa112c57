#include "nn/onnx.h"

#include "base/files.h"
#include "nn/onnx_fields.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

enum { MAX_INPUT_SIDE = 4096, MAX_STACK_BYTES = 64 << 10, SPARE_BYTES = 64 << 20 };

typedef struct {
    RmGraph *graph;
    GHashTable *constants; // Onnx__TensorProto by name
    GHashTable *layers;    // index + 1 by name: nodes that change nothing add a name, not a layer
} Reader;

// One node on its way to becoming a layer.
typedef struct {
    const Onnx__NodeProto *proto;
    RmLayer layer;
    const Onnx__TensorProto *tensors[RM_ROLES]; // the constants after its first input
    RmWeights operands[RM_ROLES];               // and their values
} Node;

static int layer_named(const Reader *reader, const char *name) {
    return GPOINTER_TO_INT(g_hash_table_lookup(reader->layers, name ? name : "")) - 1;
}

static bool is(const Node *node, const char *operation) {
    return g_strcmp0(node->proto->op_type, operation) == 0;
}

static float scalar(const Node *node, int operand, float otherwise) {
    return node->operands[operand].values ? node->operands[operand].values[0] : otherwise;
}

static bool read_window(Node *node) {
    const Onnx__NodeProto *proto = node->proto;
    RmLayer *layer = &node->layer;
    const Onnx__AttributeProto *auto_pad = rm_onnx_attribute(proto, "auto_pad");
    int dilation[2] = {1, 1};
    return rm_onnx_pair(proto, "kernel_shape", layer->kernel) &&
           rm_onnx_pair(proto, "strides", layer->stride) && rm_onnx_pair(proto, "pads", layer->pad) &&
           rm_onnx_pair(proto, "dilations", dilation) && dilation[0] == 1 && dilation[1] == 1 &&
           layer->kernel[0] > 0 && !rm_onnx_integer(proto, "ceil_mode", 0) &&
           !(rm_onnx_integer(proto, "count_include_pad", 0) && (layer->pad[0] || layer->pad[1])) &&
           (!auto_pad || auto_pad->s.len < 4 || memcmp(auto_pad->s.data, "SAME", 4) != 0);
}

static bool read_linear(Node *node) {
    const Onnx__TensorProto *kernel = node->tensors[RM_WEIGHT];
    RmLayer *layer = &node->layer;
    if (!kernel || kernel->n_dims != (layer->op == RM_OP_CONV ? 4 : 2))
        return false;
    layer->shape.channels = rm_onnx_narrow(kernel->dims[0]);
    layer->biased = node->tensors[RM_BIAS] != NULL;
    memcpy(layer->weights, node->operands, sizeof layer->weights);
    if (layer->op == RM_OP_DENSE)
        return rm_onnx_integer(node->proto, "transB", 0) == 1 && !rm_onnx_integer(node->proto, "transA", 0) &&
               rm_onnx_float(node->proto, "alpha", 1) == 1 && rm_onnx_float(node->proto, "beta", 1) == 1;
    layer->kernel[0] = rm_onnx_narrow(kernel->dims[2]);
    layer->kernel[1] = rm_onnx_narrow(kernel->dims[3]);
    layer->groups = rm_onnx_integer(node->proto, "group", 1);
    return read_window(node);
}

static bool read_batch_norm(Node *node) {
    node->layer.setting = rm_onnx_float(node->proto, "epsilon", 1e-5f);
    memcpy(node->layer.weights, node->operands, sizeof node->layer.weights);
    RmWeights variance = node->operands[RM_VARIANCE];
    for (size_t i = 0; i < variance.count; i++)
        if (!(variance.values[i] + node->layer.setting > 0))
            return false;
    return variance.count > 0 && !rm_onnx_integer(node->proto, "training_mode", 0);
}

static bool averages_over_the_picture(const Node *node) {
    int axes[2] = {0, 0};
    if (node->operands[0].count == 2)
        for (int i = 0; i < 2; i++)
            axes[i] = (int)CLAMP(node->operands[0].values[i], -9, 9);
    return rm_onnx_pair(node->proto, "axes", axes) && (1 << (axes[0] & 3) | 1 << (axes[1] & 3)) == 0xc;
}

// x * sigmoid(x), in either order.
static bool read_silu(const Reader *reader, RmLayer *layer) {
    int plain = MIN(layer->inputs[0], layer->inputs[1]), gate = MAX(layer->inputs[0], layer->inputs[1]);
    layer->op = RM_OP_SILU;
    layer->inputs[0] = plain;
    return plain >= 0 && reader->graph->layers[gate]->op == RM_OP_SIGMOID &&
           reader->graph->layers[gate]->inputs[0] == plain;
}

// False if the operator, or the way in which it is used, is not supported.
static bool translate(const Reader *reader, Node *node) {
    RmLayer *layer = &node->layer;
    if (is(node, "Mul"))
        return read_silu(reader, layer);
    if (is(node, "GlobalAveragePool") || is(node, "ReduceMean")) {
        layer->op = RM_OP_AVERAGE_POOL;
        return is(node, "GlobalAveragePool") || averages_over_the_picture(node);
    }
    for (RmOp op = RM_OP_CONV; op <= RM_OP_HARD_SWISH; op++)
        if (rm_onnx_operator(op) && is(node, rm_onnx_operator(op)))
            layer->op = op;
    switch (layer->op) {
    case RM_OP_CONV:
    case RM_OP_DENSE:
        return read_linear(node);
    case RM_OP_BATCH_NORM:
        return read_batch_norm(node);
    case RM_OP_MAX_POOL:
    case RM_OP_AVERAGE_POOL:
        return read_window(node);
    case RM_OP_RELU6:
        return scalar(node, 0, rm_onnx_float(node->proto, "min", NAN)) == 0 &&
               scalar(node, 1, rm_onnx_float(node->proto, "max", NAN)) == 6;
    case RM_OP_DROPOUT:
        layer->setting = scalar(node, 0, rm_onnx_float(node->proto, "ratio", 0.5f));
        return layer->setting >= 0 && layer->setting < 1;
    case RM_OP_LEAKY_RELU:
        layer->setting = rm_onnx_float(node->proto, "alpha", 0.01f);
        return isfinite(layer->setting);
    default:
        return layer->op != RM_OP_INPUT;
    }
}

// Dense layers read their input whole, so flattening needs no layer.
static bool changes_nothing(const Node *node) {
    return is(node, "Identity") || (is(node, "Flatten") && rm_onnx_integer(node->proto, "axis", 1) == 1) ||
           (is(node, "Reshape") && node->operands[0].count == 2 && fabsf(node->operands[0].values[0]) <= 1);
}

static bool read_operands(const Reader *reader, Node *node, GError **error) {
    for (size_t i = 1; i < node->proto->n_input && i <= RM_ROLES; i++) {
        const char *name = node->proto->input[i];
        const Onnx__TensorProto *tensor = node->tensors[i - 1] = g_hash_table_lookup(reader->constants, name);
        if (tensor && !rm_onnx_values(tensor, &node->operands[i - 1], error))
            return false;
        if (!tensor && *name && !is(node, "Add") && !is(node, "Mul"))
            return rm_fail(error, "%s is not a constant", name);
    }
    return true;
}

static bool add_layer(Reader *reader, Node *node, GError **error) {
    const Onnx__NodeProto *proto = node->proto;
    for (size_t i = 0; i < 2; i++)
        node->layer.inputs[i] = i < proto->n_input ? layer_named(reader, proto->input[i]) : -1;
    if (!read_operands(reader, node, error))
        return false;
    int index = node->layer.inputs[0];
    if (!changes_nothing(node)) {
        if (!translate(reader, node))
            return rm_fail(error, "operator %s is not supported as %s uses it", proto->op_type,
                           node->layer.name);
        if ((index = rm_graph_add(reader->graph, node->layer, error)) < 0)
            return false;
    }
    g_hash_table_insert(reader->layers, proto->output[0], GINT_TO_POINTER(index + 1));
    return true;
}

static bool is_one_line(const char *text) {
    return text && g_utf8_validate(text, -1, NULL) && !strpbrk(text, "\r\n");
}

static bool read_node(Reader *reader, const Onnx__NodeProto *proto, GError **error) {
    bool named = proto->n_output && is_one_line(proto->output[0]) && is_one_line(proto->op_type);
    for (size_t i = 0; i < proto->n_input; i++)
        named = named && is_one_line(proto->input[i]);
    if (!named)
        return rm_fail(error, "a node is damaged");
    Node node = {.proto = proto, .layer.name = proto->output[0]};
    const Onnx__AttributeProto *value = is(&node, "Constant") ? rm_onnx_attribute(proto, "value") : NULL;
    void *constant = value ? value->t : NULL;
    if (proto->n_input && (is(&node, "Cast") || is(&node, "Identity")))
        constant = g_hash_table_lookup(reader->constants, proto->input[0]);
    if (constant) {
        g_hash_table_insert(reader->constants, proto->output[0], constant);
        return true;
    }
    bool added = add_layer(reader, &node, error);
    for (RmRole role = 0; role < RM_ROLES; role++)
        g_free(node.operands[role].values);
    return added;
}

static int extent(const Onnx__TensorShapeProto *shape, int axis) {
    const Onnx__TensorShapeProto__Dimension *dimension = shape->dim[axis];
    bool usable = dimension->value_case == ONNX__TENSOR_SHAPE_PROTO__DIMENSION__VALUE_DIM_VALUE &&
                  dimension->dim_value > 0 && dimension->dim_value <= MAX_INPUT_SIDE;
    return usable ? (int)dimension->dim_value : 0;
}

static bool read_input(Reader *reader, const Onnx__GraphProto *body, GError **error) {
    const Onnx__ValueInfoProto *input = body->n_input ? body->input[0] : NULL;
    bool is_tensor =
        input && input->name && input->type && input->type->value_case == ONNX__TYPE_PROTO__VALUE_TENSOR_TYPE;
    const Onnx__TensorShapeProto *shape = is_tensor ? input->type->tensor_type->shape : NULL;
    if (!shape || shape->n_dim != 4 || extent(shape, 1) != 3 || !extent(shape, 2) || !extent(shape, 3))
        return rm_fail(error, "its input is not an RGB picture of a fixed size up to %d a side",
                       MAX_INPUT_SIDE);
    reader->graph = rm_graph_new(extent(shape, 3), extent(shape, 2));
    g_hash_table_insert(reader->layers, input->name, GINT_TO_POINTER(1));
    return true;
}

static bool read_ranges(RmGraph *graph, const char *text, GError **error) {
    json_auto_t *ranges = json_loads(text, 0, NULL);
    for (int i = 1; i < graph->count; i++) {
        RmLayer *layer = graph->layers[i];
        double low = 0, high = 0;
        // The gate inside a SiLU is a layer only when read back, and never runs.
        if (json_unpack(json_object_get(ranges, layer->name), "[FF]", &low, &high) != 0 &&
            !g_str_has_suffix(layer->name, ":gate"))
            return rm_fail(error, "its int8 calibration lacks layer %s", layer->name);
        layer->low = (float)low;
        layer->high = (float)high;
    }
    graph->calibrated = true;
    return true;
}

static bool read_model(Reader *reader, const Onnx__ModelProto *model, GError **error) {
    const Onnx__GraphProto *body = model ? model->graph : NULL;
    if (!body)
        return rm_fail(error, "not an ONNX model, or cut off");
    for (size_t i = 0; i < body->n_initializer; i++)
        if (body->initializer[i]->name)
            g_hash_table_insert(reader->constants, body->initializer[i]->name, body->initializer[i]);
    if (!read_input(reader, body, error))
        return false;
    for (size_t i = 0; i < body->n_node; i++)
        if (!read_node(reader, body->node[i], error))
            return false;
    RmGraph *graph = reader->graph;
    if (body->n_output < 1 || body->n_output > RM_MAX_OUTPUTS)
        return rm_fail(error, "it needs 1 to %d outputs", RM_MAX_OUTPUTS);
    for (size_t i = 0; i < body->n_output; i++)
        if ((graph->outputs[graph->output_count++] = layer_named(reader, body->output[i]->name)) < 0)
            return rm_fail(error, "no node computes one of its outputs");
    for (size_t i = 0; i < model->n_metadata_props; i++) {
        const Onnx__StringStringEntryProto *entry = model->metadata_props[i];
        if (!entry->key || !entry->value)
            continue;
        if (!g_str_equal(entry->key, RM_ONNX_RANGES))
            rm_graph_set(graph, entry->key, entry->value);
        else if (!read_ranges(graph, entry->value, error))
            return false;
    }
    return true;
}

// protobuf-c limits neither its recursion nor its memory, but it allocates at every level, and gives up
// cleanly when it cannot.
typedef struct {
    uintptr_t stack_top;
    size_t bytes_left;
    bool spent;
} Allowance;

static void *allocate_within(void *user, size_t size) {
    Allowance *allowance = user;
    allowance->spent |= size > allowance->bytes_left ||
                        allowance->stack_top - (uintptr_t)__builtin_frame_address(0) > MAX_STACK_BYTES;
    allowance->bytes_left -= MIN(size, allowance->bytes_left);
    return allowance->spent ? NULL : malloc(size);
}

static void release(G_GNUC_UNUSED void *user, void *data) {
    free(data);
}

RmGraph *rm_onnx_parse(GBytes *file, GError **error) {
    Allowance allowance = {(uintptr_t)__builtin_frame_address(0), 2 * g_bytes_get_size(file) + SPARE_BYTES,
                           false};
    ProtobufCAllocator allocator = {allocate_within, release, &allowance};
    Onnx__ModelProto *model =
        onnx__model_proto__unpack(&allocator, g_bytes_get_size(file), g_bytes_get_data(file, NULL));
    g_autoptr(GHashTable) constants = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) layers = g_hash_table_new(g_str_hash, g_str_equal);
    Reader reader = {NULL, constants, layers};
    if (!(allowance.spent ? rm_fail(error, "it is past the limit on nesting or on the number of its parts")
                          : read_model(&reader, model, error)))
        g_clear_pointer(&reader.graph, rm_graph_free);
    onnx__model_proto__free_unpacked(model, &allocator);
    return reader.graph;
}

RmGraph *rm_onnx_read(const char *path, GError **error) {
    g_autoptr(GBytes) file = rm_file_read(path, error);
    RmGraph *graph = file ? rm_onnx_parse(file, error) : NULL;
    if (file && !graph)
        rm_blame(error, path);
    return graph;
}
