#include "media/source.h"

#include "media/container.h"

#include <libavutil/avstring.h>

// Shorter groups of pictures are joined, since each segment costs a new decoder and a look by the networks.
static const int64_t SHORTEST_SEGMENT = 4 * AV_TIME_BASE;

// A segment ends here even without a keyframe, which keeps memory flat.
enum { SEGMENT_BYTES = 24 << 20, BYTES_PER_PACKET = 1024 };

// In formats that allow it, a jump in time this large is a join between recordings, as it is to FFmpeg.
static const int64_t LONGEST_GAP = 10 * AV_TIME_BASE;

struct RmSource {
    AVFormatContext *container;
    AVStream *stream;
    RmTap tap;
    RmVideo video;
    AVCodecParameters *parameters; // a copy, since the demuxer may change its own while workers read it
    AVPacket *ahead;               // the next segment's first packet
    int64_t origin;                // the file's time at which playback starts
    int64_t position, picture_end, last_decoding_time, frame_duration;
    bool sequential; // only a decoder that sees every packet can make sense of them
    bool failed;
};

static void free_packet(void *packet) {
    av_packet_free((AVPacket **)&packet);
}

static void place_in_time(RmSource *source, AVPacket *packet) {
    if (packet->duration > 0)
        source->frame_duration = packet->duration;
    source->sequential |= packet->pts == AV_NOPTS_VALUE;
    bool first = source->last_decoding_time == AV_NOPTS_VALUE;
    int64_t expected = (first ? 0 : source->last_decoding_time + source->frame_duration) + source->origin;
    int64_t decoding = packet->dts != AV_NOPTS_VALUE   ? packet->dts
                       : packet->pts != AV_NOPTS_VALUE ? packet->pts
                                                       : expected;
    int64_t jump = decoding - expected;
    if (!first && source->container->iformat->flags & AVFMT_TS_DISCONT &&
        (jump > LONGEST_GAP || jump < -AV_TIME_BASE))
        source->origin += jump;
    source->last_decoding_time = packet->dts = decoding - source->origin;
    if (packet->pts != AV_NOPTS_VALUE)
        packet->pts -= source->origin;
}

static int64_t time_of(const AVPacket *packet) {
    return packet->pts != AV_NOPTS_VALUE ? packet->pts : packet->dts;
}

static void place_sound(RmSource *source, AVPacket *packet) {
    int64_t jump = packet->pts - source->origin - source->position;
    if (source->container->iformat->flags & AVFMT_TS_DISCONT && llabs(jump) > LONGEST_GAP) {
        // At a join, sound can come before the picture has moved the origin.
        if (source->stream) {
            packet->pts = AV_NOPTS_VALUE;
            return;
        }
        source->origin += jump;
    }
    packet->pts -= source->origin;
    source->position = MAX(source->position, packet->pts + packet->duration);
}

static bool pass_by(RmSource *source, const AVStream *stream, AVPacket *packet) {
    enum AVMediaType type = stream->codecpar->codec_type;
    if (type != AVMEDIA_TYPE_AUDIO && type != AVMEDIA_TYPE_SUBTITLE)
        return true;
    if (packet->pts != AV_NOPTS_VALUE && type == AVMEDIA_TYPE_AUDIO)
        place_sound(source, packet);
    else if (packet->pts != AV_NOPTS_VALUE)
        packet->pts -= source->origin;
    packet->dts = AV_NOPTS_VALUE;
    return !source->tap.see || source->tap.see(source->tap.user, source->container, packet);
}

static AVPacket *read_video_packet(RmSource *source) {
    AVPacket *packet = av_packet_alloc();
    int status = AVERROR(ENOMEM);
    for (; packet && (status = av_read_frame(source->container, packet)) >= 0; av_packet_unref(packet)) {
        const AVStream *stream = source->container->streams[packet->stream_index];
        av_packet_rescale_ts(packet, stream->time_base, AV_TIME_BASE_Q);
        if (stream == source->stream && packet->size) {
            place_in_time(source, packet);
            if (!(packet->flags & AV_PKT_FLAG_DISCARD))
                source->picture_end = MAX(source->picture_end, time_of(packet) + source->frame_duration);
            source->position = MAX(source->position, source->picture_end);
            return packet;
        }
        if (!pass_by(source, stream, packet))
            break;
    }
    source->failed = status != AVERROR_EOF;
    av_packet_free(&packet);
    return NULL;
}

// Only formats with an index land on a keyframe; the others are read through, which costs no decoding.
static void seek(RmSource *source, double start) {
    AVFormatContext *container = source->container;
    if (start > 0 && source->stream && rm_source_is_seekable(source) &&
        av_match_list(container->iformat->name, "mov,matroska", ',') > 0)
        av_seek_frame(container, source->stream->index,
                      av_rescale_q(source->origin + (int64_t)(start * AV_TIME_BASE) - AV_TIME_BASE,
                                   AV_TIME_BASE_Q, source->stream->time_base),
                      AVSEEK_FLAG_BACKWARD);
}

static RmSource *open_source(const char *path, double start, const RmTap *tap,
                             const AVIOInterruptCB *patience, GError **error) {
    g_autofree char *name = rm_source_name(path);
    g_autoptr(RmSource) source = g_new0(RmSource, 1);
    source->tap = tap ? *tap : (RmTap){0};
    source->last_decoding_time = AV_NOPTS_VALUE;
    AVFormatContext *container = source->container = rm_container_open(path, patience, error);
    source->stream = container ? rm_container_video(container) : NULL;
    if (!container || (source->stream && !rm_container_describe(source->stream, &source->video, error))) {
        rm_blame(error, name);
        return NULL;
    }
    source->origin = container->start_time == AV_NOPTS_VALUE ? 0 : container->start_time;
    if (source->stream) {
        AVRational rate = av_guess_frame_rate(container, source->stream, NULL);
        source->frame_duration =
            rate.num > 0 ? av_rescale(AV_TIME_BASE, rate.den, rate.num) : AV_TIME_BASE / 25;
        source->video.parameters = source->parameters = avcodec_parameters_alloc();
        if (!source->parameters ||
            avcodec_parameters_copy(source->parameters, source->stream->codecpar) < 0) {
            (void)rm_fail(error, "%s: out of memory", name);
            return NULL;
        }
    }
    seek(source, start);
    source->ahead = read_video_packet(source);
    return g_steal_pointer(&source);
}

RmSource *rm_source_open(const char *path, double start, const RmTap *tap, GError **error) {
    return open_source(path, start, tap, NULL, error);
}

RmSource *rm_source_open_live(const char *path, int (*gives_up)(void *user), void *user, GError **error) {
    return open_source(path, 0, NULL, &(AVIOInterruptCB){gives_up, user}, error);
}

bool rm_source_comes_in_bursts(const RmSource *source) {
    return g_str_equal(source->container->iformat->name, "hls");
}

bool rm_source_is_endless(const RmSource *source) {
    return source->container->duration <= 0;
}

void rm_source_free(RmSource *source) {
    if (!source)
        return;
    av_packet_free(&source->ahead);
    avcodec_parameters_free(&source->parameters);
    rm_container_close(source->container);
    g_free(source);
}

const RmVideo *rm_source_video(const RmSource *source) {
    return source->stream ? &source->video : NULL;
}

bool rm_source_is_seekable(const RmSource *source) {
    return source->container->pb && source->container->pb->seekable & AVIO_SEEKABLE_NORMAL;
}

double rm_source_declared_duration(const RmSource *source) {
    return rm_seconds(MAX(source->container->duration, 0));
}

double rm_source_position(const RmSource *source) {
    return rm_seconds(source->position);
}

bool rm_source_was_cut_off(const RmSource *source) {
    // Some formats count their duration from zero rather than from their first packet.
    int64_t promised = MAX(source->container->duration, 0) - MAX(source->origin, 0);
    return source->failed || (source->container->duration > 0 &&
                              source->container->duration_estimation_method == AVFMT_DURATION_FROM_STREAM &&
                              promised > source->position + AV_TIME_BASE);
}

static bool is_keyframe(const AVPacket *packet) {
    return packet && packet->flags & AV_PKT_FLAG_KEY;
}

RmSegment *rm_source_read_packet(RmSource *source) {
    AVPacket *packet = source->ahead ? g_steal_pointer(&source->ahead) : read_video_packet(source);
    if (!packet)
        return NULL;
    RmSegment segment = {.packets = g_ptr_array_new_with_free_func(free_packet),
                         .start = rm_seconds(time_of(packet)),
                         .end = rm_seconds(source->picture_end)};
    g_ptr_array_add(segment.packets, packet);
    return g_memdup2(&segment, sizeof segment);
}

RmSegment *rm_source_read(RmSource *source) {
    if (!source->ahead)
        return NULL;
    RmSegment *segment = g_new0(RmSegment, 1);
    int64_t start = time_of(source->ahead);
    segment->packets = g_ptr_array_new_with_free_func(free_packet);
    segment->keyed = is_keyframe(source->ahead);
    for (size_t bytes = 0; source->ahead;) {
        // A segment that is getting heavy ends at any keyframe, so that the next one can still be whole.
        bool ripe = time_of(source->ahead) >= start + SHORTEST_SEGMENT || bytes > SEGMENT_BYTES / 2 ||
                    !segment->keyed;
        if (bytes > SEGMENT_BYTES || (bytes && ripe && is_keyframe(source->ahead)))
            break;
        // New codec parameters reach only a decoder that has seen every packet.
        source->sequential |= av_packet_get_side_data(source->ahead, AV_PKT_DATA_NEW_EXTRADATA, NULL) != NULL;
        bytes += source->ahead->size + BYTES_PER_PACKET;
        g_ptr_array_add(segment->packets, source->ahead);
        source->ahead = read_video_packet(source);
    }
    segment->start = rm_seconds(start);
    segment->end = rm_seconds(source->ahead ? time_of(source->ahead) : source->picture_end);
    segment->next_keyframe = is_keyframe(source->ahead) ? av_packet_clone(source->ahead) : NULL;
    segment->whole = segment->keyed && !source->sequential && (segment->next_keyframe || !source->ahead);
    return segment;
}

void rm_segment_free(RmSegment *segment) {
    if (!segment)
        return;
    g_ptr_array_unref(segment->packets);
    av_packet_free(&segment->next_keyframe);
    g_free(segment);
}
