/*
 * Orders regions by what they depend on, and finds the cycles. This is Tarjan's algorithm for
 * strongly connected components, without recursion, since a chain of references has no limit.
 */
#include "regions/view.h"

typedef struct vertex vertex;

struct vertex {
    etwkit_region *region;
    size_t number;              /* in the order of the visits, from 1 */
    size_t lowest;              /* the lowest number that it is known to reach */
    size_t next_part;           /* counts through its starts, stops and filters */
    const etwkit_region *child; /* the next one to follow */
    vertex *caller;
    vertex *below;     /* on the stack of those that have no component yet */
    vertex *component; /* its first vertex */
    size_t place;      /* of that vertex: where in the order its next member goes */
};

typedef struct search {
    vertex *vertices;
    vertex *stack;
    size_t visited;
    size_t placed;
    uint64_t steps;
} search;

/* NULL if that part refers to no region. */
static const etwkit_reference *reference_at(const etwkit_region *region, size_t part)
{
    if (part < region->start_count) {
        return region->starts[part]->reference;
    }
    part -= region->start_count;
    return part < region->stop_count ? region->stops[part]->reference
                                     : region->filters[part - region->stop_count]->reference;
}

/* NULL past the last. */
static const etwkit_region *next_dependency(vertex *from)
{
    const etwkit_region *region = from->region;
    while (from->next_part < region->start_count + region->stop_count + region->filter_count) {
        const etwkit_reference *reference = reference_at(region, from->next_part++);
        if (reference != NULL && reference->target != NULL) {
            return reference->target;
        }
    }
    const etwkit_region *child = from->child;
    if (child != NULL) {
        from->child = child->next;
    }
    return child;
}

static vertex *enter(search *walk, vertex *next, vertex *caller)
{
    next->number = next->lowest = ++walk->visited;
    next->child = next->region->is_container ? next->region->first_child : NULL;
    next->caller = caller;
    next->below = walk->stack;
    walk->stack = next;
    return next;
}

static void close_component(search *walk, vertex *first)
{
    bool has_several = walk->stack != first;
    first->place = walk->placed;
    while (first->component == NULL) {
        vertex *member = walk->stack;
        walk->stack = member->below;
        walk->placed++;
        member->component = first;
        member->region->in_cycle |= has_several;
    }
}

static void lower(vertex *from, size_t number)
{
    if (number < from->lowest) {
        from->lowest = number;
    }
}

/* Follows one dependency of `at`, or leaves it. Returns the vertex to go on with. */
static vertex *step(search *walk, vertex *at)
{
    walk->steps++;
    const etwkit_region *dependency = next_dependency(at);
    if (dependency == NULL) {
        if (at->lowest == at->number) {
            close_component(walk, at);
        } else {
            lower(at->caller, at->lowest);
        }
        return at->caller;
    }
    vertex *next = &walk->vertices[dependency->index];
    if (next->number == 0) {
        return enter(walk, next, at);
    }
    if (next->component == NULL) {
        lower(at, next->number);
        at->region->in_cycle = true;
    }
    return at;
}

static void place(etwkit_regions *regions, const vertex *member, bool containers)
{
    if (member->region->is_container == containers) {
        regions->ordered[member->component->place++] = member->region;
    }
}

uint64_t ek_regions_order(etwkit_regions *regions)
{
    size_t count = regions->all.count;
    search walk = {.vertices = etwkit_pool_alloc(regions->pool, count, sizeof(vertex))};
    regions->ordered = etwkit_pool_alloc(regions->pool, count, sizeof *regions->ordered);
    if (regions->ordered == NULL) {
        return 0;
    }
    for (size_t i = 0; i < count; i++) {
        walk.vertices[i].region = regions->all.items[i];
    }
    for (size_t i = 0; i < count; i++) {
        vertex *at = walk.vertices[i].number == 0 ? enter(&walk, &walk.vertices[i], NULL) : NULL;
        while (at != NULL) {
            at = step(&walk, at);
        }
    }
    for (size_t i = 0; i < count; i++) {
        place(regions, &walk.vertices[i], false);
    }
    for (size_t i = count; i > 0; i--) {
        place(regions, &walk.vertices[i - 1], true);
    }
    return walk.steps;
}
