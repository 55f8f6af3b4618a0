/* Runs the profile rules. */
#include "validate/profile/checker.h"

#include "validate/profile/rules.h"

bool profile_is_news(const profile_review *review, const etwkit_rule *rule, const etwkit_node *node)
{
    const void *const key[] = {rule, node};
    etwkit_slot *slot = etwkit_map_insert(review->reported, key, sizeof key);
    return slot != NULL && slot->number++ == 0;
}

void profile_relate(const profile_review *review, remark found)
{
    rule_related(found, at_value(review->node, "Id"), "as used by this profile");
}

bool profile_is_true(const etwkit_node *node, const char *attribute)
{
    bool value = false;
    etwkit_parse_boolean(etwkit_node_get(node, attribute), &value);
    return value;
}

static void check_as_written(const profile_review *review)
{
    const etwkit_node *root = etwkit_document_root(review->check->document);
    profile_check_ids(review);
    profile_check_selection(review);
    for (const etwkit_node *node = root; node != NULL; node = etwkit_node_walk(node, root)) {
        if (etwkit_node_def(node) != NULL) {
            profile_check_element(review, node);
            profile_check_provider_element(review, node);
            profile_check_buffer_element(review, node);
        }
    }
}

/* Whatever had to be left out is the mistake; what follows from its absence is not another. */
static bool is_understood(const etwkit_profile *profile)
{
    const etwkit_remark *met = NULL;
    for (size_t i = 0; (met = etwkit_profile_remark_at(profile, i)) != NULL; i++) {
        if (met->kind == ETWKIT_REMARK_UNKNOWN && etwkit_node_def(met->node) == NULL) {
            return false;
        }
    }
    return true;
}

static etwkit_status check_resolved(profile_review *review)
{
    etwkit_context *context = review->check->context;
    review->scratch = etwkit_pool_new(context);
    if (review->scratch == NULL) {
        return etwkit_context_error(context)->status;
    }
    profile_check_inheritance(review);
    profile_check_collectors(review);
    profile_check_buffers(review);
    profile_check_system(review);
    etwkit_status status = etwkit_pool_status(review->scratch);
    etwkit_pool_free(review->scratch);
    return status;
}

static etwkit_status check_profile(profile_review *review)
{
    etwkit_profile *profile = NULL;
    etwkit_status status = etwkit_profile_resolve(review->check->profiles, review->node, &profile);
    if (status == ETWKIT_ERROR_NOT_FOUND || status == ETWKIT_ERROR_DAMAGED) {
        return ETWKIT_OK; /* the cause has been reported where it is written */
    }
    if (status == ETWKIT_OK && is_understood(profile)) {
        review->profile = profile;
        status = check_resolved(review);
    }
    etwkit_profile_free(profile);
    return status;
}

static etwkit_status run(const etwkit_check *check)
{
    profile_review review = {
        .check = check,
        .reported = etwkit_map_new(check->pool),
        .kernel_drivers = profile_index_kernel_drivers(check->pool),
    };
    check_as_written(&review);
    etwkit_status status = etwkit_pool_status(check->pool);
    for (size_t i = 0; status == ETWKIT_OK; i++) {
        review.node = etwkit_profiles_runnable(check->profiles, i);
        if (review.node == NULL) {
            break;
        }
        status = etwkit_pool_outcome(check->pool, check_profile(&review));
    }
    return status;
}

#define ADDRESS(rule) &(rule),

const etwkit_checker validate_profile_checker = {
    .size = sizeof(etwkit_checker),
    .kind = ETWKIT_DOCUMENT_PROFILES,
    .rules = (const etwkit_rule *const[]){PROFILE_RULES(ADDRESS) NULL},
    .run = run,
};
