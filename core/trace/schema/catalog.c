/* Keeps the schemas from all sources, and picks the one for an event. */
#include "trace/schema/catalog.h"

#include "base/context.h"
#include "base/unicode.h"

etwkit_status etwkit_catalog_new(etwkit_context *context, etwkit_catalog **catalog)
{
    etwkit_pool *pool = etwkit_pool_new(context);
    etwkit_catalog *made = pool != NULL ? etwkit_pool_alloc(pool, 1, sizeof *made) : NULL;
    if (made != NULL) {
        made->context = context;
        made->pool = pool;
        made->providers = etwkit_map_new(pool);
        made->places = etwkit_map_new(pool);
        made->carried = etwkit_map_new(pool);
        made->enums = etwkit_map_new(pool);
        made->texts = etwkit_map_new(pool);
        made->chunks = etwkit_map_new(pool);
        made->sendings = etwkit_map_new(pool);
        made->generation = 1;
    }
    if (made == NULL || etwkit_pool_status(pool) != ETWKIT_OK) {
        etwkit_pool_free(pool);
        *catalog = NULL;
        return ek_failure(context);
    }
    *catalog = made;
    return ETWKIT_OK;
}

void etwkit_catalog_free(etwkit_catalog *catalog)
{
    if (catalog == NULL) {
        return;
    }
    for (size_t i = 0; i < catalog->embedded.count; i++) {
        etwkit_manifest_free(catalog->embedded.items[i].manifest);
        etwkit_document_free(catalog->embedded.items[i].document);
    }
    etwkit_pool_free(catalog->pool);
}

/* What the sources share. */

const char *ek_catalog_intern(etwkit_catalog *catalog, const void *bytes, size_t size, bool *is_new)
{
    etwkit_slot *slot = etwkit_map_insert(catalog->texts, bytes, size);
    const bool is_first = slot != NULL && slot->constant == NULL;
    if (is_first) {
        slot->constant = etwkit_pool_string(catalog->pool, bytes, size);
    }
    if (is_new != NULL) {
        *is_new = is_first;
    }
    return slot != NULL ? slot->constant : NULL;
}

bool ek_catalog_join(etwkit_catalog *catalog, const void *head, size_t head_size, ek_reader tail)
{
    const size_t size = head_size + tail.left;
    if (!ETWKIT_RESERVE(catalog->pool, &catalog->scratch, size)) {
        return false;
    }
    memcpy(catalog->scratch.items, head, head_size);
    ek_read_bytes(&tail, catalog->scratch.items + head_size, tail.left);
    catalog->scratch.count = size;
    return true;
}

/* Providers. */

static ek_provider *find_provider(const etwkit_catalog *catalog, const etwkit_guid *guid)
{
    const etwkit_slot *slot = etwkit_map_find(catalog->providers, guid, sizeof *guid);
    return slot != NULL ? slot->pointer : NULL;
}

static const ek_built_in_provider *built_in_provider(const etwkit_catalog *catalog,
                                                     const etwkit_guid *guid)
{
    return catalog->has_built_in ? ek_built_in_provider_of(guid) : NULL;
}

ek_provider *ek_catalog_provider(etwkit_catalog *catalog, const etwkit_guid *guid, const char *name)
{
    etwkit_slot *slot = etwkit_map_insert(catalog->providers, guid, sizeof *guid);
    if (slot != NULL && slot->pointer == NULL) {
        slot->pointer = etwkit_pool_alloc(catalog->pool, 1, sizeof(ek_provider));
    }
    ek_provider *provider = slot != NULL ? slot->pointer : NULL;
    if (provider == NULL) {
        return NULL;
    }
    provider->guid = *guid;
    if (provider->known.name == NULL && name != NULL && name[0] != '\0') {
        provider->known.name = name;
    }
    return provider;
}

static uint64_t hash_of(const etwkit_guid *guid)
{
    ek_reader bytes = ek_reader_of(guid->bytes, sizeof guid->bytes);
    return ek_cache_mix(0, ek_u64(&bytes));
}

/* NULL unless the event names its provider. */
static const ek_provider *named_provider(etwkit_catalog *catalog, const etwkit_event *event)
{
    const char *in_metadata = event->schema != NULL ? event->schema->provider_name : NULL;
    if (in_metadata != NULL) {
        return ek_catalog_provider(catalog, &event->provider, in_metadata);
    }
    const ek_reader in_traits = ek_name_in_traits(event);
    ek_provider *provider =
        in_traits.left > 0 ? ek_catalog_provider(catalog, &event->provider, NULL) : NULL;
    if (provider != NULL && provider->known.name == NULL) {
        provider->known.name = ek_pool_bytes(catalog->pool, in_traits);
    }
    return provider;
}

bool ek_learn_provider_name(etwkit_catalog *catalog, const etwkit_event *event)
{
    const ek_provider **recent =
        &catalog->recently_named[ek_cache_index(hash_of(&event->provider))];
    if (*recent != NULL && memcmp(&(*recent)->guid, &event->provider, sizeof(etwkit_guid)) == 0) {
        return true;
    }
    const ek_provider *provider = named_provider(catalog, event);
    *recent = provider != NULL ? provider : *recent;
    return etwkit_pool_status(catalog->pool) == ETWKIT_OK;
}

const char *etwkit_catalog_provider_name(const etwkit_catalog *catalog, const etwkit_guid *guid)
{
    const ek_provider *provider = find_provider(catalog, guid);
    if (provider != NULL && provider->known.name != NULL) {
        return provider->known.name;
    }
    const ek_built_in_provider *built_in = built_in_provider(catalog, guid);
    return built_in != NULL ? built_in->name : NULL;
}

/* The tables are searched where they lie, so their schemas are only listed when that is asked. */
static void list_built_in(etwkit_catalog *catalog, const ek_built_in_provider *provider)
{
    ek_catalog_provider(catalog, &provider->guid, provider->name);
    for (size_t i = 0; i < provider->schema_count; i++) {
        const ek_event_key key = ek_built_in_key(provider, &provider->schemas[i]);
        ek_catalog_offer(catalog, &key, &provider->schemas[i]);
    }
}

etwkit_status etwkit_catalog_provider(etwkit_catalog *catalog, const etwkit_guid *guid,
                                      const etwkit_provider_schemas **known)
{
    const etwkit_status status = ek_gather_schemas(catalog);
    const ek_built_in_provider *built_in = built_in_provider(catalog, guid);
    *known = NULL;
    if (status != ETWKIT_OK) {
        return status;
    }
    if (built_in != NULL) {
        list_built_in(catalog, built_in);
    }
    ek_provider *provider = find_provider(catalog, guid);
    if (provider != NULL) {
        provider->known.schemas = provider->schemas.items;
        provider->known.schema_count = provider->schemas.count;
        *known = &provider->known;
    }
    return etwkit_pool_status(catalog->pool);
}

/* Adding schemas. */

static const uint8_t precedence[] = {
    [ETWKIT_ORIGIN_MANIFEST] = 0,
    [ETWKIT_ORIGIN_BUILTIN] = 1,
    [ETWKIT_ORIGIN_EMBEDDED_MANIFEST] = 2,
    [ETWKIT_ORIGIN_MERGE_METADATA] = 3,
};

const etwkit_schema *ek_catalog_get(const etwkit_catalog *catalog, const ek_event_key *key)
{
    const etwkit_slot *place = etwkit_map_find(catalog->places, key, sizeof *key);
    if (place == NULL || place->number == 0) {
        return NULL;
    }
    return find_provider(catalog, &key->provider)->schemas.items[place->number - 1];
}

void ek_catalog_offer(etwkit_catalog *catalog, const ek_event_key *key, const etwkit_schema *schema)
{
    ek_provider *provider = ek_catalog_provider(catalog, &key->provider, schema->provider_name);
    etwkit_slot *place = etwkit_map_insert(catalog->places, key, sizeof *key);
    if (provider == NULL || place == NULL) {
        return;
    }
    catalog->generation++;
    if (place->number > 0) {
        const etwkit_schema **held = &provider->schemas.items[place->number - 1];
        *held = precedence[schema->origin] < precedence[(*held)->origin] ? schema : *held;
    } else if (ETWKIT_APPEND(catalog->pool, &provider->schemas, schema)) {
        place->number = provider->schemas.count;
    }
}

void ek_catalog_list(etwkit_catalog *catalog, const etwkit_schema *schema)
{
    ek_provider *provider = ek_catalog_provider(catalog, &schema->provider, schema->provider_name);
    if (provider != NULL) {
        (void)ETWKIT_APPEND(catalog->pool, &provider->schemas, schema);
    }
}

static void offer_provider(etwkit_catalog *catalog, const etwkit_manifest_provider *declared,
                           etwkit_schema_origin origin)
{
    ek_provider *provider = ek_catalog_provider(catalog, &declared->guid, declared->name);
    etwkit_schema *copies = etwkit_pool_alloc(catalog->pool, declared->event_count, sizeof *copies);
    if (provider == NULL || copies == NULL) {
        return;
    }
    provider->known.is_complete = true;
    ek_catalog_review_gap(catalog, provider);
    for (size_t i = 0; i < declared->event_count; i++) {
        copies[i] = *declared->events[i]->schema;
        copies[i].origin = origin;
        if (declared->events[i]->has_id) {
            const ek_event_key key = {declared->guid, copies[i].id, copies[i].version, false};
            ek_catalog_offer(catalog, &key, &copies[i]);
        }
    }
}

void ek_catalog_offer_manifest(etwkit_catalog *catalog, const etwkit_manifest *manifest,
                               etwkit_schema_origin origin)
{
    for (size_t i = 0; i < manifest->provider_count; i++) {
        if (manifest->providers[i]->has_guid) {
            offer_provider(catalog, manifest->providers[i], origin);
        }
    }
}

etwkit_status etwkit_catalog_add_manifest(etwkit_catalog *catalog, const etwkit_manifest *manifest)
{
    ek_catalog_offer_manifest(catalog, manifest, ETWKIT_ORIGIN_MANIFEST);
    return etwkit_pool_status(catalog->pool);
}

etwkit_status etwkit_catalog_add_builtin(etwkit_catalog *catalog)
{
    catalog->has_built_in = true;
    catalog->generation++;
    return etwkit_pool_status(catalog->pool);
}

/* Finding schemas. */

static etwkit_status find_by_key(etwkit_catalog *catalog, const ek_event_key *key,
                                 const etwkit_schema **schema)
{
    const etwkit_schema *built_in = catalog->has_built_in ? ek_built_in_find(key) : NULL;
    *schema = ek_catalog_get(catalog, key);
    if (*schema != NULL && (*schema)->origin == ETWKIT_ORIGIN_MANIFEST) {
        return ETWKIT_OK;
    }
    if (built_in != NULL && built_in->version == key->version) {
        *schema = built_in;
        return ETWKIT_OK;
    }
    const etwkit_status status = ek_gather_schemas(catalog);
    const etwkit_schema *gathered = ek_catalog_get(catalog, key);
    *schema = gathered != NULL ? gathered : built_in;
    return status;
}

/* Lists a .nettrace's schema when it is first met. */
static void meet_own_schema(etwkit_catalog *catalog, const etwkit_schema *own)
{
    etwkit_slot *slot = etwkit_map_insert(catalog->carried, &own, sizeof own);
    if (slot != NULL && slot->constant == NULL) {
        slot->constant = own;
        ek_catalog_list(catalog, own);
    }
}

static etwkit_status work_out(etwkit_catalog *catalog, const etwkit_event *event,
                              const ek_event_key *key, const etwkit_schema **schema)
{
    const etwkit_schema *own = event->schema;
    etwkit_status status = ETWKIT_OK;
    *schema = NULL;
    if (own == NULL || own->field_count == 0) {
        status = find_by_key(catalog, key, schema);
    }
    if (own != NULL && *schema == NULL && (own->name != NULL || own->field_count > 0)) {
        *schema = own;
        meet_own_schema(catalog, own);
    }
    return etwkit_pool_outcome(catalog->pool, status);
}

static ek_answer *answer_for(etwkit_catalog *catalog, const ek_event_key *key)
{
    const uint64_t hash = hash_of(&key->provider);
    return &catalog->answers[ek_cache_index(ek_cache_mix(hash, key->number << 4 ^ key->version))];
}

etwkit_status etwkit_catalog_find(etwkit_catalog *catalog, const etwkit_event *event,
                                  const etwkit_schema **schema)
{
    *schema = NULL;
    if (ek_may_name_provider(event) && !ek_learn_provider_name(catalog, event)) {
        return etwkit_pool_status(catalog->pool);
    }
    if (event->extras_size > 0) {
        size_t size = 0;
        const uint8_t *item = etwkit_event_extra(event, ETWKIT_EXTRA_TRACELOGGING_SCHEMA, &size);
        if (item != NULL) {
            return ek_tracelogging_find(catalog, event, ek_reader_of(item, size), schema);
        }
    }
    const bool is_string = (event->flags & ETWKIT_EVENT_STRING_PAYLOAD) != 0;
    if (is_string || ek_is_manifest_chunk(event)) {
        *schema = is_string ? &ek_string_schema : &ek_manifest_chunk_schema;
        return ETWKIT_OK;
    }
    const ek_event_key key = ek_key_of(event);
    ek_answer *answer = answer_for(catalog, &key);
    if (answer->generation != catalog->generation || answer->own != event->schema ||
        memcmp(&answer->key, &key, sizeof key) != 0) {
        const etwkit_status status = work_out(catalog, event, &key, schema);
        if (status != ETWKIT_OK) {
            *schema = NULL;
            return status;
        }
        *answer = (ek_answer){key, catalog->generation, event->schema, *schema};
    }
    *schema = answer->schema;
    return ETWKIT_OK;
}
