/* Reading a document's tree for output. */
#ifndef ETWKIT_EXPORT_TREE_H
#define ETWKIT_EXPORT_TREE_H

#include <etwkit/document.h>

#include <string.h>

/* A walk without recursion that meets each element twice: on entering it, and on leaving it. */
typedef struct tree_walk {
    const etwkit_node *node; /* start at the root; NULL after it was left */
    bool is_leaving;
    size_t depth;
} tree_walk;

static inline void tree_step(tree_walk *walk)
{
    const etwkit_node *next =
        walk->is_leaving ? etwkit_node_next(walk->node, NULL) : etwkit_node_child(walk->node, NULL);
    if (next != NULL) {
        *walk = (tree_walk){next, false, walk->depth + (walk->is_leaving ? 0 : 1)};
    } else if (walk->is_leaving) {
        *walk = (tree_walk){etwkit_node_parent(walk->node), true, walk->depth - 1};
    } else {
        walk->is_leaving = true;
    }
}

/* An element's text without the white space round it. */
static inline const char *tree_text(const etwkit_node *node, size_t *length)
{
    static const char space[] = " \t\r\n";
    const char *text = etwkit_node_text(node);
    text += strspn(text, space);
    *length = strlen(text);
    while (*length > 0 && strchr(space, text[*length - 1]) != NULL) {
        --*length;
    }
    return text;
}

#endif
