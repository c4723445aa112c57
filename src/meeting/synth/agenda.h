// What four people do in a rendered meeting. The sound and the pictures are both made from this alone.
#pragma once

#include "meeting/meeting.h"

enum { RM_PEOPLE = 4, RM_VENUE_PLACES = RM_FIRST_SEAT + RM_PEOPLE };
extern const char *const rm_people_names[RM_PEOPLE];

// The signs from RM_WRITING on are deeds too.
enum {
    RM_SPEAKS = RM_TALK,
    RM_FIDGETS = RM_HAND_MOTION,
    RM_LOOKS_DOWN = RM_HEAD_DROP,
    RM_IS_AWAY = RM_PRESENT
};

typedef struct {
    int kind, person;
    int place; // where they are, for RM_IS_AWAY
    double start, end;
} RmDeed;

typedef struct {
    double seconds;
    GArray *actions; // cues whose text is the label
    GArray *deeds;
} RmAgenda;

RmAgenda rm_agenda_write(double seconds, GRand *random);
void rm_agenda_clear(RmAgenda *agenda);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RmAgenda, rm_agenda_clear)

// The person's deed of that kind at that time, or NULL.
const RmDeed *rm_agenda_deed(const RmAgenda *agenda, int person, int kind, double time);

// It takes this long to walk between a seat and the whiteboard or screen, and as long to rise or sit.
#define RM_WALK_SECONDS 1.5

int rm_agenda_place(const RmAgenda *agenda, int person, double time);
