#include "media/subtitles.h"

#include "media/source.h"
#include "media/transcript.h"

static const AVStream *text_track(const AVFormatContext *container) {
    for (unsigned i = 0; i < container->nb_streams; i++) {
        const AVCodecDescriptor *kind = avcodec_descriptor_get(container->streams[i]->codecpar->codec_id);
        if (kind && kind->props & AV_CODEC_PROP_TEXT_SUB &&
            !(container->streams[i]->disposition & AV_DISPOSITION_FORCED))
            return container->streams[i];
    }
    return NULL;
}

// Decoders give an ASS event: its fourth field is the speaker, and its ninth the text.
static void add_event(GArray *captions, const char *event, double start, double end) {
    g_autofree char *valid = g_utf8_make_valid(event, -1);
    g_auto(GStrv) fields = g_strsplit(valid, ",", 9);
    if (g_strv_length(fields) < 9)
        return;
    g_autoptr(GRegex) breaks = g_regex_new("\\s*(\\\\[Nn]\\s*)+", 0, 0, NULL);
    rm_cues_add(captions, start, end, fields[3], NULL);
    rm_cue_at(captions, captions->len - 1)->text =
        g_regex_replace_literal(breaks, fields[8], -1, 0, "\n", 0, NULL);
}

static void decode(RmSubtitles *subtitles, const AVStream *stream, const AVPacket *packet, double start,
                   double end) {
    if (!subtitles->decoder) {
        subtitles->decoder = avcodec_alloc_context3(avcodec_find_decoder(stream->codecpar->codec_id));
        if (!subtitles->decoder || avcodec_parameters_to_context(subtitles->decoder, stream->codecpar) < 0 ||
            avcodec_open2(subtitles->decoder, NULL, NULL) < 0) {
            avcodec_free_context(&subtitles->decoder);
            return;
        }
    }
    AVSubtitle subtitle;
    int got = 0;
    if (avcodec_decode_subtitle2(subtitles->decoder, &subtitle, &got, (AVPacket *)packet) < 0 || !got)
        return;
    for (unsigned i = 0; i < subtitle.num_rects; i++)
        if (subtitle.rects[i]->ass)
            add_event(subtitles->captions, subtitle.rects[i]->ass, start, end);
    avsubtitle_free(&subtitle);
}

void rm_subtitles_feed(RmSubtitles *subtitles, const AVFormatContext *container, const AVPacket *packet) {
    const AVStream *stream = container->streams[packet->stream_index];
    if (stream->codecpar->codec_type != AVMEDIA_TYPE_SUBTITLE || stream != text_track(container) ||
        packet->pts == AV_NOPTS_VALUE || packet->duration <= 0 || !packet->size)
        return;
    subtitles->captions = subtitles->captions ? subtitles->captions : rm_cues_new();
    double start = rm_seconds(packet->pts), end = start + rm_seconds(packet->duration);
    // FFmpeg's decoder for WebVTT would drop the names.
    if (stream->codecpar->codec_id == AV_CODEC_ID_WEBVTT)
        rm_caption_add(subtitles->captions, start, end,
                       g_utf8_make_valid((const char *)packet->data, packet->size));
    else
        decode(subtitles, stream, packet, start, end);
}

void rm_subtitles_clear(RmSubtitles *subtitles) {
    avcodec_free_context(&subtitles->decoder);
    g_clear_pointer(&subtitles->captions, g_array_unref);
}
