/* How a loaded document is stored. */
#ifndef ETWKIT_CORE_MODEL_H
#define ETWKIT_CORE_MODEL_H

#include <etwkit/document.h>
#include <etwkit/memory.h>

/* Shared by all that bear the name. Absent parts are "". */
typedef struct ek_name {
    const char *local;
    const char *prefix;
    const char *uri;
} ek_name;

enum {
    EK_LONGEST_NAME = (1 << 23) - 1
};

/* Large documents have a million of these, so they are kept to 32 bytes. */
struct etwkit_attribute {
    const char *value;
    union {
        const etwkit_attribute_def *def; /* if `is_known` */
        const ek_name *name;
    } as;
    etwkit_span value_span;
    uint32_t name_begin;
    unsigned name_length : 23; /* libxml2 refuses longer names */
    unsigned initial : 8;      /* the local name's first byte, which settles most look-ups */
    unsigned is_known : 1;
};

struct etwkit_node {
    const etwkit_element_def *def;
    const ek_name *name;
    etwkit_node *parent;
    etwkit_node *first_child;
    etwkit_node *next;
    const char *text;
    etwkit_span span;
    uint32_t name_length;
    uint16_t attribute_count;
    bool has_declarations;
    etwkit_attribute attributes[];
};

typedef struct ek_pasted {
    etwkit_span span;
    uint32_t removed; /* bytes in this span and all before it */
} ek_pasted;

/* Text that ends in NUL and holds no other. */
typedef struct ek_text {
    const char *bytes;
    uint32_t length;
} ek_text;

struct etwkit_document {
    etwkit_pool *pool;
    ek_text text;
    etwkit_encoding encoding;
    bool has_byte_order_mark;
    etwkit_document_kind kind;
    const char *root_name;
    etwkit_node *root;
    const etwkit_position *milestones; /* see position.c */
    ETWKIT_VECTOR(etwkit_span) comments;
    ETWKIT_VECTOR(ek_pasted) pasted;
};

/* etwkit_node_walk, for those who still build the tree. */
etwkit_node *ek_node_after(const etwkit_node *node, const etwkit_node *top);

#endif
