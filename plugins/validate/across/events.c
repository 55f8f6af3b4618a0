/* Rules on whether the events that regions name exist, and occur in the traces. */
#include "across.h"

#include <inttypes.h>
#include <string.h>

#include "validate/regions/examples.h"

RULE(across_unknown_event, "region-unknown-event", WARNING, INFERRED,
     .summary = "A region names an event that its provider does not have",
     .reason =
         "The endpoint never occurs, so the region has no instance, and WPA does not say why. "
         "This needs the provider's manifest: among the checked files, given with "
         "--manifest, or inside a trace. In the example it has the events 1 and 2.",
     .bad = "<Stop><Event " SHOP " Id='12'/></Stop>", .good = STOP,
     .frame = IN_REGION(START "\n..."));

#define GC_START(version) "<Start><Event " RUNTIME " Id='1' Version='" version "'/></Start>"
#define GC_STOP(id) "<Stop><Event " RUNTIME " Id='" id "'/></Stop>"

RULE(across_absent_event, "region-event-not-in-trace", WARNING, INFERRED,
     .summary = "An endpoint's event never occurs in the trace, though its provider does",
     .reason = "A trace knows only what fired. The event may be misnamed, its level or keyword may "
               "not have been recorded, or the program may not have got there. This needs --trace.",
     .bad = GC_STOP("999"), .good = GC_STOP("2"), .frame = IN_REGION(GC_START("2") "\n..."));

RULE(across_unlisted_version, "region-unlisted-version", WARNING, INFERRED,
     .summary = "An event occurs in a version that no alternative lists",
     .reason = "Version is compared exactly, and providers move on: recent .NET runtimes write the "
               "start of a collection as version 2. Those events are missed in silence. This needs "
               "--trace.",
     .bad = GC_START("1"), .good = GC_START("1") "\n" GC_START("2"),
     .frame = IN_REGION("...\n" GC_STOP("2")));

/* What is known of a group of alternatives as a whole. */
typedef struct group {
    const across *state;
    uint64_t mark; /* on each event that one of them takes */
    bool may_occur;
    bool is_reported;
} group;

static void take_events(group *all, const etwkit_selector *selector)
{
    selection taken;
    const known_provider *provider = across_select(all->state, selector, &taken);
    if (provider == NULL || !provider->occurs ||
        (provider->has_strangers && (selector->name != NULL || selector->has_opcode))) {
        all->may_occur = true;
    }
    for (size_t i = 0; provider != NULL && i < taken.count; i++) {
        taken.events[i]->taken_by = all->mark;
        all->may_occur |= taken.events[i]->occurrences > 0;
    }
}

static bool suggest_name(remark found, const known_provider *provider, const char *name)
{
    near_miss search = near_miss_for(found, name);
    for (size_t i = 0; i < provider->events.count; i++) {
        const etwkit_schema *schema = &provider->events.items[i]->schema;
        if (!near_miss_offer(&search, schema->name) ||
            !near_miss_offer(&search, schema->task_name)) {
            break;
        }
    }
    return near_miss_suggest(&search);
}

/* The attribute without which the selector would take something, or else its main one. */
static const char *culprit(const across *state, const etwkit_selector *selector)
{
    selection taken;
    etwkit_selector wider = *selector;
    wider.has_version = false;
    if (selector->has_version && across_select(state, &wider, &taken) != NULL && taken.count > 0) {
        return "Version";
    }
    wider.has_opcode = false;
    if (selector->has_opcode && (across_select(state, &wider, &taken) == NULL || taken.count > 0)) {
        return etwkit_node_get(selector->node, "OpCode") != NULL ? "OpCode" : "Opcode";
    }
    wider.has_id = false;
    bool is_name_known =
        selector->name == NULL || across_select(state, &wider, &taken) == NULL || taken.count > 0;
    return selector->has_id && is_name_known ? "Id" : "Name";
}

static void report_missing(group *all, const etwkit_rule *rule, const known_provider *provider,
                           const etwkit_selector *selector)
{
    const etwkit_check *check = all->state->check;
    const char *attribute = culprit(all->state, selector);
    etwkit_span span = at_value(selector->node, attribute);
    remark found =
        rule == &across_unknown_event
            ? rule_report(check, rule, span, "%s has no %s", across_provider_name(provider).text,
                          across_selector_name(selector).text)
            : rule_report(check, rule, span, "%s of %s never occurs in this trace",
                          across_selector_name(selector).text, across_provider_name(provider).text);
    all->is_reported = true;
    bool blames_name = selector->name != NULL && strcmp(attribute, "Name") == 0;
    if (blames_name && suggest_name(found, provider, selector->name)) {
        return;
    }
    if (rule == &across_absent_event) {
        rule_help(found, "'etwkit events --summary' lists the events that do");
    } else if (blames_name) {
        rule_help(found,
                  "if it is a TraceLogging event, which no manifest lists, check with --trace");
    } else {
        rule_help(found, "compare %s with the provider's manifest", attribute);
    }
}

/* Returns whether the group takes the event in some version, or has now been told to. */
static bool check_versions(group *all, const etwkit_selector *selector)
{
    selection versions;
    etwkit_selector wider = *selector;
    wider.has_version = false;
    if (across_select(all->state, &wider, &versions) == NULL) {
        return false;
    }
    bool is_covered = false;
    for (size_t i = 0; i < versions.count; i++) {
        known_event *event = versions.events[i];
        if (event->taken_by != all->mark && event->occurrences > 0) {
            remark found = rule_report(
                all->state->check, &across_unlisted_version, at_value(selector->node, "Version"),
                "the trace has %s as version %" PRIu32 " (%s), which is not listed",
                across_selector_name(&wider).text, event->schema.version,
                counted(event->occurrences, "time").text);
            rule_help(found, "add an alternative for it, or drop Version to take every version");
            event->taken_by = all->mark;
            all->is_reported = true;
        }
        is_covered |= event->taken_by == all->mark;
    }
    return is_covered;
}

/*
 * A provider may write TraceLogging events beside those of its manifest. So while no name has been
 * found in the manifest, one finding stands for all that are not.
 */
static bool is_told_already(const across *state, known_provider *provider,
                            const etwkit_selector *selector)
{
    if (selector->name == NULL || selector->has_id || provider->named_in == state->mark) {
        return false;
    }
    bool is_told = provider->misnamed_in == state->mark;
    provider->misnamed_in = state->mark;
    return is_told;
}

static void check_selector(group *all, const etwkit_selector *selector)
{
    selection taken;
    known_provider *provider = across_select(all->state, selector, &taken);
    if (provider == NULL) {
        return;
    }
    if (selector->name != NULL && taken.count > 0) {
        provider->named_in = all->state->mark;
    }
    /* An alternative for a version that is gone does no harm beside one for the present version. */
    bool is_covered = selector->has_version && check_versions(all, selector);
    if (provider->is_complete && taken.count == 0 && !is_covered &&
        !is_told_already(all->state, provider, selector)) {
        report_missing(all, &across_unknown_event, provider, selector);
    }
}

static void check_side(const across *state, alternatives side)
{
    group all = {.state = state, .mark = ++state->around->serial};
    for (size_t i = 0; i < side.count; i++) {
        take_events(&all, side.items[i]->selector);
    }
    for (size_t i = 0; i < side.count; i++) {
        check_selector(&all, side.items[i]->selector);
    }
    if (side.count > 0 && !all.may_occur && !all.is_reported) {
        const etwkit_selector *selector = side.items[0]->selector;
        const known_provider *provider = surroundings_provider(state->around, &selector->provider);
        if (provider != NULL) {
            report_missing(&all, &across_absent_event, provider, selector);
        }
    }
}

void across_check_events(const across *state, const etwkit_region *region)
{
    check_side(state, across_side(region, ETWKIT_SIDE_START));
    check_side(state, across_side(region, ETWKIT_SIDE_STOP));

    /* A trigger may well be absent from a trace: that is what a filter asks. */
    group triggers = {.state = state, .mark = ++state->around->serial};
    for (size_t i = 0; i < region->filter_count; i++) {
        take_events(&triggers, region->filters[i]->selector);
    }
    for (size_t i = 0; i < region->filter_count; i++) {
        check_selector(&triggers, region->filters[i]->selector);
    }
}
