/* A plugin that adds a command, a check rule and an export format. */
#include <etwkit/check.h>
#include <etwkit/export.h>

#include <string.h>

/* etwkit size FILE... */

static etwkit_exit show_size(const etwkit_host *host, const etwkit_input *input)
{
    const etwkit_file *file = NULL;
    const etwkit_exit status = host->open(host, input, 0, &file);
    if (status == ETWKIT_EXIT_DONE) {
        host->message(host, ETWKIT_SEVERITY_NOTE, "%s has %llu bytes of %s", file->name,
                      (unsigned long long)file->source->length, etwkit_format_name(file->format));
        host->close(host, file);
    }
    return status;
}

static etwkit_exit run_size(const etwkit_host *host)
{
    etwkit_exit status = ETWKIT_EXIT_DONE;
    const etwkit_input *input;
    for (size_t i = 0; status == ETWKIT_EXIT_DONE && (input = host->input(host, NULL, i)); i++) {
        status = show_size(host, input);
    }
    return status;
}

static const etwkit_option size_operands = {
    .size = sizeof(etwkit_option),
    .value_name = "FILE",
    .role = ETWKIT_PATH_INPUT_FOLDER,
    .flags = ETWKIT_OPTION_REQUIRED | ETWKIT_OPTION_REPEATS,
};

static const etwkit_command size_command = {
    .size = sizeof(etwkit_command),
    .name = "size",
    .summary = "Tell the size and format of files",
    .operands = &size_operands,
    .run = run_size,
};

/* A rule for etwkit check */

static const etwkit_rule name_rule = {
    .size = sizeof(etwkit_rule),
    .id = "name-with-space",
    .severity = ETWKIT_SEVERITY_NOTE,
    .evidence = ETWKIT_EVIDENCE_INFERRED,
    .summary = "A name has a space in it",
    .reason = "Such a name has to be quoted in every script that uses it.",
    .bad = "<Region Name='Gen 0'/>",
    .good = "<Region Name='Gen0'/>",
};

static etwkit_status check_names(const etwkit_check *check)
{
    const etwkit_node *root = etwkit_document_root(check->document);
    for (const etwkit_node *node = root; node != NULL; node = etwkit_node_walk(node, root)) {
        const etwkit_attribute *name = etwkit_node_attribute(node, "Name");
        if (name != NULL && strchr(etwkit_attribute_value(name), ' ') != NULL) {
            const etwkit_finding finding = {.size = sizeof finding,
                                            .rule = &name_rule,
                                            .span = etwkit_attribute_value_span(name),
                                            .message = "this name has a space in it"};
            check->report(check, &finding);
        }
    }
    return ETWKIT_OK;
}

static const etwkit_checker name_checker = {
    .size = sizeof(etwkit_checker),
    .kind = ETWKIT_DOCUMENT_REGIONS,
    .rules = (const etwkit_rule *const[]){&name_rule, NULL},
    .run = check_names,
};

/* etwkit export --to outline */

static bool put(const etwkit_sink *sink, const char *text)
{
    return sink->write(sink->user, text, strlen(text));
}

static etwkit_exit write_outline(const etwkit_export *job)
{
    const etwkit_node *root = etwkit_document_root(job->document);
    bool written = true;
    for (const etwkit_node *node = root; node != NULL; node = etwkit_node_walk(node, root)) {
        for (const etwkit_node *up = node; up != root; up = etwkit_node_parent(up)) {
            written = written && put(job->sink, "  ");
        }
        written = written && put(job->sink, etwkit_node_name(node)) && put(job->sink, "\n");
    }
    return written ? ETWKIT_EXIT_DONE : ETWKIT_EXIT_CANNOT_RUN;
}

static const etwkit_exporter outline_exporter = {
    .size = sizeof(etwkit_exporter),
    .name = "outline",
    .summary = "The names of the elements, indented",
    .write = write_outline,
};

ETWKIT_PLUGIN = {
    .abi = ETWKIT_PLUGIN_ABI,
    .size = sizeof(etwkit_plugin),
    .name = "outline",
    .version = "1.0",
    .summary = "An example of a plugin",
    .commands = (const etwkit_command *const[]){&size_command, NULL},
    .checkers = (const etwkit_checker *const[]){&name_checker, NULL},
    .exporters = (const etwkit_exporter *const[]){&outline_exporter, NULL},
};
