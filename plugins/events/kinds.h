/*
 * Kinds of event. All that the events of one kind share is worked out once: the schema, the names,
 * what the filters say and the text that is the same on each line.
 */
#ifndef ETWKIT_EVENTS_KINDS_H
#define ETWKIT_EVENTS_KINDS_H

#include <etwkit/decode.h>
#include <etwkit/memory.h>

#include <string.h>

enum {
    KIND_CACHE_BITS = 10
};

/* It has no padding. */
typedef struct kind_key {
    uint64_t provider[2];
    uint64_t keywords;
    uint64_t id_and_version;
    uint64_t traits;  /* opcode, level, task, flags and the like */
    uint64_t carried; /* the address of the schema, if the rest does not settle it */
} kind_key;

typedef struct event_kind {
    kind_key key;
    const etwkit_schema *schema; /* or NULL */
    const etwkit_shape *shape;   /* what a summary has prepared, or NULL */
    bool delivers_schema;
    bool is_wanted;
    bool by_opcode; /* it has no id */
    uint8_t opcode;
    uint64_t count;
    uint64_t misfits;          /* events whose payload does not fit the schema */
    etwkit_event example;      /* only its header is set */
    const char *provider_name; /* or NULL */
    const char *name;          /* or NULL */
    const char *label;         /* for people: the name, or else as in "id 7" */
    const char *text;          /* what a listing has prepared, or NULL */
    size_t text_length;
    struct field_key *field_keys;
    bool has_display;
} event_kind;

typedef struct kind_table {
    etwkit_pool *pool;
    etwkit_catalog *catalog;
    const struct events_filter *filter;
    etwkit_status status; /* of the latest failure */
    etwkit_map *by_key;
    ETWKIT_VECTOR(event_kind *) all;
    event_kind *recent[1 << KIND_CACHE_BITS];
} kind_table;

void kind_table_start(kind_table *kinds, etwkit_pool *pool, etwkit_catalog *catalog,
                      const struct events_filter *filter);

/* The slow path of kind_table_find. */
event_kind *kind_table_fetch(kind_table *kinds, const etwkit_event *event);

/* The members are put in the order that they have in the event, so that one load gets them. */
static inline kind_key kind_key_of(const etwkit_event *event, const etwkit_schema *carried)
{
    const uint64_t traits = event->opcode | (uint64_t)event->level << 8 |
                            (uint64_t)event->channel << 16 | (uint64_t)event->pointer_size << 24 |
                            (uint64_t)event->task << 32 | (uint64_t)event->flags << 48;
    uint64_t provider[2];
    memcpy(provider, &event->provider, sizeof provider);
    return (kind_key){{provider[0], provider[1]},
                      event->keywords,
                      event->id | (uint64_t)event->version << 32,
                      traits ^ (uint64_t)event->kind << 60,
                      (uintptr_t)carried};
}

static inline bool kind_keys_differ(const kind_key *a, const kind_key *b)
{
    return ((a->provider[0] ^ b->provider[0]) | (a->provider[1] ^ b->provider[1]) |
            (a->keywords ^ b->keywords) | (a->id_and_version ^ b->id_and_version) |
            (a->traits ^ b->traits) | (a->carried ^ b->carried)) != 0;
}

/* A collision only costs a look-up in the keyed table. */
static inline size_t kind_cache_index(const kind_key *key)
{
    const uint64_t mixed =
        key->provider[0] + key->id_and_version + (key->traits << 12) + key->carried;
    return (size_t)(mixed * UINT64_C(0x9E3779B97F4A7C15) >> (64 - KIND_CACHE_BITS));
}

/* This runs for every event. NULL on failure, with the cause in `status`. */
static inline event_kind *kind_table_find(kind_table *kinds, const etwkit_event *event)
{
    if (event->extras_size == 0) {
        const kind_key key = kind_key_of(event, event->schema);
        event_kind *recent = kinds->recent[kind_cache_index(&key)];
        if (recent != NULL && !kind_keys_differ(&recent->key, &key)) {
            return recent;
        }
    }
    return kind_table_fetch(kinds, event);
}

/* What tells the kind from its provider's others: the id, or else the opcode. */
static inline uint32_t kind_number(const event_kind *kind)
{
    return kind->by_opcode ? kind->opcode : kind->example.id;
}

#endif
