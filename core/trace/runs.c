/* Handing out runs, and starting them. */
#include "trace/runs.h"

static ek_run *add_run(ek_runs *runs, etwkit_pool *pool)
{
    const size_t slot = runs->by_slot.count;
    ek_run *run = etwkit_pool_alloc(pool, 1, sizeof *run);
    if (run == NULL || !ek_tournament_reserve(&runs->tournament, pool, slot + 1) ||
        !ETWKIT_APPEND(pool, &runs->by_slot, run)) {
        return NULL;
    }
    run->ticket = slot;
    return run;
}

ek_run *ek_runs_vacant(ek_runs *runs, etwkit_pool *pool)
{
    ek_run *run = runs->spent;
    if (run == NULL) {
        return add_run(runs, pool);
    }
    runs->spent = run->next_spent;
    run->keys.count = 0;
    run->parsed.count = 0;
    run->taken = 0;
    return run;
}

void ek_runs_start(ek_runs *runs, ek_run *run)
{
    run->ticket = (uint64_t)runs->started++ << 32 | (uint32_t)run->ticket;
    ek_runs_enter(runs, run);
}
