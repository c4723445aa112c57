#include "nn/halve.h"

#include <string.h>

typedef struct {
    const float *source;
    float *output;
    RmShape from, to;
    int block; // channels that lie together
} Halving;

bool rm_halving_suits(const RmLayer *layer, const RmValue *source) {
    static const int two[2] = {2, 2};
    return layer->op == RM_OP_MAX_POOL && rm_layout_type(source->layout) == dnnl_f32 && !layer->pad[0] &&
           !layer->pad[1] && memcmp(layer->kernel, two, sizeof two) == 0 &&
           memcmp(layer->stride, two, sizeof two) == 0;
}

static inline void halve_row(const float *restrict upper, const float *restrict lower, float *restrict output,
                             int width, int block) {
    for (int x = 0; x < width; x++, upper += 2 * block, lower += 2 * block, output += block)
#pragma omp simd
        for (int c = 0; c < block; c++) {
            float left = MAX(upper[c], lower[c]), right = MAX(upper[block + c], lower[block + c]);
            output[c] = MAX(left, right);
        }
}

static void run(void *data) {
    const Halving *h = data;
    size_t from_row = (size_t)h->from.width * h->block, to_row = (size_t)h->to.width * h->block;
    for (size_t plane = 0; (int)plane * h->block < h->to.channels; plane++) {
        for (int y = 0; y < h->to.height; y++) {
            const float *upper = h->source + (plane * h->from.height + 2 * y) * from_row;
            halve_row(upper, upper + from_row, h->output + (plane * h->to.height + y) * to_row, h->to.width,
                      h->block);
        }
    }
}

RmValue *rm_halve(RmProgram *program, const RmLayer *layer, RmValue *source) {
    source = rm_value_to_blocked(program, source);
    RmLayout layout = rm_layout_blocked(program, 1, layer->shape);
    RmValue *output = rm_value_new(program, layout);
    Halving *halving = rm_program_allocate(program, sizeof *halving);
    *halving =
        (Halving){source->data, output->data, rm_value_shape(source), layer->shape, rm_channel_block()};
    rm_program_add_call(program, run, halving);
    rm_value_release(source);
    return output;
}
