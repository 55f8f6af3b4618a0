/* etwkit show, for whole documents and for effective profiles. */
#include "shell_with.h"

#define assert_text(sh, path, text)                                                                \
    assert_string_equal(json_string_value(shell_json(sh, path)), text)
#define assert_number(sh, path, number)                                                            \
    assert_int_equal(json_number_value(shell_json(sh, path)), number)

static const char odd_manifest[] =
    "<instrumentationManifest xmlns='http://schemas.microsoft.com/win/2004/08/events'>\n"
    "<!-- a comment --><instrumentation><events>\n"
    "<provider name='a&#x9b;b' guid='{7B1F0C52-3D64-4E8A-9A17-5C2E8D90F3A1}' x:y='1' xmlns:x='u'>\n"
    "<events><event value='0x10' notLogged='true'/><event value='many'/></events>\n"
    "<keywords><keyword name='k' mask='16'/></keywords>"
    "<x:odd>\n some text\n</x:odd></provider></events></instrumentation></instrumentationManifest>";

TEST(json_types_values_by_the_grammar_and_keeps_what_it_does_not_know)
{
#define PROVIDER "root.children.0.children.0.children.0."
    shell *sh = shell_new();
    shell_put(sh, "a", odd_manifest);
    assert_int_equal(RUN(sh, "show", "a", "--format=json"), ETWKIT_EXIT_DONE);
    assert_text(sh, "kind", "manifest");
    assert_text(sh, PROVIDER "attributes.guid", "7b1f0c52-3d64-4e8a-9a17-5c2e8d90f3a1");
    assert_text(sh, PROVIDER "attributes.x:y", "1");
    assert_true(
        json_is_true(shell_json(sh, PROVIDER "children.0.children.0.attributes.notLogged")));
    assert_number(sh, PROVIDER "children.0.children.0.attributes.value", 16);
    assert_text(sh, PROVIDER "children.0.children.1.attributes.value", "many");
    assert_true(json_is_true(shell_json(sh, PROVIDER "children.2.unknown")));
    assert_text(sh, PROVIDER "children.2.text", "some text");
    assert_text(sh, PROVIDER "children.1.children.0.attributes.mask", "0x10");
    assert_lacks(sh->out.bytes, "comment");
    shell_free(sh);
}

TEST(the_outline_has_each_element_and_escapes_control_characters)
{
    shell *sh = shell_new();
    shell_put(sh, "a", odd_manifest);
    assert_int_equal(RUN(sh, "show", "a"), ETWKIT_EXIT_DONE);
    assert_lacks(sh->out.bytes, "\xc2\x9b");
    assert_contains(sh->out.bytes, "\n        events\n"
                                   "          event value=0x10 notLogged=true\n"
                                   "          event value=many\n"
                                   "        keywords\n"
                                   "          keyword name=k mask=16\n"
                                   "        x:odd: some text\n");
    shell_free(sh);
}

TEST(the_outline_of_profiles_ends_with_their_selectors)
{
    shell *sh = shell_with("corpus/samples/tea-shop.wprp");
    assert_int_equal(RUN(sh, "show", "a"), ETWKIT_EXIT_DONE);
    assert_contains(sh->out.bytes, "EventProviders\n            Shop, Runtime\n");
    assert_contains(sh->out.bytes, "\n!TeaShop.Verbose  Memory  Orders and collections\n");
    shell_free(sh);
}

TEST(a_profile_is_shown_with_its_providers_and_memory)
{
    shell *sh = shell_with("corpus/samples/tea-shop.wprp");
    assert_int_equal(RUN(sh, "show", "a!teashop"), ETWKIT_EXIT_DONE);
    assert_string_equal(
        sh->out.bytes,
        "Profile TeaShop.Verbose.Memory Description=\"Orders and collections\"\n\n"
        "EventCollector Collector Name=\"Tea Shop Logger\"\n"
        "  Buffers   64 x 128 KiB = 8 MiB\n"
        "  Provider  GUID or name                          Level  Keywords  Options\n"
        "  Shop      7d1e9b40-36c5-4f82-a0d7-58e2c91b3f64      4  0x1\n"
        "  Runtime   e13c0d23-ccbc-4e12-931b-d9cc2eee27e4    all  all\n\n"
        "Buffer memory: 8 MiB\n");
    assert_string_equal(sh->err.bytes, "");
    shell_free(sh);
}

TEST(a_profile_as_json_has_all_four_kinds_of_collector)
{
    shell *sh = shell_with("corpus/profile/every-element.wprp");
    assert_int_equal(RUN(sh, "show", "a!All", "--filemode", "--format=json"), ETWKIT_EXIT_DONE);
    assert_text(sh, "profile.id", "All.Verbose.File");
    assert_text(sh, "profile.collectors.0.kind", "system");
    assert_text(sh, "profile.collectors.0.keywords.5", "0x20000400");
    assert_text(sh, "profile.collectors.0.stacks.0", "CSwitch");
    assert_number(sh, "profile.collectors.0.buffers.maximum_mb", 200);
    assert_number(sh, "profile.collectors.1.buffers.bytes", 32 * 64 * 1024);
    assert_text(sh, "profile.collectors.1.providers.0.keywords", "0x13");
    assert_number(sh, "profile.collectors.1.providers.0.level", 4);
    assert_text(sh, "profile.collectors.1.providers.1.guid",
                "ff15e657-4f26-570e-88ab-0796b258d11c");
    assert_true(json_is_null(shell_json(sh, "profile.collectors.1.providers.2.guid")));
    assert_contains(sh->out.bytes, "\"Level\": 4,");
    assert_contains(sh->out.bytes, "\"Value\": 32");
    assert_text(sh, "profile.collectors.2.kind", "heap");
    assert_number(sh, "profile.collectors.3.buffers.count_per_cpu", 4);
    shell_free(sh);
}

TEST(built_ins_are_shown_as_not_expanded)
{
    shell *sh = shell_with("corpus/profile/on-built-ins.wprp");
    assert_int_equal(RUN(sh, "show", "a", "--filemode"), ETWKIT_EXIT_DONE);
    assert_contains(sh->out.bytes, "Built in, and not expanded: GeneralProfile.Light.File,");
    assert_contains(sh->out.bytes, "Buffer memory: 8 MiB, and more");
    assert_contains(sh->out.bytes, "Keyword CpuConfig (removed from the built-in)");
    assert_contains(sh->out.bytes, "EventProvider EventProvider_UTC (removed from the built-in)");
    assert_int_equal(RUN(sh, "show", "a", "--filemode", "--format=json"), ETWKIT_EXIT_DONE);
    assert_text(sh, "profile.not_expanded.0", "GeneralProfile.Light.File");
    assert_true(json_is_null(shell_json(sh, "profile.collectors.0.buffers")));
    shell_free(sh);
}

TEST(a_selector_that_matches_nothing_lists_those_that_would)
{
    shell *sh = shell_with("corpus/profile/set-add-remove.wprp");
    assert_int_equal(RUN(sh, "show", "a!Sets.Verbose.File"), ETWKIT_EXIT_BAD_INPUT);
    assert_string_equal(sh->out.bytes, "");
    assert_contains(sh->err.bytes, "does not name the logging mode");
    assert_contains(sh->err.bytes, "a!Adds.Light\n");
    assert_contains(sh->err.bytes, "a!Sets.Verbose\n");
    assert_lacks(sh->err.bytes, "Root");
    shell_free(sh);
}

TEST(what_changes_the_result_is_told)
{
    shell *sh = shell_with("corpus/profile/set-add-remove.wprp");
    assert_int_equal(RUN(sh, "show", "a!Removes"), ETWKIT_EXIT_DONE);
    assert_contains(sh->err.bytes, "has no Memory profile, so its File profile is used");
    assert_contains(sh->err.bytes, "<Buffers> mixes a percentage with a count");
    shell_put(sh, "b",
              "<WindowsPerformanceRecorder><Profiles>\n<Profile "
              "Name='P'><Colectors/></Profile></Profiles></WindowsPerformanceRecorder>");
    assert_int_equal(RUN(sh, "show", "b!P"), ETWKIT_EXIT_DONE);
    assert_contains(sh->err.bytes, "b:2:20: <Colectors> does not belong here");
    shell_free(sh);
}

TEST(nothing_is_shown_where_there_is_no_profile_to_show)
{
    shell *sh = shell_with("corpus/profile/unresolvable.wprp");
    assert_int_equal(RUN(sh, "show", "a!NoCollector"), ETWKIT_EXIT_BAD_INPUT);
    assert_string_equal(sh->out.bytes, "");
    assert_contains(sh->err.bytes, "a:9:");
    shell_put(sh, "b", odd_manifest);
    assert_int_equal(RUN(sh, "show", "b!P"), ETWKIT_EXIT_BAD_INPUT);
    assert_contains(sh->err.bytes, "no profile to select");
    shell_free(sh);
}

TEST(each_failed_allocation_is_reported)
{
    shell *sh = shell_with("corpus/samples/tea-shop.wprp");
    shell_put(sh, "b", odd_manifest);
    SWEEP(sh, "show", "a");
    SWEEP(sh, "show", "a!TeaShop");
    SWEEP(sh, "show", "a!Other");
    SWEEP(sh, "show", "b", "--format=json");
    shell_free(sh);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_types_values_by_the_grammar_and_keeps_what_it_does_not_know),
        cmocka_unit_test(the_outline_has_each_element_and_escapes_control_characters),
        cmocka_unit_test(the_outline_of_profiles_ends_with_their_selectors),
        cmocka_unit_test(a_profile_is_shown_with_its_providers_and_memory),
        cmocka_unit_test(a_profile_as_json_has_all_four_kinds_of_collector),
        cmocka_unit_test(built_ins_are_shown_as_not_expanded),
        cmocka_unit_test(a_selector_that_matches_nothing_lists_those_that_would),
        cmocka_unit_test(what_changes_the_result_is_told),
        cmocka_unit_test(nothing_is_shown_where_there_is_no_profile_to_show),
        cmocka_unit_test(each_failed_allocation_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
