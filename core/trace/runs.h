/*
 * Both formats store records in batches that overlap in time: an .etl's buffers and a .nettrace's
 * blocks. A run is one batch in memory, with a key for each record. Runs are opened as a pass
 * reaches their time and used again once they are spent, so memory follows the overlap and not the
 * length of the trace.
 */
#ifndef ETWKIT_CORE_TRACE_RUNS_H
#define ETWKIT_CORE_TRACE_RUNS_H

#include "trace/order.h"

typedef ETWKIT_VECTOR(uint8_t) ek_bytes;

typedef struct ek_run {
    ek_bytes bytes;
    ek_keys keys;       /* what an index means is up to the format */
    size_t taken;       /* keys */
    uint64_t ticket;    /* its slot, and above that its place among the runs started */
    const void *origin; /* for the format */
    ek_bytes parsed;    /* likewise */
    struct ek_run *next_spent;
} ek_run;

/* Empty when zeroed. */
typedef struct ek_runs {
    ETWKIT_VECTOR(ek_run *) by_slot;
    ek_tournament tournament;
    ek_run *spent;
    uint32_t started;
} ek_runs;

/* An empty run for the caller to fill and start. NULL if the pool fails. */
ek_run *ek_runs_vacant(ek_runs *runs, etwkit_pool *pool);

/* Lets the run's keys take part. At equal times, a run that was started earlier goes first. */
void ek_runs_start(ek_runs *runs, ek_run *run);

/* False if there is nothing to take, or if the earliest key is later than `horizon`. */
static inline bool ek_runs_ready(const ek_runs *runs, int64_t horizon)
{
    const ek_key winner = ek_tournament_winner(&runs->tournament);
    return ek_is_key(winner) && winner.time <= horizon;
}

/* Enters the run's next key, or retires the run. */
static inline void ek_runs_enter(ek_runs *runs, ek_run *run)
{
    ek_key key = EK_NO_KEY;
    if (run->taken < run->keys.count) {
        key = (ek_key){run->keys.items[run->taken].time, run->ticket};
    } else {
        run->next_spent = runs->spent;
        runs->spent = run;
    }
    ek_tournament_set(&runs->tournament, (uint32_t)run->ticket, key);
}

/* Takes the earliest key, once ready. Its run stays as it is until ek_runs_vacant is called. */
static inline const ek_run *ek_runs_take(ek_runs *runs, ek_key *key)
{
    ek_run *run = runs->by_slot.items[(uint32_t)ek_tournament_winner(&runs->tournament).index];
    *key = run->keys.items[run->taken++];
    ek_runs_enter(runs, run);
    return run;
}

#endif
