/* Reading lists and attributes from a manifest's tree. */
#include <string.h>

#include "manifest/view.h"

/* `node` or the first after it that the grammar knows, going on into the lists after `holder`. */
static const etwkit_node *known_from(const etwkit_node *node, const etwkit_node *holder,
                                     const char *list)
{
    while (holder != NULL) {
        for (; node != NULL; node = etwkit_node_next(node, NULL)) {
            if (etwkit_node_def(node) != NULL) {
                return node;
            }
        }
        holder = etwkit_node_next(holder, list);
        node = etwkit_node_child(holder, NULL);
    }
    return NULL;
}

const etwkit_node *ek_first_listed(const etwkit_node *parent, const char *list)
{
    const etwkit_node *holder = etwkit_node_child(parent, list);
    return known_from(etwkit_node_child(holder, NULL), holder, list);
}

const etwkit_node *ek_next_listed(const etwkit_node *node, const char *list)
{
    return known_from(etwkit_node_next(node, NULL), etwkit_node_parent(node), list);
}

const char *ek_optional(const etwkit_node *node, const char *attribute)
{
    const char *value = etwkit_node_get(node, attribute);
    return value != NULL && *value != '\0' ? value : NULL;
}

const char *ek_required(const etwkit_node *node, const char *attribute)
{
    const char *value = etwkit_node_get(node, attribute);
    return value != NULL ? value : "";
}

bool ek_is_set(const etwkit_node *node, const char *attribute)
{
    bool is_set = false;
    etwkit_parse_boolean(etwkit_node_get(node, attribute), &is_set);
    return is_set;
}

const char *ek_local_name(const char *name)
{
    const char *colon = strchr(name, ':');
    return colon != NULL ? colon + 1 : name;
}
