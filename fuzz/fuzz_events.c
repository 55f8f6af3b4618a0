/*
 * etwkit events. The input is a trace, then optionally a manifest and a second trace. The choice
 * picks the format and a filter. The summary must count as many events as the listing has.
 */
#include <stdlib.h>
#include <string.h>

#include "plugin_harness.h"

enum {
    CHOICE_FORMAT = 3,
    CHOICE_FILTER_SHIFT = 2,
    CHOICE_FILTER = 7,
    CHOICE_FOLDER = 1 << 5,
    MOST_WORDS = 8
};

enum {
    FORMAT_TEXT,
    FORMAT_JSON,
    FORMAT_JSON_LINES,
    FORMAT_CSV
};

typedef struct command_line {
    const char *words[MOST_WORDS];
    size_t count;
} command_line;

static command_line put_files(fuzz_shell *shell)
{
    static const char *const filters[] = {"--utc",         "--provider=*e*", "--provider=Shop",
                                          "--event=*t",    "--event=1",      "--process=shop",
                                          "--level=error", "--from=1us"};
    const unsigned choice = shell->run->choice;
    fuzz_bytes rest = shell->run->input;
    command_line line = {
        {"events", "first", filters[choice >> CHOICE_FILTER_SHIFT & CHOICE_FILTER]}, 3};
    fuzz_put(shell, "first", fuzz_take_part(&rest));
    const fuzz_bytes manifest = fuzz_take_part(&rest);
    if (manifest.size > 0) {
        fuzz_put(shell, "folder/manifest", manifest);
        line.words[line.count++] =
            (choice & CHOICE_FOLDER) != 0 ? "--manifest=folder" : "--manifest=folder/manifest";
    }
    if (rest.size > 0) {
        fuzz_put(shell, "second", rest);
        line.words[line.count++] = "second";
    }
    return line;
}

/* No cell may start as a formula, whether it is quoted or not. */
static void require_safe_csv(const char *text)
{
    bool is_quoted = false;
    for (; *text != '\0'; text++) {
        is_quoted ^= *text == '"';
        if (!is_quoted && *text == ',') {
            const char first = text[text[1] == '"' ? 2 : 1];
            REQUIRE(first != '=' && first != '+' && first != '@' && first != '-');
        }
    }
    REQUIRE(!is_quoted);
}

/* True if the command went through all of its input. */
static bool run_in_format(fuzz_shell *shell, command_line line, unsigned format, bool summarizes)
{
    static const char *const formats[] = {"--format=text", "--format=json", "--format=jsonl",
                                          "--format=csv"};
    line.words[line.count++] = formats[format];
    line.words[line.count++] = summarizes ? "--summary" : NULL;
    const etwkit_exit status = fuzz_run(shell, line.words);
    const fuzz_output *out = &shell->out;
    REQUIRE(status != ETWKIT_EXIT_USAGE);
    if (status != ETWKIT_EXIT_DONE &&
        strstr(shell->err.text, "the results are incomplete") == NULL) {
        return false;
    }
    if (status != ETWKIT_EXIT_DONE && strstr(shell->err.text, "--limit") != NULL) {
        return false;
    }
    if (format == FORMAT_TEXT) {
        fuzz_require_plain_text(out->text, out->length);
    } else if (format == FORMAT_JSON) {
        fuzz_require_json(out->text, out->length);
    } else if (format == FORMAT_JSON_LINES) {
        fuzz_require_json_lines(out->text, out->length);
    } else {
        require_safe_csv(out->text);
    }
    return true;
}

static unsigned long long occurrences(const char *text, const char *part)
{
    unsigned long long count = 0;
    for (; (text = strstr(text, part)) != NULL; text++) {
        count++;
    }
    return count;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_case run;
    fuzz_shell shell;
    fuzz_begin(&run, data, size);
    fuzz_shell_begin(&shell, &run);
    const command_line line = put_files(&shell);
    /* An input without a choice gets the format with the most to check. */
    const unsigned format = (run.choice & CHOICE_FORMAT) ^ FORMAT_JSON_LINES;
    if (run_in_format(&shell, line, format, false)) {
        const unsigned long long lines = occurrences(shell.out.text, "\n");
        if (run_in_format(&shell, line, format, true) && format == FORMAT_JSON_LINES) {
            REQUIRE(strtoull(shell.out.text + strlen("{\"records\":"), NULL, 10) == lines);
        }
    }
    fuzz_shell_end(&shell);
    fuzz_end(&run);
    return 0;
}
