// The options that reelmap_set() takes, parsed and checked.
#pragma once

#include "base/clock.h"
#include "base/error.h"
#include "base/image.h"

typedef enum { RM_LOGO_BRANDS, RM_LOGO_DETECTOR, RM_LOGO_EMBEDDING } RmLogoNetwork;

typedef struct {
    char *only;
    double start, end;
    RmRect crop;
    int workers;
    int exact;
    GStrv decks; // NULL for none
    char *password, *straighten;
    GArray *skips; // of RmInterval; NULL for none
    char *logos;
    double min_exposure, spot_price, audience, cpm; // a rate that is not given is 0
    double timeout, reconnect;

    int no_ocr, reuse, force, library;
    char *language;
    char *in, *image, *screen, *speaker, *brand, *moments;
    int limit;
    double pad;
    int boxes, guess_by_rules, port;

    char *transcript, *turns, *tracks, *gestures, *room;
    int speakers; // 0 to find their number
    int method;   // among rm_methods, or -1 for the model's own
    int lexicon, pitch;
    char *view;

    int reference;
    char *from, *freeze;
    int precision; // an RmPrecision, or -1 to let validation decide
    int epochs, batch, split[3], seed;
    double rate, margin;
    int bce;
    int network; // an RmLogoNetwork

    char *content;
    int count;     // 0 leaves it to the task
    int angles[2]; // least and most degrees; both 0 leave them to the task
    int noise;     // decibels below the speech; 0 leaves it to the task
    GStrv disturbances;
    double seconds;
} RmOptions;

RmOptions rm_options_default(void);
void rm_options_clear(RmOptions *options);

// A refused value leaves the option as it was.
bool rm_options_set(RmOptions *options, const char *name, const char *value, GError **error);
