/* A merge sort of keys, since qsort allocates outside the budget; and a tournament's growth. */
#include "trace/order.h"

#include "base/context.h"

#include <string.h>

static bool is_sorted(const ek_keys *keys)
{
    for (size_t i = 1; i < keys->count; i++) {
        if (keys->items[i].time < keys->items[i - 1].time) {
            return false;
        }
    }
    return true;
}

/* Merges the sorted stretches [0, middle) and [middle, end). */
static void merge(ek_key *keys, size_t middle, size_t end, ek_key *spare)
{
    memcpy(spare, keys, middle * sizeof *keys);
    size_t left = 0;
    size_t right = middle;
    while (left < middle) {
        const size_t out = left + right - middle;
        const bool is_right_earlier = right < end && keys[right].time < spare[left].time;
        keys[out] = is_right_earlier ? keys[right++] : spare[left++];
    }
}

void ek_sort_keys(etwkit_context *context, etwkit_pool *pool, ek_keys *keys)
{
    const size_t count = keys->count;
    ek_keys spare = {0};
    if (is_sorted(keys) || !ETWKIT_RESERVE(pool, &spare, count)) {
        return;
    }
    for (size_t width = 1; width < count; width *= 2) {
        for (size_t start = 0; start + width < count; start += 2 * width) {
            const size_t left = count - start;
            merge(keys->items + start, width, left < 2 * width ? left : 2 * width, spare.items);
        }
        ek_work(context, count);
    }
    etwkit_pool_release(pool, spare.items);
}

static void set_node(ek_tournament *tournament, size_t node, ek_key key)
{
    tournament->times.items[node] = key.time;
    tournament->indexes.items[node] = key.index;
}

bool ek_tournament_reserve(ek_tournament *tournament, etwkit_pool *pool, size_t count)
{
    const size_t old = tournament->slots;
    if (count <= old) {
        return true;
    }
    size_t slots = 1;
    while (slots < count) {
        slots *= 2;
    }
    if (!ETWKIT_RESERVE(pool, &tournament->times, 2 * slots) ||
        !ETWKIT_RESERVE(pool, &tournament->indexes, 2 * slots)) {
        return false;
    }
    for (size_t slot = 0; slot < slots; slot++) {
        set_node(tournament, slots + slot,
                 slot < old ? ek_tournament_node(tournament, old + slot) : EK_NO_KEY);
    }
    for (size_t node = slots - 1; node > 0; node--) {
        const ek_key left = ek_tournament_node(tournament, 2 * node);
        const ek_key right = ek_tournament_node(tournament, 2 * node + 1);
        set_node(tournament, node, ek_key_before(right, left) ? right : left);
    }
    tournament->slots = slots;
    return true;
}
