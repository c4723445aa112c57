#include "media/decoder.h"

#include "base/limits.h"

struct RmDecoder {
    AVCodecContext *context;
    AVFrame *frame;
    RmFrameFunc receive;
    void *user;
    int failures;
    int64_t last_time, last_step;
};

RmDecoder *rm_decoder_new(const RmVideo *video, int threads, RmFrameFunc receive, void *user,
                          GError **error) {
    g_autoptr(RmDecoder) decoder = g_new(RmDecoder, 1);
    *decoder = (RmDecoder){.context = avcodec_alloc_context3(video->codec),
                           .frame = av_frame_alloc(),
                           .receive = receive,
                           .user = user};
    AVCodecContext *context = decoder->context;
    int status = context && decoder->frame ? avcodec_parameters_to_context(context, video->parameters)
                                           : AVERROR(ENOMEM);
    if (status >= 0) {
        context->thread_count = threads;
        context->pkt_timebase = AV_TIME_BASE_Q;
        context->max_pixels = RM_MAX_FRAME_PIXELS;
        status = avcodec_open2(context, video->codec, NULL);
    }
    if (status >= 0)
        return g_steal_pointer(&decoder);
    (void)rm_fail(error, "cannot decode its video: %s", av_err2str(status));
    return NULL;
}

void rm_decoder_free(RmDecoder *decoder) {
    if (!decoder)
        return;
    avcodec_free_context(&decoder->context);
    av_frame_free(&decoder->frame);
    g_free(decoder);
}

// In formats with no presentation times, the frames that a drain releases have no time at all.
static void complete_time(RmDecoder *decoder, AVFrame *frame) {
    if (frame->best_effort_timestamp == AV_NOPTS_VALUE)
        frame->best_effort_timestamp = decoder->last_time + decoder->last_step;
    decoder->last_step = frame->best_effort_timestamp - decoder->last_time;
    decoder->last_time = frame->best_effort_timestamp;
}

bool rm_decoder_send(RmDecoder *decoder, const AVPacket *packet, GError **error) {
    // Each call ends with every frame received, so sending never answers "try again".
    decoder->failures += avcodec_send_packet(decoder->context, packet) < 0;
    for (int failed = 0, status; failed <= decoder->context->thread_count;) {
        status = avcodec_receive_frame(decoder->context, decoder->frame);
        if (status == AVERROR(EAGAIN) || status == AVERROR_EOF)
            break;
        if (status < 0) { // each thread may have a failure of its own to report before more frames come
            failed++;
            decoder->failures++;
            continue;
        }
        complete_time(decoder, decoder->frame);
        if (!decoder->receive(decoder->user, decoder->frame, error))
            return false;
    }
    if (!packet)
        avcodec_flush_buffers(decoder->context);
    return true;
}

void rm_decoder_skip_deblocking(RmDecoder *decoder, bool skip) {
    decoder->context->skip_loop_filter = skip ? AVDISCARD_NONKEY : AVDISCARD_DEFAULT;
}

void rm_decoder_skip_leaves(RmDecoder *decoder, bool skip) {
    decoder->context->skip_frame = skip ? AVDISCARD_NONREF : AVDISCARD_DEFAULT;
}

int rm_decoder_failures(const RmDecoder *decoder) {
    return decoder->failures;
}
