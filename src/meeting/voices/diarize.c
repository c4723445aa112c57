#include "meeting/voices/diarize.h"

#include "audio/energy.h"
#include "base/limits.h"
#include "base/vector.h"
#include "sequence/chain.h"

#include <math.h>
#include <string.h>

enum {
    SIZE = RM_EMBEDDING_SIZE,
    STRETCH_CELLS = 8,
    MOST_STRETCHES = 800,
    MOST_VOICES = RM_MAX_VOICES,
    LEAST_CELLS = 7
};
// In steps: a pause within one person's turn, and the least that counts as speech or as overlap.
enum { LONGEST_PAUSE = 24, SHORTEST_SPEECH = 5, SHORTEST_OVERLAP = 6 };

// Cosines: above the first, stretches are one person's, and above the second, voices; below the third, even a
// small voice is someone new.
static const double SAME_STRETCH = 0.5, SAME_VOICE = 0.83, NEW_VOICE = 0.55;
static const double SAME_SOUND = 0.88; // of two cells
// A change of speaker costs this much, in cells that fit perfectly; and half of it after a pause.
static const double CHANGE_COST = 0.75;

typedef struct {
    float sum[SIZE];
    RmEmbedding direction;
    int cells;
    double evidence; // its cells, less those that repeat others
} Voice;

typedef struct {
    const RmCell *cells;
    int count;
    float (*vectors)[SIZE]; // the cells', of length 1 on average
    float *lengths;
    int *owners;
    Voice voices[MOST_VOICES];
    int voice_count;
} Clusters;

static void add_to_voice(Voice *voice, const float *sum, int cells) {
    rm_add_scaled(voice->sum, sum, 1, SIZE);
    voice->cells += cells;
}

static void unpack_cells(Clusters *clusters) {
    double total = 0;
    for (int c = 0; c < clusters->count; c++) {
        for (int i = 0; i < SIZE; i++)
            clusters->vectors[c][i] = clusters->cells[c].scale * (float)clusters->cells[c].voice[i];
        total += clusters->lengths[c] = sqrtf(rm_dot(clusters->vectors[c], clusters->vectors[c], SIZE));
    }
    for (int c = 0; c < clusters->count; c++) {
        clusters->lengths[c] *= (float)(clusters->count / total);
        for (int i = 0; i < SIZE; i++)
            clusters->vectors[c][i] *= (float)(clusters->count / total);
    }
}

// Runs of cells, cut at pauses. A long recording gives an even sample of them.
static GArray *cut_stretches(const Clusters *clusters) {
    g_autoptr(GArray) all = g_array_new(false, true, sizeof(Voice));
    Voice *last = NULL;
    for (int c = 0, stride = clusters->count / (STRETCH_CELLS * MOST_STRETCHES) + 1, held = 0, seen = 0;
         c < clusters->count; c++, held++) {
        bool pauses = c > 0 && clusters->cells[c].index > clusters->cells[c - 1].index + 1;
        if (c == 0 || held == STRETCH_CELLS || (pauses && held >= STRETCH_CELLS / 2)) {
            held = 0;
            last = seen++ % stride ? NULL
                                   : &g_array_index(g_array_set_size(all, all->len + 1), Voice, all->len - 1);
        }
        if (last)
            add_to_voice(last, clusters->vectors[c], 1);
    }
    for (guint i = 0; i < all->len; i++)
        rm_embedding_from(g_array_index(all, Voice, i).sum, &g_array_index(all, Voice, i).direction);
    return g_steal_pointer(&all);
}

static int nearest_of(const float *likeness, const Voice *groups, int count, int own) {
    int best = -1;
    for (int other = 0; other < count; other++)
        if (other != own && groups[other].cells && (best < 0 || likeness[other] > likeness[best]))
            best = other;
    return best;
}

static int by_size(const void *a, const void *b) {
    return ((const Voice *)b)->cells - ((const Voice *)a)->cells;
}

// Average linkage, stopping early. The largest groups become the first voices.
static void first_voices(Clusters *clusters, int least) {
    g_autoptr(GArray) stretches = cut_stretches(clusters);
    Voice *groups = (Voice *)stretches->data;
    int count = (int)stretches->len, left = count;
    g_autofree float *likeness = g_new(float, (size_t)count *count);
    g_autofree int *nearest = g_new0(int, count);
    for (int i = 0; i < count; i++) {
        for (int k = 0; k < count; k++)
            likeness[i * count + k] = rm_embedding_cosine(&groups[i].direction, &groups[k].direction);
        nearest[i] = nearest_of(likeness + i * count, groups, count, i);
    }
    for (; left > MAX(least, 1); left--) {
        int a = -1;
        for (int i = 0; i < count; i++)
            if (groups[i].cells &&
                (a < 0 || likeness[i * count + nearest[i]] > likeness[a * count + nearest[a]]))
                a = i;
        int b = nearest[a];
        if (likeness[a * count + b] < SAME_STRETCH)
            break;
        float share = (float)groups[b].cells / (float)(groups[a].cells + groups[b].cells);
        for (int k = 0; k < count; k++)
            likeness[k * count + a] = likeness[a * count + k] +=
                share * (likeness[b * count + k] - likeness[a * count + k]);
        add_to_voice(&groups[a], groups[b].sum, groups[b].cells);
        groups[b].cells = 0;
        for (int i = 0; i < count; i++)
            if (i == a || nearest[i] == a || nearest[i] == b)
                nearest[i] = nearest_of(likeness + i * count, groups, count, i);
    }
    g_array_sort(stretches, by_size);
    clusters->voice_count = MIN(left, MOST_VOICES);
    memcpy(clusters->voices, groups, clusters->voice_count * sizeof *groups);
    for (int v = 0; v < clusters->voice_count; v++)
        rm_embedding_from(groups[v].sum, &clusters->voices[v].direction);
}

// A jingle or a recorded message comes round many times, and says no more of its voice than it did the first
// time.
static void discount_repeats(Clusters *clusters, int voice) {
    enum { SAMPLES = 16, NEIGHBOURS = 5 };
    Voice *own = &clusters->voices[voice];
    double shares = 0, sampled = 0;
    for (int c = 0, seen = 0; c < clusters->count; c++) {
        if (clusters->owners[c] != voice || seen++ % (own->cells / SAMPLES + 1))
            continue;
        int copies = 1;
        for (int other = 0, last = -NEIGHBOURS; other < clusters->count; other++)
            if (clusters->owners[other] == voice && abs(other - c) > NEIGHBOURS &&
                other >= last + NEIGHBOURS &&
                rm_dot(clusters->vectors[c], clusters->vectors[other], SIZE) >
                    SAME_SOUND * clusters->lengths[c] * clusters->lengths[other]) {
                copies++;
                last = other;
            }
        shares += 1.0 / copies;
        sampled++;
    }
    own->evidence = own->cells * shares / sampled;
}

// Gives each cell to a voice, and takes the voices from their cells again. Those left with none are dropped.
static void reassign(Clusters *clusters) {
    enum { PAUSE_CELLS = 3 }; // after one this long, anyone may speak
    int voices = clusters->voice_count, count = clusters->count;
    for (int first = 0, end = 1; first < count; first = end++) {
        while (end < count && (clusters->cells[end].index - clusters->cells[end - 1].index <= PAUSE_CELLS ||
                               end - first < STRETCH_CELLS))
            end++;
        g_autofree double *scores = g_new(double, (size_t)(end - first) * voices);
        for (int i = 0; i < (end - first) * voices; i++)
            scores[i] = rm_dot(clusters->vectors[first + i / voices],
                               clusters->voices[i % voices].direction.values, SIZE);
        if (first)
            scores[clusters->owners[first - 1]] += CHANGE_COST / 2;
        rm_sticky_path(voices, CHANGE_COST, NULL, scores, end - first, clusters->owners + first);
    }
    int numbers[MOST_VOICES];
    memset(numbers, -1, sizeof numbers);
    memset(clusters->voices, 0, sizeof clusters->voices);
    clusters->voice_count = 0;
    for (int c = 0; c < count; c++) {
        int *number = &numbers[clusters->owners[c]];
        clusters->owners[c] = *number = *number < 0 ? clusters->voice_count++ : *number;
        add_to_voice(&clusters->voices[*number], clusters->vectors[c], 1);
    }
    for (int v = 0; v < clusters->voice_count; v++) {
        rm_embedding_from(clusters->voices[v].sum, &clusters->voices[v].direction);
        discount_repeats(clusters, v);
    }
}

// About the cosine that two voices would have if both had spoken at length. The curve is fitted.
static double likeness_of(const Voice *a, const Voice *b) {
    return rm_embedding_cosine(&a->direction, &b->direction) +
           0.7 * pow(1 / a->evidence + 1 / b->evidence, 0.35);
}

// The longer a recording, the more odd sounds it has. One that is small and not clearly new is no person.
static bool is_slight(const Clusters *clusters, int own) {
    const Voice *voices = clusters->voices;
    bool distinct = true;
    for (int v = 0; v < clusters->voice_count; v++)
        distinct &= v == own || likeness_of(&voices[own], &voices[v]) < NEW_VOICE;
    return voices[own].cells < LEAST_CELLS * (distinct ? 1 : pow(MIN(clusters->count, 6000) / 150.0, 0.7));
}

// Merges the two most alike, or drops one that is too slight to be a person. False if neither is called for.
static bool reduce(Clusters *clusters, int wanted) {
    Voice *voices = clusters->voices;
    int count = clusters->voice_count, a = 0, b = 1, smallest = -1;
    if (count <= MAX(wanted, 1))
        return false;
    for (int i = 0; i < count; i++) {
        smallest = (smallest < 0 || voices[i].cells < voices[smallest].cells) && is_slight(clusters, i)
                       ? i
                       : smallest;
        for (int k = i + 1; k < count; k++)
            if (likeness_of(&voices[i], &voices[k]) > likeness_of(&voices[a], &voices[b])) {
                a = i;
                b = k;
            }
    }
    bool alike = likeness_of(&voices[a], &voices[b]) > SAME_VOICE;
    bool slight = smallest >= 0;
    if (alike || (wanted && !slight)) {
        add_to_voice(&voices[a], voices[b].sum, voices[b].cells);
        voices[a].evidence += voices[b].evidence;
        rm_embedding_from(voices[a].sum, &voices[a].direction);
    } else if (slight) {
        b = smallest;
    } else {
        return false;
    }
    voices[b] = voices[--clusters->voice_count];
    return true;
}

// Of the other voices, the one that best fits the cells of an overlap. Speaking just before or after counts
// too.
static int second_speaker(const Clusters *clusters, int first, int last, int main) {
    enum { NEAR_CELLS = 8 };
    float scores[MOST_VOICES] = {0};
    bool near[MOST_VOICES] = {0};
    for (int c = MAX(first - NEAR_CELLS, 0); c <= MIN(last + NEAR_CELLS, clusters->count - 1); c++) {
        near[clusters->owners[c]] = true;
        for (int v = 0; c >= first && c <= last && v < clusters->voice_count; v++)
            scores[v] += rm_dot(clusters->vectors[c], clusters->voices[v].direction.values, SIZE) /
                         (float)(last - first + 1);
    }
    for (int v = 0; v < clusters->voice_count; v++)
        scores[v] += near[v] ? 0.15f : 0;
    return nearest_of(scores, clusters->voices, clusters->voice_count, main);
}

// For each step, the speaker plus one, or 0; then the same for a second speaker.
static uint8_t *mark_steps(const Clusters *clusters, const RmHeard *heard) {
    int steps = (int)heard->speech->len;
    uint8_t *marks = g_new0(uint8_t, (size_t)2 * steps);
    g_autofree uint8_t *overlap = g_memdup2(heard->overlap->data, steps);
    g_autofree int *cell_of = g_new(int, steps);
    rm_tidy_runs(overlap, steps, SHORTEST_OVERLAP, SHORTEST_OVERLAP);
    for (int step = 0, c = 0; step < steps; step++) {
        while (c + 1 < clusters->count && clusters->cells[c].index < step / RM_CELL_STEPS)
            c++;
        cell_of[step] = c;
        marks[step] = heard->speech->data[step] ? clusters->owners[c] + 1 : 0;
    }
    for (int first = 0, end = 0; first < steps; first = end) {
        while (end < steps && overlap[end] == overlap[first] && marks[end] == marks[first])
            end++;
        if (overlap[first] && marks[first])
            memset(marks + steps + first,
                   second_speaker(clusters, cell_of[first], cell_of[end - 1], marks[first] - 1) + 1,
                   end - first);
    }
    return marks;
}

GArray *rm_diarize(const RmHeard *heard, int speakers, double start) {
    GArray *turns = rm_cues_new();
    int count = (int)heard->cells->len, steps = (int)heard->speech->len;
    if (count == 0)
        return turns;
    g_autofree void *vectors = g_new(RmEmbedding, count);
    g_autofree int *owners = g_new(int, count);
    g_autofree float *lengths = g_new(float, count);
    g_autofree Clusters *clusters = g_new0(Clusters, 1);
    *clusters = (Clusters){.cells = (const RmCell *)heard->cells->data,
                           .count = count,
                           .vectors = vectors,
                           .lengths = lengths,
                           .owners = owners};
    unpack_cells(clusters);
    first_voices(clusters, 2 * speakers);
    reassign(clusters);
    for (int since = 1; reduce(clusters, speakers); since++)
        if (since % (clusters->voice_count / 8 + 1) == 0)
            reassign(clusters);
    reassign(clusters);

    g_autofree uint8_t *marks = mark_steps(clusters, heard), *own = g_new(uint8_t, steps);
    for (int v = 1, named = 0; v <= clusters->voice_count; v++) {
        for (int step = 0; step < steps; step++)
            own[step] = marks[step] == v || marks[steps + step] == v;
        rm_tidy_runs(own, steps, LONGEST_PAUSE, SHORTEST_SPEECH);
        g_autofree char *name = memchr(own, 1, steps) ? g_strdup_printf("Speaker %d", ++named) : NULL;
        rm_turns_of_steps(turns, own, steps, start, name);
    }
    rm_cues_sort(turns);
    return turns;
}
