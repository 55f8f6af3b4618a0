/* The typed view of a regions file. */
#include "scene.h"

#include <etwkit/regions.h>

#include <string.h>

#define FILE_OF(regions)                                                                           \
    "<InstrumentationManifest><Instrumentation><Regions><RegionRoot Guid='" GUID(                  \
        0) "' Name='Top'>" regions                                                                 \
           "</RegionRoot></Regions></Instrumentation></InstrumentationManifest>"

typedef struct loaded {
    etwkit_context *context;
    etwkit_document *document;
    etwkit_regions *view;
} loaded;

static loaded load(const char *xml)
{
    loaded file = {.context = test_context_new()};
    file.document = document_of(file.context, xml);
    assert_ok(etwkit_regions_load(file.context, file.document, &file.view));
    return file;
}

static void unload(loaded file)
{
    etwkit_regions_free(file.view);
    etwkit_document_free(file.document);
    test_context_free(file.context);
}

static const char every_part[] = FILE_OF(REGION(
    1,
    TO(AT(2, "")) FROM(DURATION(7, "Version='1' Duration='D' Multiplier='1000'")
                           IF_IT("A", "RegEx", "x"))
        MATCH("<Event TID='true'><Payload FieldName='K' "
              "TargetFieldValueRegEx='(.)'/></Event><SelfNest "
              "PID='1'/>") "<Filter>" AT(f, "Type='OutPrev'") "</"
                                                              "Filter"
                                                              ">" NAMED_BY(
                                                                  "N",
                                                                  "InstanceEndpoint='Stop' "
                                                                  "Type='Pid'") "<Metadata><Team>"
                                                                                "Shop</Team></"
                                                                                "Metadata>")
                                             REGION(2, ""));

TEST(reads_every_part)
{
    loaded file = load(every_part);
    assert_int_equal(etwkit_regions_count(file.view), 3);
    assert_null(etwkit_regions_at(file.view, 3));
    const etwkit_region *region = etwkit_regions_at(file.view, 0)->first_child;
    assert_ptr_equal(etwkit_regions_find(file.view, &region->guid), region);
    assert_null(region->flaw);
    assert_true(region->next->is_container);

    const etwkit_endpoint *start = region->starts[0];
    assert_int_equal(start->kind, ETWKIT_ENDPOINT_DURATION);
    assert_int_equal(start->multiplier, 1000);
    assert_true(start->selector->has_version && !start->selector->has_opcode);
    assert_int_equal(start->conditions[0]->comparison, ETWKIT_COMPARE_REGEX);
    assert_ptr_equal(region->stops[0]->reference->target, region->next);
    assert_int_equal(region->stops[0]->reference_side, ETWKIT_SIDE_START);

    assert_string_equal(region->event_tie->pairs[0]->target_field, "K");
    assert_true(region->self_tie->same_process && region->parent_tie == NULL);
    assert_true(region->filters[0]->excludes && region->filters[0]->reference->target == NULL);
    assert_int_equal(region->filters[0]->scope, ETWKIT_FILTER_BEFORE_FIRST);
    assert_true(region->payload_naming->from_stop && !region->payload_naming->from_start);
    assert_int_equal(region->payload_naming->type, ETWKIT_NAME_PID);
    assert_string_equal(etwkit_node_text(region->metadata[0]), "Shop");
    unload(file);
}

TEST(keeps_a_region_with_a_flaw)
{
    loaded file = load(FILE_OF(REGION(1, FROM(EVENT("Opcode='256'")) TO(EVENT("Id='x'")))));
    const etwkit_region *region = etwkit_regions_at(file.view, 1);
    assert_ptr_equal(region->flaw, region->starts[0]->selector->node);
    assert_string_equal(region->flaw_attribute, "Opcode");
    assert_false(region->stops[0]->selector->is_valid);
    unload(file);
}

TEST(orders_regions_and_marks_cycles)
{
    loaded file =
        load(FILE_OF(REGION(1, FROM(AT(5, "")) TO(ID(2)))
                         REGION(2, REGION(3, FROM(AT(2, "")) TO(ID(2))) REGION(4, BETWEEN(1, 2)))
                             REGION(5, BETWEEN(1, 2))));
    static const size_t order[] = {5, 1, 4, 3, 2, 0};
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        const etwkit_region *region = etwkit_regions_ordered(file.view, i);
        assert_int_equal(region->index, order[i]);
        assert_int_equal(region->in_cycle, order[i] == 2 || order[i] == 3);
    }
    assert_null(etwkit_regions_ordered(file.view, COUNT_OF(order)));
    unload(file);
}

TEST(matches_selectors_with_schemas)
{
    loaded file = load(
        FILE_OF(REGION(1, FROM(EVENT("Name='Order' Opcode='1'")) TO(EVENT("Id='2' Version='1'")))));
    const etwkit_selector *by_name = etwkit_regions_at(file.view, 1)->starts[0]->selector;
    const etwkit_selector *by_id = etwkit_regions_at(file.view, 1)->stops[0]->selector;
    etwkit_schema schema = {
        .provider = by_id->provider, .id = 2, .opcode = 1, .task_name = "Order"};
    assert_true(etwkit_selector_matches(by_name, &schema));
    assert_false(etwkit_selector_matches(by_id, &schema));
    schema.version = 1;
    schema.opcode = 2;
    assert_false(etwkit_selector_matches(by_name, &schema));
    assert_true(etwkit_selector_matches(by_id, &schema));
    unload(file);
}

TEST(refuses_other_documents)
{
    etwkit_context *context = test_context_new();
    etwkit_document *document = document_of(context, "<WindowsPerformanceRecorder/>");
    etwkit_regions *view = NULL;
    assert_int_equal(etwkit_regions_load(context, document, &view), ETWKIT_ERROR_ARGUMENT);
    etwkit_document_free(document);
    test_context_free(context);
}

static etwkit_status load_view(etwkit_context *context, const etwkit_source *source, void *user)
{
    (void)user;
    etwkit_document *document = NULL;
    etwkit_regions *view = NULL;
    etwkit_status status = etwkit_document_load(context, source, 0, &document);
    if (status == ETWKIT_OK) {
        status = etwkit_regions_load(context, document, &view);
    }
    etwkit_regions_free(view);
    etwkit_document_free(document);
    return status;
}

TEST(survives_each_fault)
{
    sweep_faults(every_part, strlen(every_part), load_view, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_every_part),
        cmocka_unit_test(keeps_a_region_with_a_flaw),
        cmocka_unit_test(orders_regions_and_marks_cycles),
        cmocka_unit_test(matches_selectors_with_schemas),
        cmocka_unit_test(refuses_other_documents),
        cmocka_unit_test(survives_each_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
