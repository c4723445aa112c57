// What differs between oneDNN 2, which Debian 12 has, and oneDNN 3. Other files call it as version 3.
#pragma once

#include <dnnl.h>
#include <stdbool.h>

typedef __typeof__(dnnl_primitive_desc_query_md(NULL, dnnl_query_src_md, 0)) RmLayout;

// NULL on failure.
RmLayout rm_layout_new(int rank, const dnnl_dims_t extents, dnnl_data_type_t type, dnnl_format_tag_t tag);
void rm_layout_free(void *layout);
dnnl_data_type_t rm_layout_type(RmLayout layout);
int rm_layout_extent(RmLayout layout, int axis);

// Has a primitive multiply by `scales`, one for each of `count` channels. `role` is DNNL_ARG_WEIGHTS or
// DNNL_ARG_FROM, and `bias`, if any, is adjusted so that it counts unscaled. Returns the role in which each
// run must be given the scales; 0 if it need not be, and -1 on failure.
int rm_attributes_scale(dnnl_primitive_attr_t attributes, int role, bool grouped, const float *scales,
                        float *bias, int count);

#if DNNL_VERSION_MAJOR < 3
#define RM_DESCRIBE(primitive, engine, hint, attributes, kind, pass, ...)                                    \
    ({                                                                                                       \
        dnnl_##kind##_desc_t operation;                                                                      \
        dnnl_status_t described = dnnl_##kind##pass##_desc_init(&operation, __VA_ARGS__);                    \
        described ? described : dnnl_primitive_desc_create(primitive, &operation, attributes, engine, hint); \
    })
#define dnnl_convolution_forward_primitive_desc_create(p, e, kind, algorithm, source, weights, bias, output, \
                                                       stride, dilation, before, after, a)                   \
    RM_DESCRIBE(p, e, NULL, a, convolution, _forward, kind, algorithm, source, weights, bias, output,        \
                stride, before, after)
#define dnnl_convolution_backward_data_primitive_desc_create(p, e, algorithm, source, weights, output,       \
                                                             stride, dilation, before, after, hint, a)       \
    RM_DESCRIBE(p, e, hint, a, convolution, _backward_data, algorithm, source, weights, output, stride,      \
                before, after)
#define dnnl_convolution_backward_weights_primitive_desc_create(                                             \
    p, e, algorithm, source, weights, bias, output, stride, dilation, before, after, hint, a)                \
    RM_DESCRIBE(p, e, hint, a, convolution, _backward_weights, algorithm, source, weights, bias, output,     \
                stride, before, after)
#define dnnl_pooling_forward_primitive_desc_create(p, e, kind, algorithm, source, output, stride, window,    \
                                                   dilation, before, after, a)                               \
    RM_DESCRIBE(p, e, NULL, a, pooling, _forward, kind, algorithm, source, output, stride, window, before,   \
                after)
#define dnnl_pooling_backward_primitive_desc_create(p, e, algorithm, source, output, stride, window,         \
                                                    dilation, before, after, hint, a)                        \
    RM_DESCRIBE(p, e, hint, a, pooling, _backward, algorithm, source, output, stride, window, before, after)
#define dnnl_batch_normalization_forward_primitive_desc_create(p, e, kind, source, output, epsilon, flags,   \
                                                               a)                                            \
    RM_DESCRIBE(p, e, NULL, a, batch_normalization, _forward, kind, source, epsilon, flags)
#define dnnl_batch_normalization_backward_primitive_desc_create(p, e, kind, result, gradient, source,        \
                                                                epsilon, flags, hint, a)                     \
    RM_DESCRIBE(p, e, hint, a, batch_normalization, _backward, kind, gradient, source, epsilon, flags)
#define dnnl_eltwise_forward_primitive_desc_create(p, e, kind, algorithm, source, output, alpha, beta, a)    \
    RM_DESCRIBE(p, e, NULL, a, eltwise, _forward, kind, algorithm, source, alpha, beta)
#define dnnl_eltwise_backward_primitive_desc_create(p, e, algorithm, result, gradient, source, alpha, beta,  \
                                                    hint, a)                                                 \
    RM_DESCRIBE(p, e, hint, a, eltwise, _backward, algorithm, gradient, source, alpha, beta)
#define dnnl_binary_primitive_desc_create(p, e, algorithm, first, second, output, a)                         \
    RM_DESCRIBE(p, e, NULL, a, binary, , algorithm, first, second, output)
#define dnnl_post_ops_append_sum(after, scale, zero, type) dnnl_post_ops_append_sum_v2(after, scale, type)
#define dnnl_post_ops_append_eltwise(after, ...) dnnl_post_ops_append_eltwise(after, 1, __VA_ARGS__)
#endif
