/* Any document as an outline for people: an element to a line, and plain lists run together. */
#include <etwkit/profile.h>

#include "export/formats.h"
#include "export/outline.h"
#include "export/tree.h"
#include "support/escape.h"
#include "support/table.h"

/* The Value of an element that has nothing else, or NULL. */
static const char *sole_value(const etwkit_node *node)
{
    bool has_more = etwkit_node_attribute_at(node, 1) != NULL ||
                    etwkit_node_child(node, NULL) != NULL || etwkit_node_text(node)[0] != '\0';
    return has_more || etwkit_node_def(node) == NULL ? NULL : etwkit_node_get(node, "Value");
}

/* Whether the children are all the grammar's first kind of child, and each a bare value. */
static bool is_plain_list(const etwkit_node *node)
{
    const etwkit_element_def *def = etwkit_node_def(node);
    if (def == NULL || def->children == NULL || def->children[0]->max == 1) {
        return false;
    }
    ETWKIT_EACH_CHILD(child, node, NULL) {
        if (etwkit_node_def(child) != def->children[0]->element || sole_value(child) == NULL) {
            return false;
        }
    }
    return etwkit_node_child(node, NULL) != NULL;
}

static void write_prefix(writer *out, const char *prefix)
{
    if (prefix[0] != '\0') {
        write_shown(out, prefix);
        write_char(out, ':');
    }
}

static void write_attributes(writer *out, const etwkit_node *node)
{
    const etwkit_attribute *attribute = NULL;
    for (size_t i = 0; (attribute = etwkit_node_attribute_at(node, i)) != NULL; i++) {
        if (strcmp(etwkit_attribute_namespace(attribute), ETWKIT_XMLNS_NAMESPACE) == 0) {
            continue;
        }
        bool is_bare = i == 0 && attribute == etwkit_node_attribute(node, "Value");
        write_char(out, ' ');
        write_prefix(out, etwkit_attribute_prefix(attribute));
        outline_attribute(out, is_bare ? NULL : etwkit_attribute_name(attribute),
                          etwkit_attribute_value(attribute));
    }
}

static void write_element(writer *out, const etwkit_node *node, size_t indent)
{
    write_repeated(out, ' ', indent);
    write_prefix(out, etwkit_node_prefix(node));
    write_shown(out, etwkit_node_name(node));
    write_attributes(out, node);
    size_t length = 0;
    const char *text = tree_text(node, &length);
    if (length > 0) {
        write_text(out, ": ");
        write_shown_bytes(out, text, length);
    }
    write_char(out, '\n');
}

static void write_members(writer *out, const etwkit_node *node, size_t indent)
{
    outline_list list = {out, indent, indent, false};
    write_repeated(out, ' ', indent);
    ETWKIT_EACH_CHILD(child, node, NULL) {
        outline_list_add(&list, sole_value(child));
    }
    write_char(out, '\n');
}

static void write_tree(writer *out, const etwkit_node *root)
{
    for (tree_walk walk = {.node = root}; walk.node != NULL && !out->failed; tree_step(&walk)) {
        if (walk.is_leaving) {
            continue;
        }
        write_element(out, walk.node, 2 * walk.depth);
        if (is_plain_list(walk.node)) {
            write_members(out, walk.node, 2 * walk.depth + 2);
            walk.is_leaving = true;
        }
    }
}

static void write_selectors(const export_run *run, const etwkit_profiles *profiles)
{
    table grid = table_start(run->pool, "lll");
    table_add(&grid, "Selector");
    table_add(&grid, "Mode");
    table_add(&grid, "Description");
    const etwkit_node *node = NULL;
    for (size_t i = 0; (node = etwkit_profiles_runnable(profiles, i)) != NULL; i++) {
        const char *level = etwkit_node_get(node, "DetailLevel");
        table_add(&grid, etwkit_pool_format(run->pool, "!%s%s%s", etwkit_node_get(node, "Name"),
                                            level ? "." : "", level ? level : ""));
        table_add(&grid, etwkit_node_get(node, "LoggingMode"));
        table_add(&grid, etwkit_node_get(node, "Description"));
    }
    if (etwkit_profiles_runnable(profiles, 0) != NULL) {
        write_char(run->out, '\n');
        table_write(&grid, run->out, 0);
    }
}

static void write_document(const export_run *run)
{
    write_tree(run->out, etwkit_document_root(run->job->document));
    if (run->job->profiles != NULL) {
        write_selectors(run, run->job->profiles);
    }
}

static etwkit_exit write_view(const etwkit_export *job)
{
    return export_with(job, job->profile != NULL ? export_profile_text : write_document);
}

const etwkit_exporter export_text = {
    .size = sizeof(etwkit_exporter),
    .name = "text",
    .summary = "an outline for people",
    .write = write_view,
};
