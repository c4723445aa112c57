// Who spoke when, from the best evidence at hand.
#include "base/files.h"

#include "media/companions.h"

#include "media/subtitles.h"
#include "media/transcript.h"
#include "meeting/analyses.h"
#include "meeting/lists.h"
#include "meeting/room/observe.h"
#include "meeting/talk.h"
#include "meeting/turns.h"
#include "meeting/voices/diarize.h"
#include "meeting/voices/tracks.h"

#include <math.h>

// A file does not fit the recording if it runs on this many seconds after it, or covers under half of it and
// leaves this many.
static const double OVERRUN = 2, SHORTFALL = 15;

typedef struct {
    const RmMeetingSetup *setup;
    RmOpening opening;
    RmLists lists;
    double turns_end, transcript_end; // of those that files gave
    RmMeeting *meeting;

    RmSubtitles subtitles;
    bool listens;
    RmHeard *heard;
    RmBlocks *blocks;
    RmSound *sound;
} State;

static void free_state(void *data) {
    State *state = data;
    rm_sound_free(state->sound);
    rm_blocks_free(state->blocks);
    rm_heard_free(state->heard);
    rm_subtitles_clear(&state->subtitles);
    rm_meeting_free(state->meeting);
    rm_lists_clear(&state->lists);
    g_free(state);
}

static const RmVoices *voices_of(const State *state, GError **error) {
    RmVoices **voices = state->setup->voices;
    return *voices = *voices ? *voices : rm_voices_new(NULL, error);
}

// A document that merely shares the recording's name is passed over in silence.
static void find_transcript(State *state, GPtrArray *remarks) {
    g_autoptr(GPtrArray) sides = rm_side_transcripts(state->opening.path);
    for (guint i = 0; i < sides->len && !state->lists.transcript; i++) {
        g_autoptr(GError) failure = NULL;
        if (!rm_lists_read(&state->lists, NULL, NULL, sides->pdata[i], NULL, NULL, remarks, &failure) &&
            rm_path_has_ending(sides->pdata[i], rm_subtitle_endings)) {
            g_autofree char *reason = g_utf8_make_valid(failure->message, -1);
            g_ptr_array_add(remarks, g_strconcat("a transcript was left out: ", reason, NULL));
        }
    }
}

// The options' files, else the input itself, else the room's, else those beside the recording.
static bool read_files(State *state, const RmRoom *room, GError **error) {
    const RmMeetingSetup *setup = state->setup;
    const char *path = state->opening.path;
    bool is_text = !state->opening.is_recording && rm_path_has_ending(path, rm_text_endings) &&
                   g_strcmp0(path, setup->room) != 0;
    bool is_turns = is_text && rm_path_has_ending(path, (const char *[]){"rttm", NULL});
    g_autoptr(GPtrArray) remarks = g_ptr_array_new_with_free_func(g_free);
    if (!rm_lists_read(&state->lists, room, setup->turns || !is_turns ? setup->turns : path,
                       setup->transcript || !is_text || is_turns ? setup->transcript : path, setup->gestures,
                       path, remarks, error))
        return false;
    if (!setup->transcript && state->opening.is_recording)
        find_transcript(state, remarks);
    for (guint i = 0; i < remarks->len; i++)
        rm_timeline_warn(state->opening.timeline, "%s", (char *)remarks->pdata[i]);
    state->turns_end = rm_cues_end(state->lists.turns);
    state->transcript_end = rm_cues_end(state->lists.transcript);
    return true;
}

static bool read_tracks(State *state, double *duration, GError **error) {
    const RmOpening *opening = &state->opening;
    g_autofree char *folder = state->setup->tracks    ? g_strdup(state->setup->tracks)
                              : opening->is_recording ? rm_side_tracks(opening->path)
                              : g_file_test(opening->path, G_FILE_TEST_IS_DIR) ? g_strdup(opening->path)
                                                                               : NULL;
    if (!folder || state->lists.turns ||
        (rm_count_speakers(state->lists.transcript) && !state->setup->tracks))
        return true;
    const RmVoices *voices = voices_of(state, error);
    return voices && (state->lists.turns = rm_tracks_turns(folder, voices, opening->wanted, opening->workers,
                                                           duration, opening->progress, error));
}

static bool observe_room(State *state, const RmRoom *room, GError **error) {
    const RmOpening *opening = &state->opening;
    if (room->duration <= 0)
        return true;
    state->meeting = rm_room_meeting(room, opening->wanted.start, fmin(room->duration, opening->wanted.end));
    g_autoptr(GArray) turns = rm_cues_new(), gestures = rm_cues_new();
    RmObserving observing = {
        room, state->meeting, opening->workers, opening->progress, state->setup->skin, RM_PITCH_CORRELATION,
        NULL};
    if (!rm_room_listen(&observing, turns, error) || !rm_room_watch(&observing, gestures, error))
        return false;
    if (!state->lists.turns && rm_room_has(room, RM_BY_SOUND))
        state->lists.turns = g_steal_pointer(&turns);
    if (!state->lists.gestures && rm_room_has(room, RM_BY_SIGHT))
        state->lists.gestures = g_steal_pointer(&gestures);
    return true;
}

static void *open_input(const void *model, const RmOpening *opening, GError **error) {
    State *state = g_memdup2(&(State){.setup = model, .opening = *opening}, sizeof(State));
    g_autoptr(RmRoom) room = state->setup->room ? rm_room_read(state->setup->room, error) : NULL;
    double duration = room ? room->duration : 0;
    if ((state->setup->room && !room) || !read_files(state, room, error) ||
        !read_tracks(state, &duration, error) || (room && !observe_room(state, room, error))) {
        free_state(state);
        return NULL;
    }
    rm_timeline_set_duration(opening->timeline, duration > 0 ? duration : rm_lists_end(&state->lists));
    state->listens = !state->lists.turns && !rm_count_speakers(state->lists.transcript);
    return state;
}

static bool start_listening(State *state, GError **error) {
    const RmVoices *voices = voices_of(state, error);
    state->heard = rm_heard_new(voices);
    state->blocks = voices ? rm_blocks_new(rm_heard_plan(state->heard, state->opening.workers), error) : NULL;
    state->sound =
        rm_sound_new((RmSoundSink){rm_blocks_receive, state->blocks, false, state->opening.wanted, 0});
    return state->blocks != NULL;
}

static bool overhear(void *data, const AVFormatContext *container, const AVPacket *packet, GError **error) {
    State *state = data;
    if (!state->lists.transcript)
        rm_subtitles_feed(&state->subtitles, container, packet);
    if (!state->listens ||
        container->streams[packet->stream_index]->codecpar->codec_type != AVMEDIA_TYPE_AUDIO)
        return true;
    return (state->sound || start_listening(state, error)) &&
           rm_sound_feed(state->sound, container, packet, error);
}

static bool diarize(State *state, GError **error) {
    if (!rm_sound_finish(state->sound, error) || !rm_blocks_finish(state->blocks, error))
        return false;
    const GArray *damage = rm_sound_damage(state->sound);
    for (guint i = 0; i < damage->len; i++) {
        RmInterval lost = g_array_index(damage, RmInterval, i);
        if (lost.end - lost.start > 1.0 / RM_CELL_RATE)
            rm_timeline_warn(state->opening.timeline, "the sound cannot be decoded from %s to %s",
                             rm_clock(lost.start).text, rm_clock(lost.end + 1).text);
    }
    state->lists.turns = rm_diarize(state->heard, state->setup->speakers, state->opening.wanted.start);
    return true;
}

static void check_fit(RmTimeline *timeline, const char *what, double end) {
    double duration = rm_timeline_duration(timeline);
    if (end > duration + OVERRUN || (end > 0 && end < duration / 2 && end < duration - SHORTFALL))
        rm_timeline_warn(timeline,
                         "the %s ends at %s and the recording at %s, so they may not belong together", what,
                         rm_clock(end).text, rm_clock(duration).text);
}

static bool settle_turns(State *state, GError **error) {
    RmTimeline *timeline = state->opening.timeline;
    if (!state->lists.transcript && state->subtitles.captions) {
        g_autoptr(GArray) cues = rm_transcript_of_captions(state->subtitles.captions);
        if (!rm_check_speakers(cues, "its subtitles", error))
            return false;
        state->lists.transcript = cues->len ? g_steal_pointer(&cues) : NULL;
    }
    check_fit(timeline, "transcript", state->transcript_end);
    check_fit(timeline, "list of turns", state->turns_end);
    if (!state->lists.turns && state->sound && !rm_count_speakers(state->lists.transcript) &&
        !diarize(state, error))
        return false;
    if (state->lists.transcript && state->lists.turns && state->lists.turns->len) {
        rm_attribute_cues(state->lists.transcript, state->lists.turns);
    } else if (state->lists.transcript) {
        if (!rm_count_speakers(state->lists.transcript)) {
            rm_timeline_warn(timeline, "the transcript names nobody and no voices were heard, so all of it "
                                       "is put down to one speaker");
            for (guint i = 0; i < state->lists.transcript->len; i++)
                rm_cue_at(state->lists.transcript, i)->speaker = g_strdup("Speaker 1");
        }
        g_clear_pointer(&state->lists.turns, g_array_unref);
        state->lists.turns = g_array_ref(state->lists.transcript);
    }
    return true;
}

static json_t *transcript_within(const GArray *cues, const RmTimeline *timeline, RmInterval wanted) {
    json_t *list = json_array();
    for (guint i = 0; i < cues->len; i++) {
        const RmCue *cue = rm_cue_at(cues, i);
        double middle = (cue->start + cue->end) / 2, start = fmax(cue->start, wanted.start),
               end = fmin(cue->end, wanted.end);
        if (start <= middle && middle <= end && rm_timeline_kept_around(timeline, middle).start <= middle)
            json_array_append_new(list, json_pack("{s:f, s:f, s:s?, s:s}", "start",
                                                  round(start * 1000) / 1000, "end", round(end * 1000) / 1000,
                                                  "speaker", cue->speaker, "text", cue->text));
    }
    return list;
}

static bool finish(void *data, double end, GError **error) {
    State *state = data;
    RmTimeline *timeline = state->opening.timeline;
    RmInterval wanted = {state->opening.wanted.start, end};
    if (!settle_turns(state, error))
        return false;
    g_autoptr(GArray) turns = state->lists.turns ? rm_join_turns(state->lists.turns, wanted) : rm_cues_new();
    g_autofree RmSpan *spans = g_new(RmSpan, turns->len);
    for (guint i = 0; i < turns->len; i++)
        spans[i] = (RmSpan){rm_cue_at(turns, i)->start,
                            rm_cue_at(turns, i)->end,
                            rm_cue_at(turns, i)->speaker,
                            NAN,
                            RM_NO_PICTURE,
                            NULL};
    rm_timeline_add_track(timeline, rm_speakers_analysis.track, spans, (int)turns->len);
    if (state->lists.transcript)
        json_object_set_new(rm_timeline_json(timeline), "transcript",
                            transcript_within(state->lists.transcript, timeline, wanted));
    rm_talk_add(timeline);
    if (!state->lists.turns && !state->lists.gestures)
        return true;
    state->meeting = state->meeting ? state->meeting : rm_meeting_new(wanted.start, end);
    rm_meeting_add_lists(state->meeting, state->lists.turns, state->lists.transcript, state->lists.gestures);
    return true;
}

const RmMeeting *rm_speakers_meeting(const void *state) {
    return ((const State *)state)->meeting;
}

const RmAnalysis rm_speakers_analysis = {.track = "speakers",
                                         .open = open_input,
                                         .overhear = overhear,
                                         .finish = finish,
                                         .free_state = free_state};
