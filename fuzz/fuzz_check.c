/*
 * etwkit check. The input is a document, then optionally a manifest, a recording profile and a
 * trace to hold it against; an empty part is left out. The choice picks the format and --fix.
 */
#include <string.h>

#include "plugin_harness.h"

enum {
    CHOICE_FORMAT = 3,
    CHOICE_FIX = 1 << 2,
    CHOICE_FOLDER = 1 << 3,
    MOST_ARGUMENTS = 10
};

static const char path[] = "folder/document";

typedef struct command_line {
    const char *words[MOST_ARGUMENTS];
    size_t count;
} command_line;

static command_line put_files(fuzz_shell *shell)
{
    static const char *const options[] = {"--manifest=manifest", "--profile=profile",
                                          "--trace=trace"};
    fuzz_bytes rest = shell->run->input;
    command_line line = {{"check", (shell->run->choice & CHOICE_FOLDER) != 0 ? "folder" : path}, 2};
    fuzz_put(shell, path, fuzz_take_part(&rest));
    for (size_t i = 0; i < sizeof options / sizeof *options; i++) {
        fuzz_bytes part = fuzz_take_part(&rest);
        if (part.size > 0) {
            fuzz_put(shell, strchr(options[i], '=') + 1, part);
            line.words[line.count++] = options[i];
        }
    }
    return line;
}

static etwkit_exit run_with(fuzz_shell *shell, command_line line, const char *first,
                            const char *second)
{
    line.words[line.count++] = first;
    line.words[line.count++] = second;
    etwkit_exit status = fuzz_run(shell, line.words);
    REQUIRE(status != ETWKIT_EXIT_USAGE);
    return status;
}

static void check_format(fuzz_shell *shell, command_line line)
{
    static const char *const formats[] = {"--format=text", "--format=json", "--format=sarif",
                                          "--format=github"};
    unsigned format = shell->run->choice & CHOICE_FORMAT;
    etwkit_exit status = run_with(shell, line, formats[format], NULL);
    const fuzz_output *out = &shell->out;
    if (out->overflowed || out->length == 0) {
        return;
    }
    if (format == 1 || format == 2) {
        fuzz_require_json(out->text, out->length);
    } else {
        fuzz_require_plain_text(out->text, out->length);
    }
    if (format == 1 && shell->err.length == 0) {
        REQUIRE((status == ETWKIT_EXIT_DONE) == (strstr(out->text, "\"errors\": 0,") != NULL));
    }
}

/* The document as it is now saved, or NULL if it does not load. */
static etwkit_document *load_saved(const fuzz_shell *shell, etwkit_context *context)
{
    size_t length = 0;
    const char *bytes = etwkit_loader_get_file(shell->loader, path, &length);
    etwkit_source source = {sizeof source, .length = length, .bytes = bytes};
    etwkit_document *document = NULL;
    etwkit_document_load(context, &source, ETWKIT_LOAD_RECOVER_PASTED, &document);
    return document;
}

static size_t count_elements(const etwkit_document *document)
{
    const etwkit_node *root = etwkit_document_root(document);
    size_t count = 0;
    for (const etwkit_node *node = root; node != NULL; node = etwkit_node_walk(node, root)) {
        count++;
    }
    return count;
}

/* A mended file still loads, in its encoding and with all its elements; any other is untouched. */
static void check_fix(fuzz_shell *shell, command_line line)
{
    etwkit_context *context = etwkit_context_new(NULL);
    REQUIRE(context != NULL);
    etwkit_document *before = load_saved(shell, context);
    run_with(shell, line, "--fix", "--strict");
    etwkit_document *after = load_saved(shell, context);
    if (before != NULL) {
        REQUIRE(after != NULL);
        REQUIRE(etwkit_document_kind_of(after) == etwkit_document_kind_of(before));
        REQUIRE(count_elements(after) == count_elements(before));
        /* Without its pasted title, windows-1252 may be plain ASCII. */
        REQUIRE(etwkit_document_encoding(after) == etwkit_document_encoding(before) ||
                etwkit_document_encoding(before) == ETWKIT_ENCODING_WINDOWS_1252);
    } else {
        fuzz_bytes rest = shell->run->input;
        fuzz_bytes given = fuzz_take_part(&rest);
        size_t length = 0;
        const char *saved = etwkit_loader_get_file(shell->loader, path, &length);
        REQUIRE(length == given.size && (length == 0 || memcmp(saved, given.data, length) == 0));
    }
    etwkit_document_free(before);
    etwkit_document_free(after);
    etwkit_context_free(context);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_case run;
    fuzz_shell shell;
    fuzz_begin(&run, data, size);
    fuzz_shell_begin(&shell, &run);
    command_line line = put_files(&shell);
    if ((run.choice & CHOICE_FIX) != 0) {
        check_fix(&shell, line);
    } else {
        check_format(&shell, line);
    }
    fuzz_shell_end(&shell);
    fuzz_end(&run);
    return 0;
}
