/* Finds a provider's events by id and version. A sorted list is far smaller than a hash table. */
#include <stdlib.h>

#include "manifest/view.h"

static uint64_t key_of(const etwkit_manifest_event *event)
{
    return (uint64_t)event->descriptor.id << 32 | event->descriptor.version;
}

static int compare_events(const void *left, const void *right)
{
    const etwkit_manifest_event *a = *(etwkit_manifest_event *const *)left;
    const etwkit_manifest_event *b = *(etwkit_manifest_event *const *)right;
    return ETWKIT_ORDER(key_of(a), key_of(b));
}

/* Leaves the first event of each key, links the others to it, and returns how many are left. */
static size_t drop_duplicates(etwkit_manifest_event **sorted, size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (kept > 0 && key_of(sorted[kept - 1]) == key_of(sorted[i])) {
            sorted[i]->earlier = sorted[kept - 1];
        } else {
            sorted[kept++] = sorted[i];
        }
    }
    return kept;
}

void ek_index_events(ek_builder *builder, ek_provider *owner, etwkit_manifest_event *const *events)
{
    etwkit_manifest_event **sorted =
        etwkit_pool_alloc(builder->pool, owner->provider.event_count, sizeof *sorted);
    if (sorted == NULL) {
        return;
    }
    size_t count = 0;
    for (size_t i = 0; i < owner->provider.event_count; i++) {
        if (events[i]->has_id) {
            sorted[count++] = events[i];
        }
    }
    etwkit_pool_sort(builder->pool, sorted, count, sizeof *sorted, compare_events);
    owner->sorted_events = sorted;
    owner->sorted_count = drop_duplicates(sorted, count);
}

static int compare_with_key(const void *key, const void *item)
{
    return ETWKIT_ORDER(*(const uint64_t *)key, key_of(*(etwkit_manifest_event *const *)item));
}

const etwkit_manifest_event *etwkit_manifest_find_event(const etwkit_manifest_provider *provider,
                                                        uint32_t id, uint32_t version)
{
    const ek_provider *owner = (const ek_provider *)provider;
    const uint64_t key = (uint64_t)id << 32 | version;
    etwkit_manifest_event *const *found =
        bsearch(&key, owner->sorted_events, owner->sorted_count, sizeof *found, compare_with_key);
    return found != NULL ? *found : NULL;
}
