/* Putting things in time order by small keys: a sort, and a tournament for merging. */
#ifndef ETWKIT_CORE_TRACE_ORDER_H
#define ETWKIT_CORE_TRACE_ORDER_H

#include <etwkit/memory.h>

typedef struct ek_key {
    int64_t time;
    uint64_t index; /* says what the key stands for, and settles ties */
} ek_key;

typedef ETWKIT_VECTOR(ek_key) ek_keys;

/* The latest time that a key may have: a comparison adds one to it. */
#define EK_KEY_TIME_MAX (INT64_MAX - 1)

/* After any real key. */
#define EK_NO_KEY ((ek_key){EK_KEY_TIME_MAX, UINT64_MAX})

static inline bool ek_is_key(ek_key key)
{
    return key.index != UINT64_MAX;
}

/* Has no branch: in a merge the outcome is as good as random. */
static inline bool ek_key_before(ek_key a, ek_key b)
{
    return a.time < b.time + (a.index < b.index);
}

/* By time, and stable. One scan if the keys are in order already. A failure is left in the pool. */
void ek_sort_keys(etwkit_pool *pool, ek_keys *keys);

/*
 * The earliest of a set of keys, each in a numbered slot. Node 1 holds the winner, and node n the
 * earlier of nodes 2n and 2n + 1. Unlike a heap it always takes the same steps, so the processor
 * never guesses wrong. Empty when zeroed.
 */
typedef struct ek_tournament {
    ETWKIT_VECTOR(int64_t)
    times; /* of the nodes; two arrays take fewer steps to address than one */
    ETWKIT_VECTOR(uint64_t) indexes;
    size_t slots; /* a power of two; they are the last half of the nodes */
} ek_tournament;

/* Makes slots up to `count`, which hold EK_NO_KEY. False if the pool fails. */
bool ek_tournament_reserve(ek_tournament *tournament, etwkit_pool *pool, size_t count);

static inline ek_key ek_tournament_node(const ek_tournament *tournament, size_t node)
{
    return (ek_key){tournament->times.items[node], tournament->indexes.items[node]};
}

static inline ek_key ek_tournament_winner(const ek_tournament *tournament)
{
    return tournament->slots > 0 ? ek_tournament_node(tournament, 1) : EK_NO_KEY;
}

static inline void ek_tournament_set(ek_tournament *tournament, size_t slot, ek_key key)
{
    int64_t *times = tournament->times.items;
    uint64_t *indexes = tournament->indexes.items;
    for (size_t node = tournament->slots + slot; node > 1; node /= 2) {
        const ek_key rival = {times[node ^ 1], indexes[node ^ 1]};
        times[node] = key.time;
        indexes[node] = key.index;
        /* Two choices on different conditions, or a compiler would join them into a branch. */
        key.index = ek_key_before(rival, key) ? rival.index : key.index;
        key.time = rival.time < key.time ? rival.time : key.time;
    }
    times[1] = key.time;
    indexes[1] = key.index;
}

#endif
