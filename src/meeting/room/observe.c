#include "meeting/room/observe.h"

#include "base/cache.h"
#include "base/digest.h"
#include "meeting/lists.h"

#include <glib/gstdio.h>
#include <string.h>

// Raise it whenever a sensor's signs come out differently.
enum { SIGNS_VERSION = 1 };

char *rm_place_file(const char *sensor, int place) {
    return place < RM_FIRST_SEAT ? g_strconcat(sensor, place == RM_SCREEN ? "-screen" : "-whiteboard", NULL)
                                 : g_strdup_printf("%s-%d", sensor, place - RM_FIRST_SEAT + 1);
}

bool rm_room_listen(const RmObserving *observing, GArray *turns, GError **error) {
    bool heard = rm_room_lapels(observing, turns, error) && rm_room_array(observing, turns, error);
    rm_cues_sort(turns);
    return heard;
}

static void describe_sensor(GString *text, RmSensor sensor) {
    GStatBuf status = {0};
    if (sensor.path && g_stat(sensor.path, &status) == 0)
        g_string_append_printf(text, "%s %a %lld %lld.%ld", sensor.path, sensor.offset,
                               (long long)status.st_size, (long long)status.st_mtim.tv_sec,
                               status.st_mtim.tv_nsec);
}

static char *cache_name(const RmObserving *observing, RmSenses sense) {
    const RmRoom *room = observing->room;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%d %d %d %d %d", SIGNS_VERSION, sense, observing->meeting->seconds, !room->turns,
                    !room->gestures);
    for (const RmPlace *place = room->places; place < room->places + room->place_count; place++) {
        describe_sensor(text, sense == RM_BY_SOUND ? place->lapel : place->camera);
        g_string_append_printf(text, "|%d %d %a %a %a %d %d %d %d\n", place->channel, place->located,
                               place->position.x, place->position.y, place->position.z, place->region.x,
                               place->region.y, place->region.width, place->region.height);
    }
    if (sense == RM_BY_SOUND) {
        describe_sensor(text, room->array);
        g_string_append_len(text, (const char *)room->microphones, sizeof room->microphones);
    } else {
        g_string_append_len(text, (const char *)observing->skin, sizeof *observing->skin);
    }
    return g_strconcat(rm_digest(text->str, text->len).hex, ".signs", NULL);
}

// Each sign that exists is stored as its index, then its values.
static bool restore(RmMeeting *meeting, GBytes *cached) {
    size_t size = 0, each = (1 + meeting->seconds) * sizeof(float);
    const float *values = cached ? g_bytes_get_data(cached, &size) : NULL;
    for (size_t i = 0; size % each == 0 && i < size / each; i++, values += 1 + meeting->seconds)
        if (*values >= 0 && *values < (float)meeting->signs->len)
            memcpy(rm_meeting_sign(meeting, (int)*values / RM_SIGNS, (int)*values % RM_SIGNS), values + 1,
                   each - sizeof(float));
    return cached && size % each == 0;
}

static void store(const RmMeeting *meeting, RmSenses sense, const char *name) {
    g_autoptr(GArray) values = g_array_new(false, false, sizeof(float));
    for (guint i = 0; i < meeting->signs->len; i++)
        if (meeting->signs->pdata[i] && rm_sense_of(i % RM_SIGNS) == sense)
            g_array_append_vals(g_array_append_vals(values, &(float){(float)i}, 1), meeting->signs->pdata[i],
                                meeting->seconds);
    g_autoptr(GBytes) bytes = g_bytes_new_static(values->data, values->len * sizeof(float));
    rm_cache_put(name, bytes, NULL);
}

static bool observe_sense(const RmObserving *observing, RmSenses sense, GError **error) {
    if (!rm_room_has(observing->room, sense))
        return true;
    g_autofree char *name = cache_name(observing, sense);
    g_autoptr(GBytes) cached = rm_cache_get(name);
    if (restore(observing->meeting, cached))
        return true;
    g_autoptr(GArray) cues = rm_cues_new();
    if (!(sense == RM_BY_SOUND ? rm_room_listen : rm_room_watch)(observing, cues, error))
        return false;
    if (!(sense == RM_BY_SOUND ? observing->room->turns : observing->room->gestures))
        (sense == RM_BY_SOUND ? rm_meeting_add_turns : rm_meeting_add_gestures)(observing->meeting, cues);
    store(observing->meeting, sense, name);
    return true;
}

RmMeeting *rm_room_observe_cached(const char *path, int seconds, const RmSkin *skin, GError **error) {
    g_autoptr(RmRoom) room = rm_room_read(path, error);
    if (!room)
        return NULL;
    g_autoptr(RmMeeting) meeting = rm_room_meeting(room, 0, seconds);
    RmObserving observing = {.room = room, .meeting = meeting, .workers = 1, .skin = skin};
    g_auto(RmLists) lists = {0};
    if (!observe_sense(&observing, RM_BY_SOUND, error) || !observe_sense(&observing, RM_BY_SIGHT, error) ||
        !rm_lists_read(&lists, room, NULL, NULL, NULL, NULL, NULL, error))
        return NULL;
    rm_meeting_add_lists(meeting,
                         lists.turns || rm_room_has(room, RM_BY_SOUND) ? lists.turns : lists.transcript,
                         lists.transcript, lists.gestures);
    return g_steal_pointer(&meeting);
}
