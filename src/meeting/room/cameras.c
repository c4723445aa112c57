// Each camera is decoded once, for all the places that it shows.
#include "base/parallel.h"
#include "media/arrays.h"
#include "media/decoder.h"
#include "media/view.h"
#include "meeting/room/movements.h"
#include "meeting/room/observe.h"
#include "vision/mask.h"

#include <math.h>
#include <omp.h>

enum { LOOKED_AT_HEIGHT = 108 }; // pixels, of a camera's smallest region, unless it has fewer

typedef struct {
    const RmObserving *observing;
    const float *priors;
    GArray *sightings[RM_MAX_PLACES];
    GArray *leaders; // for each camera, the first place that it shows
} Watching;

typedef struct {
    Watching *watching;
    RmSensor sensor;
    const RmVideo *video;
    RmRect size; // of the picture as displayed
    RmImage *picture;
    RmEye *eyes[RM_MAX_PLACES];
    int looks;
} Camera;

static void clear_camera(Camera *camera) {
    rm_image_free(camera->picture);
    for (int place = 0; place < RM_MAX_PLACES; place++)
        rm_eye_free(camera->eyes[place]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Camera, clear_camera)

static int looks_wanted(const Camera *camera) {
    return camera->watching->observing->meeting->seconds * RM_SIGHT_RATE;
}

static void look(Camera *camera) {
    const RmRoom *room = camera->watching->observing->room;
    double scale = (double)camera->picture->height / camera->size.height;
    for (int place = 0; place < room->place_count; place++) {
        RmRect whole = room->places[place].region;
        if (!rm_same_sensor(camera->sensor, room->places[place].camera))
            continue;
        RmRect region = {(int)(whole.x * scale), (int)(whole.y * scale), MAX((int)(whole.width * scale), 1),
                         MAX((int)(whole.height * scale), 1)};
        region = rm_rect_grow(region, 0, camera->picture->width, camera->picture->height);
        if (!camera->eyes[place])
            camera->eyes[place] =
                rm_eye_new(region.width, region.height, place < RM_FIRST_SEAT, camera->watching->priors);
        RmSighting seen = rm_eye_look(camera->eyes[place], camera->picture, region);
        g_array_append_val(camera->watching->sightings[place], seen);
    }
    camera->looks++;
}

static int longest_side(const Camera *camera) {
    const RmRoom *room = camera->watching->observing->room;
    int smallest = G_MAXINT;
    for (const RmPlace *place = room->places; place < room->places + room->place_count; place++)
        smallest =
            rm_same_sensor(camera->sensor, place->camera) ? MIN(smallest, place->region.height) : smallest;
    return MAX(camera->size.width, camera->size.height) * LOOKED_AT_HEIGHT / smallest;
}

// A picture stands until the next, and the first also for the time before it.
static bool take_frame(void *user, AVFrame *frame, GError **error) {
    Camera *camera = user;
    double due =
        (rm_frame_time(frame) - rm_sensor_time(camera->sensor, camera->watching->observing->meeting).start) *
            RM_SIGHT_RATE +
        0.01;
    if (due < camera->looks || camera->looks >= looks_wanted(camera))
        return true;
    while (camera->picture && camera->looks + 1 <= fmin(due, looks_wanted(camera) - 1))
        look(camera);
    RmRect size = rm_view_size(camera->video, frame);
    if (camera->picture && (size.width != camera->size.width || size.height != camera->size.height))
        return rm_fail(error, "its picture changes size, so the regions no longer hold");
    camera->size = size;
    rm_image_free(camera->picture);
    if (!(camera->picture = rm_view_picture(camera->video, frame, longest_side(camera), error)))
        return false;
    while (camera->looks <= fmin(due, looks_wanted(camera) - 1))
        look(camera);
    return true;
}

static bool watch_camera(void *user, int index, GError **error) {
    Watching *watching = user;
    const RmObserving *observing = watching->observing;
    g_auto(Camera)
        camera = {.watching = watching,
                  .sensor = observing->room->places[g_array_index(watching->leaders, int, index)].camera};
    g_autoptr(RmSource) source = rm_source_open(
        camera.sensor.path, rm_sensor_time(camera.sensor, observing->meeting).start, NULL, error);
    if (!source)
        return false;
    camera.video = rm_source_video(source);
    g_autoptr(RmDecoder) decoder = rm_decoder_new(camera.video, 1, take_frame, &camera, error);
    bool going = decoder != NULL;
    for (int sent = 1; going && camera.looks < looks_wanted(&camera); sent++) {
        g_autoptr(RmSegment) next = rm_source_read_packet(source);
        going = rm_decoder_send(decoder, next ? next->packets->pdata[0] : NULL, error) &&
                (sent % 100 || omp_get_thread_num() ||
                 rm_progress(observing->progress, "Watching", (double)camera.looks / looks_wanted(&camera),
                             error));
        if (!next)
            break;
    }
    return going || rm_blame(error, camera.sensor.path);
}

static bool export(const RmObserving *observing, int place, const GArray *sightings, GError **error) {
    g_autofree char *name = rm_place_file("camera", place);
    g_autoptr(GPtrArray) columns = g_ptr_array_new_with_free_func(g_free);
    rm_sighting_names(columns);
    g_autoptr(RmArrayFiles) files = rm_array_files_open(observing->export->folder, name, columns, error);
    for (guint t = 0; files && t < sightings->len; t++)
        rm_array_files_add(files, observing->meeting->start + (double)t / RM_SIGHT_RATE,
                           &g_array_index(sightings, RmSighting, t).intensity);
    return files && rm_array_files_finish(files, observing->export->written, error);
}

bool rm_room_watch(const RmObserving *observing, GArray *gestures, GError **error) {
    const RmRoom *room = observing->room;
    if (!rm_room_has(room, RM_BY_SIGHT))
        return true;
    g_autofree float *priors = rm_tone_priors(observing->skin);
    g_autoptr(GArray) leaders = g_array_new(false, false, sizeof(int));
    g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    Watching watching = {.observing = observing, .priors = priors, .leaders = leaders};
    for (int place = 0; place < room->place_count; place++) {
        int first = 0;
        while (first < place && !rm_same_sensor(room->places[first].camera, room->places[place].camera))
            first++;
        if (first == place && room->places[place].camera.path)
            g_array_append_val(leaders, place);
        g_ptr_array_add(owned, watching.sightings[place] = g_array_new(false, false, sizeof(RmSighting)));
    }
    if (!rm_parallel_for((int)leaders->len, watch_camera, &watching, NULL, NULL, error))
        return false;
    for (int place = 0; place < room->place_count; place++) {
        const GArray *sightings = watching.sightings[place];
        if (sightings->len)
            rm_read_movements((RmSighting *)sightings->data, (int)sightings->len, observing->meeting, place,
                              gestures);
        if (sightings->len && observing->export && !export(observing, place, sightings, error))
            return false;
    }
    rm_cues_sort(gestures);
    return true;
}
