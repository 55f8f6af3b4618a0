/*
 * Hash maps. Entries lie one after another in a log, each followed by its key, and an
 * open-addressed index points into the log. A removed entry stays as a gap until the next rebuild.
 */
#include "base/context.h"
#include "base/hash.h"
#include "base/pool.h"

#include <string.h>

typedef struct entry {
    etwkit_slot slot;
    uint32_t key_size;
    uint32_t removed;
} entry;

/* The hash is here too, so that a probe seldom touches the log. */
typedef struct bucket {
    uint32_t hash;
    uint32_t place; /* the entry's index in the log, plus 1; 0 for a free bucket */
} bucket;

typedef ETWKIT_VECTOR(entry) entry_log;

struct etwkit_map {
    etwkit_pool *pool;
    uint64_t seed;
    entry_log log; /* a key takes up as many items as it needs */
    bucket *buckets;
    size_t bucket_count; /* 0 or a power of two */
    size_t count;
    size_t removed_count;
    size_t removed_items; /* of the log */
};

enum {
    FIRST_BUCKETS = 8
};

etwkit_map *etwkit_map_new(etwkit_pool *pool)
{
    etwkit_map *map = etwkit_pool_alloc(pool, 1, sizeof *map);
    if (map != NULL) {
        map->pool = pool;
        map->seed = ek_pool_context(pool)->options.hash_seed;
    }
    return map;
}

static size_t log_items(size_t key_size)
{
    return 1 + key_size / sizeof(entry) + (key_size % sizeof(entry) != 0);
}

static entry *find(const etwkit_map *map, const void *key, size_t size, uint32_t hash)
{
    if (map->count == 0) {
        return NULL;
    }
    const size_t mask = map->bucket_count - 1;
    for (size_t i = hash & mask; map->buckets[i].place != 0; i = (i + 1) & mask) {
        entry *found = &map->log.items[map->buckets[i].place - 1];
        if (map->buckets[i].hash == hash && !found->removed && found->key_size == size &&
            (size == 0 || memcmp(found + 1, key, size) == 0)) {
            return found;
        }
    }
    return NULL;
}

static void index_entry(etwkit_map *map, bucket added)
{
    const size_t mask = map->bucket_count - 1;
    size_t i = added.hash & mask;
    while (map->buckets[i].place != 0) {
        i = (i + 1) & mask;
    }
    map->buckets[i] = added;
}

/* Closes the gaps in the log, and indexes what is left. */
static void compact(etwkit_map *map)
{
    size_t kept = 0;
    for (size_t at = 0, items = 0; at < map->log.count; at += items) {
        const entry *old = &map->log.items[at];
        items = log_items(old->key_size);
        if (!old->removed) {
            const uint32_t hash = (uint32_t)ek_hash(map->seed, old + 1, old->key_size);
            index_entry(map, (bucket){hash, (uint32_t)kept + 1});
            memmove(&map->log.items[kept], old, items * sizeof *old);
            kept += items;
        }
    }
    map->log.count = kept;
    map->removed_count = 0;
    map->removed_items = 0;
}

/* Leaves the index at most half full, so that the cost is spread over as many insertions. */
static bool rebuild(etwkit_map *map)
{
    size_t wanted = FIRST_BUCKETS;
    while (wanted / 2 < map->count) {
        wanted *= 2;
    }
    size_t capacity = 0;
    bucket *fresh = etwkit_pool_grow(map->pool, NULL, &capacity, wanted, sizeof *fresh);
    if (fresh == NULL) {
        return false;
    }
    bucket *old = map->buckets;
    const size_t old_count = map->bucket_count;
    map->buckets = memset(fresh, 0, wanted * sizeof *fresh);
    map->bucket_count = wanted;
    if (map->removed_count > 0) {
        compact(map);
    } else {
        for (size_t i = 0; i < old_count; i++) {
            if (old[i].place != 0) {
                index_entry(map, old[i]);
            }
        }
    }
    etwkit_pool_release(map->pool, old);
    return true;
}

static bool make_room(etwkit_map *map, size_t key_size)
{
    const bool crowded = map->count + map->removed_count >= map->bucket_count / 4 * 3;
    const bool mostly_gaps = map->removed_items > map->log.count / 2 + FIRST_BUCKETS;
    if ((crowded || mostly_gaps) && !rebuild(map)) {
        return false;
    }
    /* What does not fit 32 bits is asked for as SIZE_MAX, which no budget allows. */
    const size_t needed = map->log.count + log_items(key_size);
    const size_t asked = (needed | key_size) > UINT32_MAX ? SIZE_MAX : needed;
    return ETWKIT_RESERVE(map->pool, &map->log, asked);
}

const etwkit_slot *etwkit_map_find(const etwkit_map *map, const void *key, size_t size)
{
    if (etwkit_map_count(map) == 0) {
        return NULL;
    }
    const entry *found = find(map, key, size, (uint32_t)ek_hash(map->seed, key, size));
    return found != NULL ? &found->slot : NULL;
}

etwkit_slot *etwkit_map_insert(etwkit_map *map, const void *key, size_t size)
{
    if (map == NULL) {
        return NULL;
    }
    const uint32_t hash = (uint32_t)ek_hash(map->seed, key, size);
    entry *found = find(map, key, size, hash);
    if (found != NULL) {
        return &found->slot;
    }
    if (!make_room(map, size)) {
        return NULL;
    }
    entry *added = &map->log.items[map->log.count];
    *added = (entry){.slot.number = 0, .key_size = (uint32_t)size};
    if (size > 0) {
        memcpy(added + 1, key, size);
    }
    index_entry(map, (bucket){hash, (uint32_t)map->log.count + 1});
    map->log.count += log_items(size);
    map->count++;
    return &added->slot;
}

void etwkit_map_remove(etwkit_map *map, const void *key, size_t size)
{
    entry *found =
        map != NULL ? find(map, key, size, (uint32_t)ek_hash(map->seed, key, size)) : NULL;
    if (found != NULL) {
        found->removed = true;
        map->count--;
        map->removed_count++;
        map->removed_items += log_items(size);
    }
}

void etwkit_map_clear(etwkit_map *map)
{
    if (map != NULL) {
        etwkit_pool_release(map->pool, map->log.items);
        etwkit_pool_release(map->pool, map->buckets);
        *map = (etwkit_map){.pool = map->pool, .seed = map->seed};
    }
}

size_t etwkit_map_count(const etwkit_map *map)
{
    return map != NULL ? map->count : 0;
}

const void *etwkit_map_get(const etwkit_map *map, const char *key)
{
    const etwkit_slot *slot = key != NULL ? etwkit_map_find(map, key, strlen(key)) : NULL;
    return slot != NULL ? slot->constant : NULL;
}

const void *etwkit_map_add(etwkit_map *map, const char *key, const void *value)
{
    etwkit_slot *slot = key != NULL ? etwkit_map_insert(map, key, strlen(key)) : NULL;
    if (slot == NULL) {
        return NULL;
    }
    const void *earlier = slot->constant;
    if (earlier == NULL) {
        slot->constant = value;
    }
    return earlier;
}
