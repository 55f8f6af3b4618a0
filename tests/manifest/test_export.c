/* The profile and the regions that are made from a manifest. */
#include "validate/checking.h"

#define SAMPLE "corpus/samples/kiln.man"

#define MANIFEST(providers)                                                                        \
    "<instrumentationManifest xmlns='http://schemas.microsoft.com/win/2004/08/events'"             \
    " xmlns:win='http://manifests.microsoft.com/win/2004/08/windows/events'>"                      \
    "<instrumentation><events>" providers "</events></instrumentation></instrumentationManifest>"
#define GUID_OF(digit) "3b1f6c52-7a0d-4e89-9c34-5d2e8f10a6b" digit
#define NAMED(name, digit, events)                                                                 \
    "<provider name='" name "' symbol='P" digit                                                    \
    "' guid='{" GUID_OF(digit) "}'>"                                                               \
                               "<tasks><task name='Load' value='1'/></tasks><events>" events       \
                               "</events></provider>"
#define EVENTS(events) MANIFEST(NAMED("P", "1", events))
#define EVENT(id, opcode, rest) "<event value='" #id "' opcode='win:" #opcode "' " rest "/>"
#define LOAD(id, opcode, symbol) EVENT(id, opcode, "task='Load' symbol='" symbol "'")

static void export_to(shell *sh, const char *format, const char *manifest, const char *output)
{
    assert_int_equal(RUN(sh, "export", "--to", format, manifest), ETWKIT_EXIT_DONE);
    shell_put(sh, output, sh->out.bytes);
}

static void expect_both_to_pass(shell *sh, const char *manifest)
{
    export_to(sh, "wprp", manifest, "out.wprp");
    export_to(sh, "regions", manifest, "out.xml");
    RUN(sh, "check", "out.wprp", "out.xml", "--manifest", manifest, "--profile", "out.wprp",
        "--format=json");
    assert_string_equal(findings_of(sh).text, "");
}

/* The value after the next `name` in XML text. */
static void append_next(buffer *to, const char **xml, const char *name, const char *separator)
{
    *xml = strstr(*xml, name) + strlen(name);
    buffer_format(to, "%.*s%s", (int)strcspn(*xml, "\""), *xml, separator);
}

/* `wanted` has "name:start-stop " for each region. */
static void expect_regions(shell *sh, const char *manifest, const char *wanted)
{
    shell_put(sh, "in.man", manifest);
    export_to(sh, "regions", "in.man", "out.xml");
    buffer found = {0};
    for (const char *xml = sh->out.bytes; (xml = strstr(xml, "<Region ")) != NULL;) {
        append_next(&found, &xml, " Name=\"", ":");
        append_next(&found, &xml, " Id=\"", "-");
        append_next(&found, &xml, " Id=\"", " ");
    }
    assert_string_equal(found.bytes, wanted);
    buffer_free(&found);
    expect_both_to_pass(sh, "in.man");
}

SHELL_TEST(the_samples_give_files_that_pass_check)
{
    shell_put_sample(sh, SAMPLE);
    expect_both_to_pass(sh, SAMPLE);
    expect_both_to_pass(sh, SHOP_MANIFEST);
}

SHELL_TEST(the_profile_records_every_provider_in_both_modes)
{
    shell_put(sh, "in.man",
              MANIFEST(NAMED("Acme.Kiln &amp; co", "1", "") NAMED("Acme Kiln &amp; co", "2", "")));
    export_to(sh, "wprp", "in.man", "out.wprp");
    assert_int_equal(RUN(sh, "check", "--strict", "out.wprp"), ETWKIT_EXIT_DONE);
    assert_int_equal(RUN(sh, "show", "out.wprp!Acme_Kiln___co", "--format=json"), ETWKIT_EXIT_DONE);
    assert_string_equal(text_at(sh, "profile.collectors.0.providers.0.guid"), GUID_OF("1"));
    assert_int_equal(RUN(sh, "show", "out.wprp!Acme_Kiln___co", "--filemode", "--format=json"),
                     ETWKIT_EXIT_DONE);
    assert_string_equal(text_at(sh, "profile.collectors.0.providers.1.guid"), GUID_OF("2"));
}

#define CONTROLLED(digit)                                                                          \
    "<provider name='P" digit "_" GUID_OF(digit) "' symbol='P" digit "' guid='{" GUID_OF(          \
        digit) "}' controlGuid='{" GUID_OF("f") "}'>"                                              \
                                                "<events>" EVENT(1, Start, "")                     \
                                                    EVENT(2, Stop, "") "</events></provider>"

SHELL_TEST(a_control_guid_is_what_the_profile_enables)
{
    shell_put(sh, "in.man", MANIFEST(CONTROLLED("1") CONTROLLED("2")));
    expect_both_to_pass(sh, "in.man");
    assert_int_equal(RUN(sh, "show", "out.wprp!", "--format=json"), ETWKIT_EXIT_DONE);
    assert_int_equal(json_array_size(shell_json(sh, "profile.collectors.0.providers")), 1);
    assert_string_equal(text_at(sh, "profile.collectors.0.providers.0.guid"), GUID_OF("f"));
}

SHELL_TEST(events_pair_by_task)
{
    expect_regions(sh, EVENTS(LOAD(9, Stop, "Done") LOAD(4, Start, "Go")), "Load:4-9 ");
}

SHELL_TEST(events_of_one_task_pair_by_name)
{
    expect_regions(sh,
                   EVENTS(LOAD(1, Start, "FileBegin") LOAD(2, Start, "SEND_START_V2")
                              LOAD(3, Start, "Enter_Font") LOAD(4, Stop, "Leave_Font")
                                  LOAD(5, Stop, "SEND_STOP") LOAD(6, Stop, "FileEnd")),
                   "File:1-6 SEND:2-5 Font:3-4 ");
}

SHELL_TEST(events_of_different_tasks_pair_by_name)
{
    expect_regions(sh, EVENTS(LOAD(1, Start, "JobStart") EVENT(5, Stop, "symbol='JobStop'")),
                   "Job:1-5 ");
}

SHELL_TEST(events_without_names_pair_with_the_next_id)
{
    expect_regions(
        sh, EVENTS(EVENT(1, Start, "") EVENT(2, Stop, "") EVENT(3, Start, "") EVENT(4, Stop, "")),
        "Activity:1-2 Activity (2):3-4 ");
}

SHELL_TEST(each_of_several_stops_gets_a_region)
{
    expect_regions(
        sh,
        EVENTS(LOAD(1, Start, "LoadStart") LOAD(2, Stop, "LoadStop") LOAD(3, Stop, "LoadFailed")),
        "Load:1-2 LoadFailed:1-3 ");
    expect_regions(sh, EVENTS(LOAD(1, Start, "Cold") LOAD(3, Start, "Warm") LOAD(5, Stop, "Done")),
                   "Cold:1-5 Warm:3-5 ");
}

SHELL_TEST(all_versions_of_an_event_are_taken)
{
    shell_put(sh, "in.man",
              EVENTS(EVENT(1, Start, "") EVENT(1, Start, "version='1'") EVENT(2, Info, "")
                         EVENT(2, Stop, "version='1'")));
    export_to(sh, "regions", "in.man", "out.xml");
    assert_contains(sh->out.bytes, "Id=\"1\"/></Start>");
    assert_contains(sh->out.bytes, "Id=\"2\" Opcode=\"2\"/></Stop>");
    expect_both_to_pass(sh, "in.man");
}

SHELL_TEST(what_is_left_out_is_named)
{
    shell_put(
        sh, "in.man",
        MANIFEST(NAMED("&lt;P&gt;", "1", LOAD(1, Start, "A") LOAD(2, Stop, "B") EVENT(7, Start, ""))
                     NAMED("Twin", "1", "")));
    export_to(sh, "regions", "in.man", "out.xml");
    assert_contains(sh->out.bytes, "Name=\"&lt;P&gt;\"");
    assert_contains(sh->err.bytes, "starting with event 7");
    assert_contains(sh->err.bytes, "'Twin' has no GUID of its own");
}

SHELL_TEST(nothing_to_export_is_an_error)
{
    shell_put(sh, "in.man", EVENTS(EVENT(1, Start, "") EVENT(2, Stop, "notLogged='true'")));
    assert_int_equal(RUN(sh, "export", "--to", "regions", "in.man"), ETWKIT_EXIT_BAD_INPUT);
    assert_contains(sh->err.bytes, "has no pair of events");
    assert_string_equal(sh->out.bytes, "");
    shell_put(sh, "in.man", MANIFEST(""));
    assert_int_equal(RUN(sh, "export", "--to", "wprp", "in.man"), ETWKIT_EXIT_BAD_INPUT);
    assert_contains(sh->err.bytes, "has no provider of events");
}

SHELL_TEST(a_failed_allocation_fails_the_export)
{
    shell_put(
        sh, "in.man",
        EVENTS(LOAD(1, Start, "LoadStart") LOAD(2, Stop, "LoadStop") LOAD(3, Stop, "Failed")));
    SWEEP(sh, "export", "--to", "wprp", "in.man");
    SWEEP(sh, "export", "--to", "regions", "in.man");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_SHELL(the_samples_give_files_that_pass_check),
        WITH_SHELL(the_profile_records_every_provider_in_both_modes),
        WITH_SHELL(a_control_guid_is_what_the_profile_enables),
        WITH_SHELL(events_pair_by_task),
        WITH_SHELL(events_of_one_task_pair_by_name),
        WITH_SHELL(events_of_different_tasks_pair_by_name),
        WITH_SHELL(events_without_names_pair_with_the_next_id),
        WITH_SHELL(each_of_several_stops_gets_a_region),
        WITH_SHELL(all_versions_of_an_event_are_taken),
        WITH_SHELL(what_is_left_out_is_named),
        WITH_SHELL(nothing_to_export_is_an_error),
        WITH_SHELL(a_failed_allocation_fails_the_export),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
