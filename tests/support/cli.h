// Runs the built program as a user would.
#pragma once

#include "support/support.h"

#include <jansson.h>

// What the latest run printed.
extern char *printed, *complained;

// Runs `reelmap ARGUMENTS` through the shell, and asserts its exit status.
void reelmap(int status, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Asserts that the run fails with that status and with one line, which holds `words`.
void refused(int status, const char *arguments, const char *words);

json_t *timeline_in(const char *folder);

// Follows a path such as "tracks/screen/0/label".
json_t *at(json_t *json, const char *path);
double number_at(json_t *json, const char *path);
