#include "meeting/room/room.h"

#include "base/files.h"
#include "base/limits.h"
#include "media/probe.h"

#include <math.h>

enum { FORMAT = 1, SMALLEST_REGION = 16 };
static const double FARTHEST = 1000; // metres

typedef struct {
    RmRoom *room;
    char *folder;
    GHashTable *probes; // by path
} Reader;

static bool has_only(json_t *object, const char *field, const char *const *keys, GError **error) {
    const char *key = NULL;
    json_t *unused = NULL;
    json_object_foreach(object, key, unused) {
        g_autofree char *known = g_strjoinv(", ", (GStrv)keys);
        if (!g_strv_contains(keys, key))
            return rm_fail(error, "%s%s%s: no such field; there are %s", field, *field ? "." : "", key,
                           known);
    }
    return json_is_object(object) ||
           rm_fail(error, "%s: must be an object, in { }", *field ? field : "the room");
}

static bool read_path(const Reader *reader, const json_t *value, const char *field, char **path,
                      GError **error) {
    const char *text = json_string_value(value);
    if (!text || !*text)
        return rm_fail(error, "%s: must be the name of a file", field);
    *path = g_canonicalize_filename(text, reader->folder);
    return g_file_test(*path, G_FILE_TEST_IS_REGULAR) ||
           rm_fail(error, "%s: there is no file %s", field, *path);
}

static const RmProbe *read_sensor(Reader *reader, json_t *object, const char *field, const char *own_key,
                                  RmSensor *sensor, GError **error) {
    g_autofree char *file_field = g_strconcat(field, ".file", NULL);
    const json_t *offset = json_object_get(object, "offset");
    sensor->offset = json_number_value(offset);
    if (!has_only(object, field, (const char *[]){"file", "offset", own_key, NULL}, error) ||
        !read_path(reader, json_object_get(object, "file"), file_field, &sensor->path, error))
        return NULL;
    RmProbe *probe = g_hash_table_lookup(reader->probes, sensor->path);
    if (!probe) {
        g_hash_table_insert(reader->probes, sensor->path, probe = g_new0(RmProbe, 1));
        if (!rm_probe(sensor->path, probe, error) && !rm_blame(error, file_field))
            return NULL;
    }
    double end = sensor->offset + probe->duration;
    reader->room->duration = fmax(reader->room->duration, end);
    return ((!offset || json_is_number(offset)) && end > 0 && end <= RM_MAX_SOUND_HOURS * 3600) ||
                   rm_fail(error,
                           "%s.offset: must be seconds that leave the recording's end within the meeting's "
                           "first %d hours",
                           field, RM_MAX_SOUND_HOURS)
               ? probe
               : NULL;
}

static bool read_position(json_t *value, RmPosition *position) {
    *position = (RmPosition){0};
    return (json_unpack(value, "[FFF!]", &position->x, &position->y, &position->z) == 0 ||
            json_unpack(value, "[FF!]", &position->x, &position->y) == 0) &&
           rm_distance_between(*position, (RmPosition){0}) <= FARTHEST;
}

static bool read_array(Reader *reader, json_t *object, GError **error) {
    RmRoom *room = reader->room;
    const RmProbe *probe = read_sensor(reader, object, "array", "microphones", &room->array, error);
    json_t *microphones = json_object_get(object, "microphones");
    int count = (int)json_array_size(microphones);
    if (!probe)
        return false;
    if (count < 2 || count > RM_MAX_MICROPHONES)
        return rm_fail(error, "array.microphones: must list from 2 to %d positions", RM_MAX_MICROPHONES);
    if (count != probe->channels)
        return rm_fail(error, "array.microphones: lists %d, but %s has %d channel%s", count, room->array.path,
                       probe->channels, probe->channels == 1 ? "" : "s");
    for (int m = 0; m < count; m++) {
        if (!read_position(json_array_get(microphones, m), &room->microphones[m]))
            return rm_fail(error, "array.microphones[%d]: must be [x, y, z] in metres", m);
        double apart = rm_distance_between(room->microphones[m], room->microphones[0]);
        if (m && (apart == 0 || apart > 10))
            return rm_fail(error, "array.microphones[%d]: is %g m from the first; positions are in metres", m,
                           apart);
    }
    room->microphone_count = count;
    return true;
}

static bool read_lapel(Reader *reader, json_t *object, const char *owner, RmPlace *place, GError **error) {
    g_autofree char *field = g_strconcat(owner, ".lapel", NULL);
    const RmProbe *probe = read_sensor(reader, object, field, "channel", &place->lapel, error);
    const json_t *channel = json_object_get(object, "channel");
    if (!probe)
        return false;
    if (!probe->channels)
        return rm_fail(error, "%s.file: %s has no sound", field, place->lapel.path);
    double number = channel ? json_number_value(channel) : probe->channels == 1;
    if (number < 1 || number > probe->channels || number != floor(number))
        return rm_fail(error, "%s.channel: must be from 1 to %d, the number of channels in %s", field,
                       probe->channels, place->lapel.path);
    place->channel = (int)number - 1;
    for (const RmPlace *other = reader->room->places;
         other < reader->room->places + reader->room->place_count; other++)
        if (other != place && rm_same_sensor(other->lapel, place->lapel) && other->channel == place->channel)
            return rm_fail(error, "%s.channel: is %s's too", field, other->name);
    return true;
}

static bool read_camera(Reader *reader, json_t *object, const char *owner, RmPlace *place, GError **error) {
    g_autofree char *field = g_strconcat(owner, ".camera", NULL);
    const RmProbe *probe = read_sensor(reader, object, field, "region", &place->camera, error);
    json_t *region = json_object_get(object, "region");
    if (!probe)
        return false;
    if (!probe->width)
        return rm_fail(error, "%s.file: %s has no picture", field, place->camera.path);
    double x = 0, y = 0, width = probe->width, height = probe->height;
    if ((region && json_unpack(region, "[FFFF!]", &x, &y, &width, &height) != 0) || x < 0 || y < 0 ||
        width < SMALLEST_REGION || height < SMALLEST_REGION || x + width > probe->width ||
        y + height > probe->height)
        return rm_fail(error,
                       "%s.region: must be [x, y, width, height] in pixels, at least %d a side, within the "
                       "picture of %dx%d",
                       field, SMALLEST_REGION, probe->width, probe->height);
    place->region = (RmRect){(int)x, (int)y, (int)width, (int)height};
    return true;
}

// Seats come after the whiteboard and the screen.
static RmPlace *claim_place(RmRoom *room, const json_t *object, const char *field, GError **error) {
    static const char *const kinds[] = {"whiteboard", "screen", "seat"};
    const json_t *stated = json_object_get(object, "kind");
    const char *name = json_string_value(json_object_get(object, "name"));
    int kind = stated ? 0 : RM_FIRST_SEAT;
    while (stated && kind <= RM_FIRST_SEAT && g_strcmp0(json_string_value(stated), kinds[kind]) != 0)
        kind++;
    if (kind > RM_FIRST_SEAT || (kind < RM_FIRST_SEAT && room->places[kind].name)) {
        (void)rm_fail(error, "%s.kind: must be seat, or the room's one whiteboard or screen", field);
        return NULL;
    }
    g_autoptr(GArray) tidied = rm_cues_new();
    rm_cues_add(tidied, 0, 0, kind < RM_FIRST_SEAT ? kinds[kind] : name, NULL);
    name = rm_cue_at(tidied, 0)->speaker;
    for (int other = 0; kind == RM_FIRST_SEAT && other < room->place_count; other++)
        if (!name || g_str_equal(name, other < RM_FIRST_SEAT ? kinds[other] : room->places[other].name)) {
            (void)rm_fail(error,
                          "%s.name: a seat needs a name of its own; \"kind\" marks a whiteboard or screen",
                          field);
            return NULL;
        }
    RmPlace *place = &room->places[kind < RM_FIRST_SEAT ? kind : room->place_count++];
    place->name = g_strdup(name);
    return place;
}

static bool read_place(Reader *reader, json_t *object, size_t index, GError **error) {
    g_autofree char *field = g_strdup_printf("places[%zu]", index);
    RmPlace *place =
        has_only(object, field, (const char *[]){"name", "kind", "position", "lapel", "camera", NULL}, error)
            ? claim_place(reader->room, object, field, error)
            : NULL;
    json_t *position = json_object_get(object, "position"), *lapel = json_object_get(object, "lapel"),
           *camera = json_object_get(object, "camera");
    if (!place)
        return false;
    place->located = position != NULL;
    return (!position || read_position(position, &place->position) ||
            rm_fail(error, "%s.position: must be [x, y, z] in metres", field)) &&
           (!lapel || read_lapel(reader, lapel, field, place, error)) &&
           (!camera || read_camera(reader, camera, field, place, error));
}

static bool read_room(Reader *reader, json_t *root, GError **error) {
    RmRoom *room = reader->room;
    json_t *format = json_object_get(root, "format"), *places = json_object_get(root, "places"),
           *array = json_object_get(root, "array");
    if (format && json_number_value(format) != FORMAT)
        return rm_fail(error, "format: must be %d; it may need a newer Reelmap", FORMAT);
    const char *const keys[] = {"transcript", "turns", "gestures", "format", "array", "places", NULL};
    char **paths[] = {&room->transcript, &room->turns, &room->gestures};
    if (!has_only(root, "", keys, error) || (array && !read_array(reader, array, error)))
        return false;
    if (places && (!json_is_array(places) || json_array_size(places) > RM_MAX_PLACES - RM_FIRST_SEAT))
        return rm_fail(error, "places: must be a list, in [ ], of up to %d", RM_MAX_PLACES - RM_FIRST_SEAT);
    for (size_t i = 0; i < json_array_size(places); i++)
        if (!read_place(reader, json_array_get(places, i), i, error))
            return false;
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++)
        if (json_object_get(root, keys[i]) &&
            !read_path(reader, json_object_get(root, keys[i]), keys[i], paths[i], error))
            return false;
    return room->duration > 0 || room->transcript || room->turns || room->gestures ||
           rm_fail(error, "it names no recording, transcript, turns or gestures");
}

RmRoom *rm_room_read(const char *path, GError **error) {
    g_autofree char *text = rm_text_read(path, error), *whole = g_canonicalize_filename(path, NULL),
                    *folder = g_path_get_dirname(whole);
    if (!text)
        return NULL;
    json_error_t problem;
    json_auto_t *root = json_loads(text, JSON_REJECT_DUPLICATES, &problem);
    g_autoptr(RmRoom) room = g_new0(RmRoom, 1);
    g_autoptr(GHashTable) probes = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    room->place_count = RM_FIRST_SEAT;
    bool read = root ? read_room(&(Reader){room, folder, probes}, root, error)
                     : rm_fail(error, "line %d is not JSON: %s", problem.line, problem.text);
    return read || rm_blame(error, path) ? g_steal_pointer(&room) : NULL;
}

void rm_room_free(RmRoom *room) {
    if (!room)
        return;
    for (RmPlace *place = room->places; place < room->places + room->place_count; place++) {
        g_free(place->name);
        g_free(place->lapel.path);
        g_free(place->camera.path);
    }
    g_free(room->array.path);
    g_free(room->transcript);
    g_free(room->turns);
    g_free(room->gestures);
    g_free(room);
}

bool rm_room_has(const RmRoom *room, RmSenses sense) {
    for (const RmPlace *place = room->places; place < room->places + room->place_count; place++)
        if (sense == RM_BY_SIGHT ? place->camera.path != NULL
                                 : place->lapel.path || (room->array.path && place->located))
            return true;
    return false;
}

RmMeeting *rm_room_meeting(const RmRoom *room, double start, double end) {
    RmMeeting *meeting = rm_meeting_new(start, end);
    for (int place = RM_FIRST_SEAT; place < room->place_count; place++)
        rm_meeting_place(meeting, room->places[place].name);
    return meeting;
}
