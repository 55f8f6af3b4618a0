/* The manifest that an EventSource writes into a trace, in one chunk or several. */
#include "trace/schema/catalog.h"

#include "base/context.h"

enum {
    MANIFEST_EVENT_ID = 0xFFFE,
    FORMAT_XML = 1,
    MAGIC = 0x5B
};

static const char subject[] = "the embedded manifest";

/* One process's copy of one provider's manifest. It has no padding. */
typedef struct sending_key {
    etwkit_guid provider;
    uint32_t pid;
    uint32_t chunk_count;
} sending_key;

typedef struct ek_sending {
    uint32_t chunks_seen;
    size_t size;
} ek_sending;

typedef struct chunk_key {
    sending_key sending;
    uint32_t index;
} chunk_key;

typedef struct chunk {
    const char *text; /* interned, since many processes send the same */
    size_t size;
} chunk;

bool ek_is_manifest_chunk(const etwkit_event *event)
{
    return event->id == MANIFEST_EVENT_ID && event->kind == ETWKIT_RECORD_EVENT;
}

/* A manifest that is at fault costs the trace only its schemas. */
static etwkit_status load(etwkit_catalog *catalog, const etwkit_guid *provider, const void *text,
                          size_t size)
{
    const etwkit_source source = {.size = sizeof source, .length = size, .bytes = text};
    ek_embedded_manifest loaded = {0};
    etwkit_status status = etwkit_document_load(catalog->context, &source, 0, &loaded.document);
    if (status == ETWKIT_OK) {
        status = etwkit_manifest_load(catalog->context, loaded.document, &loaded.manifest);
    }
    if (status == ETWKIT_OK && ETWKIT_APPEND(catalog->pool, &catalog->embedded, loaded)) {
        ek_catalog_offer_manifest(catalog, loaded.manifest, ETWKIT_ORIGIN_EMBEDDED_MANIFEST);
        return ETWKIT_OK;
    }
    etwkit_manifest_free(loaded.manifest);
    etwkit_document_free(loaded.document);
    if (status == ETWKIT_OK || status == ETWKIT_ERROR_NO_MEMORY || status == ETWKIT_ERROR_LIMIT) {
        return status;
    }
    ek_catalog_complain(catalog, subject, provider, catalog->context->error.message);
    return ETWKIT_OK;
}

static etwkit_status load_once(etwkit_catalog *catalog, const etwkit_guid *provider, ek_reader text)
{
    bool is_new = false;
    while (text.left > 0 && ek_at(text, text.left - 1).next[0] == 0) {
        text.left--;
    }
    const char *copy = ek_catalog_intern(catalog, text.next, text.left, &is_new);
    return is_new && copy != NULL ? load(catalog, provider, copy, text.left) : ETWKIT_OK;
}

static etwkit_status load_joined(etwkit_catalog *catalog, const sending_key *sent,
                                 size_t whole_size)
{
    if (!ETWKIT_RESERVE(catalog->pool, &catalog->scratch, whole_size + 1)) {
        return ETWKIT_OK;
    }
    size_t size = 0;
    for (chunk_key key = {*sent, 0}; key.index < sent->chunk_count; key.index++) {
        const chunk *piece = etwkit_map_find(catalog->chunks, &key, sizeof key)->constant;
        memcpy(catalog->scratch.items + size, piece->text, piece->size);
        size += piece->size;
    }
    return load_once(catalog, &sent->provider, ek_reader_of(catalog->scratch.items, size));
}

static ek_sending *sending_of(etwkit_catalog *catalog, const sending_key *key)
{
    etwkit_slot *slot = etwkit_map_insert(catalog->sendings, key, sizeof *key);
    if (slot != NULL && slot->pointer == NULL) {
        slot->pointer = etwkit_pool_alloc(catalog->pool, 1, sizeof(ek_sending));
    }
    return slot != NULL ? slot->pointer : NULL;
}

/* Chunks may come in any order, since a thread can move between CPUs, and more than once. */
static etwkit_status add_chunk(etwkit_catalog *catalog, const chunk_key *key, ek_reader text)
{
    ek_sending *sending = sending_of(catalog, &key->sending);
    etwkit_slot *slot = etwkit_map_insert(catalog->chunks, key, sizeof *key);
    if (sending == NULL || slot == NULL || slot->constant != NULL) {
        return ETWKIT_OK;
    }
    const char *copy = ek_catalog_intern(catalog, text.next, text.left, NULL);
    ek_provider *provider = ek_catalog_provider(catalog, &key->sending.provider, NULL);
    chunk *piece = etwkit_pool_alloc(catalog->pool, 1, sizeof *piece);
    if (provider == NULL || piece == NULL) {
        return ETWKIT_OK;
    }
    *piece = (chunk){copy, text.left};
    slot->constant = piece;
    sending->size += text.left;
    const bool is_whole = ++sending->chunks_seen == key->sending.chunk_count;
    provider->open_sendings += sending->chunks_seen == 1;
    provider->open_sendings -= is_whole;
    ek_catalog_review_gap(catalog, provider);
    return is_whole ? load_joined(catalog, &key->sending, sending->size) : ETWKIT_OK;
}

etwkit_status ek_add_manifest_chunk(etwkit_catalog *catalog, const etwkit_event *event)
{
    ek_reader in = ek_reader_of(event->payload, event->payload_size);
    chunk_key key = {.sending = {event->provider, event->pid, 0}};
    const uint8_t format = ek_u8(&in);
    ek_skip(&in, 2); /* the envelope's version */
    const uint8_t magic = ek_u8(&in);
    key.sending.chunk_count = ek_u16(&in);
    key.index = ek_u16(&in);
    etwkit_status status = ETWKIT_OK;
    if (in.failed || format != FORMAT_XML || magic != MAGIC ||
        key.index >= key.sending.chunk_count) {
        ek_catalog_complain(catalog, subject, &event->provider, "a chunk has an unknown header");
    } else if (key.sending.chunk_count == 1) {
        status = load_once(catalog, &event->provider, in);
    } else {
        status = add_chunk(catalog, &key, in);
    }
    ek_work(catalog->context, event->payload_size);
    return etwkit_pool_outcome(catalog->pool, status);
}
