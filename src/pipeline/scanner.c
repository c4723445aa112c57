#include "pipeline/scanner.h"

#include "media/decoder.h"
#include "media/view.h"
#include "pipeline/gate.h"
#include "pipeline/watch.h"

#include <math.h>

// Faults closer together than this are reported as one.
static const double DAMAGE_GAP = 5;

// With no picture this soon, the start is missing or the keyframe only begins a gradual refresh.
static const double LATE_START = 0.2;

// A packet this many times the size of those lately before it may hold a cut.
static const double SPIKE = 2, FORGETTING = 0.2;

struct RmScanner {
    RmScan scan;
    RmDecoder *decoder;
    RmGate gate;
    RmMetronome metronome;
    RmBeat beat;     // of the latest frame, until it has passed
    RmWatch *watch;  // or NULL
    AVFrame *latest; // whether it passes is known only when the next frame says how long it was shown
    double latest_time, floor, fed_until;
    int64_t furthest;   // the latest time of showing among the packets fed
    double usual_bytes; // of the packets that moved it on
    bool calm;          // the last of those was no spike
    bool has_output;
    bool unseen;      // the gate has yet to see it, since it came before the wanted time
    GArray *restarts; // the starts of keyed segments whose frames have not come out yet
    GArray *damage;
    int failures; // of the decoder's, those already recorded
};

static bool prepare(const RmScan *scan, AVFrame *frame, RmSignature *signature, GError **error) {
    if (scan->crop.width && !rm_view_crop(scan->video, frame, scan->crop, error))
        return false;
    rm_signature_take(signature, frame);
    return true;
}

static bool show_gate_latest(RmScanner *scanner, GError **error) {
    RmSignature signature;
    scanner->unseen = false;
    if (!prepare(&scanner->scan, scanner->latest, &signature, error))
        return false;
    if (scanner->scan.regular)
        scanner->beat = rm_metronome_see(&scanner->metronome, scanner->latest_time,
                                         rm_signature_change(&scanner->gate.current, &signature));
    rm_gate_see(&scanner->gate, &signature, scanner->latest_time);
    if (scanner->watch)
        rm_watch_see(scanner->watch, scanner->latest, scanner->latest_time);
    return true;
}

// What follows the latest frame.
typedef enum { ANOTHER_FRAME, A_PAUSE, A_NEW_SEGMENT, THE_END } Sequel;

// Ends the showing of the latest frame.
static bool retire_latest(RmScanner *scanner, double until, Sequel sequel, GError **error) {
    if (scanner->unseen && until > scanner->scan.wanted.start && !show_gate_latest(scanner, error))
        return false;
    RmPass pass = {.signature = &scanner->gate.current,
                   .since = scanner->latest_time,
                   .time = scanner->latest_time,
                   .beat = scanner->beat};
    scanner->beat = RM_OFF_BEAT;
    bool passes = pass.gated =
        rm_gate_passes(&scanner->gate, sequel == ANOTHER_FRAME ? until : INFINITY, &pass.since);
    RmWatch *watch = scanner->watch;
    if (watch) {
        passes |= rm_watch_asks(watch, until) || (sequel == THE_END && rm_watch_has_news(watch));
        if (passes || sequel >= A_NEW_SEGMENT)
            pass.activity = rm_watch_pass(watch, sequel >= A_NEW_SEGMENT);
    }
    pass.frame = passes || pass.beat ? scanner->latest : NULL;
    return !(pass.frame || pass.activity) || scanner->scan.pass(scanner->scan.user, &pass, error);
}

static void note_damage(RmScanner *scanner, bool damaged, double time) {
    int failures = rm_decoder_failures(scanner->decoder);
    if (!damaged && failures == scanner->failures)
        return;
    scanner->failures = failures;
    GArray *damage = scanner->damage;
    RmInterval lost = {fmin(fmax(scanner->latest_time, scanner->floor), time), time};
    RmInterval *last = damage->len ? &g_array_index(damage, RmInterval, damage->len - 1) : NULL;
    if (last && lost.start < last->end + DAMAGE_GAP)
        last->end = fmax(last->end, lost.end);
    else
        g_array_append_val(damage, lost);
}

static bool receive(void *user, AVFrame *frame, GError **error) {
    RmScanner *scanner = user;
    double time = rm_frame_time(frame);
    if (time < scanner->floor) // shown before the first keyframe, it leans on an earlier group of pictures
        return true;
    if (time < scanner->latest_time) { // a track cannot run backwards
        note_damage(scanner, time < scanner->latest_time - RM_LONGEST_REORDERING, time);
        return true;
    }
    bool late = !scanner->has_output && time > fmax(scanner->floor, scanner->scan.wanted.start) + LATE_START;
    scanner->has_output = true;
    if (time >= scanner->scan.wanted.end)
        return true;
    note_damage(scanner, late || rm_frame_is_damaged(frame), time);
    bool restarts = scanner->restarts->len && time >= g_array_index(scanner->restarts, double, 0);
    if (!retire_latest(scanner, time, restarts ? A_NEW_SEGMENT : ANOTHER_FRAME, error))
        return false;
    if (restarts) {
        g_array_remove_index(scanner->restarts, 0);
        rm_gate_start(&scanner->gate, time);
        scanner->metronome = (RmMetronome){0};
    }
    av_frame_unref(scanner->latest);
    av_frame_move_ref(scanner->latest, frame);
    scanner->latest_time = time;
    scanner->unseen = true;
    return time < scanner->scan.wanted.start || show_gate_latest(scanner, error);
}

RmScanner *rm_scanner_new(const RmScan *scan, GError **error) {
    g_autoptr(RmScanner) scanner = g_new(RmScanner, 1);
    *scanner = (RmScanner){.scan = *scan,
                           .watch = scan->watched ? rm_watch_new(scan->video) : NULL,
                           .latest = av_frame_alloc(),
                           .latest_time = -INFINITY,
                           .floor = NAN,
                           .furthest = INT64_MIN,
                           .restarts = g_array_new(false, false, sizeof(double)),
                           .damage = g_array_new(false, false, sizeof(RmInterval))};
    scanner->decoder = rm_decoder_new(scan->video, scan->threads, receive, scanner, error);
    return scanner->decoder ? g_steal_pointer(&scanner) : NULL;
}

void rm_scanner_free(RmScanner *scanner) {
    if (!scanner)
        return;
    rm_decoder_free(scanner->decoder);
    rm_watch_free(scanner->watch);
    av_frame_free(&scanner->latest);
    g_array_unref(scanner->restarts);
    g_array_unref(scanner->damage);
    g_free(scanner);
}

// A reordered frame is shown between two that are decoded already. Unless the later of those brought much
// that is new, leaving it out delays a small change by a frame or two.
static bool lies_in_calm(RmScanner *scanner, const AVPacket *packet) {
    if (packet->pts < scanner->furthest)
        return scanner->calm;
    bool keyed = packet->flags & AV_PKT_FLAG_KEY;
    scanner->furthest = packet->pts;
    scanner->calm = !keyed && packet->size < SPIKE * scanner->usual_bytes;
    if (!keyed)
        scanner->usual_bytes +=
            FORGETTING * (fmin(packet->size, 2 * SPIKE * scanner->usual_bytes + 100) - scanner->usual_bytes);
    return false;
}

bool rm_scanner_feed(RmScanner *scanner, const RmSegment *segment, guint first, guint end, GError **error) {
    bool begins = isnan(scanner->floor);
    if (begins)
        scanner->floor = segment->start;
    if (first == 0 && (segment->keyed || begins))
        g_array_append_val(scanner->restarts, segment->start);
    for (guint i = first; i < end; i++) {
        const AVPacket *packet = segment->packets->pdata[i];
        if (rm_seconds(packet->dts) >= scanner->scan.wanted.end + RM_LONGEST_REORDERING)
            break;
        scanner->fed_until = rm_seconds(packet->dts);
        rm_decoder_skip_deblocking(scanner->decoder, packet->size <= scanner->scan.rough_bytes);
        rm_decoder_skip_leaves(scanner->decoder, scanner->scan.thinned && lies_in_calm(scanner, packet));
        if (!rm_decoder_send(scanner->decoder, packet, error))
            return false;
    }
    return true;
}

bool rm_scanner_flush(RmScanner *scanner, GError **error) {
    return retire_latest(scanner, scanner->latest_time, A_PAUSE, error);
}

bool rm_scanner_finish(RmScanner *scanner, bool followed, GError **error) {
    if (!rm_decoder_send(scanner->decoder, NULL, error))
        return false;
    note_damage(scanner, !scanner->has_output, fmax(scanner->latest_time, scanner->fed_until));
    return retire_latest(scanner, scanner->unseen ? INFINITY : scanner->latest_time,
                         followed ? A_NEW_SEGMENT : THE_END, error);
}

typedef struct {
    const RmScanner *scanner;
    RmDistance distance;
} Comparison;

static bool compare(void *user, AVFrame *frame, GError **error) {
    Comparison *comparison = user;
    RmSignature signature;
    if (!prepare(&comparison->scanner->scan, frame, &signature, error))
        return false;
    const RmScanner *scanner = comparison->scanner;
    comparison->distance = (RmDistance){rm_signature_change(&scanner->gate.current, &signature),
                                        scanner->watch && rm_watch_differs(scanner->watch, frame)};
    return true;
}

RmDistance rm_scanner_distance(const RmScanner *scanner, const AVPacket *keyframe) {
    Comparison comparison = {scanner, {1, true}};
    g_autoptr(RmDecoder) decoder =
        scanner->gate.has_current ? rm_decoder_new(scanner->scan.video, 1, compare, &comparison, NULL) : NULL;
    if (decoder && rm_decoder_send(decoder, keyframe, NULL))
        rm_decoder_send(decoder, NULL, NULL);
    return comparison.distance;
}

const GArray *rm_scanner_damage(const RmScanner *scanner) {
    return scanner->damage;
}
