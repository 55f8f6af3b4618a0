/* The typed view: what it resolves, and what it makes of faulty manifests. */
#include <string.h>

#include <etwkit/manifest.h>

#include "testing.h"
#include "validate/manifest/rules.h"

#define SAMPLE "corpus/samples/kiln.man"
#define BIT(number) (UINT64_C(1) << (number))

typedef struct view {
    etwkit_context *context;
    etwkit_document *document;
    etwkit_manifest *manifest;
    const etwkit_manifest_provider *provider; /* the first */
} view;

static view view_of(const char *xml)
{
    view opened = {.context = test_context_new()};
    opened.document = document_of(opened.context, xml);
    assert_ok(etwkit_manifest_load(opened.context, opened.document, &opened.manifest));
    assert_true(opened.manifest->provider_count > 0);
    opened.provider = opened.manifest->providers[0];
    return opened;
}

#define PROVIDER_WITH(content) view_of(MANIFEST_WITH(KILN(content), SOME_STRINGS))

static view sample(void)
{
    buffer file = read_file(SAMPLE);
    view opened = view_of(file.bytes);
    buffer_free(&file);
    return opened;
}

static void close_view(view opened)
{
    etwkit_manifest_free(opened.manifest);
    etwkit_document_free(opened.document);
    test_context_free(opened.context);
}

#define assert_extent(extent, wanted_kind, wanted_value)                                           \
    assert_true((extent).kind == ETWKIT_EXTENT_##wanted_kind && (extent).value == (wanted_value))

TEST(a_provider_is_found_by_its_guid)
{
    view v = sample();
    etwkit_guid guid;
    assert_true(etwkit_guid_parse("5A0C7E93-2B41-4D68-8F15-C6D3E9A47B20", &guid));
    assert_ptr_equal(etwkit_manifest_find_provider(v.manifest, &guid), v.provider);
    assert_null(etwkit_manifest_find_provider(v.manifest, v.provider->group_guid));
    assert_string_equal(v.provider->symbol, "KILN");
    assert_true(v.provider->includes_name);
    assert_null(v.provider->control_guid);
    assert_int_equal(v.manifest->messages.items[0]->value, 100);
    assert_string_equal(v.provider->pattern_maps[0]->name, "Shelves");
    assert_string_equal(v.provider->filters.items[0]->payload->tid, "Threshold");
    close_view(v);
}

TEST(channels_get_free_values_and_bits_by_place)
{
    view v = sample();
    const uint64_t values[] = {17, 9, 16, 8};
    const uint64_t bits[] = {BIT(63), BIT(62), BIT(61), 0};
    assert_int_equal(v.provider->channels.count, COUNT_OF(values));
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        assert_int_equal(v.provider->channels.items[i]->value, values[i]);
        assert_int_equal(v.provider->channels.items[i]->keyword_bit, bits[i]);
    }
    assert_int_equal(v.provider->channels.items[1]->channel_type, ETWKIT_CHANNEL_ADMIN);
    assert_null(v.provider->channels.items[3]->node);
    close_view(v);
}

TEST(the_first_channel_with_that_name_or_chid_is_meant)
{
    view v = PROVIDER_WITH(
        "<channels><importChannel name='A' chid='B'/>"
        "<channel name='B' type='Debug'/><channel name='System' type='Debug'/></channels>"
        "<events><event value='1' channel='B'/><event value='2' channel='System'/></events>");
    assert_int_equal(v.provider->events[0]->descriptor.channel, 16);
    assert_int_equal(v.provider->events[1]->descriptor.channel, 18);
    close_view(v);
}

TEST(an_event_has_its_descriptor_and_schema)
{
    view v = sample();
    const etwkit_manifest_event *start = etwkit_manifest_find_event(v.provider, 1, 0);
    const etwkit_event_descriptor wanted = {1, 0, 17, 4, 1, 1, BIT(63) | 5};
    assert_memory_equal(&start->descriptor, &wanted, sizeof wanted);
    assert_string_equal(start->schema->provider_name, "Example-Kiln");
    assert_string_equal(start->schema->name, "FiringStart");
    assert_string_equal(start->schema->task_name, "Firing");
    assert_string_equal(start->schema->opcode_name, "Start");
    assert_int_equal(start->schema->field_count, 4);
    assert_null(etwkit_manifest_find_event(v.provider, 4, 0));
    assert_string_equal(etwkit_manifest_find_event(v.provider, 4, 2)->schema->name, "CoolingStep");
    assert_true(v.provider->events[5]->not_logged);
    close_view(v);
}

TEST(an_opcode_is_sought_in_the_task_first)
{
    view v = sample();
    assert_int_equal(v.provider->events[2]->descriptor.opcode, 10);
    assert_int_equal(v.provider->events[3]->descriptor.opcode, 20);
    assert_null(v.provider->opcodes.items[1]->earlier);
    close_view(v);
}

TEST(predefined_items_join_the_lists_once)
{
    view v = PROVIDER_WITH(
        "<events xmlns:w='" ETWKIT_WIN_NAMESPACE "'>"
        "<event value='1' level='win:Informational'/><event value='2' level='win:Error'/>"
        "<event value='3' level='w:Informational'/><event value='4' level='xs:Error'/>"
        "<event value='5' level='Error'/></events>");
    assert_int_equal(v.provider->levels.count, 2);
    assert_ptr_equal(v.provider->events[2]->level, v.provider->levels.items[0]);
    assert_string_equal(v.provider->levels.items[0]->message->text, "Information");
    assert_string_equal(v.provider->levels.items[0]->message->id, "level.Informational");
    assert_null(v.provider->events[3]->level);
    assert_null(v.provider->events[4]->level);
    close_view(v);
}

TEST(keywords_and_attributes_are_split)
{
    view v = PROVIDER_WITH(
        "<keywords><keyword name='A' mask='2'/></keywords><events>"
        "<event value='1' keywords=' A  B win:SQM A ' attributes='a=1;;b=\"x;y\";'/></events>");
    const etwkit_manifest_event *event = v.provider->events[0];
    assert_int_equal(event->keywords.count, 2);
    assert_int_equal(event->descriptor.keywords, BIT(51) | 2);
    assert_string_equal(event->unknown_keywords[0], "B");
    assert_null(event->unknown_keywords[1]);
    assert_string_equal(event->attributes[0], "a=1");
    assert_string_equal(event->attributes[1], "b=\"x;y\"");
    assert_null(event->attributes[2]);
    close_view(v);
}

TEST(fields_have_their_extents_and_maps)
{
    view v = sample();
    const etwkit_field *const *fields = v.provider->templates[0]->fields;
    assert_string_equal(fields[0]->map->entries[0]->name, "Celadon");
    assert_ptr_equal(etwkit_manifest_field_map(fields[0]), v.provider->maps[0]);
    assert_int_equal(fields[2]->in_type, ETWKIT_IN_STRUCT);
    assert_extent(fields[2]->count, SIBLING, 1);
    assert_extent(fields[2]->members[1]->length, SIBLING, 0);
    assert_extent(fields[2]->members[2]->count, TOP, 1);
    assert_extent(fields[3]->count, FIXED, 3);
    assert_int_equal(fields[3]->out_type, ETWKIT_OUT_HEX32);
    assert_string_equal(etwkit_node_get(etwkit_manifest_field_node(fields[3]), "name"), "Cones");
    assert_true(v.provider->templates[1]->fields[1]->map->is_bits);
    close_view(v);
}

TEST(a_field_with_a_bad_extent_cannot_be_decoded)
{
    view v =
        PROVIDER_WITH(TEMPLATE("<data name='A' inType='win:UInt8' count='A'/>"
                               "<data name='B' inType='win:UInt8' count='65536'/>"
                               "<data name='C' inType='win:UInt8' count='65535' length='0'/>"));
    const etwkit_field *const *fields = v.provider->templates[0]->fields;
    assert_int_equal(fields[0]->in_type, ETWKIT_IN_UNKNOWN);
    assert_int_equal(fields[1]->in_type, ETWKIT_IN_UNKNOWN);
    assert_extent(fields[2]->count, FIXED, 65535);
    assert_extent(fields[2]->length, NONE, 0);
    close_view(v);
}

/* No win namespace, unbraced GUID, repeated field names, and type names of the decoding library. */
TEST(a_dumped_manifest_resolves)
{
    view v = view_of(
        "<instrumentationManifest xmlns='" ETWKIT_EVENTS_NAMESPACE "'><instrumentation><events>"
        "<provider name='P' guid='3b1f6c52-7a0d-4e89-9c34-5d2e8f10a6b7'>"
        "<events><event value='1' level='win:Verbose' template='T' keywords=''/></events>" TEMPLATE(
            "<data name='Size' inType='win:Uint16'/><data name='Size' inType='win:SizeT'/>"
            "<data name='Data' inType='win:Binary' length='Size'/>") "</provider></events></"
                                                                     "instrumentation></"
                                                                     "instrumentationManifest>");
    const etwkit_schema *schema = v.provider->events[0]->schema;
    assert_true(v.provider->has_guid);
    assert_int_equal(schema->level, 5);
    assert_int_equal(schema->fields[0]->in_type, ETWKIT_IN_UINT16);
    assert_int_equal(schema->fields[1]->in_type, ETWKIT_IN_POINTER);
    assert_extent(schema->fields[2]->length, SIBLING, 1);
    close_view(v);
}

TEST(references_lead_to_english_or_else_to_any_culture)
{
    view v = view_of(MANIFEST_WITH(
        KILN("<events><event value='1' message='$(string.Fired)'/><event value='2' "
             "message='$(String.Nur)'/>"
             "<event value='3' message='$(string.None)'/><event value='4' "
             "message='$(MC.OTHER)'/></events>"),
        "<resources culture='de-DE'><stringTable><string id='Nur' value='nur'/>"
        "<string id='Fired' value='brennt'/></stringTable></resources>" SOME_STRINGS));
    const etwkit_manifest_event *const *events = v.provider->events;
    const etwkit_manifest_string *german =
        etwkit_manifest_find_string(v.manifest->cultures[0], "Fired");
    assert_string_equal(events[0]->schema->message, "The kiln is lit");
    assert_string_equal(events[1]->schema->message, "nur");
    assert_null(events[2]->message);
    assert_ptr_equal(v.manifest->external_message, events[3]->node);
    assert_int_equal(v.manifest->id_count, 2);
    assert_int_equal(german->id_index, events[0]->message->id_index);
    close_view(v);
}

TEST(an_id_that_does_not_fit_is_never_taken_for_another)
{
    view v = PROVIDER_WITH("<events><event value='65536'/><event value='0' version='256'/>"
                           "<event value='x'/><event value='7'/><event value='0x7'/>"
                           "<event value='3'/></events>");
    assert_int_equal(v.provider->event_count, 6);
    assert_ptr_equal(etwkit_manifest_find_event(v.provider, 3, 0), v.provider->events[5]);
    assert_null(etwkit_manifest_find_event(v.provider, 0, 0));
    assert_ptr_equal(etwkit_manifest_find_event(v.provider, 7, 0), v.provider->events[3]);
    assert_ptr_equal(v.provider->events[4]->earlier, v.provider->events[3]);
    close_view(v);
}

TEST(another_kind_of_document_is_refused)
{
    etwkit_context *context = test_context_new();
    etwkit_document *document = document_of(context, "<WindowsPerformanceRecorder/>");
    etwkit_manifest *manifest = NULL;
    assert_int_equal(etwkit_manifest_load(context, document, &manifest), ETWKIT_ERROR_ARGUMENT);
    assert_null(manifest);
    etwkit_document_free(document);
    test_context_free(context);
}

static etwkit_status load_view(etwkit_context *context, const etwkit_source *source, void *document)
{
    (void)source;
    etwkit_manifest *manifest = NULL;
    etwkit_status status = etwkit_manifest_load(context, document, &manifest);
    assert_true((status == ETWKIT_OK) == (manifest != NULL));
    etwkit_manifest_free(manifest);
    return status;
}

TEST(every_failed_allocation_is_reported)
{
    view v = sample();
    sweep_faults("", 0, load_view, v.document);
    close_view(v);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_provider_is_found_by_its_guid),
        cmocka_unit_test(channels_get_free_values_and_bits_by_place),
        cmocka_unit_test(the_first_channel_with_that_name_or_chid_is_meant),
        cmocka_unit_test(an_event_has_its_descriptor_and_schema),
        cmocka_unit_test(an_opcode_is_sought_in_the_task_first),
        cmocka_unit_test(predefined_items_join_the_lists_once),
        cmocka_unit_test(keywords_and_attributes_are_split),
        cmocka_unit_test(fields_have_their_extents_and_maps),
        cmocka_unit_test(a_field_with_a_bad_extent_cannot_be_decoded),
        cmocka_unit_test(a_dumped_manifest_resolves),
        cmocka_unit_test(references_lead_to_english_or_else_to_any_culture),
        cmocka_unit_test(an_id_that_does_not_fit_is_never_taken_for_another),
        cmocka_unit_test(another_kind_of_document_is_refused),
        cmocka_unit_test(every_failed_allocation_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
