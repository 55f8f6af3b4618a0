/* The I/O that the host does for a command. What returns a failure has told the user why. */
#ifndef ETWKIT_HOST_FILES_H
#define ETWKIT_HOST_FILES_H

#include "host/loader.h"

typedef struct host_run host_run;
typedef struct host_input host_input;

/* A whole file, a spooled pipe or a spooled member of an archive. */
typedef struct host_file {
    etwkit_file public;
    etwkit_source source;
    host_input *input;
    uint64_t spool_offset;
} host_file;

struct host_input {
    etwkit_input public;
    host_run *run;
    bool is_standard_input;
    bool may_rewrite;
    bool is_spooled; /* so it stays readable once closed, as a pipe cannot be read twice */
    etwkit_exit spool_failure;
    size_t open_count;
    int descriptor;            /* on disk, while open; else -1 */
    const stored_file *stored; /* in memory */
    host_file file;
    const etwkit_file *members; /* the traces of an archive, once unpacked */
};

typedef struct host_output {
    etwkit_sink sink;
    host_run *run;
    const char *name; /* as the user knows it */
    bool in_folder;   /* the command chose its name, so a link there is replaced, not followed */
    bool is_rewrite;
    bool is_pending;
    /* On disk. */
    int descriptor;
    const char *target;  /* NULL for a device or a pipe, which is written directly */
    const char *draft;   /* a name beside the target */
    bool draft_is_named; /* the file has that name by now */
    /* In memory. */
    host_bytes content;
} host_output;

/* One unlinked file that holds every pipe and archive member, end to end. */
typedef struct host_spool {
    int file;  /* -1 if the files are in memory, or it could not be made */
    int error; /* why it could not */
    uint64_t length;
    host_bytes memory;
} host_spool;

typedef enum path_kind {
    PATH_MISSING,
    PATH_FILE,
    PATH_FOLDER
} path_kind;

/* Where a run's files are: on disk, or in the loader's memory. */
typedef struct file_system {
    path_kind (*kind_of)(const host_run *run, const char *path);
    /* Hands each file below a folder to host_add_found, in any order. */
    etwkit_exit (*list)(host_run *run, const char *folder);
    /* Sets `input->file.source`. */
    etwkit_exit (*open)(host_input *input);
    /* Finds out before the work, rather than after it, that an output cannot be written. */
    etwkit_exit (*vet)(host_run *run, const char *path, etwkit_path_role role);
    /* An output's steps. All that is likely to fail does so by `seal`; `drop` always comes last. */
    etwkit_exit (*start)(host_output *output);
    etwkit_exit (*append)(host_output *output, const void *bytes, size_t count);
    etwkit_exit (*seal)(host_output *output);
    etwkit_exit (*publish)(host_output *output);
    void (*drop)(host_output *output);
} file_system;

extern const file_system host_disk_files;
extern const file_system host_memory_files;

/* paths.c. Those that allocate give NULL on failure, and when their first path is NULL. */
const char *host_leaf_of(const char *path);
const char *host_folder_of(etwkit_pool *pool, const char *path);
const char *host_join(etwkit_pool *pool, const char *folder, const char *leaf);
const char *host_follow_links(etwkit_pool *pool, const char *path);
bool host_is_standard_input(const char *path);
bool host_is_standard_output(const char *path);

/* Whether a path leads to a device, a pipe or an open descriptor, which cannot be replaced. */
bool host_is_stream(const char *path);

/* inputs.c */
etwkit_exit host_gather_inputs(host_run *run);
etwkit_exit host_add_found(host_run *run, const char *path);
const etwkit_input *host_get_input(const etwkit_host *host, const char *option, size_t index);
etwkit_exit host_own_input(host_run *run, const etwkit_input *given, host_input **input);
etwkit_exit host_open(const etwkit_host *host, const etwkit_input *given, uint32_t flags,
                      const etwkit_file **file);
void host_close(const etwkit_host *host, const etwkit_file *file);
void host_close_inputs(host_run *run);

/* outputs.c */
etwkit_exit host_vet_outputs(host_run *run);
etwkit_exit host_create(const etwkit_host *host, const char *option, const char *leaf,
                        const etwkit_sink **sink);
etwkit_exit host_rewrite(const etwkit_host *host, const etwkit_input *given,
                         const etwkit_sink **sink);
etwkit_exit host_commit(const etwkit_host *host);
void host_drop_outputs(host_run *run);

/* spool.c. A file is begun, and then added to until the next is begun. */
void host_spool_prepare(host_run *run);
void host_spool_begin(host_file *file);
etwkit_exit host_spool_add(host_file *file, const void *bytes, size_t count);
void host_spool_close(host_run *run);

/* archive.c: sets `input->members`. */
etwkit_exit host_unpack(host_input *input);

/* disk_read.c. host_read_at sets the run's `read_fault` instead of telling the user. */
bool host_read_at(host_run *run, int descriptor, uint64_t offset, void *buffer, size_t count);
path_kind host_disk_kind_of(const host_run *run, const char *path);
etwkit_exit host_disk_list(host_run *run, const char *path);
etwkit_exit host_disk_open(host_input *input);

#endif
