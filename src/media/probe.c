#include "media/probe.h"

#include "media/container.h"
#include "media/view.h"

static bool describe(AVFormatContext *container, RmProbe *probe, GError **error) {
    *probe = (RmProbe){.duration = rm_seconds(MAX(container->duration, 0))};
    for (int i = (int)container->nb_streams - 1; i >= 0; i--)
        if (container->streams[i]->codecpar->codec_type == AVMEDIA_TYPE_AUDIO)
            probe->channels = container->streams[i]->codecpar->ch_layout.nb_channels;
    AVStream *stream = rm_container_video(container);
    RmVideo video;
    if (!stream || !rm_container_describe(stream, &video, error))
        return !stream;
    RmRect size =
        rm_view_size(&video, &(AVFrame){.width = stream->codecpar->width,
                                        .height = stream->codecpar->height,
                                        .sample_aspect_ratio = stream->codecpar->sample_aspect_ratio});
    probe->rate = av_q2d(av_guess_frame_rate(container, stream, NULL));
    probe->width = size.width;
    probe->height = size.height;
    return true;
}

bool rm_probe(const char *path, RmProbe *probe, GError **error) {
    AVFormatContext *container = rm_container_open(path, NULL, error);
    bool described = container && describe(container, probe, error);
    bool stated = described && probe->duration > 0 &&
                  container->duration_estimation_method != AVFMT_DURATION_FROM_BITRATE;
    rm_container_close(container);
    if (!described || stated)
        return described || rm_blame(error, path);
    g_autoptr(RmSource) source = rm_source_open(path, 0, NULL, error);
    for (RmSegment *packet; source && (packet = rm_source_read_packet(source));)
        rm_segment_free(packet);
    probe->duration = source ? rm_source_position(source) : 0;
    return source != NULL;
}
