/* The index from an event's header and name to the selectors that take it. */
#ifndef ETWKIT_REGIONS_SELECTORS_H
#define ETWKIT_REGIONS_SELECTORS_H

#include "regions/evaluate/gates.h"

/* Hashed and compared as bytes, so it has no padding. */
typedef struct event_key {
    etwkit_guid provider;
    uint32_t id;
    uint32_t version;
    uint32_t opcode;
    uint32_t given; /* which of the three numbers count */
} event_key;

typedef struct event_kind event_kind;

/* What the trace showed of a provider that some selector names. */
typedef struct provider_record {
    bool is_selected_by_name;
    bool is_selected_by_opcode;
    event_kind *kinds;
    ETWKIT_VECTOR(const char *) names; /* of the events and tasks that were looked at */
} provider_record;

/* The events of one id, version and opcode. */
struct event_kind {
    event_key key;
    uint32_t opcode; /* the key's, or else the schema's once that is known */
    uint64_t count;
    bool is_wanted;
    provider_record *provider;
    event_kind *next;         /* of the provider */
    event_kind *next_with_id; /* of the provider and id */
};

/* Where the events of one kind and schema go. */
typedef struct route {
    gate **gates;
    size_t gate_count;
} route;

typedef struct cached_kind {
    event_key key;
    event_kind *kind;
} cached_kind;

typedef struct selector_index {
    etwkit_map *providers; /* by GUID */
    etwkit_map *wanted;    /* the selectors' providers, ids and versions */
    etwkit_map *roots;     /* a gate for each distinct selector */
    etwkit_map *kinds;
    etwkit_map *ids; /* the first kind of each provider and id */
    etwkit_map *routes;
    etwkit_map *names; /* that the trace has, by provider */
    cached_kind *cache;
    event_kind foreign; /* stands for all events of other providers */
} selector_index;

void roi_selectors_init(evaluator *run);

/* The gate that the selector's events pass first. Equal selectors share it. NULL on failure. */
gate *roi_selectors_add(evaluator *run, const etwkit_selector *selector);

/* Counts an event, and says whether a selector may take it. Every record of a trace comes here. */
bool roi_selectors_want(void *user, const etwkit_event *event);

/* For the current event. NULL on failure. */
const route *roi_selectors_route(evaluator *run);

const provider_record *roi_selectors_provider(const evaluator *run, const etwkit_guid *guid);

bool roi_selectors_saw_name(evaluator *run, const etwkit_guid *guid, const char *name);

/* The kinds that came with this id, chained by next_with_id. NULL if there are none. */
const event_kind *roi_selectors_kinds(const evaluator *run, const etwkit_guid *guid, uint32_t id);

#endif
