#include "nn/onednn.h"

#include <glib.h>

#if DNNL_VERSION_MAJOR < 3

RmLayout rm_layout_new(int rank, const dnnl_dims_t extents, dnnl_data_type_t type, dnnl_format_tag_t tag) {
    dnnl_memory_desc_t layout;
    return dnnl_memory_desc_init_by_tag(&layout, rank, extents, type, tag) == dnnl_success
               ? g_memdup2(&layout, sizeof layout)
               : NULL;
}

void rm_layout_free(void *layout) {
    g_free(layout);
}

dnnl_data_type_t rm_layout_type(RmLayout layout) {
    return layout ? layout->data_type : dnnl_data_type_undef;
}

int rm_layout_extent(RmLayout layout, int axis) {
    return layout ? (int)layout->dims[axis] : 0;
}

// This version adds the bias first.
int rm_attributes_scale(dnnl_primitive_attr_t attributes, G_GNUC_UNUSED int role, G_GNUC_UNUSED bool grouped,
                        const float *scales, float *bias, int count) {
    for (int c = 0; bias && c < count; c++)
        bias[c] /= scales[c];
    return dnnl_primitive_attr_set_output_scales(attributes, count, count > 1 ? 1 << 1 : 0, scales) ==
                   dnnl_success
               ? 0
               : -1;
}

#else

RmLayout rm_layout_new(int rank, const dnnl_dims_t extents, dnnl_data_type_t type, dnnl_format_tag_t tag) {
    dnnl_memory_desc_t layout = NULL;
    return dnnl_memory_desc_create_with_tag(&layout, rank, extents, type, tag) == dnnl_success ? layout
                                                                                               : NULL;
}

void rm_layout_free(void *layout) {
    dnnl_memory_desc_destroy(layout);
}

dnnl_data_type_t rm_layout_type(RmLayout layout) {
    dnnl_data_type_t type = dnnl_data_type_undef;
    dnnl_memory_desc_query(layout, dnnl_query_data_type, &type);
    return type;
}

int rm_layout_extent(RmLayout layout, int axis) {
    const dnnl_dims_t *extents = NULL;
    return dnnl_memory_desc_query(layout, dnnl_query_dims, (void *)&extents) == dnnl_success
               ? (int)(*extents)[axis]
               : 0;
}

int rm_attributes_scale(dnnl_primitive_attr_t attributes, int role, bool grouped,
                        G_GNUC_UNUSED const float *scales, G_GNUC_UNUSED float *bias, int count) {
    int axes = count == 1 ? 0 : grouped ? 1 << 0 | 1 << 1 : 1 << 0;
    return dnnl_primitive_attr_set_scales_mask(attributes, role, axes) == dnnl_success
               ? DNNL_ARG_ATTR_SCALES | role
               : -1;
}

#endif
