#include "nn/onnx_fields.h"

#include "base/limits.h"
#include "nn/half.h"

#include <string.h>

const Onnx__AttributeProto *rm_onnx_attribute(const Onnx__NodeProto *node, const char *name) {
    for (size_t i = 0; i < node->n_attribute; i++)
        if (g_strcmp0(node->attribute[i]->name, name) == 0)
            return node->attribute[i];
    return NULL;
}

int rm_onnx_integer(const Onnx__NodeProto *node, const char *name, int otherwise) {
    const Onnx__AttributeProto *attribute = rm_onnx_attribute(node, name);
    return attribute ? rm_onnx_narrow(attribute->i) : otherwise;
}

float rm_onnx_float(const Onnx__NodeProto *node, const char *name, float otherwise) {
    const Onnx__AttributeProto *attribute = rm_onnx_attribute(node, name);
    return attribute ? attribute->f : otherwise;
}

bool rm_onnx_pair(const Onnx__NodeProto *node, const char *name, int pair[2]) {
    const Onnx__AttributeProto *attribute = rm_onnx_attribute(node, name);
    if (!attribute)
        return true;
    const int64_t *values = attribute->ints;
    if (attribute->n_ints != 2 &&
        (attribute->n_ints != 4 || values[0] != values[2] || values[1] != values[3]))
        return false;
    pair[0] = rm_onnx_narrow(values[0]);
    pair[1] = rm_onnx_narrow(values[1]);
    return true;
}

// ONNX holds numbers either as raw bytes or in a list for their type. NULL unless there are `count`.
static const void *stored_numbers(const Onnx__TensorProto *tensor, size_t count, size_t width) {
    if (tensor->has_raw_data)
        return tensor->raw_data.len == count * width ? tensor->raw_data.data : NULL;
    if (width == sizeof(float) && tensor->n_float_data == count)
        return tensor->float_data;
    return width == sizeof(int64_t) && tensor->n_int64_data == count ? tensor->int64_data : NULL;
}

bool rm_onnx_values(const Onnx__TensorProto *tensor, RmWeights *values, GError **error) {
    if (tensor->data_location == ONNX__TENSOR_PROTO__DATA_LOCATION__EXTERNAL)
        return rm_fail(error, "its weights are in another file; export it as one file");
    double count = 1;
    for (size_t i = 0; i < tensor->n_dims; i++)
        count *= (double)MAX(tensor->dims[i], 0);
    size_t width = tensor->data_type == ONNX__TENSOR_PROTO__DATA_TYPE__FLOAT16 ? 2
                   : tensor->data_type == ONNX__TENSOR_PROTO__DATA_TYPE__FLOAT ? 4
                   : tensor->data_type == ONNX__TENSOR_PROTO__DATA_TYPE__INT64 ? 8
                                                                               : 0;
    const char *bytes = width && count >= 1 && count <= RM_MAX_MODEL_VALUES
                            ? stored_numbers(tensor, (size_t)count, width)
                            : NULL;
    if (!bytes)
        return rm_fail(error, "a tensor is damaged, or neither float, half nor int64");
    *values = (RmWeights){g_new(float, (size_t)count), (size_t)count};
    if (width < sizeof(int64_t))
        return rm_floats_read(values->values, bytes, values->count, width) ||
               rm_fail(error, "a weight is not finite");
    for (size_t i = 0; i < values->count; i++) {
        int64_t number;
        memcpy(&number, bytes + i * width, width);
        values->values[i] = (float)number;
    }
    return true;
}
