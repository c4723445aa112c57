#include "meeting/synth/synth.h"

#include "base/files.h"
#include "base/parallel.h"
#include "draw/content.h"
#include "media/rttm.h"
#include "media/table.h"
#include "meeting/synth/venue.h"

#include <math.h>

enum { MOST_ROOMS = 5, MOST_TAKES = 9, LETTERS = 26, SHORTEST = 20, LONGEST = 3600 };

typedef struct {
    const RmMeetingOrder *order;
    const RmCorpus *corpus;
    int rooms, takes, disturbances[MOST_TAKES];
} Studio;

static RmVenue build_venue(const Studio *studio, int room) {
    g_autoptr(GRand) random = g_rand_new_with_seed_array((guint32[]){studio->order->seed, room}, 2);
    RmVenue venue = {.looks = g_rand_int(random)};
    double across = g_rand_double_range(random, 0.7, 1), along = g_rand_double_range(random, 0.4, 0.6),
           front = g_rand_double_range(random, 2, 2.8);
    venue.places[RM_WHITEBOARD] = (RmPosition){-0.9, front, 0.85};
    venue.places[RM_SCREEN] = (RmPosition){0.7, front, 0.85};
    for (int person = 0; person < RM_PEOPLE; person++)
        venue.places[RM_FIRST_SEAT + person] =
            (RmPosition){person < 2 ? -across : across, person % 2 ? along : -along, 0.4};
    for (int m = 0; m < RM_VENUE_MICROPHONES; m++)
        venue.microphones[m] = (RmPosition){0.1 * cos(2 * G_PI * m / RM_VENUE_MICROPHONES),
                                            0.1 * sin(2 * G_PI * m / RM_VENUE_MICROPHONES), 0};
    venue.decay = g_rand_double_range(random, 0.3, 0.7);
    venue.echo_strength = g_rand_double_range(random, 0.4, 1.2);
    venue.noise = studio->order->noise ? studio->order->noise : g_rand_double_range(random, 20, 35);
    return venue;
}

static json_t *json_of(RmPosition position) {
    return json_pack("[f, f, f]", round(position.x * 1e4) / 1e4, round(position.y * 1e4) / 1e4, position.z);
}

// Paths are from the corpus's folder.
static char *camera_file(const char *name, int camera, int disturbance) {
    return disturbance ? g_strdup_printf("%s/camera%d-disturbed%d.mp4", name, camera + 1, disturbance)
                       : g_strdup_printf("%s/camera%d.mp4", name, camera + 1);
}

static bool write_beside(const Studio *studio, const char *name, const char *ending, const char *text,
                         GError **error) {
    g_autofree char *path = g_strconcat(studio->order->output, "/", name, ending, NULL);
    return rm_synth_write(path, text, strlen(text), error);
}

static bool write_room(const Studio *studio, const RmVenue *venue, const char *name, int disturbance,
                       GError **error) {
    g_autofree char *lapels = g_strconcat(name, "/lapels.wav", NULL),
                    *array = g_strconcat(name, "/array.wav", NULL);
    json_t *microphones = json_array(), *places = json_array();
    json_auto_t *room = json_pack("{s:i, s:{s:s, s:o}, s:o}", "format", 1, "array", "file", array,
                                  "microphones", microphones, "places", places);
    for (int m = 0; m < RM_VENUE_MICROPHONES; m++)
        json_array_append_new(microphones, json_of(venue->microphones[m]));
    for (int place = 0; place < RM_VENUE_PLACES; place++) {
        g_autofree char *video = camera_file(name, place / 2, disturbance);
        RmRect region = rm_venue_region(place);
        int person = place - RM_FIRST_SEAT;
        json_array_append_new(
            places,
            json_pack("{s:s, s:o, s:o*, s:{s:s, s:[i, i, i, i]}}", person < 0 ? "kind" : "name",
                      person >= 0          ? rm_people_names[person]
                      : place == RM_SCREEN ? "screen"
                                           : "whiteboard",
                      "position", json_of(venue->places[place]), "lapel",
                      person < 0 ? NULL : json_pack("{s:s, s:i}", "file", lapels, "channel", person + 1),
                      "camera", "file", video, "region", region.x, region.y, region.width, region.height));
    }
    g_autofree char *text = rm_json_text(room, JSON_INDENT(1));
    g_autofree char *ending =
        disturbance ? g_strdup_printf(".disturbed%d.room.json", disturbance) : g_strdup(".room.json");
    return write_beside(studio, name, ending, text, error);
}

static char *table_of(GArray *cues, const char *const *columns) {
    GString *table = rm_table_begin(columns);
    rm_cues_sort(cues);
    for (const RmCue *cue = rm_cue_at(cues, 0); cue < rm_cue_at(cues, cues->len); cue++) {
        rm_table_add_numbers(table, (double[]){cue->start, cue->end}, 2, 2);
        if (cue->speaker)
            rm_table_add_text(table, cue->speaker);
        rm_table_add_text(table, cue->text);
        rm_table_end_row(table);
    }
    return g_string_free(table, false);
}

// The actions come last: they are what marks a meeting as there.
static bool write_truth(const Studio *studio, const RmAgenda *agenda, const char *name, GError **error) {
    g_autoptr(GArray) turns = rm_cues_new(), gestures = rm_cues_new();
    for (const RmDeed *deed = (RmDeed *)agenda->deeds->data;
         deed < (RmDeed *)agenda->deeds->data + agenda->deeds->len; deed++)
        if (deed->kind == RM_SPEAKS || deed->kind >= RM_IS_AWAY)
            rm_cues_add(deed->kind == RM_SPEAKS ? turns : gestures, deed->start, deed->end,
                        rm_people_names[deed->person],
                        deed->kind == RM_IS_AWAY ? rm_at_places[deed->place] : rm_sign_names[deed->kind]);
    rm_cues_sort(turns);
    g_autofree char *listed = rm_rttm_text(turns, name),
                    *moved = table_of(gestures, (const char *[]){"start", "end", "speaker", "gesture", NULL}),
                    *actions = table_of(agenda->actions, (const char *[]){"start", "end", "action", NULL});
    return write_beside(studio, name, ".rttm", listed, error) &&
           write_beside(studio, name, ".gestures.csv", moved, error) &&
           write_beside(studio, name, ".actions.csv", actions, error);
}

static void cast_voices(const Studio *studio, int room, const GPtrArray **voices, GRand *random) {
    g_autoptr(GPtrArray) own = g_ptr_array_new();
    for (guint speaker = room; speaker < studio->corpus->speakers->len; speaker += studio->rooms)
        g_ptr_array_add(own, studio->corpus->speakers->pdata[speaker]);
    for (int person = 0; person < RM_PEOPLE; person++)
        voices[person] = g_ptr_array_steal_index_fast(own, g_rand_int_range(random, 0, (int)own->len));
}

static bool film_all(const Studio *studio, const RmVenue *venue, const RmAgenda *agenda, const char *name,
                     guint32 seed, GError **error) {
    for (int camera = 0; camera < RM_VENUE_CAMERAS; camera++) {
        g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
        for (int take = 0; take < studio->takes; take++) {
            g_autofree char *file = camera_file(name, camera, studio->disturbances[take]);
            g_ptr_array_add(paths, g_build_filename(studio->order->output, file, NULL));
        }
        if (!rm_venue_film(venue, agenda, camera, (const char *const *)paths->pdata, studio->disturbances,
                           studio->takes, seed, error))
            return false;
    }
    for (int take = 0; take < studio->takes; take++)
        if (!write_room(studio, venue, name, studio->disturbances[take], error))
            return false;
    return true;
}

static bool render_meeting(void *user, int index, GError **error) {
    const Studio *studio = user;
    int room = index % studio->rooms;
    g_autofree char *name = g_strdup_printf("room%d%c", room + 1, 'a' + index / studio->rooms),
                    *folder = g_build_filename(studio->order->output, name, NULL);
    g_autofree char *lapels = g_build_filename(folder, "lapels.wav", NULL),
                    *array = g_build_filename(folder, "array.wav", NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed_array((guint32[]){studio->order->seed, room, index}, 3);
    RmVenue venue = build_venue(studio, room);
    g_auto(RmAgenda) agenda = rm_agenda_write(round(studio->order->seconds), random);
    const GPtrArray *voices[RM_PEOPLE];
    cast_voices(studio, room, voices, random);
    return rm_synth_path_is_free(folder, error) && rm_folder_make(folder, error) &&
           rm_venue_record(&venue, &agenda, voices, lapels, array, random, error) &&
           film_all(studio, &venue, &agenda, name, g_rand_int(random), error) &&
           write_truth(studio, &agenda, name, error);
}

bool rm_meeting_synth(const RmMeetingOrder *order, const RmProgress *progress, GError **error) {
    Studio studio = {.order = order, .takes = 1};
    for (const char *const *level = order->disturbances; level && *level; level++) {
        if (studio.takes == MOST_TAKES)
            return rm_misuse(error, "there can be up to %d levels of disturbance", MOST_TAKES - 1);
        studio.disturbances[studio.takes++] = (int)g_ascii_strtoll(*level, NULL, 10);
    }
    if (!order->voices)
        return rm_misuse(
            error, "synth meeting needs --content: a folder with a folder of recordings for each voice");
    if (order->seconds < SHORTEST || order->seconds > LONGEST)
        return rm_misuse(error, "a meeting takes from %d to %d seconds", SHORTEST, LONGEST);
    g_autoptr(RmCorpus) corpus = rm_corpus_load((const char *[]){order->voices, NULL}, progress, error);
    if (!corpus)
        return false;
    studio.corpus = corpus;
    studio.rooms = MIN((int)corpus->speakers->len / RM_PEOPLE, MOST_ROOMS);
    if (!studio.rooms)
        return rm_fail(error, "%s: needs %d voices or more, a folder each", order->voices, RM_PEOPLE);
    if (order->count > studio.rooms * LETTERS)
        return rm_misuse(error, "these voices are enough for %d meetings", studio.rooms * LETTERS);
    return rm_parallel_for(order->count, render_meeting, &studio, progress, "Rendering", error);
}
