// The public function that makes data.
#include "api/handle.h"

#include "logos/synth/synth.h"
#include "meeting/synth/synth.h"
#include "screen/synth/synth.h"
#include "slides/synth/synth.h"

ReelmapStatus reelmap_synth(Reelmap *reelmap, const char *task, const char *output) {
    const RmOptions *o = &reelmap->options;
    GError *error = NULL;
    RmSlideOrder order = {output,
                          o->content,
                          (const char *const *)o->decks,
                          o->password,
                          o->count ? o->count : 5000,
                          o->seed,
                          o->angles[0],
                          o->angles[1]};
    if (g_str_equal(task, "slides"))
        rm_slides_synth(&order, &reelmap->progress, &error);
    else if (g_str_equal(task, "lecture"))
        rm_slides_synth_lecture(&order, 1280, &reelmap->progress, &error);
    else if (g_str_equal(task, "logos"))
        rm_logos_synth(&(RmLogoOrder){output, o->content, o->count ? o->count : 2000, o->seed},
                       &reelmap->progress, &error);
    else if (g_str_equal(task, "match"))
        rm_logos_synth_match(&(RmLogoOrder){output, NULL, o->count ? o->count : 120, o->seed},
                             &reelmap->progress, &error);
    else if (g_str_equal(task, "meeting"))
        rm_meeting_synth(&(RmMeetingOrder){output, o->content, o->count ? o->count : 59,
                                           o->seconds ? o->seconds : 300, o->seed, o->noise,
                                           (const char *const *)o->disturbances},
                         &reelmap->progress, &error);
    else if (g_str_equal(task, "call"))
        rm_screen_synth_call(output, o->seed, &reelmap->progress, &error);
    else if (g_str_equal(task, "screen"))
        rm_screen_synth(output, o->content, o->count ? o->count : 1000, o->seed, &reelmap->progress, &error);
    else
        (void)rm_misuse(&error,
                        "there is no task \"%s\"; try screen, call, slides, lecture, logos, match or meeting",
                        task);
    return rm_conclude(reelmap, NULL, error);
}
