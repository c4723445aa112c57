#include "base/digest.h"

#include <glib.h>
#include <libavutil/hash.h>
#include <stdio.h>

static struct AVHashContext *begin(void) {
    struct AVHashContext *hash = NULL;
    if (av_hash_alloc(&hash, "murmur3") < 0)
        g_error("out of memory");
    av_hash_init(hash);
    return hash;
}

static RmDigest finish(struct AVHashContext *hash) {
    RmDigest digest;
    av_hash_final_hex(hash, (uint8_t *)digest.hex, sizeof digest.hex);
    av_hash_freep(&hash);
    return digest;
}

RmDigest rm_digest(const void *data, size_t size) {
    struct AVHashContext *hash = begin();
    av_hash_update(hash, data, size);
    return finish(hash);
}

RmDigest rm_digest_file(const char *path) {
    struct AVHashContext *hash = begin();
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rb") : NULL;
    uint8_t block[1 << 16];
    for (size_t size; file && (size = fread(block, 1, sizeof block, file));)
        av_hash_update(hash, block, size);
    if (file)
        fclose(file);
    return finish(hash);
}
