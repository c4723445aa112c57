// What is known of a meeting, second by second, at each place: a seat for each person, the whiteboard and the
// screen. Every sensor and file ends up here, and the models read nothing else.
#pragma once

#include "media/cues.h"

typedef enum {
    // Sound. Talk and steered are shares of the second; the others are means over speech, or 0.
    RM_TALK,
    RM_LOUDNESS,
    RM_PITCH,
    RM_RATE,
    RM_STEERED,
    // Words, as counts.
    RM_WORDS,
    RM_QUESTIONS,
    RM_ASSENTS,
    RM_ADDRESSES,
    RM_SHOWINGS,
    // Sight. Present and the gestures are shares of the second.
    RM_MOTION,
    RM_HEAD_MOTION,
    RM_HAND_MOTION,
    RM_HEAD_DROP,
    RM_PRESENT,
    RM_WRITING,
    RM_POINTING,
    RM_STANDING_UP,
    RM_SITTING_DOWN,
    RM_NODDING,
    RM_SHAKING_HEAD,
    RM_SIGNS,
} RmSign;

extern const char *const rm_sign_names[RM_SIGNS];

// Flags.
typedef enum { RM_BY_SOUND = 1, RM_BY_WORDS = 2, RM_BY_SIGHT = 4, RM_BY_ALL = 7 } RmSenses;

static inline RmSenses rm_sense_of(RmSign sign) {
    return sign < RM_WORDS ? RM_BY_SOUND : sign < RM_MOTION ? RM_BY_WORDS : RM_BY_SIGHT;
}

// People's places follow these.
enum { RM_WHITEBOARD, RM_SCREEN, RM_FIRST_SEAT };
extern const char *const rm_at_places[RM_FIRST_SEAT]; // being at one, as a gesture

typedef struct {
    double start;
    int seconds;
    GPtrArray *names; // of the places
    GPtrArray *signs; // RM_SIGNS for each place: a float for each second, or NULL where nothing tells of it
} RmMeeting;

RmMeeting *rm_meeting_new(double start, double end);
void rm_meeting_free(RmMeeting *meeting);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RmMeeting, rm_meeting_free)

// The place of that name, which is added if it is new.
int rm_meeting_place(RmMeeting *meeting, const char *name);

// The sign's values, which start as zeros.
float *rm_meeting_sign(RmMeeting *meeting, int place, RmSign sign);

static inline const float *rm_sign_at(const RmMeeting *meeting, int place, RmSign sign) {
    return meeting->signs->pdata[place * RM_SIGNS + sign];
}

RmSenses rm_meeting_senses(const RmMeeting *meeting);

// Adds `amount` for each second from `start` to `end`, and its share for a part of one.
void rm_meeting_spread(RmMeeting *meeting, int place, RmSign sign, double start, double end, double amount);

void rm_meeting_add_turns(RmMeeting *meeting, const GArray *turns);
void rm_meeting_add_words(RmMeeting *meeting, const GArray *transcript);

// Gestures are cues whose text is a gesture's name, "at-whiteboard" or "at-screen". `remarks` may be NULL.
GArray *rm_gestures_read(const char *path, GPtrArray *remarks, GError **error);
void rm_meeting_add_gestures(RmMeeting *meeting, const GArray *gestures);

// All three, where they are not NULL. The turns may overlap themselves.
void rm_meeting_add_lists(RmMeeting *meeting, const GArray *turns, const GArray *transcript,
                          const GArray *gestures);

// Of the question marks that end a sentence.
int rm_count_questions(const char *text);
