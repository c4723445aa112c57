#include "media/container.h"

#include "base/limits.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <libavutil/avstring.h>

#define SOUND_ENDINGS "m4a", "mp3", "wav", "flac", "ogg", "opus", "aac", "wma"
const char *const rm_sound_endings[] = {SOUND_ENDINGS, NULL};
const char *const rm_recording_endings[] = {"mp4", "m4v", "mov",  "mkv", "webm",        "avi",
                                            "ts",  "mts", "m2ts", "mpg", "mpeg",        "flv",
                                            "wmv", "ogv", "mxf",  "3gp", SOUND_ENDINGS, NULL};

// Formats that hold their own media. Those that name other files, such as concat and HLS, are left out.
static const char FORMATS[] =
    "mov,matroska,avi,mpegts,mpeg,flv,asf,ogg,mxf,nut,ivf,dv,gif,yuv4mpegpipe,h264,hevc,"
    "wav,w64,mp3,flac,aac,aiff,caf,amr";

static void *silence_ffmpeg(G_GNUC_UNUSED void *unused) {
    av_log_set_level(AV_LOG_QUIET);
    return NULL;
}

bool rm_is_address(const char *source) {
    return g_regex_match_simple("^(rtsps?|https?|rtmps?|srt|tcp|udp)://", source, G_REGEX_RAW, 0);
}

char *rm_source_name(const char *source) {
    g_autoptr(GRegex) secrets = g_regex_new("(?<=://)[^/]*@|[?#].*", G_REGEX_RAW, 0, NULL);
    return rm_is_address(source) ? g_regex_replace_literal(secrets, source, -1, 0, "", 0, NULL)
                                 : g_strdup(source);
}

static AVFormatContext *open_stream(const char *source, const AVIOInterruptCB *patience, GError **error) {
    bool remote = rm_is_address(source);
    g_autofree char *address = g_strconcat(remote ? "" : "file:", source, NULL);
    AVDictionary *options = NULL;
    av_dict_set(&options, "protocol_whitelist",
                remote ? "http,https,tcp,tls,udp,rtp,rtmp,rtmps,srt,crypto" : "file,crypto", 0);
    av_dict_set(&options, "format_whitelist",
                "hls,rtsp,mpegts,mov,flv,matroska,nut,mpjpeg,h264,hevc,aac,ac3,mp3,webvtt", 0);
    av_dict_parse_string(&options,
                         "rtsp_flags=prefer_tcp:live_start_index=-1:analyzeduration=500000:tls_verify=1", "=",
                         ":", 0);
    AVFormatContext *container = avformat_alloc_context();
    if (container)
        container->interrupt_callback = *patience;
    int status = container ? avformat_open_input(&container, address, NULL, &options) : AVERROR(ENOMEM);
    av_dict_free(&options);
    if (status >= 0 && (status = avformat_find_stream_info(container, NULL)) >= 0)
        return container;
    avformat_close_input(&container);
    (void)rm_fail(error, "%s", status == AVERROR_EXIT ? "it does not answer" : av_err2str(status));
    return NULL;
}

static bool open_bytes(const char *path, const AVIOInterruptCB *patience, AVIOContext **bytes,
                       GError **error) {
    bool piped = g_str_equal(path, "-");
    GStatBuf file;
    if (!piped && g_stat(path, &file) == 0 && S_ISREG(file.st_mode) && file.st_size == 0)
        return rm_fail(error, "the file is empty");
    // Without the prefix, FFmpeg reads a protocol in any name that has a colon.
    g_autofree char *address = piped ? g_strdup("pipe:0") : g_strconcat("file:", path, NULL);
    if (piped && patience && fstat(0, &file) == 0 &&
        S_ISFIFO(file.st_mode)) // or a silent pipe could not be left
        fcntl(0, F_SETFL, fcntl(0, F_GETFL) | O_NONBLOCK);
    int status = avio_open2(bytes, address, AVIO_FLAG_READ, patience, NULL);
    return status >= 0 || rm_fail(error, "%s", av_err2str(status));
}

static bool open_format(AVFormatContext **container, AVIOContext *bytes, const char *path, bool live,
                        GError **error) {
    const AVInputFormat *format = NULL;
    // Only the ending goes to the probe, which would take "%d" in a name for a series of pictures.
    const char *ending = strrchr(path, '.');
    int score = av_probe_input_buffer2(bytes, &format, ending ? ending : "", NULL, 0, 0);
    if (score < 0 || av_match_list(format->name, FORMATS, ',') <= 0)
        return rm_fail(error, "not a video or sound recording");
    *container = avformat_alloc_context();
    if (!*container)
        return rm_fail(error, "out of memory");
    (*container)->pb = bytes;
    if (live && !bytes->seekable)
        (*container)->max_analyze_duration = AV_TIME_BASE / 2;
    (*container)->protocol_whitelist = av_strdup("none");
    int status = avformat_open_input(container, "", format, NULL);
    if (status >= 0)
        status = avformat_find_stream_info(*container, NULL);
    if (status >= 0 && (*container)->nb_streams)
        return true;
    if (score <= AVPROBE_SCORE_EXTENSION)
        return rm_fail(error, "not a video or sound recording");
    if (av_match_name("mov", format->name))
        return rm_fail(error, "the recording is unfinished or cut off: this MP4 has no readable index");
    return rm_fail(error, "the recording is too damaged to open");
}

AVFormatContext *rm_container_open(const char *path, const AVIOInterruptCB *patience, GError **error) {
    static GOnce once = G_ONCE_INIT;
    g_once(&once, silence_ffmpeg, NULL);
    if (patience && (rm_is_address(path) || g_str_has_suffix(path, ".m3u8")))
        return open_stream(path, patience, error);
    AVIOContext *bytes = NULL;
    AVFormatContext *container = NULL;
    if (open_bytes(path, patience, &bytes, error) && open_format(&container, bytes, path, patience, error))
        return container;
    avformat_close_input(&container);
    avio_closep(&bytes);
    return NULL;
}

void rm_container_close(AVFormatContext *container) {
    AVIOContext *bytes = container && container->flags & AVFMT_FLAG_CUSTOM_IO ? container->pb : NULL;
    avformat_close_input(&container);
    avio_closep(&bytes);
}

// The stream that the file marks as its default, else the largest.
static int64_t rank(const AVStream *stream) {
    return (stream->disposition & AV_DISPOSITION_DEFAULT ? 1LL << 62 : 0) +
           (int64_t)stream->codecpar->width * stream->codecpar->height;
}

AVStream *rm_container_video(const AVFormatContext *container) {
    AVStream *best = NULL;
    for (unsigned i = 0; i < container->nb_streams; i++) {
        AVStream *stream = container->streams[i];
        if (stream->codecpar->codec_type == AVMEDIA_TYPE_VIDEO &&
            !(stream->disposition & AV_DISPOSITION_ATTACHED_PIC) && (!best || rank(stream) > rank(best)))
            best = stream;
    }
    return best;
}

static const int32_t *display_matrix(const AVStream *stream) {
#if LIBAVFORMAT_VERSION_INT < AV_VERSION_INT(60, 15, 100)
    const AVPacketSideData *all = stream->side_data;
    int count = stream->nb_side_data;
#else
    const AVPacketSideData *all = stream->codecpar->coded_side_data;
    int count = stream->codecpar->nb_coded_side_data;
#endif
    for (int i = 0; i < count; i++)
        if (all[i].type == AV_PKT_DATA_DISPLAYMATRIX && all[i].size >= 9 * sizeof(int32_t))
            return (const int32_t *)all[i].data;
    return NULL;
}

bool rm_container_describe(const AVStream *stream, RmVideo *video, GError **error) {
    const AVCodecParameters *parameters = stream->codecpar;
    *video = (RmVideo){.codec = avcodec_find_decoder(parameters->codec_id),
                       .parameters = parameters,
                       .pixel_aspect = stream->sample_aspect_ratio};
    if (!video->codec)
        return rm_fail(error, "FFmpeg has no decoder for its video (%s)",
                       avcodec_get_name(parameters->codec_id));
    if ((int64_t)parameters->width * parameters->height > RM_MAX_FRAME_PIXELS)
        return rm_fail(error, "its picture is past the limit of %lld megapixels", RM_MAX_FRAME_PIXELS >> 20);
    // The matrix takes (x, y) to (m[0] x + m[3] y, m[1] x + m[4] y).
    const int32_t *m = display_matrix(stream);
    if (m) {
        video->transposed = llabs(m[1]) > llabs(m[0]);
        video->flipped_across = m[video->transposed ? 3 : 0] < 0;
        video->flipped_down = m[video->transposed ? 1 : 4] < 0;
    }
    return true;
}
