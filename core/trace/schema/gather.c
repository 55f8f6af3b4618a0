/* The pass that collects what a trace says about its own providers, events and processes. */
#include "trace/schema/catalog.h"

enum {
    RECORDS_PER_REPORT = 1 << 14
};

typedef struct gathering {
    etwkit_catalog *catalog;
    const ek_added_trace *added;
    etwkit_cursor *cursor;
    uint64_t records;
} gathering;

bool etwkit_event_delivers_schema(const etwkit_event *event)
{
    return ek_is_manifest_chunk(event) || ek_is_merge_metadata(event);
}

etwkit_status etwkit_catalog_add_event(etwkit_catalog *catalog, const etwkit_event *event)
{
    if (ek_is_manifest_chunk(event)) {
        return ek_add_manifest_chunk(catalog, event);
    }
    if (ek_is_merge_metadata(event)) {
        ek_add_merge_metadata(catalog, event);
    }
    return etwkit_pool_status(catalog->pool);
}

etwkit_status etwkit_catalog_add_trace(etwkit_catalog *catalog, etwkit_trace *trace,
                                       etwkit_progress_function *progress, void *user)
{
    const ek_added_trace added = {trace, progress, user};
    (void)ETWKIT_APPEND(catalog->pool, &catalog->traces, added);
    catalog->generation++;
    return etwkit_pool_status(catalog->pool);
}

static void report(const ek_added_trace *added, uint64_t bytes)
{
    if (added->progress != NULL) {
        added->progress(added->user, bytes);
    }
}

static bool is_wanted(void *user, const etwkit_event *event)
{
    gathering *pass = user;
    if (pass->cursor != NULL && pass->records++ % RECORDS_PER_REPORT == 0) {
        report(pass->added, etwkit_cursor_progress(pass->cursor));
    }
    if (ek_may_name_provider(event)) {
        (void)ek_learn_provider_name(pass->catalog, event);
    }
    return etwkit_event_delivers_schema(event) || ek_names_process(event);
}

/* The caller's own pass meets the same damage, and reports it. */
static void pass_over(void *user, const etwkit_damage *damage)
{
    (void)user;
    (void)damage;
}

static etwkit_status gather_trace(etwkit_catalog *catalog, etwkit_decoder *decoder,
                                  const ek_added_trace *added)
{
    gathering pass = {.catalog = catalog, .added = added};
    const etwkit_cursor_options options = {.size = sizeof options,
                                           .any_order = true,
                                           .keep = is_wanted,
                                           .on_damage = pass_over,
                                           .user = &pass};
    const etwkit_event *event = NULL;
    etwkit_status status = etwkit_cursor_open(added->trace, &options, &pass.cursor);
    while (status == ETWKIT_OK && (status = etwkit_cursor_next(pass.cursor, &event)) == ETWKIT_OK &&
           event != NULL) {
        status = ek_names_process(event) ? ek_add_process(catalog, decoder, event)
                                         : etwkit_catalog_add_event(catalog, event);
    }
    etwkit_cursor_close(pass.cursor);
    report(added, UINT64_MAX);
    return status;
}

etwkit_status etwkit_catalog_gather(etwkit_catalog *catalog)
{
    if (catalog->traces_gathered == catalog->traces.count) {
        return ETWKIT_OK;
    }
    etwkit_decoder *decoder = NULL;
    etwkit_status status = etwkit_decoder_new(catalog->context, &decoder);
    while (status == ETWKIT_OK && catalog->traces_gathered < catalog->traces.count) {
        status = gather_trace(catalog, decoder, &catalog->traces.items[catalog->traces_gathered++]);
    }
    etwkit_decoder_free(decoder);
    ek_sort_sightings(catalog);
    return etwkit_pool_outcome(catalog->pool, status);
}

static bool has_etl(const etwkit_trace *trace)
{
    const etwkit_source_info *source = NULL;
    for (size_t i = 0; (source = etwkit_trace_source(trace, i)) != NULL; i++) {
        if (source->format == ETWKIT_FORMAT_ETL) {
            return true;
        }
    }
    return false;
}

etwkit_status ek_gather_schemas(etwkit_catalog *catalog)
{
    for (size_t i = catalog->traces_gathered; i < catalog->traces.count; i++) {
        if (has_etl(catalog->traces.items[i].trace)) {
            return etwkit_catalog_gather(catalog);
        }
    }
    return ETWKIT_OK;
}
