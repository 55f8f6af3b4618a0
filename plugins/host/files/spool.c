/* Makes pipes and archive members seekable, by copying them to one capped, unlinked file. */
#include "host/run.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *spool_folder(void)
{
    const char *folder = secure_getenv("TMPDIR");
    return folder != NULL && folder[0] != '\0' ? folder : "/tmp";
}

static int create_unlinked(const char *folder)
{
    int file = open(folder, O_TMPFILE | O_EXCL | O_RDWR | O_CLOEXEC, 0600);
    char path[PATH_MAX];
    if (file < 0 && snprintf(path, sizeof path, "%s/etwkit-XXXXXX", folder) < PATH_MAX) {
        file = mkostemp(path, O_CLOEXEC);
        if (file >= 0) {
            unlink(path);
        }
    }
    return file;
}

/* It is made before it is known to be needed, so that the sandbox can deny its whole folder. */
void host_spool_prepare(host_run *run)
{
    if (!run->loader->files_in_memory && run->inputs.count > 0) {
        run->spool.file = create_unlinked(spool_folder());
        run->spool.error = run->spool.file < 0 ? errno : 0;
    }
}

void host_spool_close(host_run *run)
{
    if (run->spool.file >= 0) {
        close(run->spool.file);
    }
}

static bool read_spooled(void *user, uint64_t offset, void *buffer, size_t count)
{
    const host_file *file = user;
    host_run *run = file->input->run;
    if (!run->loader->files_in_memory) {
        return host_read_at(run, run->spool.file, file->spool_offset + offset, buffer, count);
    }
    if (count > 0) {
        memcpy(buffer, run->spool.memory.items + file->spool_offset + offset, count);
    }
    return true;
}

void host_spool_begin(host_file *file)
{
    file->spool_offset = file->input->run->spool.length;
    file->source = (etwkit_source){.size = sizeof file->source, .read = read_spooled, .user = file};
}

static etwkit_exit add_to_memory(host_run *run, const char *name, const void *bytes, size_t count)
{
    host_bytes *memory = &run->spool.memory;
    if (!ETWKIT_RESERVE(run->pool, memory, memory->count + count)) {
        return host_fail(run, name);
    }
    memcpy(memory->items + memory->count, bytes, count);
    memory->count += count;
    return ETWKIT_EXIT_DONE;
}

/* A failure latches, since a partial write leaves the end of the file in doubt. */
static etwkit_exit add_to_disk(host_run *run, const char *name, const void *bytes, size_t count)
{
    host_spool *spool = &run->spool;
    if (spool->error == 0 && !host_write_all(spool->file, bytes, count)) {
        spool->error = errno;
    }
    return spool->error == 0
               ? ETWKIT_EXIT_DONE
               : host_error(run, ETWKIT_EXIT_CANNOT_RUN,
                            "cannot copy %s to a temporary file in %s: %s; TMPDIR can name "
                            "another folder",
                            name, spool_folder(), strerror(spool->error));
}

etwkit_exit host_spool_add(host_file *file, const void *bytes, size_t count)
{
    host_run *run = file->input->run;
    const char *name = file->public.name;
    if (count == 0) {
        return ETWKIT_EXIT_DONE;
    }
    if (run->spool.length + count > etwkit_context_limit(run->host.context, ETWKIT_LIMIT_SPOOL)) {
        return host_fail_limit(run, name, ETWKIT_LIMIT_SPOOL);
    }
    const etwkit_exit status = run->loader->files_in_memory ? add_to_memory(run, name, bytes, count)
                                                            : add_to_disk(run, name, bytes, count);
    if (status == ETWKIT_EXIT_DONE) {
        run->spool.length += count;
        file->source.length += count;
    }
    return status;
}
