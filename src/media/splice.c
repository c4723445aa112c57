#include "media/splice.h"

#include "media/decoder.h"
#include "media/encode.h"
#include "media/probe.h"
#include "media/scale.h"
#include "media/sound.h"
#include "media/view.h"

#include <math.h>

enum { LONGEST_SIDE = 1920, MOST_RATE = 60 };
// In seconds. Timelines round times to milliseconds, so a frame this much after a cut is the frame at it; and
// sound may come this much later in a file than its picture.
static const double ROUNDING = 0.001, INTERLEAVING = 3;

typedef struct {
    RmEncoder *encoder;
    int width, height, rate;
    int64_t frames, samples; // written so far
    int64_t all_frames;
    const RmProgress *progress;

    // Of the present piece.
    double start;
    int64_t first_frame, end_frame;
    const RmVideo *video;
    AVFrame *shown; // the latest frame, which stands until the next
    bool encoded;   // the encoder has it already
    RmSound *sound;
    GError *error;
} Splicer;

static bool add_shown(Splicer *splicer, GError **error) {
    if (splicer->encoded)
        return rm_encoder_repeat(splicer->encoder, error);
    splicer->encoded = true;
    if (splicer->shown->buf[0] && rm_view_is_as_stored(splicer->video, splicer->shown) &&
        rm_encoder_takes(splicer->encoder, splicer->shown))
        return rm_encoder_add_frame(splicer->encoder, splicer->shown, error);
    g_autoptr(RmImage) picture =
        splicer->shown->buf[0]
            ? rm_view_picture(splicer->video, splicer->shown, MAX(splicer->width, splicer->height), error)
            : rm_image_new(splicer->width, splicer->height);
    if (!picture)
        return false;
    g_autoptr(RmImage) fitted = picture->width == splicer->width && picture->height == splicer->height
                                    ? NULL
                                    : rm_image_letterbox(picture, splicer->width, splicer->height);
    return rm_encoder_add(splicer->encoder, fitted ? fitted : picture, error);
}

// Writes the frames that begin before that time of the recording.
static bool write_until(Splicer *splicer, double time, GError **error) {
    for (;
         splicer->frames < splicer->end_frame &&
         splicer->start + (double)(splicer->frames - splicer->first_frame) / splicer->rate + ROUNDING < time;
         splicer->frames++)
        if (!add_shown(splicer, error) ||
            !rm_progress(splicer->progress, "Cutting", (double)splicer->frames / (double)splicer->all_frames,
                         error))
            return false;
    return true;
}

static bool take_frame(void *user, AVFrame *frame, GError **error) {
    Splicer *splicer = user;
    if (splicer->shown->buf[0] && !write_until(splicer, rm_frame_time(frame), error))
        return false;
    av_frame_unref(splicer->shown);
    av_frame_move_ref(splicer->shown, frame);
    splicer->encoded = false;
    return true;
}

static int64_t samples_missing(const Splicer *splicer) {
    return splicer->end_frame * RM_FILM_SOUND_RATE / splicer->rate - splicer->samples;
}

static bool take_sound(void *user, const float *samples, int count, G_GNUC_UNUSED int channels,
                       GError **error) {
    Splicer *splicer = user;
    count = (int)MIN(count, samples_missing(splicer));
    splicer->samples += count;
    return rm_encoder_add_sound(splicer->encoder, samples, count, error);
}

static bool see(void *user, const AVFormatContext *container, const AVPacket *packet) {
    Splicer *splicer = user;
    return rm_sound_feed(splicer->sound, container, packet, &splicer->error);
}

static bool decode_piece(Splicer *splicer, const RmPiece *piece, RmSource *source, GError **error) {
    g_autoptr(RmDecoder) decoder =
        splicer->video ? rm_decoder_new(splicer->video, 0, take_frame, splicer, error) : NULL;
    if (!decoder)
        return !splicer->video;
    for (RmSegment *next; (next = rm_source_read(source));) {
        g_autoptr(RmSegment) segment = next;
        // Frames that open a group of pictures may lean on the group before.
        bool early = segment->end <= piece->start - 1 && segment->next_keyframe;
        for (guint i = 0; !early && i < segment->packets->len && splicer->frames < splicer->end_frame; i++)
            if (!rm_decoder_send(decoder, segment->packets->pdata[i], error))
                return false;
        if (segment->end > piece->end + INTERLEAVING && splicer->frames == splicer->end_frame)
            break;
    }
    return rm_decoder_send(decoder, NULL, error);
}

static int64_t frames_of(const RmPiece *piece, int rate) {
    return MAX(llround((piece->end - piece->start) * rate), 1);
}

static bool add_piece(Splicer *splicer, const RmPiece *piece, GError **error) {
    static const float silence[1024];
    splicer->start = piece->start;
    splicer->first_frame = splicer->frames;
    splicer->end_frame = splicer->frames + frames_of(piece, splicer->rate);
    splicer->encoded = false;
    av_frame_unref(splicer->shown);
    g_autoptr(RmSound) sound = splicer->sound = rm_sound_new(
        (RmSoundSink){take_sound, splicer, false, {piece->start, piece->end + 1}, RM_FILM_SOUND_RATE});
    g_autoptr(RmSource) source =
        rm_source_open(piece->recording, piece->start, &(RmTap){see, splicer}, error);
    splicer->video = source ? rm_source_video(source) : NULL;
    bool added = source && decode_piece(splicer, piece, source, error) && !splicer->error &&
                 write_until(splicer, INFINITY, error) && rm_sound_finish(sound, error);
    while (added && samples_missing(splicer) > 0)
        added = take_sound(splicer, silence, G_N_ELEMENTS(silence), 1, error);
    if (splicer->error && (!error || !*error))
        g_propagate_error(error, g_steal_pointer(&splicer->error));
    g_clear_error(&splicer->error);
    return added;
}

bool rm_splice(const RmPiece *pieces, int count, const char *path, const RmProgress *progress,
               GError **error) {
    RmProbe probe = {0}, own = {0}; // the widest recording sets the size and rate
    for (int i = 0; i < count; i++) {
        if ((!i || !g_str_equal(pieces[i].recording, pieces[i - 1].recording)) &&
            !rm_probe(pieces[i].recording, &own, error))
            return false;
        probe = own.width > probe.width ? own : probe;
    }
    double scale = fmin((double)LONGEST_SIDE / MAX(MAX(probe.width, probe.height), 1), 1);
    Splicer splicer = {
        .width = probe.width ? MAX((int)(probe.width * scale) & ~1, 2) : 640,
        .height = probe.width ? MAX((int)(probe.height * scale) & ~1, 2) : 360,
        .rate = probe.rate >= 1 && probe.rate <= 4 * MOST_RATE ? (int)MIN(lround(probe.rate), MOST_RATE) : 25,
        .progress = progress};
    for (int i = 0; i < count; i++)
        splicer.all_frames += frames_of(&pieces[i], splicer.rate);
    g_autoptr(RmEncoder) encoder = splicer.encoder =
        rm_encoder_open_film(path, splicer.width, splicer.height, splicer.rate, error);
    bool spliced = encoder && ((splicer.shown = av_frame_alloc()) || rm_fail(error, "out of memory"));
    for (int i = 0; spliced && i < count; i++)
        spliced = add_piece(&splicer, &pieces[i], error);
    av_frame_free(&splicer.shown);
    return spliced && rm_encoder_finish(encoder, error);
}
