/* Why schemas in a trace could not be used. */
#include "trace/schema/catalog.h"

#include "base/context.h"

#include <stdio.h>

static const char *describe(etwkit_catalog *catalog, const char *what, const etwkit_guid *provider,
                            const char *why, bool *is_new)
{
    char guid[ETWKIT_GUID_TEXT_SIZE];
    char text[2 * EK_MESSAGE_SIZE];
    snprintf(text, sizeof text, "%s of provider %s is not used: %s", what,
             etwkit_guid_format(provider, guid), why);
    return ek_catalog_intern(catalog, text, strlen(text), is_new);
}

void ek_catalog_complain(etwkit_catalog *catalog, const char *what, const etwkit_guid *provider,
                         const char *why)
{
    bool is_new = false;
    const char *problem = describe(catalog, what, provider, why, &is_new);
    if (is_new) {
        (void)ETWKIT_APPEND(catalog->pool, &catalog->problems, problem);
    }
}

static void open_gap(etwkit_catalog *catalog, ek_provider *provider)
{
    provider->gap_problem = describe(catalog, "the embedded manifest", &provider->guid,
                                     "some of its chunks are not in the trace", NULL);
    if (ETWKIT_APPEND(catalog->pool, &catalog->gaps, provider)) {
        provider->gap_place = catalog->gaps.count;
    }
}

static void close_gap(etwkit_catalog *catalog, ek_provider *provider)
{
    ek_provider *last = catalog->gaps.items[--catalog->gaps.count];
    catalog->gaps.items[provider->gap_place - 1] = last;
    last->gap_place = provider->gap_place;
    provider->gap_place = 0;
}

/* A missing chunk is no loss if another process sent the whole manifest, or the caller has it. */
void ek_catalog_review_gap(etwkit_catalog *catalog, ek_provider *provider)
{
    const bool has_gap = provider->open_sendings > 0 && !provider->known.is_complete;
    if (has_gap && provider->gap_place == 0) {
        open_gap(catalog, provider);
    } else if (!has_gap && provider->gap_place > 0) {
        close_gap(catalog, provider);
    }
}

const char *etwkit_catalog_problem(const etwkit_catalog *catalog, size_t index)
{
    if (index < catalog->problems.count) {
        return catalog->problems.items[index];
    }
    index -= catalog->problems.count;
    return index < catalog->gaps.count ? catalog->gaps.items[index]->gap_problem : NULL;
}
