/* Reading the current event's fields, and making match keys of them. */
#ifndef ETWKIT_REGIONS_FIELDS_H
#define ETWKIT_REGIONS_FIELDS_H

#include "regions/evaluate.h"
#include "support/pattern.h"

/* An event whose schema is looked up, and whose payload is decoded, only if they are needed. */
typedef struct event_view {
    const etwkit_event *event;
    uint64_t stamp; /* counts the events, from 1 */
    bool was_looked_up;
    const etwkit_schema *schema;
    const etwkit_payload *payload;
} event_view;

typedef enum field_role {
    FIELD_CONDITION,
    FIELD_KEY,
    FIELD_DURATION,
    FIELD_NAME,
    FIELD_NESTING
} field_role;

/* A field that the file names, and how reading it went, so that no trouble goes unreported. */
typedef struct field_use {
    const char *name;
    field_role role;
    const regions_file *file;
    const etwkit_node *node;
    const pattern *capture; /* or NULL */
    bool ignores_case;
    uint64_t found;
    uint64_t absent;
    uint64_t undecoded;
    uint64_t unusable;               /* no whole number, or not matched by `capture` */
    const char *failure;             /* why the first undecoded one was */
    const etwkit_schema *lacking[2]; /* the first two schemas without it */
} field_use;

typedef ETWKIT_VECTOR(char) key_bytes;

/* What goes into a key. Each part is stored after its size, so that keys can be compared by part.
 */
typedef struct key_plan {
    bool process;
    bool thread;
    bool activity;
    field_use **fields;
    size_t field_count;
    uint64_t without_ids; /* events that lacked the process, thread or activity */
} key_plan;

static inline size_t key_part_count(const key_plan *key)
{
    return (size_t)key->process + (size_t)key->thread + (size_t)key->activity + key->field_count;
}

void roi_append(evaluator *run, key_bytes *to, const void *bytes, size_t size);

/* Makes the evaluator's scratch key of two pieces. */
void roi_set_scratch(evaluator *run, const void *head, size_t head_size, const void *tail,
                     size_t tail_size);

/* The object that `map` has under `key`, or a new and zeroed one. NULL on failure. */
void *roi_obtain(evaluator *run, etwkit_map *map, const void *key, size_t key_size, size_t size);

/* NULL if the pool fails. */
field_use *roi_use_field(evaluator *run, field_use use);

/* NULL for a NULL `text`, and for a malformed one, which gets an error. */
const pattern *roi_compile(evaluator *run, const regions_file *file, const etwkit_node *node,
                           const char *text, pattern_use use);

/* NULL if there is none. */
const etwkit_schema *roi_schema(evaluator *run);

/* NULL if the event lacks the field, or if it cannot be decoded. */
const etwkit_value *roi_read_field(evaluator *run, field_use *use);

typedef struct text_span {
    const char *text; /* lives until the next text is asked for */
    size_t length;
} text_span;

text_span roi_value_text(evaluator *run, const etwkit_value *value, uint32_t flags);

/* False unless the value is an integer of any type. */
bool roi_value_integer(const etwkit_value *value, uint64_t *magnitude, bool *is_negative);

/* Appends the key of a mark at `at`. False if the current event lacks a part of it. */
bool roi_append_key(evaluator *run, key_bytes *to, const key_plan *plan, const moment *at);

#endif
