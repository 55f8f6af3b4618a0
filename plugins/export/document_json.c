/* Any document as JSON: its tree, with each value in the type that the grammar gives it. */
#include "export/formats.h"
#include "export/tree.h"

static void put_number(json_writer *json, const char *key, uint64_t number)
{
    if (strcmp(key, "mask") == 0) {
        json_put_mask(json, key, number);
    } else if (number > UINT32_MAX) {
        json_put_digits(json, key, number);
    } else {
        json_put_unsigned(json, key, number);
    }
}

void export_json_value(json_writer *json, const char *key, const etwkit_attribute_def *def,
                       const char *text)
{
    etwkit_syntax syntax = def != NULL && etwkit_value_fits(def->value, text) ? def->value->syntax
                                                                              : ETWKIT_SYNTAX_TEXT;
    bool flag = false;
    uint64_t number = 0;
    double real = 0;
    etwkit_guid guid;
    if (syntax == ETWKIT_SYNTAX_BOOLEAN && etwkit_parse_boolean(text, &flag)) {
        json_put_boolean(json, key, flag);
    } else if ((syntax == ETWKIT_SYNTAX_DECIMAL || syntax == ETWKIT_SYNTAX_NUMBER) &&
               etwkit_parse_number(text, &number)) {
        put_number(json, key, number);
    } else if (syntax == ETWKIT_SYNTAX_REAL && etwkit_parse_real(text, &real)) {
        json_put_real(json, key, real);
    } else if (syntax == ETWKIT_SYNTAX_GUID && etwkit_guid_parse(text, &guid)) {
        json_put_guid(json, key, &guid);
    } else {
        json_put_text(json, key, text);
    }
}

static void put_attributes(json_writer *json, etwkit_pool *pool, const etwkit_node *node)
{
    const etwkit_attribute *attribute = NULL;
    json_begin_object(json, "attributes");
    for (size_t i = 0; (attribute = etwkit_node_attribute_at(node, i)) != NULL; i++) {
        const char *prefix = etwkit_attribute_prefix(attribute);
        const char *key = etwkit_attribute_name(attribute);
        if (prefix[0] != '\0') {
            key = etwkit_pool_format(pool, "%s:%s", prefix, key);
        }
        if (key != NULL) {
            export_json_value(json, key, etwkit_attribute_def_of(attribute),
                              etwkit_attribute_value(attribute));
        }
    }
    json_end_object(json);
}

static void enter(json_writer *json, etwkit_pool *pool, const etwkit_node *node)
{
    json_begin_object(json, etwkit_node_parent(node) == NULL ? "root" : NULL);
    json_put_text(json, "element", etwkit_node_name(node));
    if (etwkit_node_prefix(node)[0] != '\0') {
        json_put_text(json, "prefix", etwkit_node_prefix(node));
    }
    if (etwkit_node_def(node) == NULL) {
        json_put_boolean(json, "unknown", true);
    }
    put_attributes(json, pool, node);
    size_t length = 0;
    const char *text = tree_text(node, &length);
    if (length > 0) {
        json_put_bytes(json, "text", text, length);
    }
    if (etwkit_node_child(node, NULL) != NULL) {
        json_begin_array(json, "children");
    }
}

static void leave(json_writer *json, const etwkit_node *node)
{
    if (etwkit_node_child(node, NULL) != NULL) {
        json_end_array(json);
    }
    json_end_object(json);
}

static void put_tree(json_writer *json, etwkit_pool *pool, const etwkit_node *root)
{
    for (tree_walk walk = {.node = root}; walk.node != NULL && !json->out->failed;
         tree_step(&walk)) {
        if (walk.is_leaving) {
            leave(json, walk.node);
        } else {
            enter(json, pool, walk.node);
        }
    }
}

static void put_job(const export_run *run)
{
    const etwkit_document *document = run->job->document;
    json_writer json = json_start(run->out, true);
    json_begin_object(&json, NULL);
    json_put_text(&json, "kind", etwkit_document_kind_name(etwkit_document_kind_of(document)));
    if (run->job->profile != NULL) {
        export_profile_json(&json, run->pool, run->job->profile);
    } else {
        put_tree(&json, run->pool, etwkit_document_root(document));
    }
    json_end_object(&json);
}

static etwkit_exit write_json(const etwkit_export *job)
{
    return export_with(job, put_job);
}

const etwkit_exporter export_json = {
    .size = sizeof(etwkit_exporter),
    .name = "json",
    .summary = "the whole model, or the selected profile",
    .write = write_json,
};
