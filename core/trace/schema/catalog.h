/* The catalog's state, shared by the code for each place that schemas come from. */
#ifndef ETWKIT_CORE_CATALOG_H
#define ETWKIT_CORE_CATALOG_H

#include <etwkit/decode.h>
#include <etwkit/manifest.h>
#include <etwkit/memory.h>

#include "base/reader.h"
#include "trace/schema/built_in.h"

enum {
    EK_CACHE_BITS = 9,
    EK_CACHE_SIZE = 1 << EK_CACHE_BITS
};

/* An earlier answer of etwkit_catalog_find. */
typedef struct ek_answer {
    ek_event_key key;
    uint64_t generation;
    const etwkit_schema *own; /* the event's `schema` */
    const etwkit_schema *schema;
} ek_answer;

typedef struct ek_provider {
    etwkit_guid guid;
    etwkit_provider_schemas known;
    ETWKIT_VECTOR(const etwkit_schema *) schemas;
    size_t open_sendings;    /* copies of its embedded manifest that lack a chunk so far */
    const char *gap_problem; /* says so; NULL until there has been one */
    size_t gap_place;        /* 1 + its index in the catalog's `gaps`, or 0 */
} ek_provider;

typedef struct ek_added_trace {
    etwkit_trace *trace;
    etwkit_progress_function *progress;
    void *user;
} ek_added_trace;

typedef struct ek_embedded_manifest {
    etwkit_document *document;
    etwkit_manifest *manifest;
} ek_embedded_manifest;

/* A process is known to have had this name at this time. */
typedef struct ek_sighting {
    uint32_t pid;
    bool is_start;
    int64_t time_ns;
    const char *name;
} ek_sighting;

struct etwkit_catalog {
    etwkit_context *context;
    etwkit_pool *pool;
    bool has_built_in;
    etwkit_map *providers; /* GUID to ek_provider */
    etwkit_map *places;    /* ek_event_key to 1 + an index into its provider's schemas */
    etwkit_map *carried;   /* the schemas that events carry for themselves */
    etwkit_map *enums;     /* provider and name to the etwkit_enum of merge metadata */
    etwkit_map *texts;     /* see ek_catalog_intern */
    etwkit_map *chunks;    /* of embedded manifests */
    etwkit_map *sendings;
    ETWKIT_VECTOR(ek_embedded_manifest) embedded;
    ETWKIT_VECTOR(const char *) problems;
    ETWKIT_VECTOR(ek_provider *) gaps; /* the problems that a later chunk can still mend */
    ETWKIT_VECTOR(ek_added_trace) traces;
    size_t traces_gathered;
    ETWKIT_VECTOR(ek_sighting) sightings; /* by process id, then time */
    ETWKIT_VECTOR(uint8_t) scratch;
    uint64_t generation; /* rises whenever an answer may have changed */
    ek_answer answers[EK_CACHE_SIZE];
    const ek_provider *recently_named[EK_CACHE_SIZE];
    const struct ek_tracelogging *recent_tracelogging[EK_CACHE_SIZE];
};

/* For the caches. A collision only costs a look-up in a keyed table. */
static inline uint64_t ek_cache_mix(uint64_t hash, uint64_t word)
{
    return (hash ^ hash >> 29 ^ word) * UINT64_C(0x9E3779B97F4A7C15);
}

static inline size_t ek_cache_index(uint64_t hash)
{
    return (size_t)(hash >> (64 - EK_CACHE_BITS));
}

/* Below, a function that returns no status leaves its failure latched in the pool. */

/* The provider's entry, which is made if it is new. The first `name` that is not NULL stays. */
ek_provider *ek_catalog_provider(etwkit_catalog *catalog, const etwkit_guid *guid,
                                 const char *name);

/* Few events pass this, so it goes before the next. */
static inline bool ek_may_name_provider(const etwkit_event *event)
{
    return event->extras_size > 0 || event->schema != NULL;
}

/* Takes the name that the event gives its provider, unless that has one. False on failure. */
bool ek_learn_provider_name(etwkit_catalog *catalog, const etwkit_event *event);

/* The schema that was added for a key, or NULL. */
const etwkit_schema *ek_catalog_get(const etwkit_catalog *catalog, const ek_event_key *key);

/* Adds a schema, unless the key has one that takes precedence. */
void ek_catalog_offer(etwkit_catalog *catalog, const ek_event_key *key,
                      const etwkit_schema *schema);

/* Lists a schema that its events carry, and that no other event can use. */
void ek_catalog_list(etwkit_catalog *catalog, const etwkit_schema *schema);

void ek_catalog_offer_manifest(etwkit_catalog *catalog, const etwkit_manifest *manifest,
                               etwkit_schema_origin origin);

/* One copy of these bytes for all who ask, with a NUL added. `is_new` may be NULL. */
const char *ek_catalog_intern(etwkit_catalog *catalog, const void *bytes, size_t size,
                              bool *is_new);

/* Puts two runs of bytes, one after the other, in `scratch`. */
bool ek_catalog_join(etwkit_catalog *catalog, const void *head, size_t head_size, ek_reader tail);

/* problems.c. Records "WHAT of provider GUID is not used: WHY", once. */
void ek_catalog_complain(etwkit_catalog *catalog, const char *what, const etwkit_guid *provider,
                         const char *why);

/* Call this when a provider's `open_sendings` or `is_complete` has changed. */
void ek_catalog_review_gap(etwkit_catalog *catalog, ek_provider *provider);

/* tracelogging.c. `description` is the event's ETWKIT_EXTRA_TRACELOGGING_SCHEMA. */
etwkit_status ek_tracelogging_find(etwkit_catalog *catalog, const etwkit_event *event,
                                   ek_reader description, const etwkit_schema **schema);

/* The provider's name as the event carries it. Empty if it carries none. */
ek_reader ek_name_in_traits(const etwkit_event *event);

/* merged.c */
bool ek_is_merge_metadata(const etwkit_event *event);
void ek_add_merge_metadata(etwkit_catalog *catalog, const etwkit_event *event);

/* embedded.c */
bool ek_is_manifest_chunk(const etwkit_event *event);
etwkit_status ek_add_manifest_chunk(etwkit_catalog *catalog, const etwkit_event *event);

/* processes.c */
bool ek_names_process(const etwkit_event *event);
etwkit_status ek_add_process(etwkit_catalog *catalog, etwkit_decoder *decoder,
                             const etwkit_event *event);
void ek_sort_sightings(etwkit_catalog *catalog);

/* gather.c. As etwkit_catalog_gather, but only if a trace can hold schemas for other events. */
etwkit_status ek_gather_schemas(etwkit_catalog *catalog);

#endif
