/*
 * An effective profile as a file of its own. Providers are defined where they are used, and Base
 * and Operation remain only where a built-in is changed.
 */
#include "export/formats.h"
#include "export/settings.h"
#include "support/escape.h"

typedef struct flat_file {
    writer *out;
    size_t depth;
    bool tag_is_open;    /* the latest start tag still lacks its > */
    const char *block;   /* the Operation of the open Collectors element, or NULL if none is open */
    bool has_builtin;    /* the profile derives from one */
    etwkit_map *written; /* the Ids of the definitions written so far */
} flat_file;

/* XML. */

static void begin(flat_file *file, const char *name)
{
    write_text(file->out, file->tag_is_open ? ">\n" : "");
    write_repeated(file->out, ' ', 2 * file->depth++);
    write_format(file->out, "<%s", name);
    file->tag_is_open = true;
}

static void attribute(flat_file *file, const char *name, const char *value)
{
    if (value != NULL) {
        write_format(file->out, " %s=\"", name);
        write_markup(file->out, value);
        write_char(file->out, '"');
    }
}

static void end(flat_file *file, const char *name)
{
    file->depth--;
    if (file->tag_is_open) {
        write_text(file->out, "/>\n");
    } else {
        write_repeated(file->out, ' ', 2 * file->depth);
        write_format(file->out, "</%s>\n", name);
    }
    file->tag_is_open = false;
}

/* Settings. */

static bool is_whole(const etwkit_setting *setting)
{
    return etwkit_setting_operation(setting) == ETWKIT_OPERATION_SET;
}

static bool has_operation(const etwkit_element_def *def)
{
    for (size_t i = 0; def->attributes != NULL && def->attributes[i] != NULL; i++) {
        if (strcmp(def->attributes[i]->name, "Operation") == 0) {
            return true;
        }
    }
    return false;
}

static void begin_setting(flat_file *file, placed_setting placed)
{
    begin(file, placed.def->name);
    if (setting_is_reference(placed)) {
        attribute(file, "Value", etwkit_setting_get(placed.setting, "Id"));
        return;
    }
    const char *name = NULL;
    for (size_t i = 0; (name = setting_attribute_name(placed.setting, i)) != NULL; i++) {
        attribute(file, name, etwkit_setting_get(placed.setting, name));
    }
    attribute(file, "Base", etwkit_setting_builtin(placed.setting));
}

static void write_bare(flat_file *file, placed_setting placed)
{
    begin_setting(file, placed);
    end(file, placed.def->name);
}

/* Returns whether there were any. */
static bool write_removals(flat_file *file, placed_setting list)
{
    if (etwkit_setting_removed(list.setting) == NULL) {
        return false;
    }
    begin_setting(file, list);
    attribute(file, "Operation", "Remove");
    for (setting_walk walk = setting_walk_removed(list); setting_walk_next(&walk);) {
        write_bare(file, walk.at);
    }
    end(file, list.def->name);
    return true;
}

/* NOLINTNEXTLINE(misc-no-recursion): settings nest no deeper than the grammar */
static void write_setting(flat_file *file, const etwkit_setting *parent, placed_setting placed)
{
    const etwkit_setting *setting = placed.setting;
    if (write_removals(file, placed) && etwkit_setting_child(setting, NULL) == NULL) {
        return;
    }
    begin_setting(file, placed);
    if (has_operation(placed.def) && !(is_whole(setting) && is_whole(parent))) {
        attribute(file, "Operation", setting_operation_name(etwkit_setting_operation(setting)));
    }
    for (setting_walk walk = setting_walk_members(placed); setting_walk_next(&walk);) {
        write_setting(file, setting, walk.at);
    }
    end(file, placed.def->name);
}

/* Definitions that the grammar has no place for inside a profile. */

static void write_collector_definition(flat_file *file, const etwkit_setting *collector)
{
    placed_setting placed = setting_as_defined(collector);
    begin_setting(file, placed);
    for (setting_walk walk = setting_walk_members(placed); setting_walk_next(&walk);) {
        write_setting(file, collector, walk.at);
    }
    end(file, placed.def->name);
}

/* Each reference to one carries its sources. */
static void write_configurations(flat_file *file, const etwkit_setting *collector)
{
    ETWKIT_EACH_SETTING(counter, collector, "HardwareCounter") {
        ETWKIT_EACH_SETTING(configuration, counter, "MicroArchitecturalConfig") {
            const char *id = setting_text(configuration, "Id");
            if (etwkit_setting_definition(configuration) != NULL &&
                etwkit_map_add(file->written, id, configuration) == NULL) {
                write_bare(file, setting_as_defined(configuration));
            }
        }
    }
}

static void write_definitions(flat_file *file, const etwkit_profile *profile)
{
    const etwkit_profile_collector *collector = NULL;
    for (size_t i = 0; (collector = etwkit_profile_collector_at(profile, i)) != NULL; i++) {
        if (etwkit_setting_definition(collector->settings) != NULL) {
            write_collector_definition(file, collector->settings);
        }
    }
    for (size_t i = 0; (collector = etwkit_profile_collector_at(profile, i)) != NULL; i++) {
        write_configurations(file, collector->settings);
    }
}

/* Collectors. One such element has one Operation and one system collector, so it may take several.
 */

static void end_block(flat_file *file)
{
    if (file->block != NULL) {
        end(file, "Collectors");
    }
    file->block = NULL;
}

/* Starts a reference to a collector, in the open Collectors element if it fits there. */
static void begin_use(flat_file *file, placed_setting collector, etwkit_operation operation)
{
    const char *name = setting_operation_name(operation);
    if (file->block != name || strcmp(collector.def->name, "SystemCollectorId") == 0) {
        end_block(file);
        begin(file, "Collectors");
        attribute(file, "Operation",
                  file->has_builtin || operation != ETWKIT_OPERATION_SET ? name : NULL);
        file->block = name;
    }
    begin_setting(file, collector);
}

static bool is_in_definition(const etwkit_setting *collector, const etwkit_child_def *place)
{
    const etwkit_node *definition = etwkit_setting_definition(collector);
    const etwkit_child_def *const *own = definition ? etwkit_node_def(definition)->children : NULL;
    while (own != NULL && *own != NULL && (*own)->element != place->element) {
        own++;
    }
    return own != NULL && *own != NULL;
}

/* A second system provider or hardware counter needs a reference of its own. */
static bool is_surplus(const setting_walk *walk)
{
    return walk->index > 0 && (*walk->place)->max == 1;
}

static void write_provider_removals(flat_file *file, placed_setting collector)
{
    /* Nothing can be removed from a collector until the profile has it. */
    if (etwkit_setting_removed(collector.setting) != NULL) {
        begin_use(file, collector, ETWKIT_OPERATION_ADD);
        end(file, collector.def->name);
    }
    for (setting_walk walk = setting_walk_removed(collector); setting_walk_next(&walk);) {
        begin_use(file, collector, ETWKIT_OPERATION_REMOVE);
        write_bare(file, walk.at);
        end(file, collector.def->name);
    }
}

static void write_collector(flat_file *file, placed_setting collector)
{
    write_provider_removals(file, collector);
    begin_use(file, collector, etwkit_setting_operation(collector.setting));
    for (setting_walk walk = setting_walk_members(collector); setting_walk_next(&walk);) {
        if (!is_surplus(&walk) && !is_in_definition(collector.setting, *walk.place)) {
            write_setting(file, collector.setting, walk.at);
        }
    }
    end(file, collector.def->name);
    for (setting_walk walk = setting_walk_members(collector); setting_walk_next(&walk);) {
        if (is_surplus(&walk)) {
            begin_use(file, collector, ETWKIT_OPERATION_ADD);
            write_setting(file, collector.setting, walk.at);
            end(file, collector.def->name);
        }
    }
}

static void write_collectors(flat_file *file, placed_setting list)
{
    for (setting_walk walk = setting_walk_removed(list); setting_walk_next(&walk);) {
        begin_use(file, walk.at, ETWKIT_OPERATION_REMOVE);
        end(file, walk.at.def->name);
    }
    for (setting_walk walk = setting_walk_members(list); setting_walk_next(&walk);) {
        write_collector(file, walk.at);
    }
    if (file->block == NULL) {
        write_bare(file, list);
    }
    end_block(file);
}

/* The file. */

static void write_profile(flat_file *file, const etwkit_setting *profile)
{
    placed_setting placed = setting_as_defined(profile);
    begin_setting(file, placed);
    for (setting_walk walk = setting_walk_members(placed); setting_walk_next(&walk);) {
        if (strcmp(walk.at.def->name, "Collectors") == 0) {
            write_collectors(file, walk.at);
        } else {
            write_setting(file, profile, walk.at);
        }
    }
    end(file, placed.def->name);
}

static void tell_of_the_rest(const etwkit_export *job, const etwkit_node *root)
{
    static const char *const others[] = {"TraceMergeProperties", "OnOffTransitionConfigurations"};
    for (size_t i = 0; i < sizeof others / sizeof others[0]; i++) {
        if (etwkit_node_child(root, others[i]) != NULL) {
            job->host->message(
                job->host, ETWKIT_SEVERITY_NOTE,
                "%s: the <%s> outside the profile is not part of it, and is left out", job->name,
                others[i]);
        }
    }
}

static void write_file(const export_run *run)
{
    const etwkit_setting *profile = etwkit_profile_settings(run->job->profile);
    const etwkit_node *root = etwkit_document_root(run->job->document);
    flat_file file = {
        .out = run->out, .has_builtin = !is_whole(profile), .written = etwkit_map_new(run->pool)};
    write_text(file.out, "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n");
    begin(&file, etwkit_node_name(root));
    for (const etwkit_attribute_def *const *def = etwkit_node_def(root)->attributes; *def; def++) {
        attribute(&file, (*def)->name, etwkit_node_get(root, (*def)->name));
    }
    begin(&file, "Profiles");
    write_definitions(&file, run->job->profile);
    write_profile(&file, profile);
    end(&file, "Profiles");
    end(&file, etwkit_node_name(root));
    tell_of_the_rest(run->job, root);
}

static etwkit_exit write_flat(const etwkit_export *job)
{
    return export_with(job, write_file);
}

const etwkit_exporter export_flat_wprp = {
    .size = sizeof(etwkit_exporter),
    .name = "wprp",
    .summary = "the selected profile as a file of its own, without inheritance",
    .kind = ETWKIT_DOCUMENT_PROFILES,
    .needs_profile = true,
    .write = write_flat,
};
