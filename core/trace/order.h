/* Putting things in time order by small keys: a sort, and a tournament for merging. */
#ifndef ETWKIT_CORE_TRACE_ORDER_H
#define ETWKIT_CORE_TRACE_ORDER_H

#include <etwkit/memory.h>

typedef struct ek_key {
    int64_t time;
    uint64_t index; /* says what the key stands for, and settles ties */
} ek_key;

typedef ETWKIT_VECTOR(ek_key) ek_keys;

/* Later than any real key. */
#define EK_NO_KEY ((ek_key){INT64_MAX, UINT64_MAX})

static inline bool ek_is_key(ek_key key)
{
    return key.index != UINT64_MAX;
}

/* Has no branch: in a merge the outcome is as good as random. */
static inline bool ek_key_before(ek_key a, ek_key b)
{
    return (a.time < b.time) | ((a.time == b.time) & (a.index < b.index));
}

/* By time, and stable. One scan if the keys are in order already. A failure is left in the pool. */
void ek_sort_keys(etwkit_context *context, etwkit_pool *pool, ek_keys *keys);

/*
 * The earliest of a set of keys, each in a numbered slot. Node 1 holds the winner, and node n the
 * earlier of nodes 2n and 2n + 1. Unlike a heap it always takes the same steps, so the processor
 * never guesses wrong. Empty when zeroed.
 */
typedef struct ek_tournament {
    ek_keys nodes;
    size_t slots; /* a power of two; they are the last half of the nodes */
} ek_tournament;

/* Makes slots up to `count`, which hold EK_NO_KEY. False if the pool fails. */
bool ek_tournament_reserve(ek_tournament *tournament, etwkit_pool *pool, size_t count);

static inline ek_key ek_tournament_winner(const ek_tournament *tournament)
{
    return tournament->slots > 0 ? tournament->nodes.items[1] : EK_NO_KEY;
}

static inline void ek_tournament_set(ek_tournament *tournament, size_t slot, ek_key key)
{
    ek_key *nodes = tournament->nodes.items;
    for (size_t node = tournament->slots + slot; node > 1; node /= 2) {
        const ek_key rival = nodes[node ^ 1];
        const uint64_t if_lost = 0 - (uint64_t)ek_key_before(rival, key);
        nodes[node] = key;
        key.time ^= (key.time ^ rival.time) & (int64_t)if_lost;
        key.index ^= (key.index ^ rival.index) & if_lost;
    }
    nodes[1] = key;
}

#endif
