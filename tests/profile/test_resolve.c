/* What a profile comes to after Base and Operation, and which profile a selector takes. */
#include <etwkit/profile.h>

#include <string.h>

#include "testing.h"

typedef struct fixture {
    etwkit_context *context;
    etwkit_document *document;
    etwkit_profiles *profiles;
    etwkit_profile *profile;
    buffer text;
} fixture;

static fixture open_sample(const char *path)
{
    fixture f = {.context = test_context_new()};
    buffer file = read_file(path);
    char *selector = strstr(file.bytes, "\n%%%%\n");
    if (selector != NULL) {
        *selector = '\0';
    }
    f.document = document_of(f.context, file.bytes);
    buffer_free(&file);
    assert_ok(etwkit_profiles_load(f.context, f.document, &f.profiles));
    return f;
}

static void close_sample(fixture *f)
{
    buffer_free(&f->text);
    etwkit_profile_free(f->profile);
    etwkit_profiles_free(f->profiles);
    etwkit_document_free(f->document);
    test_context_free(f->context);
}

static etwkit_status resolve(fixture *f, const char *selector)
{
    etwkit_profile_free(f->profile);
    return etwkit_profile_resolve(f->profiles, etwkit_profiles_select(f->profiles, selector, true),
                                  &f->profile);
}

static fixture open_profile(const char *path, const char *selector)
{
    fixture f = open_sample(path);
    assert_ok(resolve(&f, selector));
    return f;
}

static const etwkit_profile_collector *collector_of(const fixture *f, const char *id)
{
    const etwkit_profile_collector *collector = NULL;
    for (size_t i = 0; (collector = etwkit_profile_collector_at(f->profile, i)) != NULL; i++) {
        if (strcmp(collector->id, id) == 0) {
            break;
        }
    }
    return collector;
}

/* A collector's keywords and provider Ids, each followed by a space. */
static const char *members_of(fixture *f, const char *id)
{
    const etwkit_profile_collector *collector = collector_of(f, id);
    assert_non_null(collector);
    buffer_free(&f->text);
    buffer_add(&f->text, "", 0);
    for (size_t i = 0; collector->keywords[i] != NULL; i++) {
        buffer_format(&f->text, "%s ", etwkit_setting_get(collector->keywords[i], "Value"));
    }
    for (size_t i = 0; collector->providers[i] != NULL; i++) {
        buffer_format(&f->text, "%s ", collector->providers[i]->id);
    }
    return f->text.bytes;
}

static size_t count_remarks(const fixture *f, etwkit_remark_kind kind)
{
    size_t count = 0;
    const etwkit_remark *remark = NULL;
    for (size_t i = 0; (remark = etwkit_profile_remark_at(f->profile, i)) != NULL; i++) {
        count += remark->kind == kind;
    }
    return count;
}

static const char operations[] = "corpus/profile/set-add-remove.wprp";

TEST(add_unites_providers_and_keywords)
{
    fixture f = open_profile(operations, "Adds");
    assert_string_equal(members_of(&f, "Kernel"), "ProcessThread Loader SampledProfile DiskIO ");
    assert_string_equal(members_of(&f, "Large"), "QuietA B C ");
    assert_string_equal(members_of(&f, "Plain"), "C ");
    assert_int_equal(count_remarks(&f, ETWKIT_REMARK_REPLACED), 0);
    close_sample(&f);
}

TEST(set_replaces_only_the_collector_that_it_names)
{
    fixture f = open_profile(operations, "Sets");
    assert_string_equal(members_of(&f, "Large"), "C ");
    assert_string_equal(members_of(&f, "Plain"), "C ");
    assert_string_equal(members_of(&f, "Kernel"), "ProcessThread Loader SampledProfile ");
    assert_int_equal(count_remarks(&f, ETWKIT_REMARK_REPLACED), 2);
    close_sample(&f);
}

TEST(remove_drops_what_is_named_and_thins_what_has_members_named)
{
    fixture f = open_profile(operations, "Removes");
    assert_null(collector_of(&f, "Plain"));
    assert_null(collector_of(&f, "Small"));
    assert_null(etwkit_setting_child(collector_of(&f, "Kernel")->settings, "HardwareCounter"));
    assert_string_equal(members_of(&f, "Large"), "B ");
    assert_true(collector_of(&f, "Large")->providers[0]->keywords_are_known);
    assert_int_equal(collector_of(&f, "Large")->providers[0]->keywords, 0x2);
    close_sample(&f);
}

TEST(a_derived_provider_overrides_attributes_and_clears_keyword_bits)
{
    fixture f = open_profile(operations, "Adds");
    const etwkit_profile_provider *quiet = collector_of(&f, "Large")->providers[0];
    assert_int_equal(quiet->level, 2);
    assert_true(quiet->stack);
    assert_int_equal(quiet->keywords, 0x10f0);
    assert_string_equal(etwkit_node_get(etwkit_setting_source(quiet->settings, "Stack"), "Id"),
                        "A");
    assert_string_equal(etwkit_node_get(etwkit_setting_source(quiet->settings, "Level"), "Id"),
                        "QuietA");
    assert_false(collector_of(&f, "Large")->providers[1]->keywords_are_known);
    close_sample(&f);
}

TEST(numbers_are_overwritten_summed_and_subtracted)
{
    fixture f = open_profile(operations, "Sets");
    assert_int_equal(collector_of(&f, "Large")->buffer_kb, 64);
    assert_int_equal(collector_of(&f, "Large")->buffers, 10 + 90);
    assert_int_equal(collector_of(&f, "Plain")->buffer_kb, 128 - 64);
    assert_int_equal(collector_of(&f, "Plain")->buffers, 64 + 6);

    assert_ok(resolve(&f, "Adds"));
    assert_int_equal(collector_of(&f, "Large")->buffers, 7);
    const etwkit_profile_collector *kernel = collector_of(&f, "Kernel");
    assert_true(kernel->buffers_are_percent);
    assert_string_equal(
        etwkit_setting_get(etwkit_setting_child(kernel->settings, "Buffers"), "Value"), "1.5");

    assert_ok(resolve(&f, "Removes"));
    assert_int_equal(collector_of(&f, "Large")->buffers, 0);
    assert_int_equal(count_remarks(&f, ETWKIT_REMARK_OUT_OF_RANGE), 1);
    assert_float_equal(collector_of(&f, "Kernel")->buffers, 1.25, 0);
    assert_int_equal(count_remarks(&f, ETWKIT_REMARK_MIXED_UNITS), 1);
    close_sample(&f);
}

TEST(a_built_in_is_not_expanded_and_changes_to_it_are_kept)
{
    fixture f = open_profile("corpus/profile/on-built-ins.wprp", NULL);
    assert_string_equal(etwkit_setting_builtin(etwkit_profile_settings(f.profile)),
                        "GeneralProfile.Light.File");
    const etwkit_profile_collector *kernel = collector_of(&f, "Kernel");
    assert_true(kernel->is_partial);
    assert_false(kernel->buffers_are_known);
    const etwkit_setting *buffers = etwkit_setting_child(kernel->settings, "Buffers");
    assert_int_equal(etwkit_setting_operation(buffers), ETWKIT_OPERATION_REMOVE);
    assert_string_equal(etwkit_setting_get(buffers, "Value"), "3");

    const etwkit_setting *keywords =
        etwkit_setting_child(etwkit_setting_child(kernel->settings, "SystemProvider"), "Keywords");
    assert_int_equal(etwkit_setting_operation(keywords), ETWKIT_OPERATION_ADD);
    assert_string_equal(etwkit_setting_get(etwkit_setting_removed(keywords), "Value"), "CpuConfig");

    const char *shared = "EventCollector_WPREventCollectorInFile";
    assert_string_equal(members_of(&f, shared), "EventProvider_DXGI Runtime ");
    assert_false(collector_of(&f, shared)->providers[1]->level_is_known);
    assert_false(collector_of(&f, "Mine")->is_partial);
    close_sample(&f);
}

TEST(providers_inside_a_profile_may_share_an_id)
{
    fixture f = open_profile("corpus/profile/sloppy.wprp", "A.Light");
    assert_string_equal(members_of(&f, "E"), "N N  ");
    assert_int_equal(count_remarks(&f, ETWKIT_REMARK_UNKNOWN), 2);
    close_sample(&f);
}

TEST(what_cannot_be_resolved_is_named_with_its_place)
{
    static const struct {
        const char *selector;
        etwkit_status status;
        uint32_t line;
        const char *cause;
    } cases[] = {
        {"Self", ETWKIT_ERROR_DAMAGED, 4, "loop"},
        {"Tail", ETWKIT_ERROR_DAMAGED, 7, "loop"},
        {"NoBase", ETWKIT_ERROR_NOT_FOUND, 8, "'EventProvider_UTC'"},
        {"NoCollector", ETWKIT_ERROR_NOT_FOUND, 9, "'Gone'"},
        {"NoValue", ETWKIT_ERROR_DAMAGED, 10, "has no Value"},
        {"Operation", ETWKIT_ERROR_DAMAGED, 11, "'Append'"},
        {"Word", ETWKIT_ERROR_DAMAGED, 12, "'Double'"},
        {"Negative", ETWKIT_ERROR_DAMAGED, 13, "'-1'"},
        {"Huge", ETWKIT_ERROR_DAMAGED, 14, "'4294967296'"},
        {"Level", ETWKIT_ERROR_DAMAGED, 16, "'256'"},
    };
    fixture f = open_sample("corpus/profile/unresolvable.wprp");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(resolve(&f, cases[i].selector), cases[i].status);
        assert_null(f.profile);
        assert_int_equal(etwkit_context_error(f.context)->line, cases[i].line);
        assert_contains(etwkit_context_error(f.context)->message, cases[i].cause);
    }
    close_sample(&f);
}

#define PROFILE(name, level, mode, more)                                                           \
    "<Profile Id='" name "." level "." mode "' Name='" name "' DetailLevel='" level                \
    "' LoggingMode='" mode "' " more "/>"

TEST(a_selector_picks_by_name_then_level_then_mode)
{
    static const struct {
        const char *selector;
        bool file_mode;
        const char *id;
    } cases[] = {
        {"A", false, "A.Verbose.Memory"},
        {"a", true, "A.Verbose.File"},
        {"a.LIGHT", false, "A.Light.File"},
        {NULL, false, "A.Verbose.Memory"},
        {"", true, "A.Verbose.File"},
        {"A.B", true, "A.B.Light.Memory"},
        {"A.B.Light", true, "A.B.Light.Memory"},
        {"A.B.Verbose", true, NULL},
        {"A.Verbose.File", true, NULL},
        {"Hidden", true, NULL},
        {"AB", true, NULL},
    };
    fixture f = {.context = test_context_new()};
    /* clang-format off */
    f.document = document_of(f.context, "<WindowsPerformanceRecorder><Profiles>"
        PROFILE("Hidden", "Verbose", "File", "Internal='true'")
        PROFILE("A", "Light", "File", "")
        PROFILE("A", "Verbose", "File", "")
        PROFILE("A", "Verbose", "Memory", "")
        PROFILE("A.B", "Light", "Memory", "")
        "</Profiles></WindowsPerformanceRecorder>");
    /* clang-format on */
    assert_ok(etwkit_profiles_load(f.context, f.document, &f.profiles));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const etwkit_node *node =
            etwkit_profiles_select(f.profiles, cases[i].selector, cases[i].file_mode);
        if (cases[i].id == NULL) {
            assert_null(node);
        } else {
            assert_string_equal(etwkit_node_get(node, "Id"), cases[i].id);
        }
    }
    close_sample(&f);
}

TEST(a_provider_name_leads_to_its_guid)
{
    static const struct {
        const char *name;
        etwkit_provider_naming naming;
        const char *guid;
    } cases[] = {
        {"*Microsoft-Quic", ETWKIT_NAMING_HASHED, "ff15e657-4f26-570e-88ab-0796b258d11c"},
        {"*microsoft.powertoys", ETWKIT_NAMING_HASHED, "38e8889b-9731-53f5-e901-e8a7c1753074"},
        {"dxgi", ETWKIT_NAMING_KNOWN, "ca11c036-0102-4a2d-a6ad-f03cfed5d3c9"},
        {"7B1F0C52-3D64-4E8A-9A17-5C2E8D90F3A1", ETWKIT_NAMING_GUID,
         "7b1f0c52-3d64-4e8a-9a17-5c2e8d90f3a1"},
        {"DotNetProvider", ETWKIT_NAMING_UNKNOWN, "00000000-0000-0000-0000-000000000000"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        etwkit_guid guid = {{0}};
        char text[ETWKIT_GUID_TEXT_SIZE];
        assert_int_equal(etwkit_provider_name_to_guid(cases[i].name, &guid), cases[i].naming);
        assert_string_equal(etwkit_guid_format(&guid, text), cases[i].guid);
    }
}

static const char *const *choices_for(const etwkit_setting *member)
{
    return etwkit_attribute_def_of(etwkit_node_attribute(etwkit_setting_node(member), "Value"))
        ->value->choices;
}

/* The lookups are binary searches, so this fails if a row is out of order. */
TEST(every_keyword_and_stack_of_the_grammar_is_found)
{
    fixture f = open_profile("corpus/profile/every-element.wprp", NULL);
    const etwkit_profile_collector *kernel = collector_of(&f, "Kernel");
    for (const char *const *name = choices_for(kernel->keywords[0]); *name != NULL; name++) {
        assert_non_null(etwkit_system_keyword_find(*name));
    }
    for (const char *const *name = choices_for(kernel->stacks[0]); *name != NULL; name++) {
        const etwkit_system_stack *stack = etwkit_system_stack_find(*name);
        assert_non_null(stack);
        assert_true(stack->keyword == NULL || etwkit_system_keyword_find(stack->keyword) != NULL);
    }
    assert_int_equal(etwkit_system_keyword_find("CSwitch")->mask, 0x20000004);
    assert_null(etwkit_system_keyword_find("CPUConfig"));
    close_sample(&f);
}

typedef struct loaded {
    const etwkit_document *document;
    const char *selector;
} loaded;

static etwkit_status load_and_resolve(etwkit_context *context, const etwkit_source *source,
                                      void *user)
{
    (void)source;
    const loaded *sample = user;
    etwkit_profiles *profiles = NULL;
    etwkit_profile *profile = NULL;
    etwkit_status status = etwkit_profiles_load(context, sample->document, &profiles);
    if (status == ETWKIT_OK) {
        status = etwkit_profile_resolve(
            profiles, etwkit_profiles_select(profiles, sample->selector, true), &profile);
    }
    etwkit_profile_free(profile);
    etwkit_profiles_free(profiles);
    return status;
}

TEST(each_failed_allocation_is_reported)
{
    static const char *const samples[][2] = {
        {operations, "Removes"},
        {"corpus/profile/on-built-ins.wprp", NULL},
        {"corpus/profile/every-element.wprp", NULL},
    };
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        fixture f = open_sample(samples[i][0]);
        sweep_faults("", 0, load_and_resolve, &(loaded){f.document, samples[i][1]});
        close_sample(&f);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(add_unites_providers_and_keywords),
        cmocka_unit_test(set_replaces_only_the_collector_that_it_names),
        cmocka_unit_test(remove_drops_what_is_named_and_thins_what_has_members_named),
        cmocka_unit_test(a_derived_provider_overrides_attributes_and_clears_keyword_bits),
        cmocka_unit_test(numbers_are_overwritten_summed_and_subtracted),
        cmocka_unit_test(a_built_in_is_not_expanded_and_changes_to_it_are_kept),
        cmocka_unit_test(providers_inside_a_profile_may_share_an_id),
        cmocka_unit_test(what_cannot_be_resolved_is_named_with_its_place),
        cmocka_unit_test(a_selector_picks_by_name_then_level_then_mode),
        cmocka_unit_test(a_provider_name_leads_to_its_guid),
        cmocka_unit_test(every_keyword_and_stack_of_the_grammar_is_found),
        cmocka_unit_test(each_failed_allocation_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
