/* Landlock: the process may touch only the paths that it was given, each by its role. */
#include "host/sandbox/sandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#define TO_READ LANDLOCK_ACCESS_FS_READ_FILE
#define TO_WRITE LANDLOCK_ACCESS_FS_WRITE_FILE
#define TO_REPLACE (TO_WRITE | LANDLOCK_ACCESS_FS_MAKE_REG | LANDLOCK_ACCESS_FS_REMOVE_FILE)

/* Rights are consecutive bits. Version 2 added moving between folders, and 3 truncation. */
static uint64_t rights_of_version(long version)
{
    const unsigned count = version >= 3 ? 15 : version == 2 ? 14 : 13;
    return (UINT64_C(1) << count) - 1;
}

/*
 * A rule that cannot be made allows nothing, and the path's own error comes when it is opened.
 * A folder that was given in place of a file gets no rule, which would open up all below it.
 */
static void allow(int ruleset, const char *path, path_kind kind, uint64_t rights)
{
    const int handle = path != NULL ? open(path, O_PATH | O_CLOEXEC) : -1;
    if (handle < 0) {
        return;
    }
    struct stat facts;
    if (fstat(handle, &facts) == 0 && S_ISDIR(facts.st_mode) == (kind == PATH_FOLDER)) {
        const struct landlock_path_beneath_attr rule = {rights, handle};
        syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0U);
    }
    close(handle);
}

static void allow_replacing(int ruleset, etwkit_pool *pool, const char *path, uint64_t rights)
{
    allow(ruleset, host_folder_of(pool, host_follow_links(pool, path)), PATH_FOLDER, rights);
}

/* Folders have been listed already, so only the files found in them need to be readable. */
static void allow_input(int ruleset, etwkit_pool *pool, const host_input *input)
{
    const char *path = input->public.path;
    if (input->is_standard_input) {
        return;
    }
    allow(ruleset, path, PATH_FILE, TO_READ);
    if (input->may_rewrite && !host_is_stream(path) && access(path, F_OK) == 0) {
        allow_replacing(ruleset, pool, path, TO_READ | TO_REPLACE);
    }
}

static void allow_output(int ruleset, etwkit_pool *pool, const host_setting *setting)
{
    const char *path = host_setting_value(setting, 0);
    if (path != NULL && setting->role == ETWKIT_PATH_OUTPUT_FOLDER) {
        allow(ruleset, path, PATH_FOLDER, TO_REPLACE);
    }
    if (path == NULL || setting->role != ETWKIT_PATH_OUTPUT || host_is_standard_output(path)) {
        return;
    }
    if (host_is_stream(path)) {
        allow(ruleset, path, PATH_FILE, TO_WRITE);
    } else {
        allow_replacing(ruleset, pool, path, TO_REPLACE);
    }
}

int host_restrict_paths(host_run *run)
{
    const long version =
        syscall(SYS_landlock_create_ruleset, NULL, (size_t)0, LANDLOCK_CREATE_RULESET_VERSION);
    const struct landlock_ruleset_attr handled = {.handled_access_fs = rights_of_version(version)};
    const int ruleset = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0U);
    if (ruleset < 0) {
        return errno;
    }
    if (!run->loader->files_in_memory) {
        for (size_t i = 0; i < run->inputs.count; i++) {
            allow_input(ruleset, run->pool, &run->inputs.items[i]);
        }
        for (size_t i = 0; i < run->settings.count; i++) {
            allow_output(ruleset, run->pool, &run->settings.items[i]);
        }
    }
    const int error = syscall(SYS_landlock_restrict_self, ruleset, 0U) == 0 ? 0 : errno;
    close(ruleset);
    return error;
}
