// A recording's folder of results: timeline.json, report.html and the pictures that they show.
#pragma once

#include "timeline/timeline.h"

// The timeline at `place`, which is a folder of results or its timeline.json. `folder` receives the folder.
json_t *rm_results_read(const char *place, char **folder, GError **error);

// False if writing there would replace a file that Reelmap did not write.
bool rm_results_may_write(const char *folder, bool with_tables, GError **error);

// Every file is written before any is replaced, so that a failure leaves earlier results whole.
bool rm_results_write(RmTimeline *timeline, const char *recording, const char *folder, GError **error);

// True if the folder has no timeline, or has this recording's.
bool rm_results_are_free_for(const char *folder, const char *recording);

// The path of a timeline's recording, given the folder that it was read from.
char *rm_results_recording(const json_t *timeline, const char *folder, GError **error);

// The address of a file from a folder, both of which must exist. NULL for anything but a regular file.
char *rm_relative_url(const char *folder, const char *recording);

// The folders of results at or below `folder`, relative to it. Links to folders are followed only to results.
GPtrArray *rm_results_below(const char *folder, GError **error);
