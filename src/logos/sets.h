// Pictures with the boxes of their logos, from boxes.csv, COCO's JSON or YOLO's text. docs/formats.md has the
// layouts.
#pragma once

#include "base/error.h"
#include "base/image.h"

typedef struct {
    GQuark brand;
    RmBox box;
} RmLabel;

typedef struct {
    char *path;
    GArray *labels; // of RmLabel
    bool shares;    // boxes are shares of the picture's size, rather than pixels
    bool held_out;  // of a test or validation split
} RmBoxedPhoto;

typedef struct {
    char *folder;
    char *templates;   // the folder of them, or NULL
    GPtrArray *photos; // of RmBoxedPhoto
    GHashTable *by_path;
} RmLogoSet;

typedef enum { RM_TO_TRAIN, RM_TO_TEST } RmUse;

// Where there are splits, it holds only the photos for that use. A folder with no labels at all is logo-free.
RmLogoSet *rm_logo_set_open(const char *folder, RmUse use, GError **error);
void rm_logo_set_free(RmLogoSet *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RmLogoSet, rm_logo_set_free)

// Of RmLogoSet.
GPtrArray *rm_logo_sets_open(const char *const *folders, RmUse use, GError **error);

// The picture within a square of `side`, and its labels (of RmLabel) in the pixels of that.
RmImage *rm_boxed_photo_read(const RmBoxedPhoto *photo, int side, GArray **labels, GError **error);

// For the readers of each format. A name is sought beside the file that gives it, and then in the whole set.
RmBoxedPhoto *rm_logo_set_photo(const RmLogoSet *set, const char *name, const char *source, GError **error);
bool rm_boxed_photo_add(RmBoxedPhoto *photo, const char *brand, RmBox box, const char *source,
                        GError **error);
bool rm_split_is_held_out(const char *words);
