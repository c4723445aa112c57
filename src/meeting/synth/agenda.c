// It is meant to be hard. Discussions have long turns and monologues have interruptions; presenters fall
// silent, and stay standing for the questions; one person may write at any time; and everyone fidgets.
#include "meeting/synth/agenda.h"

#include "meeting/doings.h"

#include <math.h>

const char *const rm_people_names[RM_PEOPLE] = {"A", "B", "C", "D"};

typedef enum { DISCUSSION, MONOLOGUE, PRESENTATION, WHITEBOARD, NOTES, KINDS } Kind;
static const struct {
    const char *name;
    double share, shortest, longest;
    double silences; // the chance of a long one after each phrase
} kinds[KINDS] = {{"discussion", 0.3, 25, 80, 0},
                  {"monologue", 0.32, 22, 65, 0.05},
                  {"presentation", 0.14, 35, 90, 0.12},
                  {"whiteboard", 0.14, 35, 90, 0.22},
                  {"note-taking", 0.1, 15, 35, 0}};

typedef struct {
    RmAgenda agenda;
    GRand *random;
} Writer;

typedef struct {
    Kind kind;
    int person;
    double start, end;
} Act;

static double between(const Writer *writer, double least, double most) {
    return g_rand_double_range(writer->random, least, most);
}

static bool chance(const Writer *writer, double share) {
    return g_rand_double(writer->random) < share;
}

static int someone_but(const Writer *writer, int person) {
    return (person + g_rand_int_range(writer->random, 1, RM_PEOPLE)) % RM_PEOPLE;
}

const RmDeed *rm_agenda_deed(const RmAgenda *agenda, int person, int kind, double time) {
    for (const RmDeed *deed = (RmDeed *)agenda->deeds->data;
         deed < (RmDeed *)agenda->deeds->data + agenda->deeds->len; deed++)
        if (deed->start <= time && time < deed->end && deed->person == person && deed->kind == kind)
            return deed;
    return NULL;
}

int rm_agenda_place(const RmAgenda *agenda, int person, double time) {
    const RmDeed *away = rm_agenda_deed(agenda, person, RM_IS_AWAY, time);
    return away ? away->place : RM_FIRST_SEAT + person;
}

// Nobody does two things with the same part of the body, or writes or nods away from their seat.
static bool clash(int a, int b) {
    bool hands = (a == RM_WRITING || a == RM_FIDGETS || a == RM_POINTING) &&
                 (b == RM_WRITING || b == RM_FIDGETS || b == RM_POINTING);
    bool head = (a == RM_NODDING || a == RM_SHAKING_HEAD) && (b == RM_NODDING || b == RM_SHAKING_HEAD);
    return a == b || hands || head || (b == RM_IS_AWAY && a != RM_SPEAKS && a != RM_POINTING);
}

static void add(Writer *writer, int kind, int person, double start, double length) {
    GArray *deeds = writer->agenda.deeds;
    RmDeed own = {kind, person, 0, fmax(start, 0), fmin(start + length, writer->agenda.seconds)};
    for (guint i = 0; i < deeds->len; i++) {
        const RmDeed *other = &g_array_index(deeds, RmDeed, i);
        double margin = other->kind == RM_IS_AWAY ? 2 * RM_WALK_SECONDS : 0.2;
        if (other->person != person || !clash(kind, other->kind) || other->start - margin >= own.end ||
            other->end + margin <= own.start)
            continue;
        if (other->start - margin > own.start)
            own.end = other->start - margin;
        else
            own.start = other->end + margin;
    }
    if (own.end > own.start + 0.25)
        g_array_append_val(deeds, own);
}

static void discuss(Writer *writer, Act act) {
    for (double time = act.start; time < act.end;) {
        double length = chance(writer, 0.12) ? between(writer, 8, 15) : between(writer, 1, 7);
        act.person = someone_but(writer, act.person);
        add(writer, RM_SPEAKS, act.person, time, length = fmin(length, act.end - time));
        time +=
            length + (chance(writer, 0.3) && length > 2 ? -between(writer, 0.3, 1.5)
                                                        : between(writer, 0.1, chance(writer, 0.1) ? 4 : 1));
    }
}

static void hold_forth(Writer *writer, Act act) {
    for (double time = act.start + (act.kind == MONOLOGUE ? 0 : between(writer, 0, 5)); time < act.end;) {
        double length = fmin(between(writer, 3, 10), act.end - time);
        add(writer, RM_SPEAKS, act.person, time, length);
        time += length + (chance(writer, kinds[act.kind].silences)
                              ? between(writer, 3, act.kind == MONOLOGUE ? 5 : 14)
                              : between(writer, 0.3, 1));
        if (chance(writer, 0.1)) {
            length = between(writer, 1.5, 3.5);
            add(writer, RM_SPEAKS, someone_but(writer, act.person), time - 0.5, length);
            time += length;
        }
    }
}

static void take_notes(Writer *writer, Act act) {
    int idle = someone_but(writer, act.person);
    for (int person = 0; person < RM_PEOPLE; person++) {
        if ((person == act.person && act.kind != NOTES) || (person == idle && chance(writer, 0.5)))
            continue;
        for (double time = act.start + between(writer, 0, 4); time < act.end - 2;) {
            double length = between(writer, 7, 25);
            add(writer, RM_WRITING, person, time, fmin(length, act.end + 1 - time));
            time += length + between(writer, 1, 5);
        }
    }
}

static void leave_seat(Writer *writer, Act act, double until) {
    RmDeed away = {RM_IS_AWAY, act.person, act.kind == WHITEBOARD ? RM_WHITEBOARD : RM_SCREEN, act.start,
                   until};
    RmDeed deeds[] = {
        away,
        {RM_STANDING_UP, act.person, 0, away.start - 2 * RM_WALK_SECONDS, away.start - RM_WALK_SECONDS},
        {RM_SITTING_DOWN, act.person, 0, until + RM_WALK_SECONDS, until + 2 * RM_WALK_SECONDS}};
    g_array_append_vals(writer->agenda.deeds, deeds,
                        until + 2 * RM_WALK_SECONDS < writer->agenda.seconds ? 3 : 2);
}

static GArray *plan_acts(const Writer *writer) {
    GArray *acts = g_array_new(false, false, sizeof(Act));
    for (Act before = {KINDS, 0, 0, 0}; before.end < writer->agenda.seconds;) {
        Act act = {0, someone_but(writer, before.person), before.end, 0};
        for (double roll = between(writer, 0, 1); act.kind + 1 < KINDS && roll >= kinds[act.kind].share;
             act.kind++)
            roll -= kinds[act.kind].share;
        // Everyone is seated at first.
        if ((act.kind == before.kind && act.kind != MONOLOGUE) || (acts->len == 0 && act.kind > MONOLOGUE))
            continue;
        act.end = round(act.start + between(writer, kinds[act.kind].shortest, kinds[act.kind].longest));
        act.end = act.end > writer->agenda.seconds - kinds[NOTES].shortest ? writer->agenda.seconds : act.end;
        g_array_append_val(acts, act);
        before = act;
    }
    return acts;
}

// Every so many seconds, on average, somebody does it.
static void scatter(Writer *writer, int kind, double every, double shortest, double longest) {
    for (double time = between(writer, 0, every); time < writer->agenda.seconds;) {
        int person = g_rand_int_range(writer->random, 0, RM_PEOPLE);
        add(writer, kind, person, time, between(writer, shortest, longest));
        time += between(writer, 0, 2 * every);
    }
}

RmAgenda rm_agenda_write(double seconds, GRand *random) {
    Writer writer = {{seconds, rm_cues_new(), g_array_new(false, false, sizeof(RmDeed))}, random};
    g_autoptr(GArray) acts = plan_acts(&writer);
    const Act *first = (Act *)acts->data, *end = first + acts->len;
    for (const Act *act = first; act < end; act++)
        if (act->kind == PRESENTATION || act->kind == WHITEBOARD)
            leave_seat(&writer, *act,
                       act->end + (act + 1 < end && act[1].kind == DISCUSSION && chance(&writer, 0.3)
                                       ? between(&writer, 5, 15)
                                       : 0));
    for (const Act *act = first; act < end; act++) {
        bool notes = act->kind != DISCUSSION && act->kind != NOTES && chance(&writer, 0.35);
        g_autofree char *label = g_strconcat(kinds[act->kind].name, act->kind == MONOLOGUE ? ":" : "",
                                             act->kind == MONOLOGUE ? rm_people_names[act->person] : "",
                                             notes ? RM_WITH_NOTES : "", NULL);
        rm_cues_add(writer.agenda.actions, act->start, act->end, NULL, label);
        if (act->kind != NOTES)
            (act->kind == DISCUSSION ? discuss : hold_forth)(&writer, *act);
        if (notes || act->kind == NOTES)
            take_notes(&writer, *act);
    }
    scatter(&writer, RM_SPEAKS, 8, 0.3, 0.9);
    scatter(&writer, RM_WRITING, 50, 5, 15);
    scatter(&writer, RM_FIDGETS, 9, 2, 9);
    scatter(&writer, RM_LOOKS_DOWN, 20, 3, 12);
    scatter(&writer, RM_POINTING, 25, 1, 3);
    scatter(&writer, RM_NODDING, 14, 1.2, 2.5);
    scatter(&writer, RM_SHAKING_HEAD, 40, 1.2, 2.5);
    return writer.agenda;
}

void rm_agenda_clear(RmAgenda *agenda) {
    g_array_unref(agenda->actions);
    g_array_unref(agenda->deeds);
}
