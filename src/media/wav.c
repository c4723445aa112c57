#include "media/wav.h"

#include "media/muxer.h"
#include "media/sound.h"

struct RmWav {
    RmMuxer muxer;
    int channels;
    int64_t written;
};

RmWav *rm_wav_open(const char *path, int channels, GError **error) {
    g_autoptr(RmWav) wav = g_memdup2(&(RmWav){.channels = channels}, sizeof(RmWav));
    if (!rm_muxer_open(&wav->muxer, "wav", path, error))
        return NULL;
    AVStream *stream = avformat_new_stream(wav->muxer.context, NULL);
    if (stream) {
        stream->codecpar->codec_type = AVMEDIA_TYPE_AUDIO;
        stream->codecpar->codec_id = AV_CODEC_ID_PCM_S16LE;
        stream->codecpar->sample_rate = RM_SOUND_RATE;
        stream->codecpar->ch_layout.nb_channels = channels;
    }
    return rm_muxer_accept(&wav->muxer,
                           stream ? avformat_write_header(wav->muxer.context, NULL) : AVERROR(ENOMEM), error)
               ? g_steal_pointer(&wav)
               : NULL;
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
        status = av_write_frame(wav->muxer.context, packet);
    }
    av_packet_free(&packet);
    return rm_muxer_accept(&wav->muxer, status, error);
}

bool rm_wav_finish(RmWav *wav, GError **error) {
    return rm_muxer_finish(&wav->muxer, error);
}

void rm_wav_free(RmWav *wav) {
    if (wav)
        rm_muxer_clear(&wav->muxer);
    g_free(wav);
}
