/* The profile rules beyond their own examples: one report for a mistake, and none without one. */
#include "command.h"

#define FILE_OF(inside)                                                                            \
    "<WindowsPerformanceRecorder Version='1'><Profiles>" inside                                    \
    "</Profiles></WindowsPerformanceRecorder>"
#define PROFILE(name, mode, more, inside)                                                          \
    "<Profile Id='" name ".Light." mode "' Name='" name "' Description='d' DetailLevel='Light' "   \
    "LoggingMode='" mode "' " more ">" inside "</Profile>"
#define COLLECTOR(id, name, inside)                                                                \
    "<EventCollector Id='" id "' Name='" name "'>" inside "</EventCollector>"
#define PROVIDER(id, more) "<EventProvider Id='" id "' " more "/>"
#define USE(id) "<EventProviderId Value='" id "'/>"
#define EVENTS(id, inside)                                                                         \
    "<EventCollectorId Value='" id "'><EventProviders>" inside                                     \
    "</EventProviders></EventCollectorId>"
#define COLLECTORS(inside) "<Collectors>" inside "</Collectors>"
#define DEMO(inside) PROFILE("P", "File", "", COLLECTORS(inside))
#define HEIR(name, mode, inside) PROFILE(name, mode, "Base='P.Light.File'", inside)
#define E COLLECTOR("E", "E", "")
#define A PROVIDER("A", "Name='*A'")
#define USING_A DEMO(EVENTS("E", USE("A")))
#define DRIVER PROVIDER("A", "Name='8C416C79-D49B-4F01-A467-E56D3AA8234C'")
#define KEYWORD(name) "<Keyword Value='" name "'/>"
#define BASICS KEYWORD("Loader") KEYWORD("ProcessThread")
#define STACKS(name) "<Stacks><Stack Value='" name "'/></Stacks>"
#define KERNEL(more, inside)                                                                       \
    "<SystemCollector Id='S'/><SystemProvider Id='K' " more ">" inside "</SystemProvider>" DEMO(   \
        "<SystemCollectorId Value='S'><SystemProviderId Value='K'/></SystemCollectorId>")

typedef struct scenario {
    const char *inside;
    const char *rules; /* in document order, each followed by a space */
} scenario;

static void expect(const scenario *scenarios, size_t count)
{
    shell *sh = shell_new();
    for (size_t i = 0; i < count; i++) {
        buffer text = {0};
        buffer_format(&text, FILE_OF("%s"), scenarios[i].inside);
        shell_put(sh, "a.wprp", text.bytes);
        buffer_free(&text);
        RUN(sh, "check", "a.wprp", "--format=json");
        const json_t *found = shell_json(sh, "diagnostics");
        buffer_add(&text, "", 0);
        for (size_t j = 0; j < json_array_size(found); j++) {
            buffer_format(&text, "%s ",
                          json_string_value(json_object_get(json_array_get(found, j), "rule")));
        }
        assert_string_equal(text.bytes, scenarios[i].rules);
        buffer_free(&text);
    }
    shell_free(sh);
}

/* clang-format off */

TEST(a_mistake_is_reported_once)
{
    static const scenario scenarios[] = {
        {E DRIVER USING_A HEIR("Q", "File", "") HEIR("R", "File", ""),
         "profile-kernel-provider-paged "},
        {E A DEMO(EVENTS("E", USE("B"))) HEIR("Q", "File", COLLECTORS(EVENTS("E", USE("B")))),
         "profile-undefined-id "},
        {E PROVIDER("A", "Name='*A' Base='B'") PROVIDER("B", "Name='*B' Base='C'")
         PROVIDER("C", "Name='*C' Base='B'") USING_A,
         "profile-base-defined-later profile-base-loop "},
        {E PROVIDER("A", "Name='7d1e9b40\u201336c5\u20134f82\u2013a0d7\u201358e2c91b3f64'") USING_A,
         "profile-near-guid "},
        {E PROVIDER("A", "Name='*A\u00a0'") USING_A, "profile-odd-provider-name "},
        {E "<EventProvder Id='A' Name='*A'/>" USING_A, "unknown-element "},
        {E A DEMO("<EventCollectorId Value='E'><EventProvders/></EventCollectorId>"),
         "unknown-element "},
        {COLLECTOR("E", "E", "<Buffers Value='70' Operation='Remove'/>") A USING_A,
         "profile-buffer-arithmetic "},
        {COLLECTOR("E", "E", "<Buffers Value='4294967295' Operation='Add'/>") A USING_A,
         "profile-buffer-arithmetic "},
        {COLLECTOR("E", "E", "<Buffers Value='-1'/>") A USING_A, "profile-buffer-count "},
        {COLLECTOR("E", "E", "<Buffers Value='200' PercentageOfTotalMemory='1'/>") A USING_A,
         "profile-buffer-count "},
        {KERNEL("", "<Keywords>" BASICS KEYWORD("cswitch") "</Keywords>" STACKS("CSwitch")),
         "invalid-value "},
        {KERNEL("", "<Keywords>" BASICS "</Keywords><Stacks><Stack Value='FileRead'/>"
                    "<Stack Value='FileWrite'/></Stacks>"),
         "profile-stack-without-keyword "},
        {KERNEL("", "<Keywords>" KEYWORD("Loader") "</Keywords>" STACKS("ThreadCreate")),
         "profile-stacks-without-loader "},
        {KERNEL("", STACKS("CSwitch")), "profile-empty-collector "},
    };
    expect(scenarios, COUNT_OF(scenarios));
}

TEST(a_mistake_is_found_in_what_is_inherited)
{
    static const scenario scenarios[] = {
        {COLLECTOR("E", "E", "<FlushTimer Value='1'/>") A USING_A HEIR("P", "Memory", ""),
         "profile-not-in-memory-mode "},
        {KERNEL("Base='SystemProvider_Base'", STACKS("CSwitch")), "profile-stack-without-keyword "},
        {KERNEL("", "<Keywords>" BASICS "</Keywords><Keywords>" KEYWORD("DPC") "</Keywords>"),
         "profile-implied-set "},
        {E A DEMO(EVENTS("A", USE("A"))), "profile-undefined-id "},
        {E PROVIDER("B", "Name='*A' CaptureStateOnly='true'")
         "<EventProvider Id='A' Name='*A' Base='B'><Keywords>" KEYWORD("0x1") "</Keywords>"
         "</EventProvider>" USING_A, "profile-keywords-with-capture-only "},
        {E PROVIDER("E", "Name='*A'") DEMO(EVENTS("E", USE("E"))), "profile-duplicate-id "},
    };
    expect(scenarios, COUNT_OF(scenarios));
}

TEST(what_works_in_real_files_is_not_reported)
{
    static const scenario scenarios[] = {
        /* One provider makes the session non-paged, even from another collector of its Name. */
        {E COLLECTOR("F", "E", "") DRIVER PROVIDER("B", "Name='*B' NonPagedMemory='true'")
         DEMO(EVENTS("E", USE("A")) EVENTS("F", USE("B"))), ""},
        {E COLLECTOR("F", "E", "") A DEMO(EVENTS("E", USE("A")) "<EventCollectorId Value='F'/>"), ""},
        {"<HeapEventCollector Id='H' Name='H'/>" DEMO("<HeapEventCollectorId Value='H'/>"), ""},
        {E A USING_A HEIR("Q", "File", COLLECTORS(EVENTS("E", USE("A")))), ""},
        {E DEMO(EVENTS("E", PROVIDER("A", "Name='*A'") PROVIDER("A", "Name='*B'"))), ""},
        {KERNEL("", "<Keywords>" BASICS "<CustomKeyword Value='0x20000200'/></Keywords>"
                    STACKS("ReadyThread")), ""},
        {KERNEL("", "<Keywords>" BASICS KEYWORD("DiskIO") "</Keywords>" STACKS("DiskReadInit")), ""},
        {KERNEL("Base='SystemProvider_CPU'", STACKS("CSwitch")), ""},
        {KERNEL("", "<Keywords>" BASICS KEYWORD("CSwitch") "</Keywords>"
                    "<Keywords Operation='Remove'>" KEYWORD("CSwitch") "</Keywords>"
                    STACKS("CSwitch")), ""},
        {"<EventCollector Id='E' Name='E' Base='EventCollector_WPREventCollectorInFile'>"
         "<Buffers Value='5' Operation='Remove'/></EventCollector>" A USING_A, ""},
        {PROFILE("P", "File", "Base='CPU.Light.File'", ""), ""},
    };
    expect(scenarios, COUNT_OF(scenarios));
}

TEST(only_a_name_that_is_nearly_a_guid_is_called_one)
{
    static const scenario scenarios[] = {
        {E PROVIDER("A", "Name='7b1f0c523d644e8a9a175c2e8d90f3a1'") USING_A, "profile-near-guid "},
        {E PROVIDER("A", "Name='7b1f0c52-3d64-4e8a-9a17-5c2e8d9Of3a1'") USING_A, "profile-near-guid "},
        {E PROVIDER("A", "Name='{7b1f0c52-3d64-4e8a-9a17-5c2e8d90f3a1'") USING_A, "profile-near-guid "},
        {E PROVIDER("A", "Name='Feed-7b1f0c523d644e8a9a175c2e8d90f3a1-Provider'") USING_A, ""},
        {E PROVIDER("A", "Name='Dce'") USING_A, ""},
    };
    expect(scenarios, COUNT_OF(scenarios));
}

/* clang-format on */

TEST(braces_and_the_case_of_an_id_are_mended)
{
    shell *sh = shell_new();
    shell_put(sh, "a.wprp",
              FILE_OF(E PROVIDER("A", "Name='{7B1F0C52-3d64-4e8a-9a17-5c2e8d90f3a1}'")
                          DEMO(EVENTS("e", USE("A")))));
    assert_int_equal(RUN(sh, "check", "--fix", "a.wprp"), ETWKIT_EXIT_DONE);
    size_t length = 0;
    assert_string_equal(
        etwkit_loader_get_file(sh->loader, "a.wprp", &length),
        FILE_OF(E PROVIDER("A", "Name='7B1F0C52-3d64-4e8a-9a17-5c2e8d90f3a1'") USING_A));
    shell_free(sh);
}

TEST(the_sample_with_every_element_has_no_error)
{
    shell *sh = shell_new();
    shell_put_sample(sh, "corpus/profile/every-element.wprp");
    assert_int_equal(RUN(sh, "check", "corpus/profile/every-element.wprp"), ETWKIT_EXIT_DONE);
    shell_free(sh);
}

TEST(the_inheritance_limit_is_a_finding_among_the_others)
{
    shell *sh = shell_new();
    shell_put(sh, "a.wprp", FILE_OF(E A USING_A "<Stray/>"));
    assert_int_equal(RUN(sh, "check", "--limit=inheritance=3", "a.wprp"), ETWKIT_EXIT_BAD_INPUT);
    assert_contains(sh->out.bytes, "inheritance limit");
    assert_contains(sh->out.bytes, "[limit]");
    assert_contains(sh->out.bytes, "<Stray>");
    shell_free(sh);
}

TEST(each_failed_allocation_is_reported)
{
    shell *sh = shell_new();
    shell_put(sh, "a.wprp",
              FILE_OF(E DRIVER A USING_A HEIR("Q", "File", COLLECTORS(EVENTS("E", "")))));
    SWEEP(sh, "check", "a.wprp");
    shell_free(sh);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mistake_is_reported_once),
        cmocka_unit_test(a_mistake_is_found_in_what_is_inherited),
        cmocka_unit_test(what_works_in_real_files_is_not_reported),
        cmocka_unit_test(only_a_name_that_is_nearly_a_guid_is_called_one),
        cmocka_unit_test(braces_and_the_case_of_an_id_are_mended),
        cmocka_unit_test(the_sample_with_every_element_has_no_error),
        cmocka_unit_test(the_inheritance_limit_is_a_finding_among_the_others),
        cmocka_unit_test(each_failed_allocation_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
