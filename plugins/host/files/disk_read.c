/* Reads files, pipes and folders on disk. */
#include "host/run.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    PIPE_CHUNK = 64 * 1024
};

typedef ETWKIT_VECTOR(const char *) folder_stack;

path_kind host_disk_kind_of(const host_run *run, const char *path)
{
    (void)run;
    struct stat facts;
    if (stat(path, &facts) != 0) {
        return PATH_MISSING;
    }
    return S_ISDIR(facts.st_mode) ? PATH_FOLDER : PATH_FILE;
}

/* Links to files count; links to folders do not, so there can be no loop. Nor do pipes. */
static path_kind kind_of_entry(DIR *stream, const struct dirent *entry)
{
    struct stat facts;
    const bool is_folder = entry->d_type == DT_DIR || (entry->d_type == DT_UNKNOWN &&
                                                       fstatat(dirfd(stream), entry->d_name, &facts,
                                                               AT_SYMLINK_NOFOLLOW) == 0 &&
                                                       S_ISDIR(facts.st_mode));
    if (is_folder) {
        return entry->d_name[0] == '.' ? PATH_MISSING : PATH_FOLDER;
    }
    const bool is_file =
        entry->d_type == DT_REG ||
        (fstatat(dirfd(stream), entry->d_name, &facts, 0) == 0 && S_ISREG(facts.st_mode));
    return is_file ? PATH_FILE : PATH_MISSING;
}

static etwkit_exit take_entry(host_run *run, const char *parent, const char *name, path_kind kind,
                              folder_stack *pending)
{
    if (kind == PATH_MISSING) {
        return ETWKIT_EXIT_DONE;
    }
    const char *child = host_join(run->pool, parent, name);
    if (child == NULL) {
        return host_fail(run, NULL);
    }
    if (kind == PATH_FILE) {
        return host_add_found(run, child);
    }
    return ETWKIT_APPEND(run->pool, pending, child) ? ETWKIT_EXIT_DONE : host_fail(run, NULL);
}

static etwkit_exit list_one(host_run *run, const char *parent, folder_stack *pending)
{
    DIR *stream = opendir(parent);
    if (stream == NULL) {
        return host_fail_system(run, "read the folder", parent, errno);
    }
    etwkit_exit status = ETWKIT_EXIT_DONE;
    const struct dirent *entry;
    while (status == ETWKIT_EXIT_DONE && (errno = 0, entry = readdir(stream)) != NULL) {
        status = take_entry(run, parent, entry->d_name, kind_of_entry(stream, entry), pending);
    }
    if (status == ETWKIT_EXIT_DONE && errno != 0) {
        status = host_fail_system(run, "read the folder", parent, errno);
    }
    closedir(stream);
    return status;
}

etwkit_exit host_disk_list(host_run *run, const char *path)
{
    folder_stack pending = {0};
    etwkit_exit status = list_one(run, path, &pending);
    while (status == ETWKIT_EXIT_DONE && pending.count > 0) {
        status = list_one(run, pending.items[--pending.count], &pending);
    }
    etwkit_pool_release(run->pool, pending.items);
    return status;
}

bool host_read_at(host_run *run, int descriptor, uint64_t offset, void *buffer, size_t count)
{
    for (size_t done = 0; done < count;) {
        const ssize_t got =
            pread(descriptor, (char *)buffer + done, count - done, (off_t)(offset + done));
        if (got > 0) {
            done += (size_t)got;
        } else if (got == 0 || errno != EINTR) {
            run->read_fault = got == 0 ? "the file has become shorter" : strerror(errno);
            return false;
        }
    }
    return true;
}

static bool read_file(void *user, uint64_t offset, void *buffer, size_t count)
{
    host_input *input = user;
    return host_read_at(input->run, input->descriptor, offset, buffer, count);
}

/* Fills `chunk` unless the pipe ends. Returns -1 on failure. */
static ssize_t read_chunk(int descriptor, char chunk[PIPE_CHUNK])
{
    ssize_t done = 0;
    while (done < PIPE_CHUNK) {
        const ssize_t got = read(descriptor, chunk + done, (size_t)(PIPE_CHUNK - done));
        if (got > 0) {
            done += got;
        } else if (got == 0) {
            break;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, -1);
        } else if (errno != EINTR) {
            return -1;
        }
    }
    return done;
}

/* What is neither a trace nor an archive is held to a document's size: think of /dev/zero. */
static etwkit_exit check_pipe_length(host_file *file)
{
    host_run *run = file->input->run;
    const etwkit_format format = file->public.format;
    const bool too_long =
        (format == ETWKIT_FORMAT_TEXT || format == ETWKIT_FORMAT_UNKNOWN) &&
        file->source.length > etwkit_context_limit(run->host.context, ETWKIT_LIMIT_DOCUMENT_SIZE);
    return too_long ? host_fail_limit(run, file->public.name, ETWKIT_LIMIT_DOCUMENT_SIZE)
                    : ETWKIT_EXIT_DONE;
}

static etwkit_exit spool_pipe(host_input *input)
{
    host_run *run = input->run;
    host_file *file = &input->file;
    host_spool_begin(file);
    char chunk[PIPE_CHUNK];
    ssize_t got = PIPE_CHUNK;
    etwkit_exit status = ETWKIT_EXIT_DONE;
    for (bool first = true; status == ETWKIT_EXIT_DONE && got == PIPE_CHUNK; first = false) {
        got = read_chunk(input->descriptor, chunk);
        status = got < 0 ? host_fail_system(run, "read", file->public.name, errno)
                         : host_spool_add(file, chunk, (size_t)got);
        if (status == ETWKIT_EXIT_DONE && first &&
            etwkit_identify(run->host.context, &file->source, &file->public.format) != ETWKIT_OK) {
            status = host_fail(run, file->public.name);
        }
        if (status == ETWKIT_EXIT_DONE) {
            status = check_pipe_length(file);
        }
    }
    input->is_spooled = status == ETWKIT_EXIT_DONE;
    input->spool_failure = status;
    return status;
}

etwkit_exit host_disk_open(host_input *input)
{
    const char *path = input->public.path;
    if (input->spool_failure != ETWKIT_EXIT_DONE) {
        return input->spool_failure; /* what is left in the pipe must not pass for all of it */
    }
    /* The sandbox would not let a folder open, and so hide the cause. */
    if (!input->is_standard_input && host_disk_kind_of(input->run, path) == PATH_FOLDER) {
        return host_fail_system(input->run, "read", path, EISDIR);
    }
    input->descriptor = input->is_standard_input ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                                 : open(path, O_RDONLY | O_NOCTTY | O_CLOEXEC);
    struct stat facts;
    if (input->descriptor < 0 || fstat(input->descriptor, &facts) != 0) {
        return host_fail_open(input->run, "open", path, path, R_OK);
    }
    /* Files in /proc claim to be empty, and standard input may have been read in part. */
    if (!S_ISREG(facts.st_mode) || facts.st_size == 0 ||
        lseek(input->descriptor, 0, SEEK_CUR) != 0) {
        return spool_pipe(input);
    }
    input->file.source = (etwkit_source){.size = sizeof(etwkit_source),
                                         .length = (uint64_t)facts.st_size,
                                         .read = read_file,
                                         .user = input};
    return ETWKIT_EXIT_DONE;
}
