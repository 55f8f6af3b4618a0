/*
 * Writes files on disk. An output starts as a file without a name, so that nothing is left behind
 * however the process ends. It gets a draft's name when it is whole, and is then renamed.
 */
#include "host/run.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

static etwkit_exit cannot_write(const host_output *output, int error)
{
    return host_fail_system(output->run, "write", output->name, error);
}

static etwkit_exit vet_folder(host_run *run, const char *folder)
{
    if (folder == NULL) {
        return host_fail(run, NULL);
    }
    struct stat facts;
    const int error = stat(folder, &facts) != 0 ? errno : S_ISDIR(facts.st_mode) ? 0 : ENOTDIR;
    return error == 0 ? ETWKIT_EXIT_DONE
                      : host_fail_system(run, "write to the folder", folder, error);
}

/* The new file is made in the folder. Renaming it would get round an old one's being read-only. */
static etwkit_exit vet_rights(host_run *run, const char *name, const char *folder, bool replaces)
{
    if (replaces && access(name, W_OK) != 0) {
        return host_error(run, ETWKIT_EXIT_CANNOT_RUN, "cannot write %s: it is read-only", name);
    }
    if (access(folder, W_OK | X_OK) != 0) {
        return host_error(run, ETWKIT_EXIT_CANNOT_RUN,
                          "cannot write %s: no file can be made in the folder %s: %s", name, folder,
                          strerror(errno));
    }
    return ETWKIT_EXIT_DONE;
}

static bool is_an_input(const host_run *run, const struct stat *output)
{
    for (size_t i = 0; i < run->inputs.count; i++) {
        const host_input *input = &run->inputs.items[i];
        struct stat facts;
        if (!input->public.in_folder &&
            (input->is_standard_input ? fstat(STDIN_FILENO, &facts)
                                      : stat(input->public.path, &facts)) == 0 &&
            facts.st_dev == output->st_dev && facts.st_ino == output->st_ino) {
            return true;
        }
    }
    return false;
}

static etwkit_exit refuse_input(host_run *run, const char *path)
{
    return host_error(run, ETWKIT_EXIT_USAGE, "the output %s would replace an input", path);
}

static etwkit_exit vet_file(host_run *run, const char *path)
{
    struct stat facts;
    const bool exists = stat(path, &facts) == 0;
    if (exists ? S_ISDIR(facts.st_mode) : errno != ENOENT) {
        return host_fail_system(run, "write", path, exists ? EISDIR : errno);
    }
    if (exists && is_an_input(run, &facts)) {
        return refuse_input(run, path);
    }
    const char *folder = host_folder_of(run->pool, host_follow_links(run->pool, path));
    const etwkit_exit status = vet_folder(run, folder);
    return status == ETWKIT_EXIT_DONE ? vet_rights(run, path, folder, exists) : status;
}

/* A folder's rights count only once a file is started in it: it may be a default that goes unused.
 */
static etwkit_exit vet(host_run *run, const char *path, etwkit_path_role role)
{
    if (role == ETWKIT_PATH_OUTPUT_FOLDER) {
        return vet_folder(run, path);
    }
    return host_is_stream(path) ? ETWKIT_EXIT_DONE : vet_file(run, path);
}

static etwkit_exit start_stream(host_output *output)
{
    if (output->is_rewrite) {
        return host_error(output->run, ETWKIT_EXIT_USAGE,
                          "%s is a pipe or a device, and cannot be rewritten", output->name);
    }
    output->descriptor = open(output->name, O_WRONLY | O_APPEND | O_NOCTTY | O_CLOEXEC);
    if (output->descriptor < 0) {
        return host_fail_open(output->run, "write", output->name, output->name, W_OK);
    }
    output->sink.is_terminal = isatty(output->descriptor) == 1;
    return ETWKIT_EXIT_DONE;
}

static const char *name_draft(etwkit_pool *pool, const char *folder)
{
    uint64_t random = (uint64_t)getpid() ^ (uintptr_t)folder << 16;
    (void)!getrandom(&random, sizeof random, GRND_NONBLOCK);
    return folder != NULL ? etwkit_pool_format(pool, "%s/.etwkit-%016" PRIx64, folder, random)
                          : NULL;
}

/* Some file systems have no nameless files, and without /proc one could not be named later. */
static bool open_draft(host_output *output, const char *folder, mode_t mode)
{
    if (access("/proc/self/fd", F_OK) == 0) {
        output->descriptor = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
    }
    if (output->descriptor < 0) {
        output->descriptor = open(output->draft, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode);
        output->draft_is_named = output->descriptor >= 0;
    }
    return output->descriptor >= 0;
}

/* `old` is the file that it will replace, or NULL. */
static etwkit_exit start_draft(host_output *output, const char *folder, const struct stat *old)
{
    const etwkit_exit status = vet_rights(output->run, output->name, folder, old != NULL);
    if (status != ETWKIT_EXIT_DONE) {
        return status;
    }
    if (!open_draft(output, folder, old != NULL ? 0600 : 0666)) {
        return host_fail_open(output->run, "write", output->name, folder, W_OK);
    }
    if (old != NULL) {
        /* Only root can give a file away, and some file systems have no modes. */
        if (fchown(output->descriptor, old->st_uid, old->st_gid) != 0) {
            (void)!fchown(output->descriptor, (uid_t)-1, old->st_gid);
        }
        fchmod(output->descriptor, old->st_mode & ACCESSPERMS);
    }
    return ETWKIT_EXIT_DONE;
}

static etwkit_exit start(host_output *output)
{
    etwkit_pool *pool = output->run->pool;
    if (!output->in_folder && host_is_stream(output->name)) {
        return start_stream(output);
    }
    output->target = output->in_folder ? output->name : host_follow_links(pool, output->name);
    const char *folder = host_folder_of(pool, output->target);
    output->draft = name_draft(pool, folder);
    if (output->draft == NULL) {
        return host_fail(output->run, NULL);
    }
    struct stat old;
    const bool exists = lstat(output->target, &old) == 0;
    if (exists ? S_ISDIR(old.st_mode) : errno != ENOENT) {
        return cannot_write(output, exists ? EISDIR : errno);
    }
    /* The name of a file in an output folder was not known when the paths were vetted. */
    if (exists && output->in_folder && is_an_input(output->run, &old)) {
        return refuse_input(output->run, output->name);
    }
    return start_draft(output, folder, exists && S_ISREG(old.st_mode) ? &old : NULL);
}

static etwkit_exit append(host_output *output, const void *bytes, size_t count)
{
    return host_write_all(output->descriptor, bytes, count) ? ETWKIT_EXIT_DONE
                                                            : cannot_write(output, errno);
}

static bool link_draft(host_output *output)
{
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", output->descriptor);
    output->draft_is_named =
        linkat(AT_FDCWD, path, AT_FDCWD, output->draft, AT_SYMLINK_FOLLOW) == 0;
    return output->draft_is_named;
}

/* A rewritten file cannot be made again, so only that is worth waiting for the disk. */
static etwkit_exit seal(host_output *output)
{
    if ((output->is_rewrite && fsync(output->descriptor) != 0) ||
        (output->target != NULL && !output->draft_is_named && !link_draft(output))) {
        return cannot_write(output, errno);
    }
    const int closed = close(output->descriptor);
    output->descriptor = -1;
    return closed == 0 ? ETWKIT_EXIT_DONE : cannot_write(output, errno);
}

static etwkit_exit publish(host_output *output)
{
    if (output->target != NULL && rename(output->draft, output->target) != 0) {
        return cannot_write(output, errno);
    }
    output->draft_is_named = false;
    return ETWKIT_EXIT_DONE;
}

static void drop(host_output *output)
{
    if (output->descriptor >= 0) {
        close(output->descriptor);
    }
    if (output->draft_is_named) {
        unlink(output->draft);
    }
}

const file_system host_disk_files = {
    .kind_of = host_disk_kind_of,
    .list = host_disk_list,
    .open = host_disk_open,
    .vet = vet,
    .start = start,
    .append = append,
    .seal = seal,
    .publish = publish,
    .drop = drop,
};
