#include "media/sound.h"

#include "base/limits.h"

#include <libswresample/swresample.h>
#include <math.h>

// In seconds. Timestamps wobble, so sound runs on unless they differ from its own count by more than the
// first. One of several tracks may lag behind another in the file by the second.
static const double WOBBLE = 0.1;
enum { LONGEST_LAG = 15, BATCH = 16000, MOST_FAILURES = 16 };

// Floats can hold anything, and one NaN would spread through every sum.
static const float LOUDEST = 16;

typedef struct {
    AVCodecContext *decoder; // NULL for a track that is left out
    SwrContext *resampler;
    int format, rate, channels; // that the resampler takes
    int64_t cursor;             // where its next sample belongs
} Track;

struct RmSound {
    RmSoundSink sink;
    GHashTable *tracks; // by stream index
    int heard, channels;
    bool decoded; // any of it
    AVFrame *frame;
    GArray *converted, *mix;
    int64_t sent, end; // `mix` starts at sample `sent`
    GArray *damage;
};

static void free_track(void *data) {
    Track *track = data;
    avcodec_free_context(&track->decoder);
    swr_free(&track->resampler);
    g_free(track);
}

RmSound *rm_sound_new(RmSoundSink sink) {
    sink.rate = sink.rate ? sink.rate : RM_SOUND_RATE;
    RmSound sound = {.sink = sink,
                     .tracks = g_hash_table_new_full(NULL, NULL, NULL, free_track),
                     .channels = !sink.apart,
                     .frame = av_frame_alloc(),
                     .converted = g_array_new(false, false, sizeof(float)),
                     .mix = g_array_new(false, true, sizeof(float)),
                     .sent = llround(sink.wanted.start * sink.rate),
                     .end = llround(fmin(sink.wanted.end ? sink.wanted.end : INFINITY, G_MAXINT) * sink.rate),
                     .damage = g_array_new(false, false, sizeof(RmInterval))};
    return g_memdup2(&sound, sizeof sound);
}

void rm_sound_free(RmSound *sound) {
    if (!sound)
        return;
    g_hash_table_unref(sound->tracks);
    av_frame_free(&sound->frame);
    g_array_unref(sound->converted);
    g_array_unref(sound->mix);
    g_array_unref(sound->damage);
    g_free(sound);
}

static const char *language_of(const AVStream *stream) {
    const AVDictionaryEntry *tag = av_dict_get(stream->metadata, "language", NULL, 0);
    return tag && !g_str_equal(tag->value, "und") ? tag->value : NULL;
}

static bool is_heard(const RmSound *sound, const AVFormatContext *container, const AVStream *stream) {
    const AVStream *main = stream;
    for (int i = (int)container->nb_streams - 1; i >= 0; i--) {
        const AVStream *other = container->streams[i];
        if (other->codecpar->codec_type == AVMEDIA_TYPE_AUDIO &&
            (other->disposition & AV_DISPOSITION_DEFAULT) >= (main->disposition & AV_DISPOSITION_DEFAULT))
            main = other;
    }
    bool dubbed =
        language_of(stream) && language_of(main) && !g_str_equal(language_of(stream), language_of(main));
    return stream == main ||
           !(sound->sink.apart || dubbed ||
             stream->disposition & (AV_DISPOSITION_COMMENT | AV_DISPOSITION_VISUAL_IMPAIRED));
}

static void open_tracks(RmSound *sound, const AVFormatContext *container) {
    for (unsigned i = 0; i < container->nb_streams; i++) {
        const AVStream *stream = container->streams[i];
        if (stream->codecpar->codec_type != AVMEDIA_TYPE_AUDIO ||
            g_hash_table_contains(sound->tracks, GINT_TO_POINTER(i)))
            continue;
        Track *track = g_new0(Track, 1);
        g_hash_table_insert(sound->tracks, GINT_TO_POINTER(i), track);
        const AVCodec *codec = avcodec_find_decoder(stream->codecpar->codec_id);
        if (!is_heard(sound, container, stream))
            continue;
        sound->heard++;
        if (!codec || !(track->decoder = avcodec_alloc_context3(codec)))
            continue;
        track->decoder->pkt_timebase = AV_TIME_BASE_Q;
        if (avcodec_parameters_to_context(track->decoder, stream->codecpar) < 0 ||
            avcodec_open2(track->decoder, codec, NULL) < 0)
            avcodec_free_context(&track->decoder);
    }
}

// Sends everything before that sample.
static bool send_until(RmSound *sound, int64_t until, GError **error) {
    while (sound->sent < MIN(until, sound->end)) {
        int count = (int)MIN(MIN(until, sound->end) - sound->sent, BATCH);
        guint values = count * sound->channels;
        g_array_set_size(sound->mix, MAX(sound->mix->len, values));
        if (!sound->sink.receive(sound->sink.user, (float *)sound->mix->data, count, sound->channels, error))
            return false;
        g_array_remove_range(sound->mix, 0, values);
        sound->sent += count;
    }
    return true;
}

// A NULL frame takes what the resampler still holds.
static bool mix_in(RmSound *sound, Track *track, const AVFrame *frame, GError **error) {
    if (!track->resampler)
        return true;
    int given = frame ? frame->nb_samples : 0, channels = sound->channels;
    int room = MAX(swr_get_out_samples(track->resampler, given), 0);
    g_array_set_size(sound->converted, room * channels);
    int count = room ? swr_convert(track->resampler, (uint8_t **)&sound->converted->data, room,
                                   frame ? (const uint8_t **)frame->extended_data : NULL, given)
                     : 0;
    if (track->cursor > (int64_t)RM_MAX_SOUND_HOURS * 3600 * sound->sink.rate)
        return rm_fail(error, "its sound is past the limit of %d hours", RM_MAX_SOUND_HOURS);
    int64_t settled = track->cursor - (sound->heard > 1 ? LONGEST_LAG * sound->sink.rate : 0);
    if (settled >= sound->sent + BATCH && !send_until(sound, settled, error))
        return false;
    int64_t start = track->cursor - sound->sent, late = MAX(-start, 0);
    if (late < count && track->cursor < sound->end) {
        g_array_set_size(sound->mix, MAX(sound->mix->len, (start + count) * channels));
        float *mix = (float *)sound->mix->data + (start + late) * channels;
        const float *own = (float *)sound->converted->data + late * channels;
        for (int64_t i = 0; i < (count - late) * channels; i++)
            mix[i] += fabsf(own[i]) <= LOUDEST ? own[i] : 0;
    }
    track->cursor += MAX(count, 0);
    return true;
}

// Channels count alike, whatever the file calls them: a microphone array's third is no loudspeaker.
static bool fit_resampler(RmSound *sound, Track *track, const AVFrame *frame, GError **error) {
    int channels = frame->ch_layout.nb_channels;
    if (frame->format == track->format && frame->sample_rate == track->rate && channels == track->channels)
        return true;
    if (channels > RM_MAX_CHANNELS)
        return rm_fail(error, "its sound is past the limit of %d channels", RM_MAX_CHANNELS);
    if (sound->sink.apart && sound->channels && channels != sound->channels)
        return rm_fail(error, "its number of channels changes from %d to %d", sound->channels, channels);
    if (!mix_in(sound, track, NULL, error))
        return false;
    sound->channels = sound->sink.apart ? channels : 1;
    sound->decoded = true;
    track->format = frame->format;
    track->rate = frame->sample_rate;
    track->channels = channels;
    double weights[RM_MAX_CHANNELS];
    for (int c = 0; c < channels; c++)
        weights[c] = 1.0 / channels;
    swr_free(&track->resampler);
    int status =
        swr_alloc_set_opts2(&track->resampler, &(AVChannelLayout){.nb_channels = sound->channels},
                            AV_SAMPLE_FMT_FLT, sound->sink.rate, &(AVChannelLayout){.nb_channels = channels},
                            frame->format, frame->sample_rate, 0, NULL);
    if (status >= 0 && channels != sound->channels)
        status = swr_set_matrix(track->resampler, weights, channels);
    if (status >= 0)
        status = swr_init(track->resampler);
    return status >= 0 || rm_fail(error, "cannot convert its sound: %s", av_err2str(status));
}

static void note_damage(RmSound *sound, const Track *track, const AVPacket *packet) {
    double start =
        packet->pts == AV_NOPTS_VALUE ? (double)track->cursor / sound->sink.rate : rm_seconds(packet->pts);
    RmInterval lost = {start, start + rm_seconds(packet->duration)};
    RmInterval *last =
        sound->damage->len ? &g_array_index(sound->damage, RmInterval, sound->damage->len - 1) : NULL;
    if (last && lost.start < last->end + 5)
        last->end = fmax(last->end, lost.end);
    else
        g_array_append_val(sound->damage, lost);
}

static bool decode(RmSound *sound, Track *track, const AVPacket *packet, GError **error) {
    AVFrame *frame = sound->frame;
    bool ready = track->decoder && frame;
    int failures = !ready || avcodec_send_packet(track->decoder, packet) < 0;
    // Frames are received even after a failure, or the decoder could refuse every later packet.
    for (int status; ready && failures < MOST_FAILURES;) {
        if ((status = avcodec_receive_frame(track->decoder, frame)) == AVERROR(EAGAIN) ||
            status == AVERROR_EOF)
            break;
        if (status < 0) {
            failures++;
            continue;
        }
        if (!fit_resampler(sound, track, frame, error))
            return false;
        int64_t stated = frame->pts == AV_NOPTS_VALUE
                             ? track->cursor
                             : av_rescale(frame->pts, sound->sink.rate, AV_TIME_BASE);
        if (!track->cursor || (double)llabs(stated - track->cursor) > WOBBLE * sound->sink.rate)
            track->cursor = stated;
        if (!mix_in(sound, track, frame, error))
            return false;
    }
    if (packet && failures)
        note_damage(sound, track, packet);
    return true;
}

bool rm_sound_feed(RmSound *sound, const AVFormatContext *container, const AVPacket *packet, GError **error) {
    const AVStream *stream = container->streams[packet->stream_index];
    if (stream->codecpar->codec_type != AVMEDIA_TYPE_AUDIO || !packet->size)
        return true;
    if (!g_hash_table_contains(sound->tracks, GINT_TO_POINTER(stream->index)))
        open_tracks(sound, container);
    Track *track = g_hash_table_lookup(sound->tracks, GINT_TO_POINTER(stream->index));
    // A decoder needs a run-up.
    bool unwanted =
        packet->pts != AV_NOPTS_VALUE && (rm_seconds(packet->pts) + 2 < sound->sink.wanted.start ||
                                          rm_seconds(packet->pts) * sound->sink.rate > (double)sound->end);
    return unwanted || !(track->decoder || is_heard(sound, container, stream)) ||
           decode(sound, track, packet, error);
}

bool rm_sound_finish(RmSound *sound, GError **error) {
    GHashTableIter tracks;
    int64_t end = 0;
    g_hash_table_iter_init(&tracks, sound->tracks);
    for (Track *track; g_hash_table_iter_next(&tracks, NULL, (void **)&track);) {
        if (!decode(sound, track, NULL, error) || !mix_in(sound, track, NULL, error))
            return false;
        end = MAX(end, track->cursor);
    }
    return !sound->decoded || send_until(sound, end, error);
}

const GArray *rm_sound_damage(const RmSound *sound) {
    return sound->damage;
}

typedef struct {
    RmSound *sound;
    const RmProgress *progress;
    int packets;
    GError *error;
} Reading;

static bool see(void *user, const AVFormatContext *container, const AVPacket *packet) {
    Reading *reading = user;
    double share = container->duration > 0 ? (double)packet->pts / (double)container->duration : 0;
    return (++reading->packets % 1024 ||
            rm_progress(reading->progress, "Listening", CLAMP(share, 0, 1), &reading->error)) &&
           rm_sound_feed(reading->sound, container, packet, &reading->error);
}

bool rm_sound_read(const char *path, RmSoundSink sink, const RmProgress *progress, GError **error) {
    g_autoptr(RmSound) sound = rm_sound_new(sink);
    Reading reading = {sound, progress, 0, NULL};
    g_autoptr(RmSource) source = rm_source_open(path, sink.wanted.start, &(RmTap){see, &reading}, error);
    if (!source)
        return false;
    for (RmSegment *picture; !reading.error && (picture = rm_source_read_packet(source));)
        rm_segment_free(picture);
    if (!reading.error && rm_sound_finish(sound, &reading.error) && !sound->decoded &&
        (!sound->heard || sound->damage->len))
        (void)rm_fail(&reading.error, sound->heard ? "none of its sound can be decoded" : "it has no sound");
    if (!reading.error)
        return true;
    g_propagate_error(error, reading.error);
    return rm_blame(error, path);
}

static bool append(void *user, const float *samples, int count, G_GNUC_UNUSED int channels,
                   G_GNUC_UNUSED GError **error) {
    g_array_append_vals(user, samples, count);
    return true;
}

GArray *rm_sound_load(const char *path, double seconds, GError **error) {
    g_autoptr(GArray) samples = g_array_new(false, true, sizeof(float));
    return rm_sound_read(path, (RmSoundSink){append, samples, false, {0, seconds}, 0}, NULL, error)
               ? g_steal_pointer(&samples)
               : NULL;
}
