/* The order of keys, and a tournament's growth. */
#include "trace/order.h"

static int compare_times(const void *left, const void *right)
{
    return ETWKIT_ORDER(((const ek_key *)left)->time, ((const ek_key *)right)->time);
}

/* Nearly all runs are in order, and this tells so without a call for each key. */
static bool is_sorted(const ek_keys *keys)
{
    for (size_t i = 1; i < keys->count; i++) {
        if (keys->items[i].time < keys->items[i - 1].time) {
            return false;
        }
    }
    return true;
}

void ek_sort_keys(etwkit_pool *pool, ek_keys *keys)
{
    if (!is_sorted(keys)) {
        ETWKIT_SORT(pool, keys, compare_times);
    }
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
