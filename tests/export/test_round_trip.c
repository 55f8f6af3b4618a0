/* Whatever a profile sets, adds and removes, its flat file resolves to the same profile. */
#include <stdio.h>
#include <string.h>

#include "command.h"

enum {
    ROUNDS = 300,
    PROFILES = 3
};

typedef struct author {
    uint64_t seed;
    buffer xml;
} author;

static const char *pick(author *a, const char *const *words, size_t count)
{
    return words[random_below(&a->seed, count)];
}

#define PICK(a, ...)                                                                               \
    pick(a, (const char *const[]){__VA_ARGS__}, COUNT_OF(((const char *const[]){__VA_ARGS__})))

static bool toss(author *a)
{
    return random_below(&a->seed, 2) == 0;
}

static void open_with_operation(author *a, const char *name)
{
    buffer_format(&a->xml, "<%s%s", name,
                  PICK(a, "", " Operation='Set'", " Operation='Add'", " Operation='Add'",
                       " Operation='Remove'"));
}

static void add_buffers(author *a)
{
    if (toss(a)) {
        open_with_operation(a, "Buffers");
        buffer_format(
            &a->xml, " %s/>",
            PICK(a, "Value='10'", "Value='70'", "Value='0.25' PercentageOfTotalMemory='true'"));
    }
}

static void add_keywords(author *a, bool of_system)
{
    while (toss(a)) {
        open_with_operation(a, "Keywords");
        buffer_format(&a->xml, "><Keyword Value='%s'/></Keywords>",
                      of_system ? PICK(a, "Loader", "CC", "DPC")
                                : PICK(a, "0x1", "0x3", "0x6", "Named"));
    }
}

static void add_system_collector(author *a)
{
    buffer_format(&a->xml, "<SystemCollectorId Value='%s'>", PICK(a, "S", "SystemCollector_WDF"));
    add_buffers(a);
    if (toss(a)) {
        buffer_format(&a->xml, "<SystemProviderId Value='%s'>",
                      PICK(a, "K", "L", "SystemProvider_CPU", "SystemProvider_IE"));
        add_keywords(a, true);
        buffer_format(&a->xml, "</SystemProviderId>");
    }
    buffer_format(&a->xml, "</SystemCollectorId>");
}

static void add_event_collector(author *a)
{
    buffer_format(&a->xml, "<EventCollectorId Value='%s'>",
                  PICK(a, "E", "F", "EventCollector_WPROnOffInFile"));
    add_buffers(a);
    while (toss(a)) {
        open_with_operation(a, "EventProviders");
        buffer_format(&a->xml, "><EventProviderId Value='%s'>",
                      PICK(a, "A", "B", "EventProvider_UTC"));
        add_keywords(a, false);
        buffer_format(&a->xml, "</EventProviderId></EventProviders>");
    }
    buffer_format(&a->xml, "</EventCollectorId>");
}

static void add_profile(author *a, unsigned index)
{
    buffer_format(&a->xml, "<Profile Id='P%u' Name='P%u' Base='", index, index);
    if (index > 0) {
        buffer_format(&a->xml, "P%u'>", index - 1);
    } else {
        buffer_format(&a->xml, "%s'>", PICK(a, "", "CPU.Light.File"));
    }
    do {
        open_with_operation(a, "Collectors");
        buffer_format(&a->xml, ">");
        if (toss(a)) {
            add_system_collector(a);
        }
        while (toss(a)) {
            add_event_collector(a);
        }
        buffer_format(&a->xml, "</Collectors>");
    } while (toss(a));
    buffer_format(&a->xml, "</Profile>\n");
}

static void write_file(author *a)
{
    buffer_format(
        &a->xml,
        "<WindowsPerformanceRecorder><Profiles><SystemCollector Id='S'/>"
        "<EventCollector Id='E'/><EventCollector Id='F' Base='EventCollector_WPROnOffInFile'/>"
        "<SystemProvider Id='K'><Keywords><Keyword Value='CC'/></Keywords></SystemProvider>"
        "<SystemProvider Id='L' Base='SystemProvider_Base'/>"
        "<EventProvider Id='A'><Keywords><Keyword Value='0x7'/></Keywords></EventProvider>"
        "<EventProvider Id='B' Base='EventProvider_IIS'/>\n");
    for (unsigned i = 0; i < PROFILES; i++) {
        add_profile(a, i);
    }
    buffer_format(&a->xml, "</Profiles></WindowsPerformanceRecorder>");
}

TEST(any_mix_of_operations_survives_flattening)
{
    shell *sh = shell_new();
    author a = {.seed = 1};
    for (size_t i = 0; i < ROUNDS; i++) {
        buffer before = {0};
        write_file(&a);
        shell_put(sh, "a", a.xml.bytes);
        assert_int_equal(RUN(sh, "export", "--to=wprp", "a!P2", "-o", "flat"), ETWKIT_EXIT_DONE);
        assert_int_equal(RUN(sh, "export", "--to=json", "a!P2"), ETWKIT_EXIT_DONE);
        buffer_add(&before, sh->out.bytes, sh->out.length);
        assert_int_equal(RUN(sh, "export", "--to=json", "flat!P2"), ETWKIT_EXIT_DONE);
        if (strcmp(sh->out.bytes, before.bytes) != 0) {
            fprintf(stderr, "%s\n", a.xml.bytes);
            fail_msg("the profile P2 of this file differs after flattening");
        }
        buffer_free(&before);
        buffer_free(&a.xml);
    }
    shell_free(sh);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_mix_of_operations_survives_flattening),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
