/* Command lines: each line of the input is an argument, and the first is the program's name. */
#include "plugin_harness.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_ARGUMENTS = 48
};

/* Each is a block of its own, so that a read past its end shows. */
static size_t split_lines(fuzz_bytes input, char *arguments[MAX_ARGUMENTS])
{
    size_t count = 0;
    for (size_t at = 0; at < input.size && count < MAX_ARGUMENTS; count++) {
        const uint8_t *end = memchr(input.data + at, '\n', input.size - at);
        const size_t length = end != NULL ? (size_t)(end - input.data) - at : input.size - at;
        arguments[count] = strndup((const char *)input.data + at, length);
        REQUIRE(arguments[count] != NULL);
        at += length + 1;
    }
    return count;
}

static void put_text(fuzz_shell *shell, const char *path, const char *text)
{
    fuzz_put(shell, path, (fuzz_bytes){(const uint8_t *)text, strlen(text)});
}

static bool asks_for_colour(fuzz_bytes input)
{
    return input.size > 0 && memmem(input.data, input.size, "always", strlen("always")) != NULL;
}

static void run_line(fuzz_shell *shell, size_t count, const char *const *arguments)
{
    fuzz_case *run = shell->run;
    const etwkit_exit status = etwkit_loader_run(shell->loader, count, arguments);
    REQUIRE(status <= ETWKIT_EXIT_CANNOT_RUN);
    REQUIRE(status < ETWKIT_EXIT_USAGE || shell->err.length > 0);
    REQUIRE(!run->allocator.fault.struck || status == ETWKIT_EXIT_CANNOT_RUN);
    run->fault_reported = run->allocator.fault.struck;
    if (!asks_for_colour(run->input)) {
        fuzz_require_plain_text(shell->err.text, shell->err.length);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_case run;
    fuzz_begin(&run, data, size);
    fuzz_shell shell;
    fuzz_shell_begin(&shell, &run);
    put_text(&shell, "a", "<WindowsPerformanceRecorder Version='1.0'/>");
    put_text(&shell, "d/b!c", "<instrumentationManifest/>");
    put_text(&shell, "d/.git/e", "");
    put_text(&shell, "-", "<InstrumentationManifest/>");

    char *arguments[MAX_ARGUMENTS];
    const size_t count = split_lines(run.input, arguments);
    run_line(&shell, count, (const char *const *)arguments);

    for (size_t i = 0; i < count; i++) {
        free(arguments[i]);
    }
    fuzz_shell_end(&shell);
    fuzz_end(&run);
    return 0;
}
