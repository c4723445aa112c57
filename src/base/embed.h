// Builds a file into the library, so that it works from anywhere with nothing beside it.
#pragma once

#include <glib.h>

// Defines `static GBytes *name(void)`. The path is from the project's root.
#define RM_EMBED(name, path)                                                                                 \
    __asm__(".pushsection .rodata\n" #name "_start: .incbin \"" RM_SOURCE_ROOT "/" path "\"\n" #name         \
            "_end:\n.popsection");                                                                           \
    extern const char name##_start[] __attribute__((visibility("hidden"))),                                  \
        name##_end[] __attribute__((visibility("hidden")));                                                  \
    static GBytes *name(void) {                                                                              \
        return g_bytes_new_static(name##_start, (gsize)name##_end - (gsize)name##_start);                    \
    }
