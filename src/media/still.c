#include "media/still.h"

#include "base/files.h"
#include "base/limits.h"

#include <string.h>
#include <vips/vips.h>

// A local name, so that this cleanup cannot clash with one that libvips may define.
typedef VipsImage Vips;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Vips, g_object_unref)

const char *const rm_still_endings[] = {"jpg",  "jpeg", "png", "webp", "heic", "heif",
                                        "avif", "gif",  "tif", "tiff", NULL};

const char *const rm_artwork_endings[] = {"svg",  "jpg",  "jpeg", "png", "webp", "heic",
                                          "heif", "avif", "gif",  "tif", "tiff", NULL};

// libvips also offers loaders that were never hardened, and some of them open other files.
static const char *const allowed_loaders[] = {"VipsForeignLoadJpegBuffer",
                                              "VipsForeignLoadPngBuffer",
                                              "VipsForeignLoadWebpBuffer",
                                              "VipsForeignLoadHeifBuffer",
                                              "VipsForeignLoadTiffBuffer",
                                              "VipsForeignLoadNsgifBuffer",
                                              NULL};

static void ignore_message(G_GNUC_UNUSED const char *domain, G_GNUC_UNUSED GLogLevelFlags level,
                           G_GNUC_UNUSED const char *message, G_GNUC_UNUSED void *user) {
}

static void *start_vips(G_GNUC_UNUSED void *unused) {
    g_log_set_handler("VIPS", G_LOG_LEVEL_WARNING, ignore_message, NULL);
    if (VIPS_INIT("reelmap") != 0)
        return NULL;
    vips_cache_set_max(0);   // cached operations would outlive the buffers that they read
    vips_concurrency_set(1); // callers already run one picture a core
    return GINT_TO_POINTER(true);
}

static bool fail_with_vips(GError **error, const char *what) {
    g_autofree char *reason = vips_error_buffer_copy();
    return rm_fail(error, "%s (%.*s)", what, (int)strcspn(reason, "\n"), reason);
}

static bool vips_ready(GError **error) {
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, start_vips, NULL) || fail_with_vips(error, "libvips did not start");
}

static bool is_within_limit(int width, int height, GError **error) {
    return (int64_t)width * height <= RM_MAX_PIXELS ||
           rm_fail(error, "larger than the limit of %lld megapixels", RM_MAX_PIXELS >> 20);
}

// An SVG drawing that is loaded from memory has no folder, and so cannot name other files.
static bool is_acceptable(const void *data, size_t size, bool drawing, RmRect *full, GError **error) {
    const char *loader = vips_foreign_find_load_buffer(data, size);
    if (!loader || !(g_strv_contains(allowed_loaders, loader) ||
                     (drawing && g_str_equal(loader, "VipsForeignLoadSvgBuffer")))) {
        vips_error_clear();
        return rm_fail(error, "not a JPEG, PNG, %sWebP, HEIC, AVIF, GIF or TIFF picture",
                       drawing ? "SVG, " : "");
    }
    g_autoptr(Vips) header = vips_image_new_from_buffer(data, size, "", NULL);
    if (!header)
        return fail_with_vips(error, "the picture is damaged");
    *full = vips_image_get_orientation_swap(header) ? (RmRect){0, 0, header->Ysize, header->Xsize}
                                                    : (RmRect){0, 0, header->Xsize, header->Ysize};
    return is_within_limit(header->Xsize, header->Ysize, error);
}

// `small` is NULL if libvips failed to make it.
static RmImage *to_image(VipsImage *small, GError **error) {
    gsize size = 0;
    g_autoptr(Vips) srgb = NULL, opaque = NULL;
    VipsArrayDouble *white = vips_array_double_newv(1, 255.0);
    bool converted = small && vips_colourspace(small, &srgb, VIPS_INTERPRETATION_sRGB, NULL) == 0 &&
                     (srgb->Bands == 4 ? vips_flatten(srgb, &opaque, "background", white, NULL)
                                       : vips_extract_band(srgb, &opaque, 0, "n", 3, NULL)) == 0;
    vips_area_unref(VIPS_AREA(white));
    g_autofree void *pixels = converted ? vips_image_write_to_memory(opaque, &size) : NULL;
    if (!pixels) {
        fail_with_vips(error, "the picture is damaged");
        return NULL;
    }
    RmImage *image = rm_image_new(opaque->Xsize, opaque->Ysize);
    memcpy(image->pixels, pixels, rm_image_bytes(image));
    return image;
}

static RmImage *decode(GBytes *file, int longest_side, RmRect *full, GError **error) {
    gsize size = 0;
    void *data = (void *)g_bytes_get_data(file, &size);
    if (!vips_ready(error) || !is_acceptable(data, size, false, full, error))
        return NULL;
    g_autoptr(Vips) small = NULL;
    vips_thumbnail_buffer(data, size, &small, longest_side, "size", VIPS_SIZE_DOWN, "option_string",
                          "fail_on=truncated", NULL);
    return to_image(small, error);
}

static RmImage *shrink(RmStill still, int longest_side, RmRect *full, GError **error) {
    bool shaped = (still.width > 0 && still.height > 0 && still.channels >= 1 && still.channels <= 4) ||
                  rm_fail(error, "a picture needs a width, a height and 1 to 4 channels");
    if (!shaped || !is_within_limit(still.width, still.height, error) || !vips_ready(error))
        return NULL;
    *full = (RmRect){0, 0, still.width, still.height};
    g_autoptr(Vips) whole =
        vips_image_new_from_memory(still.pixels, (size_t)still.width * still.height * still.channels,
                                   still.width, still.height, still.channels, VIPS_FORMAT_UCHAR),
                    small = NULL;
    if (whole) {
        whole->Type = still.channels < 3 ? VIPS_INTERPRETATION_B_W : VIPS_INTERPRETATION_sRGB;
        vips_thumbnail_image(whole, &small, longest_side, "size", VIPS_SIZE_DOWN, NULL);
    }
    return to_image(small, error);
}

RmArtwork *rm_artwork_decode(GBytes *file, int side, GError **error) {
    gsize size = 0;
    void *data = (void *)g_bytes_get_data(file, &size);
    if (!vips_ready(error) || !is_acceptable(data, size, true, &(RmRect){0}, error))
        return NULL;
    g_autoptr(Vips) scaled = NULL, srgb = NULL, padded = NULL, four = NULL;
    bool converted =
        vips_thumbnail_buffer(data, size, &scaled, side, "option_string", "fail_on=truncated", NULL) == 0 &&
        vips_colourspace(scaled, &srgb, VIPS_INTERPRETATION_sRGB, NULL) == 0 &&
        vips_bandjoin_const1(srgb, &padded, 255, NULL) == 0 &&
        vips_extract_band(padded, &four, 0, "n", 4, NULL) == 0;
    g_autofree void *pixels = converted ? vips_image_write_to_memory(four, &size) : NULL;
    if (!pixels) {
        fail_with_vips(error, "the picture is damaged");
        return NULL;
    }
    RmArtwork *artwork = rm_artwork_new(four->Xsize, four->Ysize);
    memcpy(artwork->pixels, pixels, (size_t)four->Xsize * four->Ysize * 4);
    return artwork;
}

RmImage *rm_still_decode(GBytes *file, int longest_side, GError **error) {
    return decode(file, longest_side, &(RmRect){0}, error);
}

RmImage *rm_still_read(const char *path, int longest_side, GError **error) {
    return rm_still_load((RmStill){.path = path}, longest_side, &(RmRect){0}, error);
}

RmImage *rm_still_load(RmStill still, int longest_side, RmRect *full, GError **error) {
    if (still.pixels)
        return shrink(still, longest_side, full, error);
    g_autoptr(GBytes) file = rm_file_read(still.path, error);
    RmImage *image = file ? decode(file, longest_side, full, error) : NULL;
    if (file && !image)
        rm_blame(error, still.path);
    return image;
}
