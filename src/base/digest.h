// Tells contents apart, at gigabytes a second. It is not meant to resist forgery.
#pragma once

#include <stddef.h>

typedef struct {
    char hex[33];
} RmDigest;

RmDigest rm_digest(const void *data, size_t size);
// Of as much as can be read of a regular file.
RmDigest rm_digest_file(const char *path);
