/*
 * The regions command. An input is a regions file, a trace, and optionally a manifest and a budget.
 * The choice picks the format, the pairing order, and whether all is listed.
 */
#include "plugin_harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    CHOOSES_FORMAT = 7,
    CHOOSES_OLDEST = 1 << 3,
    CHOOSES_GROUPS = 1 << 4,
    CHOOSES_ALL = 1 << 5
};

/* Moves past the next member of this name. A string cannot imitate one, as its quotes are escaped.
 */
static const char *member(const char **json, const char *key)
{
    char quoted[32];
    const int length = snprintf(quoted, sizeof quoted, "\"%s\":", key);
    const size_t window = 256;
    const char *found = NULL;
    while (found == NULL) {
        const size_t left = strnlen(*json, 2 * window);
        found = memmem(*json, left, quoted, (size_t)length);
        REQUIRE(found != NULL || left > window);
        *json = found != NULL ? found + length : *json + window;
    }
    return *json;
}

static uint64_t next_figure(const char **json, const char *key)
{
    return strtoull(member(json, key), NULL, 10);
}

/* A region's figures are those of its intervals, which are in order. */
static void check_region(const char **json)
{
    const uint64_t count = next_figure(json, "instances");
    uint64_t sum = next_figure(json, "sum_ns");
    const uint64_t covered = next_figure(json, "union_ns");
    const uint64_t shortest = next_figure(json, "min_ns");
    const uint64_t median = next_figure(json, "p50_ns");
    const uint64_t longest = next_figure(json, "max_ns");
    REQUIRE(shortest <= median && median <= longest && longest <= covered && covered <= sum);
    const bool has_overflowed = sum == UINT64_MAX;
    int64_t previous = INT64_MIN;
    for (uint64_t i = 0; i < count; i++) {
        const int64_t start = strtoll(member(json, "start_ns"), NULL, 10);
        const int64_t stop = strtoll(member(json, "stop_ns"), NULL, 10);
        const uint64_t duration = (uint64_t)stop - (uint64_t)start;
        REQUIRE(previous <= start && start <= stop && shortest <= duration && duration <= longest);
        previous = start;
        sum -= duration;
    }
    REQUIRE(sum == 0 || has_overflowed);
}

static void check_report(const fuzz_output *out, const char *format)
{
    if (strcmp(format, "json") == 0) {
        const char *json = out->text;
        while ((json = memmem(json, out->length - (size_t)(json - out->text),
                              "\"container\":", strlen("\"container\":"))) != NULL) {
            check_region(&json);
        }
    }
    if (strcmp(format, "html") == 0) {
        const char *data = strstr(out->text, "application/json\">");
        REQUIRE(data != NULL);
        data = strchr(data, '>') + 1;
        fuzz_require_json(data, strcspn(data, "<"));
    } else if (strcmp(format, "text") == 0) {
        fuzz_require_plain_text(out->text, out->length);
    } else if (strcmp(format, "csv") == 0) {
        fuzz_require_utf8(out->text, out->length);
    } else {
        fuzz_require_json(out->text, out->length);
    }
}

typedef struct command_line {
    const char *words[24];
    size_t count;
} command_line;

static void add_option(command_line *line, bool is_wanted, const char *option, const char *value)
{
    if (is_wanted) {
        line->words[line->count++] = option;
    }
    if (is_wanted && value != NULL) {
        line->words[line->count++] = value;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const formats[] = {"json", "text", "csv",  "chrome",
                                          "html", "json", "text", "csv"};
    fuzz_case run;
    fuzz_shell shell;
    fuzz_begin(&run, data, size);
    fuzz_shell_begin(&shell, &run);
    fuzz_bytes rest = run.input;
    fuzz_put(&shell, "r.xml", fuzz_take_part(&rest));
    fuzz_put(&shell, "t.etl", fuzz_take_part(&rest));
    const fuzz_bytes manifest = fuzz_take_part(&rest);
    fuzz_put(&shell, "m.man", manifest);
    char budget[64] = "";
    if (rest.size > 0) {
        memcpy(budget, rest.data, rest.size < sizeof budget ? rest.size : sizeof budget - 1);
    }

    const unsigned choice = run.choice & CHOOSES_FORMAT;
    command_line line = {{"regions", "r.xml", "t.etl", "--format", formats[choice]}, 5};
    add_option(&line, choice < 6, "--instances", NULL);
    add_option(&line, manifest.size > 0, "--manifest", "m.man");
    add_option(&line, budget[0] != '\0', "--budget", budget);
    add_option(&line, run.choice & CHOOSES_OLDEST, "--pairing", "oldest");
    add_option(&line, run.choice & CHOOSES_GROUPS, "--by", "name");
    add_option(&line, run.choice & CHOOSES_GROUPS, "--by", "process");
    add_option(&line, run.choice & CHOOSES_ALL, "--all", NULL);
    if (fuzz_run(&shell, line.words) == ETWKIT_EXIT_DONE) {
        check_report(&shell.out, formats[choice]);
    } else {
        REQUIRE(shell.err.length > 0);
    }
    fuzz_shell_end(&shell);
    fuzz_end(&run);
    return 0;
}
