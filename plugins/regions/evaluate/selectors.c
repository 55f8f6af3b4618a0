/* Finds an event's selectors by hashing: one look-up for each way of leaving attributes out. */
#include <string.h>

#include "regions/evaluate/evaluator.h"

enum {
    GIVES_ID = 1 << 0,
    GIVES_VERSION = 1 << 1,
    GIVES_OPCODE = 1 << 2,
    GIVES_NAME = 1 << 3,
    NUMBER_CHOICES = GIVES_NAME, /* the subsets of the three numbers */
    NAME_CHOICES = 4, /* none, the event's with and without its version, and its task's */
    HEADER_CHOICES = GIVES_OPCODE, /* the subsets of what every header has */
    CACHE_BITS = 10
};

void roi_selectors_init(evaluator *run)
{
    run->selectors = (selector_index){
        .providers = etwkit_map_new(run->pool),
        .wanted = etwkit_map_new(run->pool),
        .roots = etwkit_map_new(run->pool),
        .kinds = etwkit_map_new(run->pool),
        .ids = etwkit_map_new(run->pool),
        .routes = etwkit_map_new(run->pool),
        .names = etwkit_map_new(run->pool),
        .cache = etwkit_pool_alloc(run->pool, (size_t)1 << CACHE_BITS, sizeof(cached_kind)),
    };
}

static event_key narrowed(event_key key, uint32_t given)
{
    return (event_key){
        .provider = key.provider,
        .id = (given & GIVES_ID) != 0 ? key.id : 0,
        .version = (given & GIVES_VERSION) != 0 ? key.version : 0,
        .opcode = (given & GIVES_OPCODE) != 0 ? key.opcode : 0,
        .given = given,
    };
}

static void *find(const etwkit_map *map, const void *key, size_t size)
{
    const etwkit_slot *slot = etwkit_map_find(map, key, size);
    return slot != NULL ? slot->pointer : NULL;
}

static void set_root_key(evaluator *run, event_key key, const char *name)
{
    key.given |= name != NULL ? GIVES_NAME : 0;
    roi_set_scratch(run, &key, sizeof key, name, name != NULL ? strlen(name) : 0);
}

gate *roi_selectors_add(evaluator *run, const etwkit_selector *selector)
{
    selector_index *index = &run->selectors;
    provider_record *provider = roi_obtain(run, index->providers, &selector->provider,
                                           sizeof selector->provider, sizeof *provider);
    if (provider == NULL) {
        return NULL;
    }
    provider->is_selected_by_name |= selector->name != NULL;
    provider->is_selected_by_opcode |= selector->has_opcode;

    event_key key = {selector->provider, selector->id, selector->version, selector->opcode, 0};
    uint32_t given =
        (selector->has_id ? GIVES_ID : 0U) | (selector->has_version ? GIVES_VERSION : 0U);
    event_key header = narrowed(key, given);
    etwkit_map_insert(index->wanted, &header, sizeof header);

    given |= selector->has_opcode ? GIVES_OPCODE : 0U;
    set_root_key(run, narrowed(key, given), selector->name);
    return roi_obtain(run, index->roots, run->scratch.items, run->scratch.count, sizeof(gate));
}

static bool is_wanted(const selector_index *index, event_key key)
{
    for (uint32_t given = 0; given < HEADER_CHOICES; given++) {
        event_key header = narrowed(key, given);
        if (etwkit_map_find(index->wanted, &header, sizeof header) != NULL) {
            return true;
        }
    }
    return false;
}

/* NULL on failure. */
static event_kind *look_up_kind(evaluator *run, const event_key *key)
{
    selector_index *index = &run->selectors;
    provider_record *provider = find(index->providers, &key->provider, sizeof key->provider);
    if (provider == NULL) {
        return &index->foreign;
    }
    event_kind *kind = roi_obtain(run, index->kinds, key, sizeof *key, sizeof *kind);
    if (kind == NULL || kind->provider != NULL) {
        return kind;
    }
    event_key id = narrowed(*key, GIVES_ID);
    etwkit_slot *first = etwkit_map_insert(index->ids, &id, sizeof id);
    if (first == NULL) {
        return NULL;
    }
    *kind = (event_kind){
        .key = *key,
        .opcode = key->opcode,
        .is_wanted = is_wanted(index, *key),
        .provider = provider,
        .next = provider->kinds,
        .next_with_id = first->pointer,
    };
    first->pointer = provider->kinds = kind;
    return kind;
}

/* The cache's hash has no key: a crafted collision costs only the look-up that it would save. */
static inline event_kind *kind_of(evaluator *run, const etwkit_event *event)
{
    bool has_opcode = (event->flags & ETWKIT_EVENT_HAS_OPCODE) != 0;
    uint32_t given = GIVES_ID | GIVES_VERSION | (has_opcode ? GIVES_OPCODE : 0U);
    uint64_t hash = 0;
    memcpy(&hash, event->provider.bytes, sizeof hash);
    hash += event->id + ((uint64_t)event->version << 16) + ((uint64_t)event->opcode << 24);
    cached_kind *entry =
        &run->selectors.cache[hash * UINT64_C(0x9E3779B97F4A7C15) >> (64 - CACHE_BITS)];
    event_key *key = &entry->key;
    if (entry->kind == NULL || key->id != event->id || key->version != event->version ||
        key->opcode != event->opcode || key->given != given ||
        memcmp(&key->provider, &event->provider, sizeof key->provider) != 0) {
        *key = (event_key){event->provider, event->id, event->version, event->opcode, given};
        entry->kind = look_up_kind(run, key);
    }
    return entry->kind;
}

bool roi_selectors_want(void *user, const etwkit_event *event)
{
    event_kind *kind = kind_of(user, event);
    if (kind == NULL) {
        return true; /* so that the visit reports the failure */
    }
    kind->count++;
    return kind->is_wanted;
}

static size_t find_roots(evaluator *run, event_key key, const char *name, gate **roots)
{
    size_t count = 0;
    for (uint32_t given = 0; given < NUMBER_CHOICES; given++) {
        set_root_key(run, narrowed(key, given), name);
        gate *root = find(run->selectors.roots, run->scratch.items, run->scratch.count);
        if (root != NULL && (given & ~key.given) == 0) {
            roots[count++] = root;
        }
    }
    return count;
}

bool roi_selectors_saw_name(evaluator *run, const etwkit_guid *guid, const char *name)
{
    roi_set_scratch(run, guid, sizeof *guid, name, strlen(name));
    return etwkit_map_find(run->selectors.names, run->scratch.items, run->scratch.count) != NULL;
}

static void note_name(evaluator *run, const event_kind *kind, const char *name)
{
    roi_set_scratch(run, &kind->key.provider, sizeof kind->key.provider, name, strlen(name));
    etwkit_slot *slot =
        etwkit_map_insert(run->selectors.names, run->scratch.items, run->scratch.count);
    if (slot != NULL && slot->number++ == 0) {
        (void)ETWKIT_APPEND(run->pool, &kind->provider->names, name);
    }
}

/* NULL unless that is another name. */
static const char *unversioned_name(evaluator *run, const etwkit_schema *schema)
{
    const size_t length = etwkit_schema_stem_length(schema);
    return length > 0 && schema->name[length] != '\0'
               ? etwkit_pool_string(run->pool, schema->name, length)
               : NULL;
}

/* A name may be found twice, as the event's and as the task's. Gates pass an event only once. */
static void plan_route(evaluator *run, event_kind *kind, const etwkit_schema *schema,
                       route *planned)
{
    event_key key = kind->key;
    if ((key.given & GIVES_OPCODE) == 0 && schema != NULL) {
        key.opcode = kind->opcode = schema->opcode;
        key.given |= GIVES_OPCODE;
    }
    gate *roots[NUMBER_CHOICES * NAME_CHOICES];
    size_t count = find_roots(run, key, NULL, roots);
    const char *names[] = {schema != NULL ? schema->name : NULL,
                           schema != NULL ? unversioned_name(run, schema) : NULL,
                           schema != NULL ? schema->task_name : NULL};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (names[i] != NULL) {
            note_name(run, kind, names[i]);
            count += find_roots(run, key, names[i], roots + count);
        }
    }
    planned->gates = etwkit_pool_alloc(run->pool, count, sizeof *roots);
    if (planned->gates != NULL) {
        memcpy(planned->gates, roots, count * sizeof *roots);
        planned->gate_count = count;
    }
}

const route *roi_selectors_route(evaluator *run)
{
    event_kind *kind = kind_of(run, run->current.event);
    if (kind == NULL) {
        return NULL;
    }
    const provider_record *provider = kind->provider;
    bool needs_schema = provider->is_selected_by_name ||
                        (provider->is_selected_by_opcode && (kind->key.given & GIVES_OPCODE) == 0);
    const etwkit_schema *schema = needs_schema ? roi_schema(run) : NULL;
    const void *key[] = {kind, schema};
    route *found = roi_obtain(run, run->selectors.routes, key, sizeof key, sizeof *found);
    if (found != NULL && found->gates == NULL) {
        plan_route(run, kind, schema, found);
    }
    return found;
}

const provider_record *roi_selectors_provider(const evaluator *run, const etwkit_guid *guid)
{
    return find(run->selectors.providers, guid, sizeof *guid);
}

const event_kind *roi_selectors_kinds(const evaluator *run, const etwkit_guid *guid, uint32_t id)
{
    event_key key = {.provider = *guid, .id = id, .given = GIVES_ID};
    return find(run->selectors.ids, &key, sizeof key);
}
