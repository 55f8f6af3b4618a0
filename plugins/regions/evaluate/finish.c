/* After the trace: endpoints on other regions, containers, filters and names, in that order. */
#include "regions/evaluate/evaluator.h"
#include "regions/statistics.h"

typedef ETWKIT_VECTOR(const timed_mark *) mark_list;

static int compare_marks(const void *left, const void *right)
{
    const timed_mark *a = *(const timed_mark *const *)left;
    const timed_mark *b = *(const timed_mark *const *)right;
    const int order = ETWKIT_ORDER(a->time_ns, b->time_ns);
    return order != 0 ? order : ETWKIT_ORDER(b->goes_first, a->goes_first);
}

/* By start, and then the longer first. */
static int compare_instances(const void *left, const void *right)
{
    const moment *a = (*(instance *const *)left)->ends;
    const moment *b = (*(instance *const *)right)->ends;
    const int order = ETWKIT_ORDER(a[START].time_ns, b[START].time_ns);
    return order != 0 ? order : ETWKIT_ORDER(b[STOP].time_ns, a[STOP].time_ns);
}

/*
 * Nothing, for a reference that leads nowhere. In a cycle, a region that is not finished has
 * nothing either, and a container has the span of the children that are.
 */
static instance_list instances_of(region_plan *from, const etwkit_reference *reference)
{
    const region_plan *target = reference != NULL ? plan_of(from, reference->target) : NULL;
    bool is_known = target != NULL && (target->is_finished || reference->target->is_container);
    return is_known ? target->result->instances : (instance_list){0};
}

/* Endpoints on regions. */

static bool starts_with_instances(const etwkit_region *definition)
{
    const etwkit_endpoint *first = definition->start_count > 0 ? definition->starts[0] : NULL;
    return first != NULL && first->kind == ETWKIT_ENDPOINT_REGION && first->reference_side == START;
}

static void add_region_marks(evaluator *run, etwkit_pool *pool, region_plan *plan, etwkit_side side,
                             size_t index, mark_list *marks)
{
    static const instance no_details = {0};
    const etwkit_endpoint *endpoint = endpoint_at(plan->result->definition, side, index);
    instance_list sources = instances_of(plan, endpoint->reference);
    /* Where instances touch, the end of one must not close what began with the next. */
    const bool ends_a_cover = side == STOP && endpoint->reference_side == STOP &&
                              starts_with_instances(plan->result->definition);
    for (size_t i = 0; i < sources.count; i++) {
        moment at = sources.items[i]->ends[endpoint->reference_side];
        run->key.count = 0;
        roi_append_key(run, &run->key, &plan->start_key, &at);
        const char *key =
            etwkit_pool_string(pool, run->key.count > 0 ? run->key.items : "", run->key.count);
        timed_mark *made = etwkit_pool_alloc(pool, 1, sizeof *made);
        if (made == NULL || !ETWKIT_APPEND(pool, marks, made)) {
            return;
        }
        made->time_ns = at.time_ns;
        made->goes_first = ends_a_cover && duration_of(sources.items[i]) > 0;
        made->mark = (mark){
            .at = at,
            .side = side,
            .is_usable = true,
            .alternatives = side == START ? alternative_bit(index) : 0,
            .key = key,
            .key_size = run->key.count,
            .details = &no_details,
        };
    }
}

/* At equal times, and but for `goes_first`, starts on regions come first, then events, then stops.
 */
static mark_list gather_marks(evaluator *run, etwkit_pool *pool, region_plan *plan)
{
    const etwkit_region *definition = plan->result->definition;
    mark_list marks = {0};
    for (size_t i = 0; i < definition->start_count; i++) {
        add_region_marks(run, pool, plan, START, i, &marks);
    }
    for (size_t i = 0; i < plan->marks.count; i++) {
        (void)ETWKIT_APPEND(pool, &marks, plan->marks.items[i]);
    }
    for (size_t i = 0; i < definition->stop_count; i++) {
        add_region_marks(run, pool, plan, STOP, i, &marks);
    }
    ETWKIT_SORT(pool, &marks, compare_marks);
    return marks;
}

static void pair_deferred(evaluator *run, region_plan *plan)
{
    etwkit_pool *pool = roi_new_pool(run);
    if (pool == NULL) {
        return;
    }
    mark_list marks = gather_marks(run, pool, plan);
    roi_ok(run, etwkit_pool_status(pool));
    etwkit_context_add_work(run->context, marks.count);
    for (size_t i = 0; i < marks.count && roi_status(run) == ETWKIT_OK; i++) {
        const mark *next = &marks.items[i]->mark;
        if (next->side == START) {
            roi_pair_start(run, plan, next);
        } else {
            roi_pair_stop(run, plan->stops, next);
        }
    }
    etwkit_pool_free(pool);
}

/* Containers. */

/* From the first start to the last stop. There must be an instance. */
static instance span_of(instance_list sorted)
{
    instance span = {.ends = {sorted.items[0]->ends[START], sorted.items[0]->ends[STOP]}};
    for (size_t i = 1; i < sorted.count; i++) {
        if (sorted.items[i]->ends[STOP].time_ns > span.ends[STOP].time_ns) {
            span.ends[STOP] = sorted.items[i]->ends[STOP];
        }
    }
    return span;
}

static void widen(evaluator *run, region *container, const instance *span)
{
    if (container->instances.count == 0) {
        instance *only = NEW(run, instance);
        if (only != NULL && ETWKIT_APPEND(run->pool, &container->instances, only)) {
            *only = *span;
        }
        return;
    }
    moment *ends = container->instances.items[0]->ends;
    if (span->ends[START].time_ns < ends[START].time_ns) {
        ends[START] = span->ends[START];
    }
    if (span->ends[STOP].time_ns > ends[STOP].time_ns) {
        ends[STOP] = span->ends[STOP];
    }
}

/* A container in a cycle is finished late, so the ones round it must not wait for that. */
static void widen_containers(evaluator *run, const region_plan *plan)
{
    region *at = plan->result->parent;
    for (; at != NULL && at->definition->is_container && !at->is_skipped;
         at = at->definition->in_cycle ? at->parent : NULL) {
        widen(run, at, &plan->span);
    }
}

/* Filters. */

static bool is_in_scope(const trigger *by, const instance *target)
{
    switch (by->filter->scope) {
    case ETWKIT_FILTER_AFTER_LAST:
        return by->occurred && target->ends[START].time_ns >= by->last_ns;
    case ETWKIT_FILTER_BEFORE_FIRST:
        return by->occurred && target->ends[STOP].time_ns <= by->first_ns;
    default:
        return by->occurred;
    }
}

static void time_region_trigger(region_plan *plan, trigger *by)
{
    const etwkit_reference *reference = by->filter->reference;
    instance_list found = instances_of(plan, reference);
    if (found.count > 0) {
        const instance *span =
            found.count == 1 ? found.items[0] : &plan_of(plan, reference->target)->span;
        by->occurred = true;
        by->first_ns = span->ends[START].time_ns;
        by->last_ns = span->ends[STOP].time_ns;
    }
}

static void apply_filter(evaluator *run, region_plan *plan, trigger *by)
{
    if (by->filter->reference != NULL) {
        time_region_trigger(plan, by);
    }
    instance_list *instances = &plan->result->instances;
    size_t kept = 0;
    etwkit_context_add_work(run->context, instances->count);
    for (size_t i = 0; i < instances->count; i++) {
        if (is_in_scope(by, instances->items[i]) != by->filter->excludes) {
            instances->items[kept++] = instances->items[i];
        }
    }
    by->dropped = instances->count - kept;
    plan->result->filtered_out += by->dropped;
    instances->count = kept;
}

/* Gaps: what could not be evaluated, and all that rests on it. */

static bool leads_to_gap(region_plan *from, const etwkit_reference *reference)
{
    const region_plan *target = reference != NULL ? plan_of(from, reference->target) : NULL;
    return target != NULL && target->result->has_gap;
}

static bool was_never_decoded(const field_use *use)
{
    return use != NULL && use->found == 0 && use->undecoded > 0;
}

static bool side_has_gap(region_plan *plan, etwkit_side side, const key_plan *key)
{
    const etwkit_region *definition = plan->result->definition;
    bool is_found = was_never_decoded(plan->durations[side]);
    for (size_t i = 0; i < key->field_count; i++) {
        is_found |= was_never_decoded(key->fields[i]);
    }
    for (size_t i = 0; i < endpoint_count(definition, side); i++) {
        is_found |= leads_to_gap(plan, endpoint_at(definition, side, i)->reference);
        for (const gate *at = plan->gates[side][i]; at != NULL && at->through != NULL;
             at = at->through->from) {
            is_found |= was_never_decoded(at->through->field);
        }
    }
    return is_found;
}

static bool has_gap(region_plan *plan)
{
    const etwkit_region *definition = plan->result->definition;
    bool is_found = plan->result->is_skipped;
    if (plan->stops != NULL) {
        is_found |= side_has_gap(plan, START, &plan->start_key) ||
                    side_has_gap(plan, STOP, &plan->stops->key);
    }
    for (size_t i = 0; i < definition->filter_count; i++) {
        is_found |= leads_to_gap(plan, definition->filters[i]->reference);
    }
    return is_found;
}

/* The containers round the region lack what it lacks. */
static void mark_gap(region *at)
{
    do {
        at->has_gap = true;
        at = at->parent;
    } while (at != NULL && at->definition->is_container && !at->has_gap);
}

/* Each region in turn. */

static void finish_region(evaluator *run, region_plan *plan)
{
    region *result = plan->result;
    if (plan->is_deferred) {
        pair_deferred(run, plan);
    }
    if (plan->stops != NULL) {
        result->starts_left_open = plan->opened - plan->closed;
        result->stops_without_start = plan->stops->count - plan->closed;
    }
    for (size_t i = 0; i < result->definition->filter_count; i++) {
        apply_filter(run, plan, &plan->triggers[i]);
    }
    ETWKIT_SORT(run->pool, &result->instances, compare_instances);
    plan->is_finished = true;
    if (result->instances.count > 0) {
        plan->span = span_of(result->instances);
        widen_containers(run, plan);
    }
}

static void sum_up(evaluator *run, region_plan *plan)
{
    region *result = plan->result;
    const etwkit_region_naming *naming = plan->region_naming;
    const char *name = NULL;
    if (naming != NULL) {
        bool is_present = instances_of(plan, naming->reference).count > 0;
        name = is_present ? naming->if_present : naming->if_absent;
    }
    for (size_t i = 0; i < result->instances.count; i++) {
        instance *at = result->instances.items[i];
        at->region_number = result->number;
        at->number = (uint32_t)i;
        at->name = at->name != NULL ? at->name : name;
    }
    result->totals = roi_measure(run->pool, result->instances.items, result->instances.count);
}

void roi_finish(evaluator *run)
{
    for (size_t i = 0; i < run->out->region_count && roi_status(run) == ETWKIT_OK; i++) {
        const region *at = &run->out->regions[i];
        region_plan *next =
            plan_of(&run->plans[i], etwkit_regions_ordered(at->file->view, at->definition->index));
        if (has_gap(next)) {
            mark_gap(next->result);
        }
        if (!next->result->is_skipped) {
            finish_region(run, next);
        }
    }
    for (size_t i = 0; i < run->out->region_count; i++) {
        sum_up(run, &run->plans[i]);
    }
}
