/* etwkit plugins: what is loaded, and what each plugin adds. */
#include "host/run.h"

#include "support/declare.h"
#include "support/escape.h"
#include "support/json.h"

static const struct {
    const char *label;
    const char *key;
} kinds[CLAIM_KINDS] = {
    [CLAIM_COMMAND] = {"commands", "commands"},
    [CLAIM_PROGRAM_NAME] = {"program names", "program_names"},
    [CLAIM_RULE] = {"check rules", "rules"},
    [CLAIM_FORMAT] = {"export formats", "export_formats"},
    [CLAIM_SERVICE] = {"services", "services"},
};

/* The next name of a kind, or NULL. One that several exporters or checkers share comes once. */
static const char *next_name(const host_plugin *plugin, claim_kind kind, size_t *position)
{
    const host_claim *claims = plugin->claims.items;
    while (*position < plugin->claims.count) {
        const host_claim *claim = &claims[(*position)++];
        const host_claim *first = claims;
        while (first->kind != claim->kind || strcmp(first->name, claim->name) != 0) {
            first++;
        }
        if (claim->kind == kind && first == claim) {
            return claim->name;
        }
    }
    return NULL;
}

/* Rules are too many to name; `etwkit explain` lists them. */
static void write_names(writer *out, const host_plugin *plugin, claim_kind kind)
{
    size_t count = 0;
    const char *name;
    for (size_t position = 0; (name = next_name(plugin, kind, &position)) != NULL; count++) {
        if (count == 0) {
            write_format(out, "  %-16s", kinds[kind].label);
        }
        if (kind != CLAIM_RULE) {
            write_text(out, count > 0 ? ", " : "");
            write_shown(out, name);
        }
    }
    if (count > 0) {
        write_format(out, "%s\n", kind == CLAIM_RULE ? grouped(count).text : "");
    }
}

static void write_optional(writer *out, const char *before, const char *text)
{
    if (text != NULL) {
        write_text(out, before);
        write_shown(out, text);
    }
}

static void list_as_text(writer *out, const etwkit_loader *loader)
{
    for (size_t i = 0; i < loader->plugins.count; i++) {
        const host_plugin *plugin = &loader->plugins.items[i];
        write_optional(out, i > 0 ? "\n" : "", plugin->descriptor.name);
        write_optional(out, " ", plugin->descriptor.version);
        write_optional(out, ": ", plugin->descriptor.summary);
        write_optional(out, "\n  file            ", plugin->path);
        write_char(out, '\n');
        for (claim_kind kind = 0; kind < CLAIM_KINDS; kind++) {
            write_names(out, plugin, kind);
        }
    }
}

static void put_plugin(json_writer *json, const host_plugin *plugin)
{
    json_begin_object(json, NULL);
    json_put_text(json, "name", plugin->descriptor.name);
    json_put_text(json, "version", plugin->descriptor.version);
    json_put_text(json, "summary", plugin->descriptor.summary);
    json_put_text(json, "file", plugin->path);
    for (claim_kind kind = 0; kind < CLAIM_KINDS; kind++) {
        json_begin_array(json, kinds[kind].key);
        const char *name;
        for (size_t position = 0; (name = next_name(plugin, kind, &position)) != NULL;) {
            json_put_text(json, NULL, name);
        }
        json_end_array(json);
    }
    json_end_object(json);
}

static void list_as_json(writer *out, const etwkit_loader *loader)
{
    json_writer json = json_start(out, true);
    json_begin_object(&json, NULL);
    json_put_text(&json, "version", ETWKIT_VERSION);
    json_put_unsigned(&json, "abi", ETWKIT_PLUGIN_ABI);
    json_begin_array(&json, "plugins");
    for (size_t i = 0; i < loader->plugins.count; i++) {
        put_plugin(&json, &loader->plugins.items[i]);
    }
    json_end_array(&json);
    json_end_object(&json);
}

static etwkit_exit run_plugins(const etwkit_host *host)
{
    writer out;
    writer_init(&out, host->out);
    if (strcmp(host->value(host, "format", 0), "json") == 0) {
        list_as_json(&out, host_run_of(host)->loader);
    } else {
        list_as_text(&out, host_run_of(host)->loader);
    }
    return writer_flush(&out) ? ETWKIT_EXIT_DONE : ETWKIT_EXIT_CANNOT_RUN;
}

const etwkit_command host_plugins_command = {
    .size = sizeof(etwkit_command),
    .name = "plugins",
    .summary = "List the loaded plugins, and what each one adds",
    .options =
        LIST(etwkit_option,
             OPTION(.name = "format", .value_name = "FORMAT", .help = "how to write the list",
                    .choices = LIST(char, "text", "json"), .fallback = "text")),
    .run = run_plugins,
};
