/* Keeps the open starts by key, and turns them into instances as their stops come. */
#include <string.h>

#include "regions/evaluate/evaluator.h"

/* The half-made instances of one region and key. The next to be closed is first. */
typedef struct queue {
    region_plan *plan;
    etwkit_side side; /* the end that they have */
    instance *first;
    instance *last;
    struct queue *next;
} queue;

static void set_key(evaluator *run, const void *owner, const mark *keyed)
{
    roi_set_scratch(run, &owner, sizeof owner, keyed->key, keyed->key_size);
}

/*
 * The time of another region's end says nothing of when the event with the duration was written,
 * so those two pair in either order.
 */
static bool pairs_in_any_order(const region_plan *plan)
{
    return plan->is_deferred && plan->has_duration;
}

static void copy_details(const region_plan *plan, const mark *from, instance *to)
{
    const instance *details = from->details;
    if (details->name != NULL && (from->side == START || to->name == NULL)) {
        to->name = details->name;
    }
    for (size_t i = 0; details->traits != NULL && i < plan->traits.count; i++) {
        if (details->traits[i] != 0 && (from->side == START || to->traits[i] == 0)) {
            to->traits[i] = details->traits[i];
        }
    }
}

static void set_end(evaluator *run, region_plan *plan, const mark *end, instance *made)
{
    made->ends[end->side] = end->at;
    if (end->details != NULL) {
        copy_details(plan, end, made);
    } else {
        roi_describe(run, plan, end->side, made);
    }
}

/* A duration is never negative, and a time that it would take out of range stops at the edge. */
static void resolve_duration(moment *start, moment *stop)
{
    if (start->is_duration) {
        bool fits = stop->time_ns >= INT64_MIN + start->time_ns;
        start->time_ns = fits ? stop->time_ns - start->time_ns : INT64_MIN;
    } else if (stop->is_duration) {
        bool fits = start->time_ns <= INT64_MAX - stop->time_ns;
        stop->time_ns = fits ? start->time_ns + stop->time_ns : INT64_MAX;
    }
    start->is_duration = stop->is_duration = false;
}

static void close_first(evaluator *run, queue *from, const mark *end)
{
    region_plan *plan = from->plan;
    instance *made = from->first;
    from->first = made->next;
    plan->result->stops_with_choice += from->first != NULL;
    plan->stops->waiting--;
    plan->closed++;
    set_end(run, plan, end, made);
    resolve_duration(&made->ends[START], &made->ends[STOP]);
    made->parent = NULL;
    (void)ETWKIT_APPEND(run->pool, &plan->result->instances, made);
}

/* Closes one instance in each region of the group that waits for `end`. False if none does. */
static bool close_waiting(evaluator *run, stop_group *group, const mark *end)
{
    waiting_room *room = &run->waiting;
    set_key(run, group, end);
    const etwkit_slot *found =
        etwkit_map_find(room->by_group, run->scratch.items, run->scratch.count);
    queue *head = found != NULL ? found->pointer : NULL;
    if (head == NULL || head->side == end->side) {
        return false;
    }
    for (queue **link = &head; *link != NULL;) {
        queue *at = *link;
        etwkit_context_add_work(run->context, 1);
        close_first(run, at, end);
        if (at->first != NULL) {
            link = &at->next;
            continue;
        }
        set_key(run, at->plan, end);
        etwkit_map_remove(room->by_region, run->scratch.items, run->scratch.count);
        *link = at->next;
        at->next = room->spare;
        room->spare = at;
    }
    set_key(run, group, end);
    if (head == NULL) {
        etwkit_map_remove(room->by_group, run->scratch.items, run->scratch.count);
        return true;
    }
    etwkit_slot *slot = etwkit_map_insert(room->by_group, run->scratch.items, run->scratch.count);
    if (slot != NULL) {
        slot->pointer = head;
    }
    return true;
}

/* NULL on failure. */
static queue *queue_for(evaluator *run, region_plan *plan, const mark *end)
{
    waiting_room *room = &run->waiting;
    set_key(run, plan, end);
    etwkit_slot *own = etwkit_map_insert(room->by_region, run->scratch.items, run->scratch.count);
    if (own == NULL || own->pointer != NULL) {
        return own != NULL ? own->pointer : NULL;
    }
    set_key(run, plan->stops, end);
    etwkit_slot *chain = etwkit_map_insert(room->by_group, run->scratch.items, run->scratch.count);
    queue *added = room->spare != NULL ? room->spare : NEW(run, queue);
    if (chain == NULL || added == NULL) {
        return NULL;
    }
    room->spare = added->next;
    *added = (queue){.plan = plan, .side = end->side, .next = chain->pointer};
    own->pointer = chain->pointer = added;
    return added;
}

/* An alternative that the newest open start has not matched yet logs that same start again. */
static bool repeats_newest(const evaluator *run, const queue *open, const mark *end)
{
    instance *newest = run->closes_oldest ? open->last : open->first;
    if (newest == NULL || (end->alternatives & ~newest->alternatives) == 0) {
        return false;
    }
    newest->alternatives |= end->alternatives;
    open->plan->result->starts_merged++;
    return true;
}

static void enqueue(const evaluator *run, queue *open, instance *half)
{
    if (open->first == NULL) {
        open->first = open->last = half;
    } else if (run->closes_oldest) {
        open->last->next = half;
        open->last = half;
    } else {
        half->next = open->first;
        open->first = half;
    }
}

/* False if the mark only repeats one that waits already. */
static bool wait_for_other_end(evaluator *run, region_plan *plan, const mark *end)
{
    queue *open = queue_for(run, plan, end);
    if (open == NULL || repeats_newest(run, open, end)) {
        return false;
    }
    instance *half = NEW(run, instance);
    if (plan->traits.count > 0 && half != NULL) {
        half->traits = etwkit_pool_alloc(run->pool, plan->traits.count, sizeof *half->traits);
    }
    if (half == NULL || roi_status(run) != ETWKIT_OK) {
        return false;
    }
    if (plan->opened == plan->closed) {
        plan->stops_before = plan->stops->count;
        plan->misses_before = plan->stops->misses;
    }
    half->alternatives = end->alternatives;
    set_end(run, plan, end, half);
    enqueue(run, open, half);
    plan->stops->waiting++;
    plan->stops->latest_key.count = 0;
    roi_append(run, &plan->stops->latest_key, end->key, end->key_size);
    return true;
}

void roi_pair_start(evaluator *run, region_plan *plan, const mark *start)
{
    if (roi_status(run) == ETWKIT_OK &&
        (!start->is_usable ||
         (pairs_in_any_order(plan) && close_waiting(run, plan->stops, start)) ||
         wait_for_other_end(run, plan, start))) {
        plan->opened++;
    }
}

/* Takes the next part off a key. */
static text_span next_part(const char **key)
{
    text_span part = {.text = *key + sizeof part.length};
    memcpy(&part.length, *key, sizeof part.length);
    *key = part.text + part.length;
    return part;
}

static void note_miss(stop_group *group, const mark *stop)
{
    const char *open_key = group->latest_key.items;
    const char *stop_key = stop->key;
    group->misses++;
    for (size_t i = 0; (size_t)(stop_key - stop->key) < stop->key_size; i++) {
        text_span a = next_part(&open_key);
        text_span b = next_part(&stop_key);
        group->differences[i] += a.length != b.length || memcmp(a.text, b.text, a.length) != 0;
    }
}

void roi_pair_stop(evaluator *run, stop_group *group, const mark *stop)
{
    group->count++;
    if (roi_status(run) != ETWKIT_OK || !stop->is_usable || close_waiting(run, group, stop)) {
        return;
    }
    if (pairs_in_any_order(group->first)) {
        wait_for_other_end(run, group->first, stop);
    } else if (group->waiting > 0 && roi_status(run) == ETWKIT_OK) {
        note_miss(group, stop);
    }
}
