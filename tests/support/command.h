/* Runs commands in this process, with the built plugins loaded and the files held in memory. */
#ifndef ETWKIT_TESTS_COMMAND_H
#define ETWKIT_TESTS_COMMAND_H

#include <etwkit/host.h>

#include <jansson.h>

#include "faults.h"
#include "testing.h"

typedef struct shell {
    etwkit_loader *loader;
    buffer out; /* of the latest command; never NULL after one */
    buffer err;
    etwkit_sink out_sink;
    etwkit_sink err_sink;
    json_t *json;
    faulty_allocator allocator;
} shell;

shell *shell_new(void);
void shell_free(shell *sh);

void shell_put(shell *sh, const char *path, const char *text);
void shell_put_bytes(shell *sh, const char *path, const void *bytes, size_t length);

/* Puts a file of the source tree, under the same path. */
void shell_put_sample(shell *sh, const char *path);

/* RUN(sh, "check", "a.wprp") gives the exit status. */
#define RUN(sh, ...) shell_run(sh, (const char *const[]){"etwkit", __VA_ARGS__, NULL})
etwkit_exit shell_run(shell *sh, const char *const *arguments);

/* Fails each of a command's allocations in turn: it must exit with 3, say why, and not leak. */
#define SWEEP(sh, ...) shell_sweep(sh, (const char *const[]){"etwkit", __VA_ARGS__, NULL})
void shell_sweep(shell *sh, const char *const *arguments);

/* A value in the latest output, by a path such as "regions.0.name". It must be there. */
json_t *shell_json(shell *sh, const char *path);

#endif
