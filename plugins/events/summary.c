/* Counts events by provider and event, if possible in one pass in the order of the files. */
#include "events/summary.h"

typedef struct counter {
    events_job *job;
    kind_table kinds;
    int64_t first_ns;
    int64_t last_ns;
} counter;

static inline void count_event(counter *counts, const etwkit_event *event, event_kind *kind)
{
    counts->first_ns = event->time_ns < counts->first_ns ? event->time_ns : counts->first_ns;
    counts->last_ns = event->time_ns > counts->last_ns ? event->time_ns : counts->last_ns;
    kind->count++;
}

/* Gives the kind a shape if its events need nothing but to be counted and checked. */
static etwkit_status prepare_shape(const counter *counts, event_kind *kind)
{
    static const etwkit_schema anything = {.field_count = 0};
    if (kind->shape != NULL || kind->delivers_schema || counts->job->filter.is_active) {
        return ETWKIT_OK;
    }
    return etwkit_decoder_prepare(counts->job->input.decoder,
                                  kind->schema != NULL ? kind->schema : &anything, &kind->shape);
}

__attribute__((noinline)) static etwkit_status
visit_slowly(counter *counts, const etwkit_event *event, event_kind *kind)
{
    events_job *job = counts->job;
    bool is_wanted = true;
    etwkit_status status = prepare_shape(counts, kind);
    if (job->filter.is_active) {
        status = events_filter_wants(&job->filter, job->input.catalog, kind, event, &is_wanted);
    } else if (kind->delivers_schema && job->input.passes == 0) {
        status = etwkit_catalog_add_event(job->input.catalog, event);
    }
    if (status != ETWKIT_OK || !is_wanted) {
        return status;
    }
    count_event(counts, event, kind);
    const etwkit_payload *payload = NULL;
    if (kind->schema != NULL) {
        status = etwkit_decode(job->input.decoder, kind->schema, event, &payload);
    }
    kind->misfits += payload != NULL && payload->failed != NULL;
    return status;
}

static etwkit_status visit(void *user, const etwkit_event *event)
{
    counter *counts = user;
    event_kind *kind = kind_table_find(&counts->kinds, event);
    if (kind == NULL) {
        return counts->kinds.status;
    }
    if (kind->shape == NULL || !etwkit_shape_surely_fits(kind->shape, event)) {
        return visit_slowly(counts, event, kind);
    }
    count_event(counts, event, kind);
    return ETWKIT_OK;
}

static etwkit_exit count_all(counter *counts, events_job *job)
{
    counts->job = job;
    counts->first_ns = INT64_MAX;
    counts->last_ns = INT64_MIN;
    kind_table_start(&counts->kinds, job->input.pool, job->input.catalog, &job->filter);
    /* An event that is stored out of order has the listing's time only in an ordered pass. */
    const trace_pass pass = {.any_order = !job->filter.uses_time, .visit = visit, .user = counts};
    return trace_input_run(&job->input, &pass);
}

/* Whether a schema came after events that it describes, which must then be checked against it. */
static etwkit_status find_late_schema(const kind_table *kinds, bool *is_late)
{
    etwkit_status status = ETWKIT_OK;
    for (size_t i = 0; i < kinds->all.count && status == ETWKIT_OK && !*is_late; i++) {
        const event_kind *kind = kinds->all.items[i];
        const etwkit_schema *schema = kind->schema;
        if (schema == NULL || schema->origin != ETWKIT_ORIGIN_TRACELOGGING) {
            status = etwkit_catalog_find(kinds->catalog, &kind->example, &schema);
            *is_late = schema != kind->schema;
        }
    }
    return status;
}

/* Grouping. */

static int compare_events(const void *left, const void *right)
{
    const event_kind *a = ((const summary_event *)left)->kind;
    const event_kind *b = ((const summary_event *)right)->kind;
    const int orders[] = {memcmp(&a->example.provider, &b->example.provider, sizeof(etwkit_guid)),
                          ETWKIT_ORDER(a->by_opcode, b->by_opcode),
                          ETWKIT_ORDER(kind_number(a), kind_number(b)),
                          ETWKIT_ORDER(a->example.version, b->example.version)};
    for (size_t i = 0; i < sizeof orders / sizeof orders[0]; i++) {
        if (orders[i] != 0) {
            return orders[i];
        }
    }
    const int order = strcmp(a->label, b->label);
    return order != 0 ? order : ETWKIT_ORDER(a->opcode, b->opcode);
}

static int compare_providers(const void *left, const void *right)
{
    const summary_provider *a = left;
    const summary_provider *b = right;
    const int order = ETWKIT_ORDER(b->tally.count, a->tally.count);
    return order != 0 ? order : memcmp(&a->guid, &b->guid, sizeof a->guid);
}

static void add_tally(tally *total, const tally *part)
{
    total->count += part->count;
    total->without_schema += part->without_schema;
    total->misfits += part->misfits;
}

/* Fills `events` in order, and returns how many there are. */
static size_t collect_events(const kind_table *kinds, summary_event *events)
{
    size_t count = 0;
    for (size_t i = 0; i < kinds->all.count; i++) {
        const event_kind *kind = kinds->all.items[i];
        events[count] = (summary_event){
            kind, {kind->count, kind->schema == NULL ? kind->count : 0, kind->misfits}};
        count += kind->count > 0;
    }
    etwkit_pool_sort(kinds->pool, events, count, sizeof *events, compare_events);
    size_t distinct = 0;
    for (size_t i = 0; i < count; i++) {
        if (distinct > 0 && compare_events(&events[distinct - 1], &events[i]) == 0) {
            add_tally(&events[distinct - 1].tally, &events[i].tally);
        } else {
            events[distinct++] = events[i];
        }
    }
    return distinct;
}

static summary_provider take_provider(const etwkit_catalog *catalog, const summary_event *events,
                                      size_t count)
{
    const etwkit_guid *guid = &events[0].kind->example.provider;
    summary_provider provider = {*guid, etwkit_catalog_provider_name(catalog, guid),
                                 .events = events};
    for (size_t i = 0; i < count && etwkit_guid_equal(&events[i].kind->example.provider, guid);
         i++) {
        add_tally(&provider.tally, &events[i].tally);
        provider.event_count++;
    }
    return provider;
}

static void group_by_provider(const kind_table *kinds, summary *found)
{
    summary_event *events = etwkit_pool_alloc(kinds->pool, kinds->all.count, sizeof *events);
    const size_t count = events != NULL ? collect_events(kinds, events) : 0;
    for (size_t done = 0; done < count;) {
        const summary_provider provider =
            take_provider(kinds->catalog, events + done, count - done);
        (void)ETWKIT_APPEND(kinds->pool, &found->providers, provider);
        add_tally(&found->tally, &provider.tally);
        done += provider.event_count;
    }
    ETWKIT_SORT(kinds->pool, &found->providers, compare_providers);
}

static etwkit_exit report(events_job *job, const counter *counts)
{
    summary found = {.first_ns = counts->first_ns, .last_ns = counts->last_ns};
    group_by_provider(&counts->kinds, &found);
    if (etwkit_pool_status(job->input.pool) == ETWKIT_OK) {
        events_write_summary(job, &found);
    }
    return etwkit_pool_status(job->input.pool) == ETWKIT_OK ? ETWKIT_EXIT_DONE
                                                            : job->host->fail(job->host, NULL);
}

etwkit_exit events_summarize(events_job *job)
{
    counter counts;
    bool is_late = false;
    etwkit_exit status = count_all(&counts, job);
    if (status == ETWKIT_EXIT_DONE && find_late_schema(&counts.kinds, &is_late) != ETWKIT_OK) {
        status = job->host->fail(job->host, NULL);
    }
    if (status == ETWKIT_EXIT_DONE && is_late) {
        status = count_all(&counts, job);
    }
    return status == ETWKIT_EXIT_DONE ? report(job, &counts) : status;
}
