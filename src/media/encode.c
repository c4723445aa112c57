#include "media/encode.h"

#include "base/limits.h"
#include "media/muxer.h"

#include <libavcodec/avcodec.h>

#include <libavutil/opt.h>
#include <libswscale/swscale.h>

enum { KEYFRAME_SECONDS = 10, FASTEST_RATE = 1000 };

struct RmEncoder {
    RmMuxer muxer;
    AVCodecContext *codec, *sound; // the second is NULL for a silent video
    GArray *samples;               // too few yet for a frame of sound
    int64_t sample_count;
    struct SwsContext *converter;
    AVFrame *frame;
    AVPacket *packet;
    int64_t frame_count;
};

static bool succeeded(const RmEncoder *encoder, int status, GError **error) {
    return rm_muxer_accept(&encoder->muxer, status, error);
}

static bool allocated(const RmEncoder *encoder, bool all_there, GError **error) {
    return all_there || rm_fail(error, "%s: not enough memory to write the video", encoder->muxer.file->path);
}

static bool open_codec(RmEncoder *encoder, int width, int height, int rate, bool is_film, GError **error) {
    const AVCodec *x264 = avcodec_find_encoder_by_name("libx264");
    if (!x264)
        return rm_fail(error, "%s: this FFmpeg was built without the libx264 encoder",
                       encoder->muxer.file->path);
    AVCodecContext *codec = encoder->codec = avcodec_alloc_context3(x264);
    if (!allocated(encoder, codec, error))
        return false;
    codec->width = width;
    codec->height = height;
    codec->pix_fmt = AV_PIX_FMT_YUV420P;
    codec->colorspace = AVCOL_SPC_SMPTE170M; // what swscale converts to by default
    codec->color_range = AVCOL_RANGE_MPEG;
    codec->time_base = (AVRational){1, rate};
    codec->framerate = (AVRational){rate, 1};
    codec->gop_size = KEYFRAME_SECONDS * rate;
    codec->max_b_frames = 0;
    codec->thread_count = !is_film; // generated data must not depend on the number of cores
    codec->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
    codec->log_level_offset = AV_LOG_TRACE; // x264 would print its statistics
    av_opt_set(codec->priv_data, "preset", is_film ? "veryfast" : "ultrafast", 0);
    // With a constant quantiser, a still picture is not refined frame after frame, so it costs a few bytes.
    av_opt_set(codec->priv_data, "x264-params", is_film ? "crf=20" : "qp=23:scenecut=0:deblock=-1,-1", 0);
    return succeeded(encoder, avcodec_open2(codec, x264, NULL), error);
}

static bool make_buffers(RmEncoder *encoder, GError **error) {
    int width = encoder->codec->width, height = encoder->codec->height;
    encoder->converter = sws_getContext(width, height, AV_PIX_FMT_RGB24, width, height, AV_PIX_FMT_YUV420P,
                                        SWS_BILINEAR, NULL, NULL, NULL);
    encoder->packet = av_packet_alloc();
    AVFrame *frame = encoder->frame = av_frame_alloc();
    if (!allocated(encoder, encoder->converter && encoder->packet && frame, error))
        return false;
    frame->width = width;
    frame->height = height;
    frame->format = AV_PIX_FMT_YUV420P;
    return succeeded(encoder, av_frame_get_buffer(frame, 0), error);
}

static bool add_stream(RmEncoder *encoder, const AVCodecContext *codec, GError **error) {
    AVStream *stream = avformat_new_stream(encoder->muxer.context, NULL);
    if (!allocated(encoder, stream, error))
        return false;
    stream->time_base = codec->time_base;
    stream->avg_frame_rate = codec->framerate;
    return succeeded(encoder, avcodec_parameters_from_context(stream->codecpar, codec), error);
}

static bool open_sound(RmEncoder *encoder, GError **error) {
    AVCodecContext *codec = encoder->sound = avcodec_alloc_context3(avcodec_find_encoder(AV_CODEC_ID_AAC));
    if (!allocated(encoder, codec, error))
        return false;
    codec->sample_fmt = AV_SAMPLE_FMT_FLTP;
    codec->sample_rate = RM_FILM_SOUND_RATE;
    codec->ch_layout = (AVChannelLayout)AV_CHANNEL_LAYOUT_MONO;
    codec->bit_rate = 128000;
    codec->time_base = (AVRational){1, RM_FILM_SOUND_RATE};
    codec->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
    codec->log_level_offset = AV_LOG_TRACE;
    av_opt_set(codec->priv_data, "aac_coder", "fast", 0);
    encoder->samples = g_array_new(false, false, sizeof(float));
    return succeeded(encoder, avcodec_open2(codec, NULL, NULL), error) && add_stream(encoder, codec, error);
}

static bool is_encodable(int width, int height, int rate, GError **error) {
    if (width < 2 || height < 2 || width % 2 || height % 2 || (int64_t)width * height > RM_MAX_FRAME_PIXELS)
        return rm_misuse(
            error,
            "cannot write a video of %dx%d: its sides must be even, and it may have up to %lld megapixels",
            width, height, RM_MAX_FRAME_PIXELS >> 20);
    return (rate >= 1 && rate <= FASTEST_RATE) ||
           rm_misuse(error, "a video's rate must be from 1 to %d frames a second, not %d", FASTEST_RATE,
                     rate);
}

static RmEncoder *open_encoder(const char *path, int width, int height, int rate, bool is_film,
                               GError **error) {
    g_autoptr(RmEncoder) encoder = g_new0(RmEncoder, 1);
    return is_encodable(width, height, rate, error) && rm_muxer_open(&encoder->muxer, "mp4", path, error) &&
                   open_codec(encoder, width, height, rate, is_film, error) && make_buffers(encoder, error) &&
                   add_stream(encoder, encoder->codec, error) && (!is_film || open_sound(encoder, error)) &&
                   succeeded(encoder, avformat_write_header(encoder->muxer.context, NULL), error)
               ? g_steal_pointer(&encoder)
               : NULL;
}

RmEncoder *rm_encoder_open(const char *path, int width, int height, int rate, GError **error) {
    return open_encoder(path, width, height, rate, false, error);
}

RmEncoder *rm_encoder_open_film(const char *path, int width, int height, int rate, GError **error) {
    return open_encoder(path, width, height, rate, true, error);
}

// With no `frame`, drains the codec.
static bool encode(RmEncoder *encoder, AVCodecContext *codec, const AVFrame *frame, GError **error) {
    int status = avcodec_send_frame(codec, frame);
    while (status >= 0) {
        status = avcodec_receive_packet(codec, encoder->packet);
        if (status == AVERROR(EAGAIN) || status == AVERROR_EOF)
            return true;
        if (status < 0)
            break;
        int stream = encoder->packet->stream_index = codec == encoder->sound;
        encoder->packet->duration = stream ? encoder->packet->duration : 1;
        av_packet_rescale_ts(encoder->packet, codec->time_base,
                             encoder->muxer.context->streams[stream]->time_base);
        status = av_interleaved_write_frame(encoder->muxer.context, encoder->packet);
    }
    return succeeded(encoder, status, error);
}

static bool encode_next(RmEncoder *encoder, GError **error) {
    encoder->frame->pts = encoder->frame_count++;
    return encode(encoder, encoder->codec, encoder->frame, error);
}

bool rm_encoder_add(RmEncoder *encoder, const RmImage *image, GError **error) {
    AVFrame *frame = encoder->frame;
    if (image->width != frame->width || image->height != frame->height)
        return rm_misuse(error, "%s: a frame of %dx%d does not fit a video of %dx%d",
                         encoder->muxer.file->path, image->width, image->height, frame->width, frame->height);
    if (!succeeded(encoder, av_frame_make_writable(frame), error))
        return false;
    sws_scale(encoder->converter, (const uint8_t *[4]){image->pixels}, (int[4]){image->width * 3}, 0,
              image->height, frame->data, frame->linesize);
    return encode_next(encoder, error);
}

bool rm_encoder_takes(const RmEncoder *encoder, const AVFrame *frame) {
    bool same_colours =
        frame->color_range != AVCOL_RANGE_JPEG &&
        sws_getCoefficients(frame->colorspace)[0] == sws_getCoefficients(encoder->codec->colorspace)[0];
    return same_colours && frame->format == encoder->frame->format && frame->width == encoder->frame->width &&
           frame->height == encoder->frame->height;
}

bool rm_encoder_add_frame(RmEncoder *encoder, const AVFrame *frame, GError **error) {
    return succeeded(encoder, av_frame_make_writable(encoder->frame), error) &&
           succeeded(encoder, av_frame_copy(encoder->frame, frame), error) && encode_next(encoder, error);
}

static bool has_frames(const RmEncoder *encoder, GError **error) {
    return encoder->frame_count > 0 ||
           rm_misuse(error, "%s: the video has no frames yet", encoder->muxer.file->path);
}

bool rm_encoder_repeat(RmEncoder *encoder, GError **error) {
    return has_frames(encoder, error) && encode_next(encoder, error);
}

// Encodes the samples that are waiting, for as long as there are at least so many.
static bool encode_sound(RmEncoder *encoder, guint least, GError **error) {
    bool encoded = true;
    while (encoded && encoder->samples->len >= least) {
        AVFrame *frame = av_frame_alloc();
        if (!allocated(encoder, frame, error) || !frame)
            return false;
        frame->format = encoder->sound->sample_fmt;
        frame->ch_layout = encoder->sound->ch_layout;
        frame->nb_samples = MIN((int)encoder->samples->len, encoder->sound->frame_size);
        frame->pts = encoder->sample_count;
        encoder->sample_count += frame->nb_samples;
        if ((encoded = succeeded(encoder, av_frame_get_buffer(frame, 0), error)))
            memcpy(frame->data[0], encoder->samples->data, frame->nb_samples * sizeof(float));
        g_array_remove_range(encoder->samples, 0, frame->nb_samples);
        encoded = encoded && encode(encoder, encoder->sound, frame, error);
        av_frame_free(&frame);
    }
    return encoded;
}

bool rm_encoder_add_sound(RmEncoder *encoder, const float *samples, int count, GError **error) {
    g_array_append_vals(encoder->samples, samples, count);
    return encode_sound(encoder, encoder->sound->frame_size, error);
}

bool rm_encoder_finish(RmEncoder *encoder, GError **error) {
    return has_frames(encoder, error) && encode(encoder, encoder->codec, NULL, error) &&
           (!encoder->sound ||
            (encode_sound(encoder, 1, error) && encode(encoder, encoder->sound, NULL, error))) &&
           rm_muxer_finish(&encoder->muxer, error);
}

void rm_encoder_free(RmEncoder *encoder) {
    if (!encoder)
        return;
    rm_muxer_clear(&encoder->muxer);
    avcodec_free_context(&encoder->sound);
    g_clear_pointer(&encoder->samples, g_array_unref);
    avcodec_free_context(&encoder->codec);
    sws_freeContext(encoder->converter);
    av_frame_free(&encoder->frame);
    av_packet_free(&encoder->packet);

    g_free(encoder);
}
