/* The pass over the trace: turns each event into the starts, stops and triggers that it is. */
#include <inttypes.h>
#include <string.h>

#include "regions/evaluate/evaluator.h"

const char *roi_process_label(trace_input *input, etwkit_pool *pool, uint32_t pid, int64_t time_ns,
                              etwkit_status *status)
{
    const char *name = NULL;
    *status = etwkit_catalog_process_name(input->catalog, pid, time_ns, &name);
    if (*status != ETWKIT_OK) {
        return NULL;
    }
    const char *label = name != NULL ? etwkit_pool_format(pool, "%s (%" PRIu32 ")", name, pid)
                                     : etwkit_pool_format(pool, "%" PRIu32, pid);
    *status = etwkit_pool_status(pool);
    return label;
}

/* Instances of one name share its text. NULL on failure. */
static const char *intern_name(evaluator *run, const char *text, size_t length)
{
    etwkit_slot *slot = etwkit_map_insert(run->names, text, length);
    if (slot != NULL && slot->constant == NULL) {
        slot->constant = etwkit_pool_string(run->pool, text, length);
    }
    return slot != NULL ? slot->constant : NULL;
}

/* NULL if the current event does not give one. */
static const char *read_name(evaluator *run, const region_plan *plan)
{
    const etwkit_value *value = roi_read_field(run, plan->name_field);
    if (value == NULL) {
        return NULL;
    }
    text_span name = roi_value_text(run, value, ETWKIT_TEXT_MAPPED);
    uint64_t pid = 0;
    if (plan->result->definition->payload_naming->type != ETWKIT_NAME_PID ||
        !etwkit_parse_number(name.text, &pid) || pid > UINT32_MAX) {
        return intern_name(run, name.text, name.length);
    }
    etwkit_status status = ETWKIT_OK;
    const char *label = roi_process_label(run->input, run->pool, (uint32_t)pid,
                                          run->current.event->time_ns, &status);
    return roi_ok(run, status) ? label : NULL;
}

/* Equal traits get equal numbers. 0 if the current event lacks it. */
static uint32_t read_trait(evaluator *run, const key_plan *trait)
{
    run->scratch.count = 0;
    etwkit_slot *slot =
        roi_append_key(run, &run->scratch, trait, NULL)
            ? etwkit_map_insert(run->trait_ids, run->scratch.items, run->scratch.count)
            : NULL;
    if (slot != NULL && slot->number == 0) {
        slot->number = etwkit_map_count(run->trait_ids);
    }
    return slot != NULL ? (uint32_t)slot->number : 0;
}

void roi_describe(evaluator *run, region_plan *plan, etwkit_side side, instance *described)
{
    const etwkit_payload_naming *naming = plan->result->definition->payload_naming;
    if (plan->name_field != NULL && described->name == NULL &&
        (side == START ? naming->from_start : naming->from_stop)) {
        described->name = read_name(run, plan);
    }
    for (size_t i = 0; i < plan->traits.count; i++) {
        if (described->traits[i] == 0) {
            described->traits[i] = read_trait(run, &plan->traits.items[i]);
        }
    }
}

static bool read_duration(evaluator *run, const listener *heard, int64_t *nanoseconds)
{
    const etwkit_value *value = roi_read_field(run, heard->duration);
    if (value == NULL) {
        return false;
    }
    uint64_t units = 0;
    bool is_negative = false;
    bool is_whole = value->kind == ETWKIT_VALUE_TEXT
                        ? etwkit_parse_number(value->as.text, &units)
                        : roi_value_integer(value, &units, &is_negative);
    if (!is_whole || is_negative ||
        (heard->multiplier > 0 && units > INT64_MAX / heard->multiplier)) {
        heard->duration->unusable++;
        return false;
    }
    *nanoseconds = (int64_t)(units * heard->multiplier);
    return true;
}

static bool lacks_ids(const key_plan *key, const etwkit_event *event, const moment *at)
{
    static const etwkit_guid none = {{0}};
    return (key->process && !at->has_pid) || (key->thread && !at->has_tid) ||
           (key->activity && etwkit_guid_equal(&event->activity, &none));
}

/* Its key lives until the next mark is made. */
static mark make_mark(evaluator *run, const listener *heard, etwkit_side side, key_plan *key)
{
    const etwkit_event *event = run->current.event;
    mark made = {.side = side};
    made.at = (moment){
        .time_ns = event->time_ns,
        .tid = event->tid,
        .pid = event->pid,
        .has_pid = (event->flags & ETWKIT_EVENT_HAS_PID) != 0,
        .has_tid = (event->flags & ETWKIT_EVENT_HAS_TID) != 0,
        .is_duration = heard->duration != NULL,
    };
    key->without_ids += lacks_ids(key, event, &made.at);
    run->key.count = 0;
    made.is_usable = roi_append_key(run, &run->key, key, &made.at);
    made.key = run->key.count > 0 ? run->key.items : "";
    made.key_size = run->key.count;
    if (made.at.is_duration) {
        made.is_usable &= read_duration(run, heard, &made.at.time_ns);
    }
    return made;
}

/* Keeps all that a mark needs of the current event, until the other regions are known. */
static void defer(evaluator *run, region_plan *plan, mark made)
{
    timed_mark *kept = NEW(run, timed_mark);
    instance *details = NEW(run, instance);
    uint32_t *traits = etwkit_pool_alloc(run->pool, plan->traits.count, sizeof *traits);
    made.key = etwkit_pool_string(run->pool, made.key, made.key_size);
    if (kept == NULL || details == NULL || made.key == NULL ||
        !ETWKIT_APPEND(run->pool, &plan->marks, kept)) {
        return;
    }
    details->traits = traits;
    roi_describe(run, plan, made.side, details);
    made.details = details;
    *kept = (timed_mark){run->current.event->time_ns, made, false};
}

static void handle_start(evaluator *run, const listener *heard)
{
    region_plan *plan = heard->plan;
    mark start = make_mark(run, heard, START, &plan->start_key);
    start.alternatives = plan->start_bits;
    plan->events_at_both_ends += !plan->has_duration && plan->stops->stamp == run->current.stamp;
    if (plan->is_deferred) {
        defer(run, plan, start);
    } else {
        roi_pair_start(run, plan, &start);
    }
}

static void handle_stop(evaluator *run, const listener *heard)
{
    stop_group *group = heard->group;
    mark stop = make_mark(run, heard, STOP, &group->key);
    if (group->first->is_deferred) {
        defer(run, group->first, stop);
    } else {
        roi_pair_stop(run, group, &stop);
    }
}

static void note_trigger(trigger *fired, int64_t time_ns)
{
    fired->first_ns = fired->occurred ? fired->first_ns : time_ns;
    fired->last_ns = time_ns;
    fired->occurred = true;
}

/* An event that matches several alternatives is still one start, or one stop. */
static void hear(evaluator *run, const listener *next)
{
    uint64_t stamp = run->current.stamp;
    bool is_first = false;
    if (next->role == LISTENER_START) {
        region_plan *plan = next->plan;
        is_first = plan->start_stamp != stamp;
        plan->start_bits = (is_first ? 0 : plan->start_bits) | next->bit;
        plan->start_stamp = stamp;
    } else if (next->role == LISTENER_STOP) {
        is_first = next->group->stamp != stamp;
        next->group->stamp = stamp;
    } else {
        note_trigger(next->trigger, run->current.event->time_ns);
    }
    if (is_first) {
        (void)ETWKIT_APPEND(run->pool, &run->heard, next);
    }
}

/*
 * An event may be both ends. With a duration it makes one whole instance, so its start goes first.
 * Otherwise it ends the instance before it, and starts the next.
 */
typedef enum turn {
    TURN_EARLY_STARTS,
    TURN_STOPS,
    TURN_STARTS,
    TURN_COUNT
} turn;

static turn turn_of(const listener *heard)
{
    if (heard->role == LISTENER_STOP) {
        return TURN_STOPS;
    }
    return heard->plan->has_duration ? TURN_EARLY_STARTS : TURN_STARTS;
}

static etwkit_status visit(void *user, const etwkit_event *event)
{
    evaluator *run = user;
    run->current = (event_view){.event = event, .stamp = run->current.stamp + 1};
    const route *way = roi_status(run) == ETWKIT_OK ? roi_selectors_route(run) : NULL;
    if (way == NULL) {
        return roi_status(run);
    }
    roi_gates_pass(run, way->gates, way->gate_count);
    run->heard.count = 0;
    for (size_t i = 0; i < run->gates.reached.count; i++) {
        for (const listener *at = run->gates.reached.items[i]->listeners; at != NULL;
             at = at->next) {
            etwkit_context_add_work(run->context, 1);
            hear(run, at);
        }
    }
    for (turn now = 0; now < TURN_COUNT; now++) {
        for (size_t i = 0; i < run->heard.count; i++) {
            const listener *heard = run->heard.items[i];
            if (turn_of(heard) == now) {
                (now == TURN_STOPS ? handle_stop : handle_start)(run, heard);
            }
        }
    }
    return roi_status(run);
}

etwkit_exit roi_evaluate(evaluator *run)
{
    static void (*const steps[])(evaluator *) = {roi_finish, roi_nest, roi_explain};
    trace_pass pass = {.keep = roi_selectors_want, .visit = visit, .user = run};
    etwkit_exit status = trace_input_run(run->input, &pass);
    if (status != ETWKIT_EXIT_DONE) {
        return status;
    }
    for (size_t i = 0; i < COUNT_OF(steps) && roi_status(run) == ETWKIT_OK; i++) {
        steps[i](run);
    }
    const etwkit_host *host = run->input->host;
    return roi_status(run) == ETWKIT_OK ? ETWKIT_EXIT_DONE : host->fail(host, NULL);
}
