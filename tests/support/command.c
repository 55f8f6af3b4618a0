/* Runs commands in this process. */
#include "command.h"

#include <stdlib.h>
#include <string.h>

shell *shell_new(void)
{
    shell *sh = calloc(1, sizeof *sh);
    if (sh == NULL) {
        abort();
    }
    sh->out_sink = buffer_sink(&sh->out);
    sh->err_sink = buffer_sink(&sh->err);
    sh->allocator.fault.calls_left = NO_FAULT;
    const etwkit_context_options context = faulty_context_options(&sh->allocator);
    const etwkit_loader_options options = {.size = sizeof options,
                                           .out = &sh->out_sink,
                                           .err = &sh->err_sink,
                                           .context = &context,
                                           .files_in_memory = true};
    sh->loader = etwkit_loader_new(&options);
    assert_non_null(sh->loader);
    if (etwkit_loader_load_folder(sh->loader, BUILD_DIR "/lib/etwkit") != ETWKIT_EXIT_DONE) {
        fail_msg("%s", sh->err.bytes);
    }
    return sh;
}

void shell_free(shell *sh)
{
    etwkit_loader_free(sh->loader);
    assert_int_equal(sh->allocator.held, 0);
    json_decref(sh->json);
    buffer_free(&sh->out);
    buffer_free(&sh->err);
    free(sh);
}

void shell_put_bytes(shell *sh, const char *path, const void *bytes, size_t length)
{
    assert_int_equal(etwkit_loader_put_file(sh->loader, path, bytes, length), ETWKIT_EXIT_DONE);
}

void shell_put(shell *sh, const char *path, const char *text)
{
    shell_put_bytes(sh, path, text, strlen(text));
}

void shell_put_sample(shell *sh, const char *path)
{
    buffer sample = read_file(path);
    shell_put_bytes(sh, path, sample.bytes, sample.length);
    buffer_free(&sample);
}

static void empty(buffer *output)
{
    output->length = 0;
    buffer_add(output, "", 0);
}

etwkit_exit shell_run(shell *sh, const char *const *arguments)
{
    empty(&sh->out);
    empty(&sh->err);
    json_decref(sh->json);
    sh->json = NULL;
    size_t count = 0;
    while (arguments[count] != NULL) {
        count++;
    }
    return etwkit_loader_run(sh->loader, count, arguments);
}

void shell_sweep(shell *sh, const char *const *arguments)
{
    for (uint64_t allocation = 0;; allocation++) {
        sh->allocator.fault = (fault){allocation, false};
        const etwkit_exit status = shell_run(sh, arguments);
        if (!sh->allocator.fault.struck) {
            assert_true(allocation > 0);
            assert_in_range(status, ETWKIT_EXIT_DONE, ETWKIT_EXIT_BAD_INPUT);
            break;
        }
        if (status != ETWKIT_EXIT_CANNOT_RUN || strstr(sh->err.bytes, "memory") == NULL) {
            fail_msg("failing allocation %llu: exit %d, %s", (unsigned long long)allocation, status,
                     sh->err.bytes);
        }
    }
    sh->allocator.fault.calls_left = NO_FAULT;
}

json_t *shell_json(shell *sh, const char *path)
{
    if (sh->json == NULL) {
        json_error_t error;
        sh->json = json_loadb(sh->out.bytes, sh->out.length, JSON_ALLOW_NUL, &error);
        if (sh->json == NULL) {
            fail_msg("not JSON, line %d: %s\n%s%s", error.line, error.text, sh->err.bytes,
                     sh->out.bytes);
        }
    }
    json_t *value = sh->json;
    for (const char *step = path; *step != '\0';) {
        const size_t length = strcspn(step, ".");
        value = json_is_array(value) ? json_array_get(value, strtoul(step, NULL, 10))
                                     : json_object_getn(value, step, length);
        step += length + (step[length] == '.');
    }
    if (value == NULL) {
        fail_msg("no %s in %s", path, sh->out.bytes);
    }
    return value;
}
