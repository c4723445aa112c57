// Prints the azimuth of the strongest source in a recording from an array, and the seconds that finding it
// took, with the grid laid out beforehand.
//   steering RECORDING X Y [X Y]...
#include "audio/steer.h"
#include "nn/softmax.h"

#include <stdio.h>

static bool keep(void *user, const float *samples, int count, int channels, G_GNUC_UNUSED GError **error) {
    GArray **each = user;
    for (int i = 0; i < count * channels; i++)
        g_array_append_val(each[i % channels], samples[i]);
    return true;
}

int main(int argc, char **argv) {
    int count = MIN(argc / 2 - 1, RM_MAX_MICROPHONES);
    RmPosition microphones[RM_MAX_MICROPHONES] = {0};
    GArray *each[RM_MAX_MICROPHONES];
    RmWave channels[RM_MAX_MICROPHONES];
    for (int m = 0; m < count; m++) {
        microphones[m] = (RmPosition){atof(argv[2 + 2 * m]), atof(argv[3 + 2 * m]), 0};
        each[m] = g_array_new(false, false, sizeof(float));
    }
    if (count < 2 || !rm_sound_read(argv[1], (RmSoundSink){keep, each, true, {0, 0}, 0}, NULL, NULL))
        return 1;
    for (int m = 0; m < count; m++)
        channels[m] = (RmWave){(float *)each[m]->data, (int)each[m]->len};
    g_autoptr(RmSteering) around = rm_steering_around(microphones, count);
    g_autoptr(RmCrosser) crosser = rm_crosser_new();
    g_autofree float *spectra = g_new(float, rm_cross_spectra_size(count));
    float powers[RM_AZIMUTHS];
    g_autoptr(GTimer) timer = g_timer_new();
    rm_cross_spectra(crosser, channels, count, 0, rm_frame_count(channels[0]), spectra);
    rm_steer(around, spectra, powers);
    printf("%d %f\n", rm_argmax(powers, RM_AZIMUTHS), g_timer_elapsed(timer, NULL));
    return 0;
}
