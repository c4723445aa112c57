#include "vision/plane.h"

#include "base/simd.h"

#include <math.h>
#include <string.h>

enum { MOST_RADIUS = 48 };

RmPlane *rm_plane_new(int width, int height) {
    RmPlane *plane = g_malloc(sizeof *plane + (size_t)width * height * sizeof(float));
    plane->width = width;
    plane->height = height;
    return plane;
}

RM_VECTORISED static void take_brightness(const uint8_t *restrict rgb, float *restrict out, size_t count) {
    for (size_t i = 0; i < count; i++)
        out[i] = (float)(77 * rgb[3 * i] + 150 * rgb[3 * i + 1] + 29 * rgb[3 * i + 2]) * (1.0f / 256);
}

RmPlane *rm_plane_from_image(const RmImage *image) {
    RmPlane *plane = rm_plane_new(image->width, image->height);
    take_brightness(image->pixels, plane->values, rm_plane_count(plane));
    return plane;
}

RmPlane *rm_plane_from_bytes(const uint8_t *bytes, int width, int height) {
    RmPlane *plane = rm_plane_new(width, height);
    for (int i = 0; i < width * height; i++)
        plane->values[i] = bytes[i];
    return plane;
}

uint8_t *rm_plane_to_bytes(const RmPlane *plane) {
    uint8_t *bytes = g_malloc(rm_plane_count(plane));
    for (int i = 0, count = rm_plane_count(plane); i < count; i++)
        bytes[i] = rm_byte(plane->values[i]);
    return bytes;
}

RmPlane *rm_plane_halve(const RmPlane *plane) {
    RmPlane *half = rm_plane_new(plane->width / 2, plane->height / 2);
    for (ptrdiff_t y = 0; y < half->height; y++) {
        const float *upper = plane->values + 2 * y * plane->width, *lower = upper + plane->width;
        float *out = half->values + y * half->width;
        for (ptrdiff_t x = 0; x < half->width; x++)
            out[x] = (upper[2 * x] + upper[2 * x + 1] + lower[2 * x] + lower[2 * x + 1]) * 0.25f;
    }
    return half;
}

static const float *row_at(const RmPlane *plane, int y) {
    return plane->values + (ptrdiff_t)CLAMP(y, 0, plane->height - 1) * plane->width;
}

// `weights` runs from the centre outwards.
typedef struct {
    int radius;
    float weights[MOST_RADIUS + 1];
} Kernel;

static Kernel gaussian(float deviation) {
    Kernel kernel = {MIN((int)ceilf(2.5f * deviation), MOST_RADIUS), {1}};
    float sum = 1;
    for (int i = 1; i <= kernel.radius; i++) {
        kernel.weights[i] = expf(-0.5f * (float)(i * i) / (deviation * deviation));
        sum += 2 * kernel.weights[i];
    }
    for (int i = 0; i <= kernel.radius; i++)
        kernel.weights[i] /= sum;
    return kernel;
}

static void repeat_edges(float *line, int width, int radius) {
    for (int i = 1; i <= radius; i++) {
        line[-i] = line[0];
        line[width - 1 + i] = line[width - 1];
    }
}

RM_VECTORISED static void convolve_row(const RmPlane *plane, int y, const Kernel *across, const Kernel *down,
                                       float *restrict line, float *restrict out) {
    int width = plane->width;
    const float *middle = row_at(plane, y);
    for (int x = 0; x < width; x++)
        line[x] = down->weights[0] * middle[x];
    for (int i = 1; i <= down->radius; i++) {
        const float *above = row_at(plane, y - i), *below = row_at(plane, y + i);
        for (int x = 0; x < width; x++)
            line[x] += down->weights[i] * (above[x] + below[x]);
    }
    repeat_edges(line, width, across->radius);
    for (int x = 0; x < width; x++)
        out[x] = across->weights[0] * line[x];
    for (int i = 1; i <= across->radius; i++)
        for (int x = 0; x < width; x++)
            out[x] += across->weights[i] * (line[x - i] + line[x + i]);
}

RmPlane *rm_plane_blur(const RmPlane *plane, float across, float down) {
    Kernel kernels[2] = {gaussian(across), gaussian(down)};
    RmPlane *blurred = rm_plane_new(plane->width, plane->height);
    g_autofree float *line = g_new(float, plane->width + 2 * MOST_RADIUS);
    for (ptrdiff_t y = 0; y < plane->height; y++)
        convolve_row(plane, (int)y, &kernels[0], &kernels[1], line + MOST_RADIUS,
                     blurred->values + y * plane->width);
    return blurred;
}

// Sums of `span` neighbours, put together from sums of 1, 2, 4.. so that every pass is a vector loop.
RM_VECTORISED static void sum_runs(float *line, int width, int span, float scale, float *restrict out) {
    memset(out, 0, width * sizeof *out);
    for (int run = 1, taken = 0, length = width + span - 1; run <= span; length -= run, run *= 2) {
        if (span & run) {
            for (int x = 0; x < width; x++)
                out[x] += scale * line[taken + x];
            taken += run;
        }
        if (2 * run <= span) {
            float *restrict next = line + width + span;
            for (int x = 0; x < length - run; x++)
                next[x] = line[x] + line[x + run];
            line = next;
        }
    }
}

RM_VECTORISED static void slide_window(float *restrict sums, const float *entering, const float *leaving,
                                       int width) {
    for (int x = 0; x < width; x++)
        sums[x] += entering[x] - leaving[x];
}

RmPlane *rm_plane_average(const RmPlane *plane, int across, int down) {
    enum {
        BAND = 2048
    }; // rows are laid end to end up to this length, since short passes stall on their own stores
    int width = plane->width, span = 2 * across + 1, stride = width + span, rows = MAX(BAND / stride, 1);
    RmPlane *average = rm_plane_new(width, plane->height);
    g_autofree float *sums = g_new0(float, width), *means = g_new(float, (size_t)rows *stride),
                     *band = g_new0(float, (size_t)rows *stride *g_bit_storage(span));
    for (int y = -down; y <= down; y++)
        slide_window(sums, row_at(plane, y), band, width);
    for (int top = 0; top < plane->height; top += rows) {
        int count = MIN(rows, plane->height - top);
        for (int y = top; y < top + count; y++) {
            float *line = band + (ptrdiff_t)(y - top) * stride + across;
            memcpy(line, sums, width * sizeof *sums);
            repeat_edges(line, width, across);
            slide_window(sums, row_at(plane, y + down + 1), row_at(plane, y - down), width);
        }
        sum_runs(band, count * stride - span, span, 1.0f / (float)(span * (2 * down + 1)), means);
        for (ptrdiff_t row = 0; row < count; row++)
            memcpy(average->values + (top + row) * width, means + row * stride, width * sizeof *means);
    }
    return average;
}

RmPlane *rm_plane_subtract(const RmPlane *a, const RmPlane *b) {
    RmPlane *difference = rm_plane_new(a->width, a->height);
    for (int i = 0, count = rm_plane_count(a); i < count; i++)
        difference->values[i] = a->values[i] - b->values[i];
    return difference;
}

RmPlane *rm_plane_multiply(const RmPlane *a, const RmPlane *b) {
    RmPlane *product = rm_plane_new(a->width, a->height);
    for (int i = 0, count = rm_plane_count(a); i < count; i++)
        product->values[i] = a->values[i] * b->values[i];
    return product;
}

void rm_plane_clear_rim(RmPlane *plane, int width) {
    for (int y = 0; y < plane->height; y++) {
        float *row = plane->values + (ptrdiff_t)y * plane->width;
        int length = y < width || y >= plane->height - width ? plane->width : MIN(width, plane->width);
        memset(row, 0, length * sizeof *row);
        memset(row + plane->width - length, 0, length * sizeof *row);
    }
}

double rm_plane_dot(const RmPlane *a, const RmPlane *b) {
    return rm_dot(a->values, b->values, rm_plane_count(a));
}

double rm_plane_likeness(const RmPlane *a, const RmPlane *b) {
    double norms = sqrt(rm_plane_dot(a, a) * rm_plane_dot(b, b));
    return norms > 0 ? rm_plane_dot(a, b) / norms : 0;
}
