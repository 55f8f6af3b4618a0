/* Kinds of event, and their names. */
#include "events/kinds.h"

#include "events/filter.h"

#include <inttypes.h>

void kind_table_start(kind_table *kinds, etwkit_pool *pool, etwkit_catalog *catalog,
                      const events_filter *filter)
{
    *kinds = (kind_table){
        .pool = pool, .catalog = catalog, .filter = filter, .by_key = etwkit_map_new(pool)};
}

/* An event without a name of its own goes by its task and opcode, as in Windows' tools. */
static const char *name_of(etwkit_pool *pool, const etwkit_schema *schema)
{
    if (schema->name != NULL) {
        return schema->name;
    }
    if (schema->opcode == 0 || schema->opcode_name == NULL) {
        return schema->task_name;
    }
    return schema->task_name == NULL
               ? schema->opcode_name
               : etwkit_pool_format(pool, "%s/%s", schema->task_name, schema->opcode_name);
}

static const char *label_of(etwkit_pool *pool, const event_kind *kind)
{
    const etwkit_schema *schema = kind->schema;
    if (kind->name == NULL) {
        const bool is_message = kind->example.kind == ETWKIT_RECORD_WPP;
        return etwkit_pool_format(pool, "%s %" PRIu32,
                                  kind->by_opcode ? "opcode"
                                  : is_message    ? "WPP message"
                                                  : "id",
                                  kind_number(kind));
    }
    /* The start and the stop of a TraceLogging activity have the same name. */
    if (schema->origin == ETWKIT_ORIGIN_TRACELOGGING && schema->name != NULL && kind->opcode != 0 &&
        schema->opcode_name != NULL) {
        return etwkit_pool_format(pool, "%s/%s", kind->name, schema->opcode_name);
    }
    return kind->name;
}

static etwkit_status describe(kind_table *kinds, const etwkit_event *event, event_kind *kind)
{
    const etwkit_status status = etwkit_catalog_find(kinds->catalog, event, &kind->schema);
    if (status != ETWKIT_OK) {
        return status;
    }
    const etwkit_schema *schema = kind->schema;
    kind->example = *event;
    kind->example.payload = kind->example.extras = NULL;
    kind->example.payload_size = kind->example.extras_size = 0;
    kind->delivers_schema = etwkit_event_delivers_schema(event);
    kind->by_opcode = event->kind >= ETWKIT_RECORD_SYSTEM && event->kind <= ETWKIT_RECORD_INSTANCE;
    const bool has_opcode = kind->by_opcode || (event->flags & ETWKIT_EVENT_HAS_OPCODE) != 0;
    kind->opcode = has_opcode || schema == NULL ? event->opcode : schema->opcode;
    kind->name = schema != NULL ? name_of(kinds->pool, schema) : NULL;
    kind->label = label_of(kinds->pool, kind);
    kind->provider_name = etwkit_catalog_provider_name(kinds->catalog, &event->provider);
    kind->is_wanted = events_filter_wants_kind(kinds->filter, kind);
    return etwkit_pool_status(kinds->pool);
}

static event_kind *find_or_add(kind_table *kinds, const etwkit_event *event, const kind_key *key)
{
    etwkit_slot *slot = etwkit_map_insert(kinds->by_key, key, sizeof *key);
    if (slot != NULL && slot->pointer != NULL) {
        return slot->pointer;
    }
    event_kind *kind = slot != NULL ? etwkit_pool_alloc(kinds->pool, 1, sizeof *kind) : NULL;
    if (kind == NULL || !ETWKIT_APPEND(kinds->pool, &kinds->all, kind)) {
        kinds->status = etwkit_pool_status(kinds->pool);
        return NULL;
    }
    kind->key = *key;
    slot->pointer = kind;
    kinds->status = describe(kinds, event, kind);
    return kinds->status == ETWKIT_OK ? kind : NULL;
}

event_kind *kind_table_fetch(kind_table *kinds, const etwkit_event *event)
{
    /* An item may be a TraceLogging schema. */
    const etwkit_schema *carried = event->schema;
    if (event->extras_size > 0 && carried == NULL) {
        kinds->status = etwkit_catalog_find(kinds->catalog, event, &carried);
        if (kinds->status != ETWKIT_OK) {
            return NULL;
        }
    }
    const kind_key key = kind_key_of(event, carried);
    event_kind **recent = &kinds->recent[kind_cache_index(&key)];
    if (*recent == NULL || kind_keys_differ(&(*recent)->key, &key)) {
        *recent = find_or_add(kinds, event, &key);
    }
    return *recent;
}
