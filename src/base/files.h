#pragma once

#include "base/error.h"

// The whole of a regular file that is neither empty nor over RM_MAX_FILE_BYTES. A NUL follows the data.
GBytes *rm_file_read(const char *path, GError **error);

// A UTF-8 file's text, without its byte-order mark. It may be empty.
char *rm_text_read(const char *path, GError **error);

// Replaces `path` in one step, making its folders: a reader sees the old contents or the new.
bool rm_file_write(const char *path, const void *data, size_t size, GError **error);

bool rm_folder_make(const char *path, GError **error);

// The paths of a folder's entries in byte order, hidden ones left out.
GPtrArray *rm_folder_list(const char *folder, GError **error);

// Every file below `folder` whose ending is among `endings` (lower case, NULL-terminated), in order.
GPtrArray *rm_folder_search(const char *folder, const char *const *endings, GError **error);

bool rm_path_has_ending(const char *path, const char *const *endings);

// The file's name without folder or ending.
char *rm_path_stem(const char *path);
// The file beside it with the same stem and this ending, such as ".rttm".
char *rm_path_beside(const char *path, const char *ending);
