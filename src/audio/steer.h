// Steered response power with the phase transform (SRP-PHAT): how well the delays between an array's
// microphones agree with a sound from each of some points.
#pragma once

#include "audio/frames.h"

enum { RM_MAX_MICROPHONES = 32 };

// In metres.
typedef struct {
    double x, y, z;
} RmPosition;

#define RM_SPEED_OF_SOUND 343.0

double rm_distance_between(RmPosition a, RmPosition b);

typedef struct RmSteering RmSteering;

// It serves any number of threads.
RmSteering *rm_steering_new(const RmPosition *microphones, int count, const RmPosition *points,
                            int point_count);
// For sources far off and level with the array, a degree apart, anticlockwise from +x.
enum { RM_AZIMUTHS = 360 };
RmSteering *rm_steering_around(const RmPosition *microphones, int count);
void rm_steering_free(RmSteering *steering);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RmSteering, rm_steering_free)

// The number of floats in the cross spectra of that many microphones.
int rm_cross_spectra_size(int microphones);

// What one thread needs to take cross spectra.
typedef struct RmCrosser RmCrosser;
RmCrosser *rm_crosser_new(void);
void rm_crosser_free(RmCrosser *crosser);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RmCrosser, rm_crosser_free)

// The whitened cross spectrum of each pair of channels, averaged over `count` frames from `first` on.
void rm_cross_spectra(RmCrosser *crosser, const RmWave *channels, int microphones, int first, int count,
                      float *spectra);

// For each point, 1 if every pair agrees with it at every frequency, and near 0 for noise.
void rm_steer(const RmSteering *steering, const float *spectra, float *powers);
