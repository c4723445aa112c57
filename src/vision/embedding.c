#include "vision/embedding.h"

#include "base/vector.h"

#include <math.h>
#include <string.h>

float rm_embedding_cosine(const RmEmbedding *a, const RmEmbedding *b) {
    return rm_dot(a->values, b->values, RM_EMBEDDING_SIZE);
}

float rm_embedding_from(const float *output, RmEmbedding *embedding) {
    memcpy(embedding->values, output, sizeof embedding->values);
    float length = sqrtf(rm_embedding_cosine(embedding, embedding)) + 1e-12f;
    for (int i = 0; i < RM_EMBEDDING_SIZE; i++)
        embedding->values[i] /= length;
    return length;
}
