/* The checker that works across documents, and what its rules share. */
#include "across.h"

#include <inttypes.h>
#include <stdio.h>

#include "validate/inspection.h"
#include "validate/regions/regions.h"

known_provider *across_select(const across *state, const etwkit_selector *selector,
                              selection *taken)
{
    if (selector == NULL || !selector->is_valid || regions_is_misspelled(selector->node)) {
        return NULL;
    }
    known_provider *provider = surroundings_provider(state->around, &selector->provider);
    if (provider == NULL) {
        return NULL;
    }
    surroundings_select(state->around, provider, selector, taken);
    return taken->is_partial ? NULL : provider;
}

static phrase labelled(bool is_present, const char *label, uint32_t number)
{
    phrase part = {""};
    if (is_present) {
        snprintf(part.text, sizeof part.text, "%s%" PRIu32, label, number);
    }
    return part;
}

phrase across_selector_name(const etwkit_selector *selector)
{
    char text[5 * sizeof(phrase)];
    const char *name = selector->name;
    snprintf(text, sizeof text, "event%s%s%s%s%s%s",
             labelled(selector->has_id, " ", selector->id).text, name != NULL ? " '" : "",
             clipped(name != NULL ? name : "").text, name != NULL ? "'" : "",
             labelled(selector->has_version, " version ", selector->version).text,
             labelled(selector->has_opcode, " with opcode ", selector->opcode).text);
    return clipped(text);
}

phrase across_provider_name(const known_provider *provider)
{
    char guid[ETWKIT_GUID_TEXT_SIZE];
    return clipped(provider->name != NULL ? provider->name
                                          : etwkit_guid_format(&provider->guid, guid));
}

static void check_regions(across *state)
{
    across_read_recording(state);
    const etwkit_region *region = NULL;
    for (size_t i = 0; (region = etwkit_regions_at(state->check->regions, i)) != NULL; i++) {
        across_check_events(state, region);
        across_check_fields(state, region);
        across_check_recording(state, region);
    }
}

static etwkit_status run(const etwkit_check *check)
{
    surroundings *around = inspection_plan_of(check)->surroundings;
    if (around == NULL) {
        return ETWKIT_OK;
    }
    across state = {.check = check, .around = around, .mark = ++around->serial};
    if (check->regions != NULL) {
        check_regions(&state);
    } else if (check->profiles != NULL) {
        across_check_keywords(&state);
    }
    return surroundings_status(around);
}

const etwkit_checker validate_across_checker = {
    sizeof(etwkit_checker),
    ETWKIT_DOCUMENT_UNKNOWN,
    LIST(etwkit_rule, &across_unknown_event, &across_absent_event, &across_unlisted_version,
         &across_unknown_field, &across_duration_type, &across_not_recorded,
         &across_undefined_keyword),
    run,
};
