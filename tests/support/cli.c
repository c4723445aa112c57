#include "support/cli.h"

#include <string.h>
#include <sys/wait.h>

char *printed, *complained;

void reelmap(int status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *words = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *command = g_strconcat("'" RM_PROGRAM "' ", words, NULL);
    g_clear_pointer(&printed, g_free);
    g_clear_pointer(&complained, g_free);
    int outcome = 0;
    require(g_spawn_sync(NULL, (char *[]){"/bin/sh", "-c", command, NULL}, NULL, 0, NULL, NULL, &printed,
                         &complained, &outcome, NULL));
    if (!WIFEXITED(outcome) || WEXITSTATUS(outcome) != status)
        fail_msg("reelmap %s: wait status %d\n%s", words, outcome, complained);
}

void refused(int status, const char *arguments, const char *words) {
    reelmap(status, "%s", arguments);
    if (*printed || !strstr(complained, words) ||
        strchr(complained, '\n') != complained + strlen(complained) - 1)
        fail_msg("reelmap %s: expected one line holding \"%s\", got:\n%s%s", arguments, words, printed,
                 complained);
}

json_t *at(json_t *json, const char *path) {
    g_auto(GStrv) steps = g_strsplit(path, "/", 0);
    for (char **step = steps; *step; step++)
        json = json_is_array(json) ? json_array_get(json, g_ascii_strtoull(*step, NULL, 10))
                                   : json_object_get(json, *step);
    require(json);
    return json;
}

json_t *timeline_in(const char *folder) {
    g_autofree char *path = g_build_filename(folder, "timeline.json", NULL);
    json_t *timeline = json_load_file(path, 0, NULL);
    require(timeline);
    return timeline;
}

double number_at(json_t *json, const char *path) {
    require(json_is_number(at(json, path)));
    return json_number_value(at(json, path));
}
