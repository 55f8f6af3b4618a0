/* The worst cases of checking grow linearly, by the work counter and by the size of the report. */
#include "checking.h"

#include <etwkit/check.h>

static uint64_t work_done; /* by the time that the last checker ran */

static etwkit_status read_counter(const etwkit_check *check)
{
    work_done = etwkit_context_usage(check->context)->work;
    return ETWKIT_OK;
}

static const etwkit_checker meter = {sizeof meter, ETWKIT_DOCUMENT_REGIONS, NULL, read_counter};
static const etwkit_checker *const meters[] = {&meter, NULL};
static const etwkit_plugin meter_plugin = {
    ETWKIT_PLUGIN_ABI,        sizeof meter_plugin, "meter", "1",
    "Reads the work counter", .checkers = meters};

typedef struct cost {
    uint64_t work;
    size_t output;
} cost;

/* On one line: regions that each name a missing region, event and field, among as many that exist.
 */
static cost cost_of(shell *sh, unsigned count)
{
    buffer regions = {0};
    buffer events = {0};
    for (unsigned i = 0; i < count; i++) {
        buffer_format(&regions,
                      "<Region Guid='{%08x-0000-0000-0000-000000000000}' Name='R%u'>"
                      "<Start><Region RegionGuid=" GUID_2 "/></Start>"
                      "<Stop><Event " SHOP " Id='65535' Name='Missing%u'/></Stop><Stop><Event " SHOP
                      " Id='%u'/>"
                      "<PayloadIdentifier FieldName='x' FieldValue=''/></Stop></Region>",
                      i, i, i, i);
        buffer_format(&events, "<event value='%u' symbol='E%u'/>", i, i);
    }
    buffer xml = {0};
    buffer_format(&xml, IN_ROOT("%s"), regions.bytes);
    shell_put(sh, "regions", xml.bytes);
    xml.length = 0;
    buffer_format(
        &xml,
        "<instrumentationManifest xmlns='http://schemas.microsoft.com/win/2004/08/events'>"
        "<instrumentation><events><provider name='P' symbol='P'"
        " guid='{7d1e9b40-36c5-4f82-a0d7-58e2c91b3f64}'><events>%s</events></provider>"
        "</events></instrumentation></instrumentationManifest>",
        events.bytes);
    shell_put(sh, "manifest", xml.bytes);
    assert_int_equal(RUN(sh, "check", "regions", "--manifest=manifest"), ETWKIT_EXIT_DONE);
    assert_contains(sh->out.bytes, counted(3 * (uint64_t)count, "warning").text);
    buffer_free(&regions);
    buffer_free(&events);
    buffer_free(&xml);
    return (cost){work_done, sh->out.length};
}

SHELL_TEST(many_faults_among_many_names_cost_linearly)
{
    assert_int_equal(etwkit_loader_add(sh->loader, &meter_plugin), ETWKIT_EXIT_DONE);
    cost small = cost_of(sh, 200);
    cost large = cost_of(sh, 800);
    assert_in_range(large.work, small.work, 5 * small.work);
    assert_in_range(large.output, small.output, 5 * small.output);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_SHELL(many_faults_among_many_names_cost_linearly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
