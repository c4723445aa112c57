// Runs another program so that it can reach no network, and read only what it is given.
#pragma once

#include "base/error.h"

// It may read the system's own folders, the user's fonts, and those that `readable` lists before a NULL. It
// runs in `folder`, which is also its temporary one, and what it prints is dropped. `status` is as wait()
// gives it.
bool rm_run_confined(const char *const *arguments, const char *folder, const char *const *readable,
                     int *status, GError **error);
