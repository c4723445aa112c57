#define _GNU_SOURCE // NOLINT: O_PATH
#include "base/confine.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

static const char *const system_folders[] = {"/usr",
                                             "/bin",
                                             "/lib",
                                             "/lib64",
                                             "/etc",
                                             "/opt",
                                             "/proc",
                                             "/sys",
                                             "/dev",
                                             "/var/lib/libreoffice",
                                             "/var/spool/libreoffice",
                                             "/var/cache/fontconfig",
                                             NULL};

// socket() fails for all but local sockets.
static const struct sock_filter no_network[] = {
    BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_socket, 0, 3),
    BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args)),
    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, AF_UNIX, 1, 0),
    BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EACCES),
    BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
};

static void allow(int rules, const char *const *folders) {
    for (; *folders; folders++) {
        struct landlock_path_beneath_attr rule = {LANDLOCK_ACCESS_FS_READ_FILE,
                                                  open(*folders, O_PATH | O_CLOEXEC)};
        if (rule.parent_fd < 0)
            continue;
        syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
        close(rule.parent_fd);
    }
}

// Runs in the child, before the program does.
static void confine(void *rules) {
    struct sock_fprog filter = {G_N_ELEMENTS(no_network), (struct sock_filter *)no_network};
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
        syscall(SYS_landlock_restrict_self, GPOINTER_TO_INT(rules), 0) != 0 ||
        prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) != 0)
        _exit(EXIT_FAILURE);
}

bool rm_run_confined(const char *const *arguments, const char *folder, const char *const *readable,
                     int *status, GError **error) {
    struct landlock_ruleset_attr handled = {.handled_access_fs = LANDLOCK_ACCESS_FS_READ_FILE};
    int rules = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    if (rules < 0)
        return rm_fail(error,
                       "this system has no Landlock, to keep a converter from files that its input links to");
    g_autofree char *fonts = g_build_filename(g_get_user_data_dir(), "fonts", NULL),
                    *old_fonts = g_build_filename(g_get_home_dir(), ".fonts", NULL);
    allow(rules, system_folders);
    allow(rules, (const char *[]){folder, fonts, old_fonts, NULL});
    allow(rules, readable);
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "TMPDIR", folder, true);
    bool ran = g_spawn_sync(folder, (char **)arguments, environment,
                            G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL,
                            confine, GINT_TO_POINTER(rules), NULL, NULL, status, error);
    close(rules);
    return ran;
}
