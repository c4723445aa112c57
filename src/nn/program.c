#include "nn/program.h"

#include <dnnl_debug.h>
#include <string.h>
#include <sys/mman.h>

enum { ALIGNMENT = 64, HUGE_PAGE = 2 << 20, MAX_ARGUMENTS = 12 };

struct RmBuffer {
    void *data;
    size_t size;
    int holders;
};

typedef struct {
    dnnl_primitive_desc_t description;
    dnnl_primitive_t primitive;
    dnnl_exec_arg_t arguments[MAX_ARGUMENTS];
    int argument_count;
    void (*call)(void *data);
    void *data;
} Step;

struct RmProgram {
    dnnl_stream_t stream;
    dnnl_status_t status;
    size_t bytes;
    GArray *steps;
    GPtrArray *buffers, *allocations, *attributes, *layouts;
};

// One engine serves the process, since oneDNN shares generated code only within an engine.
static void *create_engine(G_GNUC_UNUSED void *unused) {
    dnnl_engine_t engine = NULL;
    dnnl_engine_create(&engine, dnnl_cpu, 0);
    return engine;
}

dnnl_engine_t rm_engine(void) {
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, create_engine, NULL);
}

static void clear_step(void *data) {
    Step *step = data;
    for (int i = 0; i < step->argument_count; i++)
        dnnl_memory_destroy(step->arguments[i].memory);
    dnnl_primitive_destroy(step->primitive);
    dnnl_primitive_desc_destroy(step->description);
}

static void free_attributes(void *attributes) {
    dnnl_primitive_attr_destroy(attributes);
}

RmProgram *rm_program_new(void) {
    RmProgram *program = g_new0(RmProgram, 1);
    program->steps = g_array_new(false, false, sizeof(Step));
    g_array_set_clear_func(program->steps, clear_step);
    program->buffers = g_ptr_array_new_with_free_func(g_free);
    program->allocations = g_ptr_array_new_with_free_func(g_aligned_free);
    program->layouts = g_ptr_array_new_with_free_func(rm_layout_free);
    program->attributes = g_ptr_array_new_with_free_func(free_attributes);
    rm_program_accept(program, dnnl_stream_create(&program->stream, rm_engine(), dnnl_stream_default_flags));
    return program;
}

void rm_program_free(RmProgram *program) {
    if (!program)
        return;
    g_array_unref(program->steps);
    g_ptr_array_unref(program->buffers);
    g_ptr_array_unref(program->allocations);
    g_ptr_array_unref(program->attributes);
    g_ptr_array_unref(program->layouts);
    dnnl_stream_destroy(program->stream);
    g_free(program);
}

bool rm_program_accept(RmProgram *program, dnnl_status_t status) {
    if (program->status == dnnl_success)
        program->status = status;
    return status == dnnl_success;
}

bool rm_program_check(const RmProgram *program, GError **error) {
    return program->status == dnnl_success ||
           rm_fail(error, "oneDNN cannot run this network (%s)", dnnl_status2str(program->status));
}

void *rm_program_allocate(RmProgram *program, size_t size) {
    // Convolutions stride across channels, which is hard on the TLB unless the pages are huge.
    size_t unit = size >= HUGE_PAGE / 2 ? HUGE_PAGE : ALIGNMENT, units = size / unit + 1;
    void *data = g_aligned_alloc(units, unit, unit);
#ifdef MADV_HUGEPAGE
    if (unit == HUGE_PAGE)
        madvise(data, units * unit, MADV_HUGEPAGE);
#endif
    memset(data, 0, size);
    program->bytes += size;
    g_ptr_array_add(program->allocations, data);
    return data;
}

RmLayout rm_program_layout(RmProgram *program, int rank, const dnnl_dims_t extents, dnnl_data_type_t type,
                           dnnl_format_tag_t tag) {
    RmLayout layout = rm_layout_new(rank, extents, type, tag);
    if (rm_program_accept(program, layout ? dnnl_success : dnnl_invalid_arguments))
        g_ptr_array_add(program->layouts, (void *)layout);
    return layout;
}

RmLayout rm_layout_of_vector(RmProgram *program, int count) {
    return rm_program_layout(program, 1, (dnnl_dims_t){count}, dnnl_f32, dnnl_a);
}

dnnl_primitive_attr_t rm_program_attributes(RmProgram *program) {
    dnnl_primitive_attr_t attributes = NULL;
    rm_program_accept(program, dnnl_primitive_attr_create(&attributes));
    // With the library's own scratchpad, a primitive could run only on the thread that made it.
    rm_program_accept(program,
                      dnnl_primitive_attr_set_scratchpad_mode(attributes, dnnl_scratchpad_mode_user));
    g_ptr_array_add(program->attributes, attributes);
    return attributes;
}

RmArgument rm_program_scale(RmProgram *program, dnnl_primitive_attr_t attributes, int role, bool grouped,
                            const float *scales, float *bias, int count) {
    role = rm_attributes_scale(attributes, role, grouped, scales, bias, count);
    if (!rm_program_accept(program, role < 0 ? dnnl_invalid_arguments : dnnl_success) || !role)
        return (RmArgument){0};
    void *kept = memcpy(rm_program_allocate(program, count * sizeof *scales), scales, count * sizeof *scales);
    return (RmArgument){role, rm_value_wrap(program, rm_layout_of_vector(program, count), kept)};
}

static void bind(RmProgram *program, Step *step, RmArgument argument) {
    dnnl_memory_t memory = NULL;
    if (argument.value && rm_program_accept(program, dnnl_memory_create(&memory, argument.value->layout,
                                                                        rm_engine(), argument.value->data)))
        step->arguments[step->argument_count++] = (dnnl_exec_arg_t){argument.role, memory};
}

void rm_program_add(RmProgram *program, dnnl_primitive_desc_t primitive, const RmArgument *arguments) {
    Step step = {.description = primitive};
    if (rm_program_accept(program, dnnl_primitive_create(&step.primitive, primitive))) {
        for (; arguments->role; arguments++)
            bind(program, &step, *arguments);
        RmLayout layout = dnnl_primitive_desc_query_md(primitive, dnnl_query_scratchpad_md, 0);
        if (dnnl_memory_desc_get_size(layout)) {
            RmValue *scratchpad = rm_value_new(program, layout);
            bind(program, &step, (RmArgument){DNNL_ARG_SCRATCHPAD, scratchpad});
            rm_value_release(scratchpad);
        }
    }
    g_array_append_val(program->steps, step);
}

void rm_program_add_call(RmProgram *program, void (*call)(void *data), void *data) {
    Step step = {.call = call, .data = data};
    g_array_append_val(program->steps, step);
}

size_t rm_program_bytes(const RmProgram *program) {
    return program->bytes;
}

int rm_program_length(const RmProgram *program) {
    return (int)program->steps->len;
}

bool rm_program_run(RmProgram *program, int first, int end, GError **error) {
    for (int i = first; i < end && program->status == dnnl_success; i++) {
        const Step *step = &g_array_index(program->steps, Step, i);
        if (step->call)
            step->call(step->data);
        else if (rm_program_accept(program, dnnl_primitive_execute(step->primitive, program->stream,
                                                                   step->argument_count, step->arguments)))
            rm_program_accept(program, dnnl_stream_wait(program->stream));
    }
    return rm_program_check(program, error);
}

// The smallest idle buffer that is large enough, else a new one.
static RmBuffer *idle_buffer(RmProgram *program, size_t size) {
    RmBuffer *best = NULL;
    for (guint i = 0; i < program->buffers->len; i++) {
        RmBuffer *buffer = program->buffers->pdata[i];
        if (!buffer->holders && buffer->size >= size && (!best || buffer->size < best->size))
            best = buffer;
    }
    if (!best) {
        best = g_new(RmBuffer, 1);
        *best = (RmBuffer){.data = rm_program_allocate(program, size), .size = size};
        g_ptr_array_add(program->buffers, best);
    }
    return best;
}

RmValue *rm_value_wrap(RmProgram *program, RmLayout layout, void *data) {
    RmValue *value = rm_program_allocate(program, sizeof *value);
    *value = (RmValue){.layout = layout, .data = data, .scale = 1};
    return value;
}

RmValue *rm_value_new(RmProgram *program, RmLayout layout) {
    RmBuffer *buffer = idle_buffer(program, dnnl_memory_desc_get_size(layout));
    RmValue *value = rm_value_wrap(program, layout, buffer->data);
    value->buffer = buffer;
    return rm_value_hold(value);
}

RmValue *rm_value_hold(RmValue *value) {
    if (value && value->buffer)
        value->buffer->holders++;
    return value;
}

void rm_value_release(RmValue *value) {
    if (value && value->buffer)
        value->buffer->holders--;
}

bool rm_value_is_exclusive(const RmValue *value) {
    return value->buffer && value->buffer->holders == 1;
}

void rm_value_copy(RmProgram *program, const RmValue *from, const RmValue *to) {
    float factor = from->scale / to->scale;
    dnnl_primitive_attr_t attributes = rm_program_attributes(program);
    dnnl_primitive_desc_t reorder = NULL;
    RmArgument scale = factor == 1
                           ? (RmArgument){0}
                           : rm_program_scale(program, attributes, DNNL_ARG_FROM, false, &factor, NULL, 1);
    if (rm_program_accept(program, dnnl_reorder_primitive_desc_create(&reorder, from->layout, rm_engine(),
                                                                      to->layout, rm_engine(), attributes)))
        rm_program_add(program, reorder,
                       (RmArgument[]){{DNNL_ARG_FROM, from}, {DNNL_ARG_TO, to}, scale, {0}});
}

RmValue *rm_value_prepare(RmProgram *program, const RmValue *value, RmLayout layout) {
    RmValue *prepared =
        rm_value_wrap(program, layout, rm_program_allocate(program, dnnl_memory_desc_get_size(layout)));
    int length = rm_program_length(program);
    rm_value_copy(program, value, prepared);
    rm_program_run(program, length, rm_program_length(program), NULL);
    g_array_set_size(program->steps, length);
    return prepared;
}

RmValue *rm_value_as(RmProgram *program, RmValue *value, RmLayout layout, float scale) {
    if (value->scale == scale && dnnl_memory_desc_equal(value->layout, layout))
        return rm_value_hold(value);
    RmValue *copy = rm_value_new(program, layout);
    copy->scale = scale;
    rm_value_copy(program, value, copy);
    return copy;
}
