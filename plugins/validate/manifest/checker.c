/* Runs the manifest rules. */
#include "validate/manifest/checker.h"

#include "validate/manifest/rules.h"

static void check_provider(manifest_review *review, const etwkit_manifest_provider *provider)
{
    review->provider = provider;
    manifest_check_message(review, provider->node, provider->message, NULL);
    manifest_claim_symbol(review->check, review->symbols, provider->node, provider->symbol);
    manifest_check_channels(review);
    manifest_check_items(review, provider->channels);
    manifest_check_items(review, provider->levels);
    manifest_check_items(review, provider->tasks);
    manifest_check_items(review, provider->opcodes);
    manifest_check_items(review, provider->keywords);
    manifest_check_items(review, provider->filters);
    manifest_check_maps(review);
    manifest_check_templates(review);
    manifest_check_events(review);
    etwkit_map_clear(review->symbols);
    etwkit_map_clear(review->undefined);
}

static etwkit_status run(const etwkit_check *check)
{
    manifest_review review = {
        .check = check,
        .symbols = etwkit_map_new(check->pool),
        .undefined = etwkit_map_new(check->pool),
        .wrong_bindings = etwkit_map_new(check->pool),
        .string_uses =
            etwkit_pool_alloc(check->pool, check->manifest->id_count, sizeof(string_use)),
    };
    if (review.string_uses == NULL) {
        return etwkit_pool_status(check->pool);
    }
    manifest_check_providers(check);
    for (size_t i = 0; i < check->manifest->provider_count; i++) {
        check_provider(&review, check->manifest->providers[i]);
    }
    manifest_check_items(&review, check->manifest->messages);
    manifest_check_strings(&review);
    manifest_check_counters(check);
    return ETWKIT_OK;
}

#define ADDRESS(rule) &(rule),

const etwkit_checker validate_manifest_checker = {
    .size = sizeof(etwkit_checker),
    .kind = ETWKIT_DOCUMENT_MANIFEST,
    .rules = (const etwkit_rule *const[]){MANIFEST_RULES(ADDRESS) NULL},
    .run = run,
};
