/* Says why a region is empty or has starts left open, and warns of fields that gave trouble. */
#include "regions/evaluate/explain.h"

#include <inttypes.h>

#define REASON(run, plan, ...) add_reason(run, plan, etwkit_pool_format((run)->pool, __VA_ARGS__))

static void add_reason(evaluator *run, const region_plan *plan, const char *text)
{
    if (text != NULL) {
        (void)ETWKIT_APPEND(run->pool, &plan->result->reasons, text);
    }
}

static uint32_t line_of(const region_plan *plan, const etwkit_node *node)
{
    return etwkit_document_position(plan->result->file->document, etwkit_node_span(node).begin)
        .line;
}

static void add_endpoint_reason(evaluator *run, const region_plan *plan, etwkit_side side,
                                const etwkit_endpoint *endpoint, const char *text)
{
    if (text != NULL) {
        REASON(run, plan, "%s on line %" PRIu32 ": %s", side_name(side),
               line_of(plan, endpoint->node), text);
    }
}

static const char *why_never(evaluator *run, region_plan *plan, const etwkit_endpoint *endpoint,
                             const gate *last)
{
    if (last != NULL) {
        return last->passed == 0 ? roi_why_unreached(run, endpoint->selector, last) : NULL;
    }
    if (endpoint->reference == NULL) {
        return "it names no event, duration or region";
    }
    const region_plan *target = plan_of(plan, endpoint->reference->target);
    if (target == NULL) {
        return "no region of this file has that GUID";
    }
    return etwkit_pool_format(run->pool, "'%s' %s", clipped(title_of(target->result)).text,
                              target->result->instances.count == 0
                                  ? "has no instances"
                                  : "had no instances yet, since the two are in a cycle");
}

/* A provider that is absent is said once, though both ends name it. */
static bool repeats_start(const evaluator *run, const etwkit_region *definition,
                          const etwkit_endpoint *endpoint)
{
    const etwkit_selector *first =
        definition->start_count > 0 ? definition->starts[0]->selector : NULL;
    return first != NULL && endpoint->selector != NULL && endpoint->selector != first &&
           etwkit_guid_equal(&first->provider, &endpoint->selector->provider) &&
           roi_selectors_provider(run, &first->provider)->kinds == NULL;
}

static void explain_missing_side(evaluator *run, region_plan *plan, etwkit_side side)
{
    const etwkit_region *definition = plan->result->definition;
    if (endpoint_count(definition, side) == 0) {
        REASON(run, plan, "it has no %s", side_name(side));
    }
    for (size_t i = 0; i < endpoint_count(definition, side); i++) {
        const etwkit_endpoint *endpoint = endpoint_at(definition, side, i);
        if (!repeats_start(run, definition, endpoint)) {
            add_endpoint_reason(run, plan, side, endpoint,
                                why_never(run, plan, endpoint, plan->gates[side][i]));
        }
    }
}

/* Starts and stops both came, and yet some did not pair. */

static void explain_unread(evaluator *run, const region_plan *plan, etwkit_side side,
                           const field_use *use)
{
    const char *why = NULL;
    if (use->absent > 0) {
        why = roi_why_absent(run, use);
    } else if (use->undecoded + use->unusable > 0) {
        why = etwkit_pool_format(run->pool, "the field '%s' gave no usable value in %s",
                                 clipped(use->name).text,
                                 counted(use->undecoded + use->unusable, "event").text);
    }
    if (why != NULL) {
        REASON(run, plan, "%ss: %s", side_name(side), why);
    }
}

static void explain_unread_fields(evaluator *run, const region_plan *plan, etwkit_side side)
{
    const key_plan *key = side == START ? &plan->start_key : &plan->stops->key;
    for (size_t i = 0; i < key->field_count; i++) {
        explain_unread(run, plan, side, key->fields[i]);
    }
    if (plan->durations[side] != NULL) {
        explain_unread(run, plan, side, plan->durations[side]);
    }
}

static const char *part_name(evaluator *run, const key_plan *key, size_t index)
{
    const char *const names[] = {key->process ? "process" : NULL, key->thread ? "thread" : NULL,
                                 key->activity ? "activity" : NULL};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (names[i] != NULL && index-- == 0) {
            return names[i];
        }
    }
    return etwkit_pool_format(run->pool, "value of '%s'", clipped(key->fields[index]->name).text);
}

/* The group's figures are those of all its regions, so only the stops since a start count. */
static void explain_keys(evaluator *run, const region_plan *plan)
{
    const stop_group *group = plan->stops;
    size_t part_count = key_part_count(&group->key);
    uint64_t misses = group->misses - plan->misses_before;
    bool is_only_cause = part_count == 1 && plan->closed == 0 &&
                         group->count > plan->stops_before && plan->result->reasons.count == 0;
    for (size_t i = 0; i < part_count; i++) {
        bool differs = is_only_cause || (misses > 0 && group->differences[i] == group->misses);
        const char *part = differs ? part_name(run, &group->key, i) : NULL;
        if (part != NULL && plan->closed == 0) {
            REASON(run, plan, "starts and stops never shared %s %s", part[0] == 'a' ? "an" : "a",
                   part);
        } else if (part != NULL) {
            REASON(run, plan, "%s came while a start was open, but with another %s",
                   counted(misses, "stop").text, part);
        }
    }
}

static void explain_unpaired(evaluator *run, region_plan *plan)
{
    const etwkit_region *definition = plan->result->definition;
    size_t known = plan->result->reasons.count;
    explain_unread_fields(run, plan, START);
    explain_unread_fields(run, plan, STOP);
    explain_keys(run, plan);
    if (definition->stop_count == 1 && definition->stops[0]->selector != NULL) {
        add_endpoint_reason(run, plan, STOP, definition->stops[0],
                            roi_other_versions(run, definition->stops[0]->selector));
    }
    if (plan->result->reasons.count == known) {
        REASON(run, plan, "%s of %s had no stop%s before the trace ended",
               grouped(plan->result->starts_left_open).text, counted(plan->opened, "start").text,
               key_part_count(&plan->start_key) > 0 ? " that meets the Match" : "");
    }
    if (definition->start_count == 1 && definition->starts[0]->selector != NULL) {
        add_endpoint_reason(
            run, plan, START, definition->starts[0],
            roi_several_versions(run, definition->starts[0]->selector, plan->gates[START][0]));
    }
}

static void explain_endpoints(evaluator *run, region_plan *plan)
{
    if (plan->opened == 0) {
        explain_missing_side(run, plan, START);
    }
    if (plan->stops->count == 0) {
        explain_missing_side(run, plan, STOP);
    } else if (plan->result->starts_left_open > 0) {
        explain_unpaired(run, plan);
    }
}

static const gate *root_of(const gate *at)
{
    while (at != NULL && at->through != NULL) {
        at = at->through->from;
    }
    return at;
}

/* One event under several conditions is more likely a choice than one start logged twice. */
static void warn_of_merged_starts(evaluator *run, const region_plan *plan)
{
    const region *result = plan->result;
    for (size_t i = 1; result->starts_merged > 0 && i < result->definition->start_count; i++) {
        const gate *root = root_of(plan->gates[START][i]);
        if (root != NULL && root == root_of(plan->gates[START][i - 1])) {
            WARN(run, result->file, result->definition->starts[i]->node,
                 "%s of '%s' counted as repeating an open one; to take any of several values, "
                 "write one Start with a RegEx",
                 counted(result->starts_merged, "start").text,
                 clipped(result->definition->name).text);
            return;
        }
    }
}

static void warn_of_missing_ids(evaluator *run, const region_plan *plan)
{
    const uint64_t count = plan->start_key.without_ids + plan->stops->key.without_ids;
    if (count > 0 && plan->opened > 0) {
        WARN(run, plan->result->file, plan->result->definition->event_tie->node,
             "this compares a process, thread or activity id that is missing from %s; "
             "all of those count as having the same",
             counted(count, "event").text);
    }
}

static void explain_region(evaluator *run, region_plan *plan)
{
    const region *result = plan->result;
    if (plan->result->is_skipped) {
        add_reason(run, plan, "it was not evaluated: a warning says why");
        return;
    }
    if (!result->definition->is_container) {
        explain_endpoints(run, plan);
        warn_of_merged_starts(run, plan);
        warn_of_missing_ids(run, plan);
    }
    for (size_t i = 0; result->instances.count == 0 && i < result->definition->filter_count; i++) {
        const trigger *by = &plan->triggers[i];
        if (by->dropped > 0) {
            REASON(run, plan, "the filter on line %" PRIu32 " dropped %s",
                   line_of(plan, by->filter->node), counted(by->dropped, "instance").text);
        }
    }
    if (plan->events_at_both_ends > 0) {
        WARN(run, result->file, result->definition->node,
             "%s matched both ends of '%s'; each ends one instance and starts the next",
             counted(plan->events_at_both_ends, "event").text,
             clipped(result->definition->name).text);
    }
}

/* A name or a condition may well be met by only some events. A key or a duration must be in all. */
static void warn_of_field(evaluator *run, const field_use *use)
{
    bool is_needed = use->role == FIELD_KEY || use->role == FIELD_DURATION;
    phrase name = clipped(use->name);
    const char *absence =
        use->absent > 0 && (is_needed || use->found == 0) ? roi_why_absent(run, use) : NULL;
    roi_remark(run, use->file, use->node, false, absence);
    if (use->undecoded > 0) {
        WARN(run, use->file, use->node, "the field '%s' could not be decoded in %s: %s", name.text,
             counted(use->undecoded, "event").text, use->failure);
    }
    if (use->unusable > 0) {
        WARN(run, use->file, use->node, "in %s, the field '%s' %s",
             counted(use->unusable, "event").text, name.text,
             use->role == FIELD_DURATION ? "is not a whole number that gives a duration"
                                         : "does not match its pattern");
    }
}

void roi_explain(evaluator *run)
{
    for (size_t i = 0; i < run->out->region_count; i++) {
        explain_region(run, &run->plans[i]);
    }
    for (size_t i = 0; i < run->fields.count; i++) {
        warn_of_field(run, run->fields.items[i]);
    }
}
