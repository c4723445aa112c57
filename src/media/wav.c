#include "media/wav.h"

#include "media/sound.h"

#include <glib/gstdio.h>

struct RmWav {
    char *path;
    AVFormatContext *muxer;
    int channels;
    int64_t written;
    bool unfinished;
};

static bool succeeded(const RmWav *wav, int status, GError **error) {
    return status >= 0 || rm_fail(error, "%s: cannot write the sound: %s", wav->path, av_err2str(status));
}

RmWav *rm_wav_open(const char *path, int channels, GError **error) {
    g_autoptr(RmWav) wav = g_memdup2(&(RmWav){.path = g_strdup(path), .channels = channels}, sizeof(RmWav));
    g_autofree char *url = g_strconcat("file:", path, NULL);
    if (!succeeded(wav, avformat_alloc_output_context2(&wav->muxer, NULL, "wav", url), error))
        return NULL;
    AVStream *stream = avformat_new_stream(wav->muxer, NULL);
    if (!succeeded(wav, stream ? avio_open(&wav->muxer->pb, url, AVIO_FLAG_WRITE) : AVERROR(ENOMEM), error) ||
        !stream)
        return NULL;
    wav->unfinished = true;
    stream->codecpar->codec_type = AVMEDIA_TYPE_AUDIO;
    stream->codecpar->codec_id = AV_CODEC_ID_PCM_S16LE;
    stream->codecpar->sample_rate = RM_SOUND_RATE;
    stream->codecpar->ch_layout.nb_channels = channels;
    return succeeded(wav, avformat_write_header(wav->muxer, NULL), error) ? g_steal_pointer(&wav) : NULL;
}

bool rm_wav_add(RmWav *wav, const float *samples, int count, GError **error) {
    AVPacket *packet = av_packet_alloc();
    int status =
        packet ? av_new_packet(packet, count * wav->channels * (int)sizeof(int16_t)) : AVERROR(ENOMEM);
    if (packet && status >= 0) {
        for (int i = 0; i < count * wav->channels; i++)
            ((int16_t *)packet->data)[i] = GINT16_TO_LE((int16_t)(CLAMP(samples[i], -1, 1) * G_MAXINT16));
        packet->pts = packet->dts = wav->written;
        wav->written += count;
        status = av_write_frame(wav->muxer, packet);
    }
    av_packet_free(&packet);
    return succeeded(wav, status, error);
}

bool rm_wav_finish(RmWav *wav, GError **error) {
    wav->unfinished = !succeeded(wav, av_write_trailer(wav->muxer), error) ||
                      !succeeded(wav, avio_closep(&wav->muxer->pb), error);
    return !wav->unfinished;
}

void rm_wav_free(RmWav *wav) {
    if (!wav)
        return;
    if (wav->muxer)
        avio_closep(&wav->muxer->pb);
    avformat_free_context(wav->muxer);
    if (wav->unfinished)
        g_remove(wav->path);
    g_free(wav->path);
    g_free(wav);
}
