#include "media/remux.h"

#include "media/container.h"
#include "media/muxer.h"

#include <math.h>

static bool add_chapters(RmMuxer *muxer, const GArray *chapters, GError **error) {
    AVFormatContext *context = muxer->context;
    for (const RmCue *cue = rm_cue_at(chapters, 0); cue < rm_cue_at(chapters, chapters->len); cue++) {
        AVChapter chapter = {cue - rm_cue_at(chapters, 0),
                             {1, 1000},
                             llround(cue->start * 1000),
                             llround(cue->end * 1000),
                             NULL};
        av_dict_set(&chapter.metadata, "title", cue->text, 0);
        AVChapter *own = av_memdup(&chapter, sizeof chapter);
        if (!rm_muxer_accept(
                muxer,
                own ? av_dynarray_add_nofree(&context->chapters, (int *)&context->nb_chapters, own)
                    : AVERROR(ENOMEM),
                error))
            return false;
    }
    return true;
}

static bool copy_stream(RmMuxer *muxer, const AVStream *from, AVStream **to, GError **error) {
    if (avformat_query_codec(muxer->context->oformat, from->codecpar->codec_id, FF_COMPLIANCE_NORMAL) != 1)
        return rm_fail(error,
                       "an MP4 cannot hold the recording's %s without re-encoding; export ffmetadata instead",
                       avcodec_get_name(from->codecpar->codec_id));
    AVStream *stream = *to = avformat_new_stream(muxer->context, NULL);
    if (!rm_muxer_accept(muxer,
                         stream ? avcodec_parameters_copy(stream->codecpar, from->codecpar) : AVERROR(ENOMEM),
                         error) ||
        !stream)
        return false;
    stream->codecpar->codec_tag =
        stream->codecpar->codec_tag == MKTAG('h', 'v', 'c', '1') ? stream->codecpar->codec_tag : 0;
    stream->time_base = from->time_base;
    stream->disposition = from->disposition;
    stream->sample_aspect_ratio = from->sample_aspect_ratio;
    av_dict_copy(&stream->metadata, from->metadata, 0);
#if LIBAVFORMAT_VERSION_INT <                                                                                \
    AV_VERSION_INT(60, 15, 100) // later, the rotation is among the codec's parameters
    for (int i = 0; i < from->nb_side_data; i++) {
        uint8_t *data = av_stream_new_side_data(stream, from->side_data[i].type, from->side_data[i].size);
        if (data)
            memcpy(data, from->side_data[i].data, from->side_data[i].size);
    }
#endif
    return true;
}

static bool copy_packets(AVFormatContext *input, AVStream *const *streams, unsigned count, RmMuxer *muxer,
                         const RmProgress *progress, GError **error) {
    AVPacket *packet = av_packet_alloc();
    int status = packet ? 0 : AVERROR(ENOMEM);
    bool going = true;
    for (int read = 1; going && status >= 0 && (status = av_read_frame(input, packet)) >= 0;
         av_packet_unref(packet), read++) {
        const AVStream *from = input->streams[packet->stream_index],
                       *to = (unsigned)from->index < count ? streams[from->index] : NULL;
        if (!to)
            continue;
        int64_t origin = input->start_time == AV_NOPTS_VALUE
                             ? 0
                             : av_rescale_q(input->start_time, AV_TIME_BASE_Q, from->time_base);
        packet->pts -= packet->pts == AV_NOPTS_VALUE ? 0 : origin;
        packet->dts -= packet->dts == AV_NOPTS_VALUE ? 0 : origin;
        packet->stream_index = to->index;
        av_packet_rescale_ts(packet, from->time_base, to->time_base);
        double share = input->duration > 0
                           ? (double)packet->pts * av_q2d(to->time_base) / rm_seconds(input->duration)
                           : 0;
        status = av_interleaved_write_frame(muxer->context, packet);
        going = read % 1000 || rm_progress(progress, "Copying", CLAMP(share, 0, 1), error);
    }
    av_packet_free(&packet);
    return going && (status == AVERROR_EOF || rm_muxer_accept(muxer, status, error));
}

static bool copy_all(AVFormatContext *input, const GArray *chapters, const char *path,
                     const RmProgress *progress, GError **error) {
    g_auto(RmMuxer) muxer = {0};
    unsigned count = input->nb_streams;
    g_autofree AVStream **streams = g_new0(AVStream *, count);
    if (!rm_muxer_open(&muxer, "mp4", path, error) || !add_chapters(&muxer, chapters, error))
        return false;
    for (unsigned i = 0; i < count; i++)
        if ((input->streams[i] == rm_container_video(input) ||
             input->streams[i]->codecpar->codec_type == AVMEDIA_TYPE_AUDIO) &&
            !copy_stream(&muxer, input->streams[i], &streams[i], error))
            return false;
    return rm_muxer_accept(&muxer, avformat_write_header(muxer.context, NULL), error) &&
           copy_packets(input, streams, count, &muxer, progress, error) && rm_muxer_finish(&muxer, error);
}

bool rm_remux(const char *recording, const GArray *chapters, const char *path, const RmProgress *progress,
              GError **error) {
    AVFormatContext *input = rm_container_open(recording, NULL, error);
    bool copied = input ? copy_all(input, chapters, path, progress, error) : rm_blame(error, recording);
    rm_container_close(input);
    return copied;
}
