#include "meeting/room/eye.h"

#include "base/simd.h"
#include "vision/mask.h"

#include <math.h>
#include <string.h>

// Grey levels. Noise raises the first two.
enum { LEAST_CHANGE = 6, LEAST_FOREGROUND = 22 };
// Looks. What stands apart from the background but has not stirred for this long becomes part of it.
enum { ADAPT_EVERY = 50, SETTLES = 12 * RM_SIGHT_RATE, SETTLING_REACH = 8 };
static const float BACKGROUND_RATE = 0.02f, SMALLEST_HEAD = 0.06f, SMALLEST_HAND = 0.03f, LARGEST_HEAD = 0.9f;
static const RmPart nothing = {NAN, NAN, NAN, NAN, NAN};

struct RmEye {
    int width, height, looks;
    bool vacant;
    const float *priors;
    RmTones tones;
    uint8_t *pixels, *before; // packed RGB
    uint8_t *change;          // from the look before; 0 where it is within the noise
    float *background;
    int *stirred; // the look at which each cell of SETTLING_REACH pixels last changed
    RmMask *mask;
    RmSighting last;
};

void rm_sighting_names(GPtrArray *names) {
    static const char *const motion[] = {"motion",    "motion-x",        "motion-y",        "motion-dx",
                                         "motion-dy", "motion-spread-x", "motion-spread-y", "foreground"};
    static const char *const parts[] = {"body", "head", "left-hand", "right-hand"}, *const measures[] = {
                                                                                        "x", "y", "size",
                                                                                        "angle", "motion"};
    for (size_t i = 0; i < G_N_ELEMENTS(motion); i++)
        g_ptr_array_add(names, g_strdup(motion[i]));
    for (size_t i = 0; i < G_N_ELEMENTS(parts) * G_N_ELEMENTS(measures); i++)
        g_ptr_array_add(names, g_strconcat(parts[i / G_N_ELEMENTS(measures)], "-",
                                           measures[i % G_N_ELEMENTS(measures)], NULL));
}

RmEye *rm_eye_new(int width, int height, bool vacant, const float *priors) {
    size_t count = (size_t)width * height;
    RmEye *eye = g_new0(RmEye, 1);
    eye->width = width;
    eye->height = height;
    eye->priors = priors;
    eye->vacant = vacant;
    eye->pixels = g_new0(uint8_t, 3 * count);
    eye->before = g_new0(uint8_t, 3 * count);
    eye->change = g_new0(uint8_t, count);
    eye->background = g_new0(float, 3 * count);
    eye->stirred = g_new0(int, count);
    eye->mask = rm_mask_new(width, height);
    eye->last =
        (RmSighting){.x = NAN, .y = NAN, .body = nothing, .head = nothing, .hands = {nothing, nothing}};
    return eye;
}

void rm_eye_free(RmEye *eye) {
    if (!eye)
        return;
    g_free(eye->pixels);
    g_free(eye->before);
    g_free(eye->change);
    g_free(eye->background);
    g_free(eye->stirred);
    g_free(eye->mask);
    g_free(eye);
}

// Returns the noise, which is the median change: most of a region is still.
RM_VECTORISED static int find_change(RmEye *eye) {
    int count = eye->width * eye->height, histogram[256] = {0}, noise = 0;
    const uint8_t *restrict now = eye->pixels, *restrict before = eye->before;
    uint8_t *restrict change = eye->change;
    for (int i = 0; i < count; i++)
        change[i] = (abs(now[3 * i] - before[3 * i]) + 2 * abs(now[3 * i + 1] - before[3 * i + 1]) +
                     abs(now[3 * i + 2] - before[3 * i + 2])) /
                    4;
    for (int i = 0; i < count; i += 7)
        histogram[change[i]]++;
    for (int below = histogram[0]; below < count / 14; below += histogram[noise])
        noise++;
    int least = LEAST_CHANGE + 4 * noise;
    for (int i = 0; i < count; i++)
        change[i] = change[i] > least ? change[i] : 0;
    return noise;
}

static int *stirred_at(const RmEye *eye, int x, int y) {
    return &eye->stirred[y / SETTLING_REACH * eye->width + x / SETTLING_REACH];
}

// Wallhoff, Zobl and Rigoll's global motion: the difference picture's centre of mass, and the spread about
// it.
static void measure_motion(RmEye *eye, RmSighting *seen) {
    g_autofree float *columns = g_new0(float, eye->width + eye->height);
    float *rows = columns + eye->width, total = 0, unit = (float)eye->height;
    for (int y = 0; y < eye->height; y++)
        for (int x = 0; x < eye->width; x++) {
            int i = y * eye->width + x;
            if (!eye->change[i])
                continue;
            columns[x] += eye->change[i];
            rows[y] += eye->change[i];
            total += eye->change[i];
            *stirred_at(eye, x, y) = eye->looks;
        }
    float *centres[] = {&seen->x, &seen->y}, *spreads[] = {&seen->spread_x, &seen->spread_y};
    for (int axis = 0; axis < 2; axis++) {
        const float *sums = axis ? rows : columns;
        int count = axis ? eye->height : eye->width;
        for (int i = 0; i < count; i++)
            *centres[axis] += sums[i] * ((float)i + 0.5f) / unit / total;
        for (int i = 0; i < count; i++)
            *spreads[axis] += sums[i] * fabsf(((float)i + 0.5f) / unit - *centres[axis]) / total;
    }
    seen->intensity = total / (float)(eye->width * eye->height);
    seen->dx = seen->x - eye->last.x;
    seen->dy = seen->y - eye->last.y;
}

static RmPart part_of(const RmRegion *blob, int width, int height) {
    double sums[5] = {0}, count = blob->cells->len;
    for (guint i = 0; i < blob->cells->len; i++) {
        int x = g_array_index(blob->cells, int, i) % width, y = g_array_index(blob->cells, int, i) / width;
        const int terms[] = {x, y, x * x, y * y, x * y};
        for (int k = 0; k < 5; k++)
            sums[k] += terms[k];
    }
    double x = sums[0] / count, y = sums[1] / count;
    double angle =
        -atan2(2 * (sums[4] / count - x * y), (sums[3] / count - y * y) - (sums[2] / count - x * x)) * 90 /
        G_PI;
    return (RmPart){(float)((x + 0.5) / height), (float)((y + 0.5) / height), (float)(sqrt(count) / height),
                    (float)angle, NAN};
}

static int by_size(const void *a, const void *b) {
    return (int)((const RmRegion *)b)->cells->len - (int)((const RmRegion *)a)->cells->len;
}

// Of the mask, the largest first.
static GArray *blobs_of(const RmEye *eye) {
    GArray *blobs = rm_mask_regions(eye->mask, 1, 1);
    g_array_sort(blobs, by_size);
    return blobs;
}

static int last_stirred(const RmEye *eye, const RmRegion *blob) {
    int latest = 0;
    for (int y = blob->box.y; y < blob->box.y + blob->box.height; y += SETTLING_REACH / 2)
        for (int x = blob->box.x; x < blob->box.x + blob->box.width; x += SETTLING_REACH / 2)
            latest = MAX(latest, *stirred_at(eye, x, y));
    return latest;
}

RM_VECTORISED static void subtract_background(RmEye *eye, float least) {
    const uint8_t *restrict pixels = eye->pixels;
    float *restrict background = eye->background;
    uint8_t *restrict marks = eye->mask->cells;
    for (int i = 0, count = eye->width * eye->height; i < count; i++) {
        float red = (float)pixels[3 * i] - background[3 * i],
              green = (float)pixels[3 * i + 1] - background[3 * i + 1],
              blue = (float)pixels[3 * i + 2] - background[3 * i + 2];
        marks[i] = fabsf(red) + fabsf(green) + fabsf(blue) > 3 * least;
        float rate = marks[i] ? 0 : BACKGROUND_RATE;
        background[3 * i] += rate * red;
        background[3 * i + 1] += rate * green;
        background[3 * i + 2] += rate * blue;
    }
}

static void find_body(RmEye *eye, int noise, RmSighting *seen) {
    subtract_background(eye, (float)(LEAST_FOREGROUND + 2 * noise));
    g_autoptr(GArray) blobs = blobs_of(eye);
    for (guint i = 0; i < blobs->len; i++) {
        const RmRegion *blob = &g_array_index(blobs, RmRegion, i);
        bool settled = eye->looks - last_stirred(eye, blob) > SETTLES;
        for (guint k = 0; settled && k < 3 * blob->cells->len; k++) {
            int at = 3 * g_array_index(blob->cells, int, k / 3) + (int)k % 3;
            eye->background[at] = eye->pixels[at];
        }
        seen->foreground += settled ? 0 : (float)blob->cells->len / (float)(eye->width * eye->height);
        seen->body = !settled && isnan(seen->body.x) ? part_of(blob, eye->width, eye->height) : seen->body;
    }
}

// The mask goes from the foreground to the skin. Only solid squares of four count: the rim of anything that
// moves has blended colours, and noise has any.
static void mark_skin(RmEye *eye) {
    enum { SAMPLED = 5 };
    int count = eye->width * eye->height, width = eye->width;
    uint8_t *marks = eye->mask->cells;
    for (int i = eye->looks % SAMPLED; i < count; i += SAMPLED) {
        int tone = rm_tone_of(eye->pixels + 3 * i), stirred = *stirred_at(eye, i % width, i / width);
        eye->tones.seen[tone]++;
        eye->tones.moved[tone] += (float)(stirred && eye->looks - stirred < SETTLES / 2);
    }
    if (eye->looks % ADAPT_EVERY == 0 || (eye->looks < ADAPT_EVERY && eye->looks % RM_SIGHT_RATE == 0))
        rm_tones_adapt(&eye->tones, eye->priors);
    for (int i = 0; i < count; i++)
        marks[i] = (marks[i] || !eye->vacant) && eye->tones.is_skin[rm_tone_of(eye->pixels + 3 * i)];
    for (int i = 0; i < count - width - 1; i++)
        marks[i] &= marks[i + 1] & marks[i + width] & marks[i + width + 1];
    memset(marks + MAX(count - width - 1, 0), 0, MIN(width + 1, count));
}

static bool is_part_of_someone(const RmEye *eye, const RmRegion *blob, RmPart part) {
    int longer = MAX(blob->box.width, blob->box.height);
    return part.size <= LARGEST_HEAD && 5 * (int)blob->cells->len >= longer * longer &&
           eye->looks - last_stirred(eye, blob) <= SETTLES;
}

// Large and high, or where the head just was.
static float headness(RmPart part, RmPart before) {
    return sqrtf(part.size) - part.y / 2 +
           (hypotf(part.x - before.x, part.y - before.y) < before.size && part.y < 0.6f ? 0.1f : 0);
}

// The hands are the largest blobs that are clear of the head.
static void find_head_and_hands(RmEye *eye, RmSighting *seen) {
    enum { CANDIDATES = 6 };
    int found = 0, head = 0;
    mark_skin(eye);
    g_autoptr(GArray) blobs = blobs_of(eye);
    RmPart parts[CANDIDATES];
    for (guint i = 0; i < blobs->len && found < CANDIDATES; i++) {
        const RmRegion *blob = &g_array_index(blobs, RmRegion, i);
        parts[found] = part_of(blob, eye->width, eye->height);
        if (parts[found].size < SMALLEST_HAND)
            break;
        if (!is_part_of_someone(eye, blob, parts[found]))
            continue;
        head = headness(parts[found], eye->last.head) > headness(parts[head], eye->last.head) ? found : head;
        found++;
    }
    if (head >= found || parts[head].size < SMALLEST_HEAD)
        return;
    seen->head = parts[head];
    for (int i = 0, hands = 0; i < found && hands < 2; i++)
        if (parts[i].size > parts[head].size / 6 &&
            hypotf(parts[i].x - parts[head].x, parts[i].y - parts[head].y) > 0.8f * parts[head].size)
            seen->hands[hands++] = parts[i];
    if (seen->hands[0].x > (isnan(seen->hands[1].x) ? seen->head.x : seen->hands[1].x)) {
        RmPart right = seen->hands[0];
        seen->hands[0] = seen->hands[1];
        seen->hands[1] = right;
    }
}

static void follow(RmPart *part, RmPart before) {
    part->motion = hypotf(part->x - before.x, part->y - before.y);
}

RmSighting rm_eye_look(RmEye *eye, const RmImage *picture, RmRect region) {
    size_t row = (size_t)3 * eye->width, bytes = row * eye->height;
    for (int y = 0; y < eye->height; y++)
        memcpy(eye->pixels + y * row, rm_image_at(picture, region.x, region.y + y), row);
    for (size_t i = 0; eye->looks == 0 && i < bytes; i++)
        eye->background[i] = eye->before[i] = eye->pixels[i];
    RmSighting seen = {.body = nothing, .head = nothing, .hands = {nothing, nothing}};
    int noise = find_change(eye);
    measure_motion(eye, &seen);
    find_body(eye, noise, &seen);
    find_head_and_hands(eye, &seen);
    follow(&seen.body, eye->last.body);
    follow(&seen.head, eye->last.head);
    for (int hand = 0; hand < 2; hand++)
        follow(&seen.hands[hand], eye->last.hands[hand]);
    memcpy(eye->before, eye->pixels, bytes);
    eye->looks++;
    return eye->last = seen;
}
