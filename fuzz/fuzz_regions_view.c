/* The typed view of a regions file. */
#include "harness.h"

#include <etwkit/regions.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct subject {
    const etwkit_regions *view;
    const size_t *places; /* in the order of evaluation, by index */
    const etwkit_region *region;
} subject;

static void require_inside(const subject *at, const etwkit_node *part)
{
    const etwkit_span outer = etwkit_node_span(at->region->node);
    const etwkit_span inner = etwkit_node_span(part);
    REQUIRE(outer.begin <= inner.begin && inner.end <= outer.end);
}

static void require_before(const subject *at, const etwkit_region *needed)
{
    REQUIRE(at->places[needed->index] < at->places[at->region->index] ||
            (needed->in_cycle && at->region->in_cycle));
}

/* It takes a schema made in its image, and none that differs in what it names. */
static void check_selector(const subject *at, const etwkit_selector *selector)
{
    require_inside(at, selector->node);
    REQUIRE(selector->is_valid || at->region->flaw != NULL);
    const etwkit_schema image = {.provider = selector->provider,
                                 .id = selector->id,
                                 .version = selector->version,
                                 .opcode = selector->opcode,
                                 .name = selector->name};
    etwkit_schema others[] = {image, image, image, image, image, image, image};
    others[1].provider.bytes[0]++;
    others[2].id++;
    others[3].version++;
    others[4].opcode++;
    others[5].name = "\1";
    others[6].name = NULL;
    others[6].task_name = selector->name;
    const bool takes[] = {true,
                          false,
                          !selector->has_id,
                          !selector->has_version,
                          !selector->has_opcode,
                          selector->name == NULL,
                          true};
    for (size_t i = 0; i < sizeof takes / sizeof *takes; i++) {
        REQUIRE(etwkit_selector_matches(selector, &others[i]) == (selector->is_valid && takes[i]));
    }
    REQUIRE(etwkit_schema_stem_length(&others[6]) == 0);
    char versioned[64];
    if (selector->is_valid && selector->name != NULL && selector->name[0] != '\0' &&
        snprintf(versioned, sizeof versioned, "%s_V%" PRIu32, selector->name, image.version) <
            (int)sizeof versioned) {
        others[0].name = others[3].name = versioned;
        REQUIRE(etwkit_selector_matches(selector, &others[0]));
        REQUIRE(!etwkit_selector_matches(selector, &others[3]));
    }
}

static void check_reference(const subject *at, const etwkit_reference *reference, bool is_needed)
{
    require_inside(at, reference->node);
    if (reference->target != NULL) {
        REQUIRE(etwkit_regions_find(at->view, &reference->guid) == reference->target);
    }
    if (reference->target != NULL && is_needed) {
        require_before(at, reference->target);
    }
}

static void check_origin(const subject *at, const etwkit_selector *selector,
                         const etwkit_reference *reference)
{
    REQUIRE(selector == NULL || reference == NULL);
    if (selector != NULL) {
        check_selector(at, selector);
    } else if (reference != NULL) {
        check_reference(at, reference, true);
    }
}

static void check_endpoints(const subject *at, const etwkit_endpoint *const *endpoints,
                            size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const etwkit_endpoint *endpoint = endpoints[i];
        REQUIRE((endpoint->kind == ETWKIT_ENDPOINT_REGION) == (endpoint->reference != NULL));
        REQUIRE(endpoint->kind != ETWKIT_ENDPOINT_DURATION || endpoint->duration_field != NULL ||
                at->region->flaw != NULL);
        check_origin(at, endpoint->selector, endpoint->reference);
        for (size_t j = 0; j < endpoint->condition_count; j++) {
            const etwkit_condition *condition = endpoint->conditions[j];
            REQUIRE(etwkit_node_parent(condition->node) == endpoint->node);
            REQUIRE(condition->field != NULL && condition->value != NULL);
        }
    }
}

static void check_tie(const subject *at, const etwkit_tie *tie)
{
    for (size_t i = 0; tie != NULL && i < tie->pair_count; i++) {
        require_inside(at, tie->pairs[i]->node);
        REQUIRE(tie->pairs[i]->field != NULL && tie->pairs[i]->target_field != NULL);
    }
}

static void check_region(const subject *at)
{
    const etwkit_region *region = at->region;
    fuzz_require_utf8(region->name, strlen(region->name));
    REQUIRE(!region->has_guid ||
            etwkit_regions_find(at->view, &region->guid)->index <= region->index);
    REQUIRE((region->flaw == NULL) == (region->flaw_attribute == NULL));
    for (const etwkit_region *child = region->first_child; child != NULL; child = child->next) {
        REQUIRE(child->parent == region && child->index > region->index);
        if (region->is_container) {
            require_before(at, child);
        }
    }
    check_endpoints(at, region->starts, region->start_count);
    check_endpoints(at, region->stops, region->stop_count);
    check_tie(at, region->event_tie);
    check_tie(at, region->parent_tie);
    check_tie(at, region->self_tie);
    for (size_t i = 0; i < region->filter_count; i++) {
        check_origin(at, region->filters[i]->selector, region->filters[i]->reference);
    }
    for (size_t i = 0; i < region->metadata_count; i++) {
        require_inside(at, region->metadata[i]);
    }
    if (region->region_naming != NULL) {
        check_reference(at, region->region_naming->reference, false);
    }
    const etwkit_payload_naming *naming = region->payload_naming;
    REQUIRE(naming == NULL || (naming->field != NULL && (naming->from_start || naming->from_stop)));
}

static void check_view(const etwkit_regions *view)
{
    const size_t count = etwkit_regions_count(view);
    size_t *places = calloc(count + 1, sizeof *places);
    REQUIRE(places != NULL);
    for (size_t i = 0; i < count; i++) {
        const size_t index = etwkit_regions_ordered(view, i)->index;
        REQUIRE(index < count && places[index] == 0);
        places[index] = i + 1;
    }
    for (size_t i = 0; i < count; i++) {
        REQUIRE(etwkit_regions_at(view, i)->index == i);
        check_region(&(subject){view, places, etwkit_regions_at(view, i)});
    }
    REQUIRE(etwkit_regions_at(view, count) == NULL && etwkit_regions_ordered(view, count) == NULL);
    free(places);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_case run;
    fuzz_begin(&run, data, size);
    etwkit_document *document = NULL;
    etwkit_regions *view = NULL;
    fuzz_ok(&run, etwkit_document_load(run.context, fuzz_source(&run, run.input),
                                       ETWKIT_LOAD_KEEP_TEXT, &document));
    if (document != NULL) {
        const bool is_regions = etwkit_document_root(document) != NULL &&
                                etwkit_document_kind_of(document) == ETWKIT_DOCUMENT_REGIONS;
        const etwkit_status status = etwkit_regions_load(run.context, document, &view);
        REQUIRE(is_regions == (status != ETWKIT_ERROR_ARGUMENT));
        if (is_regions && fuzz_ok(&run, status)) {
            check_view(view);
        }
        REQUIRE((view != NULL) == (status == ETWKIT_OK));
    }
    etwkit_regions_free(view);
    etwkit_document_free(document);
    fuzz_end(&run);
    return 0;
}
