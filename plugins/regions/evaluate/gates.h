/*
 * Payload conditions as a tree. A selector is a root, each condition leads one gate further, and
 * endpoints with the same conditions share their gates. Equality is found by hashing the value.
 */
#ifndef ETWKIT_REGIONS_GATES_H
#define ETWKIT_REGIONS_GATES_H

#include "regions/evaluate/fields.h"

enum {
    SAMPLE_COUNT = 6
};

typedef struct gate gate;
typedef struct branch branch;
typedef struct listener listener;

struct gate {
    const branch *through;             /* NULL for a root */
    const etwkit_condition *condition; /* likewise */
    const pattern *test;               /* if the condition is a regular expression */
    gate *next_test;
    branch *branches;
    listener *listeners;
    uint64_t passed;         /* how many events */
    uint64_t stamp;          /* the latest of them */
    uint32_t lowest_version; /* among them */
    uint32_t highest_version;
};

/* All conditions on one field that follow one gate. */
struct branch {
    const gate *from;
    field_use *field;
    bool has_equality;
    gate *tests; /* the conditions that hashing cannot find */
    branch *next;
    const char *samples[SAMPLE_COUNT]; /* the first distinct values, for explanations */
    size_t sample_count;
    bool has_more_values;
};

typedef struct gate_index {
    etwkit_map *branches;  /* by gate and field */
    etwkit_map *children;  /* by branch, comparison and value */
    etwkit_map *spellings; /* by branch and what a value may mean: a number, a GUID, ... */
    ETWKIT_VECTOR(gate *) reached;
} gate_index;

void roi_gates_init(evaluator *run);

/* The gate that an endpoint's events reach if they meet its conditions. NULL on failure. */
gate *roi_gates_add(evaluator *run, const regions_file *file, const etwkit_endpoint *endpoint);

/* Sends the current event through these roots. `reached` then has each gate that it passed. */
void roi_gates_pass(evaluator *run, gate *const *roots, size_t count);

#endif
