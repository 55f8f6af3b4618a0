/* Gives each instance its parent: one of the enclosing region, or with SelfNest one of its own. */
#include "regions/evaluate/evaluator.h"

/* Instances can nest only if their keys are equal. It has no padding. */
typedef struct nesting_key {
    uint64_t scope; /* keeps apart the ladders of different regions and ties */
    uint64_t process;
    uint64_t thread;
    uint64_t trait;
} nesting_key;

/* The instances of one key that can still be parents. Their starts rise, and their stops are
 * sorted. */
typedef ETWKIT_VECTOR(const instance *) ladder;

typedef struct nester {
    evaluator *run;
    etwkit_pool *pool;
    etwkit_map *ladders; /* by key */
    etwkit_map *scopes;  /* by enclosing region and tie */
    uint64_t scope_count;
} nester;

/* False if the instance lacks a part of the key. */
static bool key_of(const instance *keyed, const nesting_plan *tie, size_t trait, nesting_key *key)
{
    const moment *start = &keyed->ends[START];
    key->process = tie->same_process && start->has_pid ? (uint64_t)start->pid + 1 : 0;
    key->thread = tie->same_thread && start->has_tid ? start->tid + 1 : 0;
    key->trait = tie->has_traits && keyed->traits != NULL ? keyed->traits[trait] : 0;
    return !tie->has_traits || key->trait != 0;
}

/* The ladder on which `outer` belongs. NULL if it has no key, or on failure. */
static ladder *ladder_for_outer(nester *work, uint64_t scope, const nesting_plan *tie,
                                const instance *outer)
{
    nesting_key key = {.scope = scope};
    etwkit_slot *slot = key_of(outer, tie, tie->outer_trait, &key)
                            ? etwkit_map_insert(work->ladders, &key, sizeof key)
                            : NULL;
    if (slot != NULL && slot->pointer == NULL) {
        slot->pointer = etwkit_pool_alloc(work->pool, 1, sizeof(ladder));
    }
    return slot != NULL ? slot->pointer : NULL;
}

static ladder ladder_for_inner(const nester *work, uint64_t scope, const nesting_plan *tie,
                               const instance *inner)
{
    nesting_key key = {.scope = scope};
    const etwkit_slot *slot = key_of(inner, tie, tie->inner_trait, &key)
                                  ? etwkit_map_find(work->ladders, &key, sizeof key)
                                  : NULL;
    return slot != NULL && slot->pointer != NULL ? *(const ladder *)slot->pointer : (ladder){0};
}

static bool outlasts(const instance *outer, const instance *inner)
{
    return outer->ends[STOP].time_ns >= inner->ends[STOP].time_ns;
}

/* How many rungs at the foot of the ladder do, or do not, outlast `inner`. */
static size_t count_rungs(ladder rungs, const instance *inner, bool outlasting)
{
    size_t low = 0;
    size_t high = rungs.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (outlasts(rungs.items[middle], inner) == outlasting) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* The earliest start wins, so an instance that an earlier one outlasts is never a parent. */
static uint64_t scope_of_parents(nester *work, const region *outer, const nesting_plan *tie)
{
    const uint64_t id[] = {outer->number, tie->same_process, tie->same_thread,
                           tie->has_traits ? tie->outer_trait + 1 : 0};
    etwkit_slot *slot = etwkit_map_insert(work->scopes, id, sizeof id);
    if (slot == NULL || slot->number != 0) {
        return slot != NULL ? slot->number : 0;
    }
    uint64_t scope = slot->number = ++work->scope_count;
    etwkit_context_add_work(work->run->context, outer->instances.count);
    for (size_t i = 0; i < outer->instances.count; i++) {
        const instance *next = outer->instances.items[i];
        ladder *rungs = ladder_for_outer(work, scope, tie, next);
        if (rungs != NULL &&
            (rungs->count == 0 || !outlasts(rungs->items[rungs->count - 1], next))) {
            (void)ETWKIT_APPEND(work->pool, rungs, next);
        }
    }
    return scope;
}

static void nest_in_parent(nester *work, const region_plan *plan)
{
    const region *inner = plan->result;
    uint64_t scope = scope_of_parents(work, inner->parent, &plan->in_parent);
    for (size_t i = 0; i < inner->instances.count; i++) {
        instance *child = inner->instances.items[i];
        ladder rungs = ladder_for_inner(work, scope, &plan->in_parent, child);
        size_t first = count_rungs(rungs, child, false);
        if (first < rungs.count &&
            rungs.items[first]->ends[START].time_ns <= child->ends[START].time_ns) {
            child->parent = rungs.items[first];
        }
    }
}

/* The closest start wins, so an instance that a later one outlasts is a parent no longer. */
static void nest_in_self(nester *work, const region_plan *plan)
{
    const instance_list *instances = &plan->result->instances;
    uint64_t scope = ++work->scope_count;
    for (size_t i = 0; i < instances->count; i++) {
        instance *next = instances->items[i];
        ladder earlier = ladder_for_inner(work, scope, &plan->in_self, next);
        size_t holding = count_rungs(earlier, next, true);
        if (holding > 0) {
            next->parent = earlier.items[holding - 1];
        }
        ladder *rungs = ladder_for_outer(work, scope, &plan->in_self, next);
        if (rungs != NULL) {
            rungs->count = count_rungs(*rungs, next, true);
            (void)ETWKIT_APPEND(work->pool, rungs, next);
        }
    }
}

static void nest_region(nester *work, const region_plan *plan)
{
    region *inner = plan->result;
    etwkit_context_add_work(work->run->context, inner->instances.count);
    if (inner->parent != NULL) {
        nest_in_parent(work, plan);
    }
    if (inner->definition->self_tie != NULL) {
        nest_in_self(work, plan);
    }
    for (size_t i = 0; i < inner->instances.count; i++) {
        inner->orphans += is_orphan(inner, inner->instances.items[i]);
    }
}

void roi_nest(evaluator *run)
{
    etwkit_pool *pool = roi_new_pool(run);
    if (pool == NULL) {
        return;
    }
    nester work = {run, pool, etwkit_map_new(pool), etwkit_map_new(pool), 0};
    for (size_t i = 0; i < run->out->region_count; i++) {
        if (run->out->regions[i].instances.count > 0) {
            nest_region(&work, &run->plans[i]);
        }
    }
    roi_ok(run, etwkit_pool_status(pool));
    etwkit_pool_free(pool);
}
