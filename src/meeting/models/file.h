// Models that are no network are JSON: a format, a task, and named lists of numbers.
#pragma once

#include "base/error.h"

#include <jansson.h>

json_t *rm_model_file_new(const char *task);
json_t *rm_model_file_parse(GBytes *file, const char *task, GError **error);

// Copies numbers between an array and an object's field: out of it when reading, else into it. False if the
// field is not that many ordinary numbers.
bool rm_model_numbers(json_t *object, const char *key, double *values, size_t count, bool reading);

// Only a model for the same task is replaced.
bool rm_model_file_may_write(const char *path, const char *task, GError **error);
bool rm_model_file_write(const json_t *root, const char *path, GError **error);
