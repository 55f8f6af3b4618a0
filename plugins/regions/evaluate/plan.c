/* Turns region definitions into the evaluator's indexes. */
#include <string.h>

#include "regions/evaluate/evaluator.h"

/* One side of a tie. */
typedef struct tie_side {
    const etwkit_tie *tie; /* or NULL */
    bool is_target;        /* the stop's side, or the parent's */
    field_role role;
    const regions_file *file;
} tie_side;

static field_use use_of(tie_side side, const etwkit_field_pair *pair)
{
    return (field_use){
        .name = side.is_target ? pair->target_field : pair->field,
        .role = side.role,
        .file = side.file,
        .node = pair->node,
        .ignores_case = pair->pattern != NULL || pair->target_pattern != NULL,
    };
}

static const char *pattern_of(tie_side side, const etwkit_field_pair *pair)
{
    return side.is_target ? pair->target_pattern : pair->pattern;
}

/* The activity and the payload: the parts of a key that only an event has. */
static key_plan plan_event_parts(evaluator *run, tie_side side)
{
    key_plan key = {.activity = side.tie->same_activity};
    key.fields = etwkit_pool_alloc(run->pool, side.tie->pair_count, sizeof *key.fields);
    for (size_t i = 0; key.fields != NULL && i < side.tie->pair_count; i++) {
        const etwkit_field_pair *pair = side.tie->pairs[i];
        field_use use = use_of(side, pair);
        use.capture =
            roi_compile(run, side.file, pair->node, pattern_of(side, pair), PATTERN_CAPTURE);
        key.fields[key.field_count++] = roi_use_field(run, use);
    }
    return key;
}

static key_plan plan_match_key(evaluator *run, const region_plan *plan, tie_side side)
{
    key_plan key = {0};
    if (side.tie != NULL) {
        key = plan->is_deferred ? key : plan_event_parts(run, side);
        key.process = side.tie->same_process;
        key.thread = side.tie->same_thread;
    }
    return key;
}

static void append_text(evaluator *run, const char *text)
{
    roi_append(run, &run->scratch, text != NULL ? "+" : "-", 1);
    roi_append(run, &run->scratch, text, text != NULL ? strlen(text) + 1 : 0);
}

/* The object that all who ask with this owner and an equal side of a tie share. */
static void *shared_object(evaluator *run, const void *owner, tie_side side, size_t size)
{
    static const etwkit_tie no_tie = {0};
    const etwkit_tie *tie = side.tie != NULL ? side.tie : &no_tie;
    const bool flags[] = {tie->same_process, tie->same_thread, tie->same_activity};
    roi_set_scratch(run, &owner, sizeof owner, flags, sizeof flags);
    for (size_t i = 0; i < tie->pair_count; i++) {
        field_use use = use_of(side, tie->pairs[i]);
        roi_append(run, &run->scratch, &use.ignores_case, sizeof use.ignores_case);
        append_text(run, use.name);
        append_text(run, pattern_of(side, tie->pairs[i]));
    }
    return roi_obtain(run, run->shared, run->scratch.items, run->scratch.count, size);
}

/* Endpoints and filters. */

static void add_listener(evaluator *run, gate *at, listener wanted)
{
    listener *added = NEW(run, listener);
    if (at != NULL && added != NULL) {
        *added = wanted;
        added->next = at->listeners;
        at->listeners = added;
    }
}

static void listen_for_endpoint(evaluator *run, region_plan *plan, etwkit_side side, size_t index,
                                listener wanted)
{
    const etwkit_endpoint *endpoint = endpoint_at(plan->result->definition, side, index);
    if (endpoint->kind == ETWKIT_ENDPOINT_DURATION) {
        field_use use = {endpoint->duration_field, FIELD_DURATION, plan->result->file,
                         .node = endpoint->selector->node};
        plan->durations[side] = wanted.duration = roi_use_field(run, use);
        wanted.multiplier = endpoint->multiplier;
    }
    add_listener(run, plan->gates[side][index], wanted);
}

static void plan_gates(evaluator *run, region_plan *plan, etwkit_side side)
{
    const etwkit_region *definition = plan->result->definition;
    size_t count = endpoint_count(definition, side);
    plan->gates[side] = etwkit_pool_alloc(run->pool, count, sizeof *plan->gates[side]);
    for (size_t i = 0; plan->gates[side] != NULL && i < count; i++) {
        const etwkit_endpoint *endpoint = endpoint_at(definition, side, i);
        if (endpoint->selector != NULL) {
            plan->gates[side][i] = roi_gates_add(run, plan->result->file, endpoint);
        }
    }
}

/* An address that stands for this list of stops. NULL unless they are all plain events. */
static const void *identify_stops(evaluator *run, const region_plan *plan)
{
    const etwkit_region *definition = plan->result->definition;
    bool is_plain = !plan->is_deferred && definition->stop_count > 0;
    for (size_t i = 0; i < definition->stop_count; i++) {
        is_plain &= definition->stops[i]->kind == ETWKIT_ENDPOINT_EVENT;
    }
    return is_plain ? roi_obtain(run, run->stop_lists, plan->gates[STOP],
                                 definition->stop_count * sizeof *plan->gates[STOP], 1)
                    : NULL;
}

static void plan_stops(evaluator *run, region_plan *plan)
{
    const etwkit_region *definition = plan->result->definition;
    tie_side side = {definition->event_tie, true, FIELD_KEY, plan->result->file};
    const void *stops = identify_stops(run, plan);
    stop_group *group =
        stops != NULL ? shared_object(run, stops, side, sizeof *group) : NEW(run, stop_group);
    plan->stops = group;
    if (group == NULL || group->first != NULL) {
        return;
    }
    group->first = plan;
    group->key = plan_match_key(run, plan, side);
    group->differences =
        etwkit_pool_alloc(run->pool, key_part_count(&group->key), sizeof *group->differences);
    for (size_t i = 0; i < definition->stop_count; i++) {
        listen_for_endpoint(run, plan, STOP, i, (listener){.role = LISTENER_STOP, .group = group});
    }
}

static void plan_endpoints(evaluator *run, region_plan *plan)
{
    const etwkit_region *definition = plan->result->definition;
    plan_gates(run, plan, START);
    plan_gates(run, plan, STOP);
    if (roi_status(run) != ETWKIT_OK) {
        return;
    }
    plan->start_key = plan_match_key(
        run, plan, (tie_side){definition->event_tie, false, FIELD_KEY, plan->result->file});
    for (size_t i = 0; i < definition->start_count; i++) {
        listener start = {.role = LISTENER_START, .plan = plan, .bit = alternative_bit(i)};
        listen_for_endpoint(run, plan, START, i, start);
    }
    plan_stops(run, plan);
}

static void plan_filters(evaluator *run, region_plan *plan)
{
    const etwkit_region *definition = plan->result->definition;
    plan->triggers = etwkit_pool_alloc(run->pool, definition->filter_count, sizeof(trigger));
    for (size_t i = 0; plan->triggers != NULL && i < definition->filter_count; i++) {
        const etwkit_filter *filter = definition->filters[i];
        plan->triggers[i].filter = filter;
        if (filter->selector != NULL) {
            add_listener(run, roi_selectors_add(run, filter->selector),
                         (listener){.role = LISTENER_TRIGGER, .trigger = &plan->triggers[i]});
        }
    }
}

/* Nesting and naming. */

/* Its index among the traits of `owner`. Children with equal ties share one in their parent. */
static size_t plan_trait(evaluator *run, region_plan *owner, tie_side side)
{
    size_t *position = shared_object(run, owner, side, sizeof *position);
    if (position != NULL && *position == 0) {
        key_plan trait = plan_event_parts(run, side);
        *position = ETWKIT_APPEND(run->pool, &owner->traits, trait) ? owner->traits.count : 0;
    }
    return position != NULL ? *position - 1 : 0;
}

static nesting_plan plan_nesting(evaluator *run, region_plan *inner, region_plan *outer,
                                 const etwkit_tie *tie)
{
    if (tie == NULL) {
        return (nesting_plan){0};
    }
    nesting_plan nesting = {
        .same_process = tie->same_process,
        .same_thread = tie->same_thread,
        .has_traits = needs_events(tie) && !inner->result->definition->is_container,
    };
    if (nesting.has_traits) {
        const regions_file *file = inner->result->file;
        nesting.inner_trait = plan_trait(run, inner, (tie_side){tie, false, FIELD_NESTING, file});
        nesting.outer_trait = plan_trait(run, outer, (tie_side){tie, true, FIELD_NESTING, file});
    }
    return nesting;
}

static void plan_region(evaluator *run, region_plan *plan)
{
    const etwkit_region *definition = plan->result->definition;
    plan_filters(run, plan);
    if (needs_parent(plan->result)) {
        plan->in_parent =
            plan_nesting(run, plan, plan_of(plan, definition->parent), definition->parent_tie);
    }
    if (definition->is_container) {
        return;
    }
    plan_endpoints(run, plan);
    const etwkit_payload_naming *naming = definition->payload_naming;
    if (naming != NULL) {
        plan->name_field = roi_use_field(
            run, (field_use){naming->field, FIELD_NAME, plan->result->file, .node = naming->node});
    }
    plan->in_self = plan_nesting(run, plan, plan, definition->self_tie);
}

static void list_region(evaluator *run, const regions_file *file, const etwkit_region *definition)
{
    size_t number = run->out->region_count++;
    region_plan *plan = &run->plans[number];
    region *listed = plan->result = &run->out->regions[number];
    *listed = (region){.definition = definition, .file = file, .number = (uint32_t)number};
    phrase name = clipped(definition->name);
    if (definition->parent == NULL) {
        listed->path = etwkit_pool_format(run->pool, "%s", name.text);
        return;
    }
    listed->parent = plan_of(plan, definition->parent)->result;
    listed->depth = listed->parent->depth + 1;
    listed->path = etwkit_pool_format(run->pool, "%s/%s", listed->parent->path, name.text);
}

static void plan_file(evaluator *run, const regions_file *file)
{
    roi_review_file(run, file);
    for (size_t i = 0; i < etwkit_regions_count(file->view) && roi_status(run) == ETWKIT_OK; i++) {
        region_plan *plan = &run->plans[run->out->region_count];
        list_region(run, file, etwkit_regions_at(file->view, i));
        roi_review_region(run, plan);
        if (!plan->result->is_skipped) {
            plan_region(run, plan);
        }
    }
}

evaluator *roi_prepare(trace_input *input, etwkit_pool *pool, const evaluator_options *options,
                       results *out)
{
    size_t count = 0;
    for (size_t i = 0; i < options->file_count; i++) {
        count += etwkit_regions_count(options->files[i].view);
    }
    *out = (results){.regions = etwkit_pool_alloc(pool, count, sizeof(region))};
    evaluator *run = etwkit_pool_alloc(pool, 1, sizeof *run);
    if (run == NULL) {
        return NULL;
    }
    *run = (evaluator){
        .input = input,
        .context = input->host->context,
        .pool = pool,
        .out = out,
        .plans = etwkit_pool_alloc(pool, count, sizeof(region_plan)),
        .closes_oldest = options->closes_oldest,
        .compiled = etwkit_map_new(pool),
        .shared = etwkit_map_new(pool),
        .stop_lists = etwkit_map_new(pool),
        .names = etwkit_map_new(pool),
        .trait_ids = etwkit_map_new(pool),
        .waiting = {.by_region = etwkit_map_new(pool), .by_group = etwkit_map_new(pool)},
    };
    roi_selectors_init(run);
    roi_gates_init(run);
    (void)ETWKIT_RESERVE(pool, &run->scratch, sizeof(event_key)); /* a key is then never NULL */
    for (size_t i = 0; i < options->file_count && roi_status(run) == ETWKIT_OK; i++) {
        plan_file(run, &options->files[i]);
    }
    return roi_status(run) == ETWKIT_OK ? run : NULL;
}
