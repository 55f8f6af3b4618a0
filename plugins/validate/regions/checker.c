/* The checker for regions files. */
#include "regions.h"

static bool has_unknown_attribute(const etwkit_node *node)
{
    const etwkit_attribute *attribute = NULL;
    for (size_t i = 0; (attribute = etwkit_node_attribute_at(node, i)) != NULL; i++) {
        if (etwkit_attribute_def_of(attribute) == NULL &&
            etwkit_attribute_namespace(attribute)[0] == '\0') {
            return true;
        }
    }
    return false;
}

bool regions_is_misspelled(const etwkit_node *top)
{
    for (const etwkit_node *node = top; node != NULL; node = etwkit_node_walk(node, top)) {
        if (etwkit_node_def(node) == NULL || has_unknown_attribute(node)) {
            return true;
        }
    }
    return false;
}

static etwkit_status run(const etwkit_check *check)
{
    regions_check_identities(check);
    regions_check_payloads(check);
    const etwkit_region *region = NULL;
    for (size_t i = 0; (region = etwkit_regions_at(check->regions, i)) != NULL; i++) {
        regions_check_endpoints(check, region);
    }
    return ETWKIT_OK;
}

const etwkit_checker validate_regions_checker = {
    sizeof(etwkit_checker),
    ETWKIT_DOCUMENT_REGIONS,
    LIST(etwkit_rule, &regions_duplicate_guid, &regions_duplicate_name, &regions_unknown_region,
         &regions_cycle, &regions_endpoint_form, &regions_lone_endpoint, &regions_unusable_duration,
         &regions_ignored_identifier, &regions_any_event, &regions_same_endpoints,
         &regions_untied_stop, &regions_contradiction, &regions_mixed_relationships,
         &regions_invalid_pattern, &regions_pattern_without_group),
    run,
};
