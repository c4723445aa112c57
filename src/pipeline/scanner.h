// A decoder with a change gate behind it: packets go in, and the frames worth analysing come out.
#pragma once

#include "base/clock.h"
#include "base/image.h"
#include "media/source.h"
#include "pipeline/activity.h"
#include "pipeline/metronome.h"
#include "pipeline/signature.h"

typedef struct RmScanner RmScanner;

// No frame is decoded more than this many seconds after one that is shown later.
#define RM_LONGEST_REORDERING 1.0

typedef struct {
    const AVFrame *frame; // NULL when there is only activity to report
    const RmSignature *signature;
    bool gated;           // the gate passed it, and not the watch alone
    double since;         // it was shown from then on
    RmActivity *activity; // NULL without a watch
    double time;          // of the frame
    RmBeat beat;
} RmPass;

typedef struct {
    const RmVideo *video;
    RmInterval wanted; // frames shown outside it are decoded but not passed on
    RmRect crop;       // of no width for none
    int threads;
    int rough_bytes; // packets up to this size are not deblocked
    bool thinned;    // calm frames that no other leans on are not decoded
    bool watched;    // the watch runs beside the gate
    bool regular;    // and so does the metronome
                     // Takes over the activity. The rest is valid during the call.
    bool (*pass)(void *user, const RmPass *pass, GError **error);
    void *user;
} RmScan;

RmScanner *rm_scanner_new(const RmScan *scan, GError **error);
void rm_scanner_free(RmScanner *scanner);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RmScanner, rm_scanner_free)

// Decodes the segment's packets from `first` up to `end`. The gate starts afresh with each keyed segment, so
// a recording passes the same frames whether one scanner sees it all or each segment has its own.
bool rm_scanner_feed(RmScanner *scanner, const RmSegment *segment, guint first, guint end, GError **error);

// Passes any change that the gate is still waiting on.
bool rm_scanner_flush(RmScanner *scanner, GError **error);

// Drains the decoder, and flushes. `followed` says that another scanner will pass the very next frame.
bool rm_scanner_finish(RmScanner *scanner, bool followed, GError **error);

typedef struct {
    float share; // of the picture
    bool in_detail;
} RmDistance;

// What differs between the latest frame and a keyframe, which is decoded apart.
RmDistance rm_scanner_distance(const RmScanner *scanner, const AVPacket *keyframe);

// Of RmInterval: from the last sound frame before each fault to the first one after it. Packets at
// the start that yield no picture are a fault too.
const GArray *rm_scanner_damage(const RmScanner *scanner);
