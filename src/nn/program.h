// A program is a list of oneDNN primitives bound to their memory, built once and run many times.
// Values share a pool of buffers: one is reused as soon as its last holder has released it, which is safe
// because steps run in the order in which they were added.
#pragma once

#include "base/error.h"
#include "nn/onednn.h"

typedef struct RmProgram RmProgram;
typedef struct RmBuffer RmBuffer;

typedef struct {
    RmLayout layout;
    void *data;
    float scale;      // what one step of an 8-bit value stands for; 1 for floats
    RmBuffer *buffer; // NULL when the data is not the pool's
} RmValue;

typedef struct {
    int role; // DNNL_ARG_*
    const RmValue *value;
} RmArgument;

RmProgram *rm_program_new(void);
void rm_program_free(RmProgram *program);
dnnl_engine_t rm_engine(void);

// Keeps the first failure for rm_program_check(). True if `status` is a success.
bool rm_program_accept(RmProgram *program, dnnl_status_t status);
bool rm_program_check(const RmProgram *program, GError **error);

// Zeroed memory that lasts as long as the program.
void *rm_program_allocate(RmProgram *program, size_t size);
size_t rm_program_bytes(const RmProgram *program);

// The program owns these layouts, and the attributes to create a primitive with.
RmLayout rm_program_layout(RmProgram *program, int rank, const dnnl_dims_t extents, dnnl_data_type_t type,
                           dnnl_format_tag_t tag);
RmLayout rm_layout_of_vector(RmProgram *program, int count);
dnnl_primitive_attr_t rm_program_attributes(RmProgram *program);

// Does rm_attributes_scale(). What it returns must be the step's last argument.
RmArgument rm_program_scale(RmProgram *program, dnnl_primitive_attr_t attributes, int role, bool grouped,
                            const float *scales, float *bias, int count);

// Appends a step, and takes over `primitive`. Arguments with no value are skipped; role 0 ends them.
void rm_program_add(RmProgram *program, dnnl_primitive_desc_t primitive, const RmArgument *arguments);
void rm_program_add_call(RmProgram *program, void (*call)(void *data), void *data);

int rm_program_length(const RmProgram *program);
bool rm_program_run(RmProgram *program, int first, int end, GError **error);

// Values belong to the program. The caller holds each one that these return, until it releases it.
RmValue *rm_value_new(RmProgram *program, RmLayout layout);
RmValue *rm_value_wrap(RmProgram *program, RmLayout layout, void *data);
RmValue *rm_value_hold(RmValue *value);
void rm_value_release(RmValue *value);

// True when nobody else holds the value, so that it may be overwritten.
bool rm_value_is_exclusive(const RmValue *value);

// Appends a step that converts layout, type and scale.
void rm_value_copy(RmProgram *program, const RmValue *from, const RmValue *to);

// The same numbers in the given layout and scale, copied only if those differ.
RmValue *rm_value_as(RmProgram *program, RmValue *value, RmLayout layout, float scale);

// Converts a constant at once, rather than at each run.
RmValue *rm_value_prepare(RmProgram *program, const RmValue *value, RmLayout layout);
