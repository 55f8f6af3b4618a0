/* Reading the tree. */
#include "base/text.h"
#include "xml/model.h"

#include <string.h>

const char *etwkit_node_name(const etwkit_node *node)
{
    return node->name->local;
}

const char *etwkit_node_prefix(const etwkit_node *node)
{
    return node->name->prefix;
}

const char *etwkit_node_namespace(const etwkit_node *node)
{
    return node->name->uri;
}

const etwkit_element_def *etwkit_node_def(const etwkit_node *node)
{
    return node->def;
}

bool etwkit_node_is(const etwkit_node *node, const char *name)
{
    return node != NULL && node->def != NULL && ek_equal(node->def->name, name);
}

const etwkit_node *etwkit_node_parent(const etwkit_node *node)
{
    return node->parent;
}

static const etwkit_node *first_named(const etwkit_node *node, const char *name)
{
    while (node != NULL && name != NULL && !etwkit_node_is(node, name)) {
        node = node->next;
    }
    return node;
}

const etwkit_node *etwkit_node_child(const etwkit_node *node, const char *name)
{
    return node != NULL ? first_named(node->first_child, name) : NULL;
}

const etwkit_node *etwkit_node_next(const etwkit_node *node, const char *name)
{
    return node != NULL ? first_named(node->next, name) : NULL;
}

etwkit_node *ek_node_after(const etwkit_node *node, const etwkit_node *top)
{
    if (node->first_child != NULL) {
        return node->first_child;
    }
    while (node != top && node->next == NULL && node->parent != NULL) {
        node = node->parent;
    }
    return node != top ? node->next : NULL;
}

const etwkit_node *etwkit_node_walk(const etwkit_node *node, const etwkit_node *top)
{
    return ek_node_after(node, top);
}

const char *etwkit_node_text(const etwkit_node *node)
{
    return node->text;
}

etwkit_span etwkit_node_span(const etwkit_node *node)
{
    return node->span;
}

etwkit_span etwkit_node_name_span(const etwkit_node *node)
{
    return (etwkit_span){node->span.begin + 1, node->span.begin + 1 + node->name->length};
}

static bool binds(const etwkit_attribute *attribute, const char *prefix, size_t length)
{
    const ek_name *name = attribute->name;
    if (length == 0) {
        return name->prefix[0] == '\0' && ek_equal(name->local, "xmlns");
    }
    return ek_equal(name->prefix, "xmlns") && strnlen(name->local, length + 1) == length &&
           memcmp(name->local, prefix, length) == 0;
}

const etwkit_attribute *etwkit_node_binding(const etwkit_node *node, const char *prefix,
                                            size_t length)
{
    for (; node != NULL; node = node->parent) {
        for (size_t i = 0; node->has_declarations && i < node->attribute_count; i++) {
            if (binds(&node->attributes[i], prefix, length)) {
                return &node->attributes[i];
            }
        }
    }
    return NULL;
}

const etwkit_attribute *etwkit_node_attribute_at(const etwkit_node *node, size_t index)
{
    return index < node->attribute_count ? &node->attributes[index] : NULL;
}

const etwkit_attribute *etwkit_node_attribute(const etwkit_node *node, const char *name)
{
    for (size_t i = 0; node != NULL && i < node->attribute_count; i++) {
        const etwkit_attribute *attribute = &node->attributes[i];
        if (ek_equal(attribute->name->local, name) && attribute->name->prefix[0] == '\0') {
            return attribute;
        }
    }
    return NULL;
}

const char *etwkit_node_get(const etwkit_node *node, const char *name)
{
    const etwkit_attribute *attribute = etwkit_node_attribute(node, name);
    return attribute != NULL ? etwkit_attribute_value(attribute) : NULL;
}

const char *etwkit_attribute_name(const etwkit_attribute *attribute)
{
    return attribute->name->local;
}

const char *etwkit_attribute_prefix(const etwkit_attribute *attribute)
{
    return attribute->name->prefix;
}

const char *etwkit_attribute_namespace(const etwkit_attribute *attribute)
{
    return attribute->name->uri;
}

const char *etwkit_attribute_value(const etwkit_attribute *attribute)
{
    return (const char *)attribute + attribute->value_distance;
}

const etwkit_attribute_def *etwkit_attribute_def_of(const etwkit_attribute *attribute)
{
    return attribute->name->attribute;
}

etwkit_span etwkit_attribute_name_span(const etwkit_attribute *attribute)
{
    return (etwkit_span){attribute->name_begin, attribute->name_begin + attribute->name->length};
}

etwkit_span etwkit_attribute_value_span(const etwkit_attribute *attribute)
{
    return attribute->value_span;
}
