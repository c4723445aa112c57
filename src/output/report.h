// The pages, each one file with its style, script and data inside.
#pragma once

#include "base/error.h"

#include <jansson.h>

typedef enum { RM_REPORT_PAGE, RM_EVENTS_PAGE, RM_OVERVIEW_PAGE, RM_PLAYLIST_PAGE, RM_LABEL_PAGE } RmWebPage;

char *rm_page_html(RmWebPage page, const json_t *data);

// The report with its pictures inside, and with no path of this machine.
char *rm_report_to_send(const json_t *timeline, const char *folder, GError **error);

// Whether Reelmap wrote the page at that path.
bool rm_report_is_ours(const char *path);
// Whether its timeline has "files".
bool rm_report_lists_files(const char *path);
