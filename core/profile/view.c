/* Reads the collectors and providers out of a finished tree of settings. */
#include "base/text.h"
#include "profile/resolver.h"

static const char *id_of(const etwkit_setting *setting)
{
    const char *id = etwkit_setting_get(setting, "Id");
    return id != NULL ? id : "";
}

static size_t count_children(const etwkit_setting *parent)
{
    size_t count = 0;
    ETWKIT_EACH_SETTING(child, parent, NULL) {
        count++;
    }
    return count;
}

/* Providers. */

static void read_level(ek_resolver *resolver, etwkit_profile_provider *provider)
{
    const etwkit_setting *settings = provider->settings;
    const char *text = etwkit_setting_get(settings, "Level");
    uint64_t level = UINT8_MAX;
    if (text != NULL && (!etwkit_parse_number(text, &level) || level > UINT8_MAX)) {
        ek_resolver_fail(resolver, ETWKIT_ERROR_DAMAGED, etwkit_setting_source(settings, "Level"),
                         "Level", "is not a number from 0 to 255");
    }
    provider->level = (uint8_t)level;
    provider->level_is_known = text != NULL || settings->builtin == NULL;
}

static void read_keywords(etwkit_profile_provider *provider)
{
    const etwkit_setting *list = etwkit_setting_child(provider->settings, "Keywords");
    provider->keywords = etwkit_setting_child(list, NULL) != NULL ? 0 : UINT64_MAX;
    provider->keywords_are_known = !ek_setting_is_open(list != NULL ? list : provider->settings);
    ETWKIT_EACH_SETTING(keyword, list, NULL) {
        uint64_t mask = 0;
        if (!ek_parse_mask(etwkit_setting_get(keyword, "Value"), &mask)) {
            provider->keywords_are_known = false;
        }
        provider->keywords |= mask;
    }
}

static void read_provider(ek_resolver *resolver, etwkit_profile_provider *provider,
                          const etwkit_setting *settings)
{
    *provider = (etwkit_profile_provider){
        .settings = settings,
        .id = id_of(settings),
        .name = etwkit_setting_get(settings, "Name"),
        .stack = ek_is_true(etwkit_setting_get(settings, "Stack")),
        .non_paged = ek_is_true(etwkit_setting_get(settings, "NonPagedMemory")),
        .capture_state_only = ek_is_true(etwkit_setting_get(settings, "CaptureStateOnly")),
    };
    provider->naming = etwkit_provider_name_to_guid(provider->name, &provider->guid);
    read_level(resolver, provider);
    read_keywords(provider);
}

static void read_providers(ek_resolver *resolver, etwkit_profile_collector *collector)
{
    const etwkit_setting *list = etwkit_setting_child(collector->settings, "EventProviders");
    size_t count = count_children(list);
    etwkit_pool *pool = resolver->profile->pool;
    etwkit_profile_provider *provider = etwkit_pool_alloc(pool, count, sizeof *provider);
    const etwkit_profile_provider **next = etwkit_pool_alloc(pool, count + 1, sizeof *next);
    if (next == NULL) {
        return;
    }
    collector->providers = next;
    for (int defined = 0; defined <= 1; defined++) {
        ETWKIT_EACH_SETTING(settings, list, NULL) {
            if ((settings->definition != NULL) == defined) {
                read_provider(resolver, provider, settings);
                *next++ = provider++;
            }
        }
    }
}

/* Collectors. */

typedef struct value_set {
    etwkit_pool *pool;
    etwkit_map *seen;
    ETWKIT_VECTOR(const etwkit_setting *) members;
} value_set;

static void add_values(value_set *set, const etwkit_setting *list, const char *name)
{
    ETWKIT_EACH_SETTING(member, list, name) {
        const char *value = etwkit_setting_get(member, "Value");
        if (value != NULL && etwkit_map_add(set->seen, value, member) == NULL) {
            (void)ETWKIT_APPEND(set->pool, &set->members, member);
        }
    }
}

/* What a collector's system providers have in one list: each value once, the built-ins' first. */
static const etwkit_setting *const *unite(ek_resolver *resolver, const etwkit_setting *collector,
                                          const char *list, const char *plain, const char *custom)
{
    value_set set = {.pool = resolver->profile->pool, .seen = etwkit_map_new(resolver->scratch)};
    for (int defined = 0; defined <= 1; defined++) {
        ETWKIT_EACH_SETTING(provider, collector, "SystemProvider") {
            if ((provider->definition != NULL) == defined) {
                add_values(&set, etwkit_setting_child(provider, list), plain);
                add_values(&set, etwkit_setting_child(provider, list), custom);
            }
        }
    }
    (void)ETWKIT_APPEND(set.pool, &set.members, NULL);
    return set.members.items;
}

static bool is_partial(const etwkit_setting *collector)
{
    ETWKIT_EACH_SETTING(provider, collector, "SystemProvider") {
        if (provider->builtin != NULL) {
            return true;
        }
    }
    return ek_setting_is_open(collector);
}

/* Leaves `*value`, the default, alone if the collector states none. False if a built-in decides. */
static bool read_number(const etwkit_setting *collector, const etwkit_setting *number,
                        double *value)
{
    if (number == NULL) {
        return collector->builtin == NULL;
    }
    *value = (double)number->millionths / EK_MILLION;
    return !ek_setting_is_open(number);
}

static void read_buffers(etwkit_profile_collector *collector)
{
    const etwkit_setting *settings = collector->settings;
    const etwkit_setting *buffers = etwkit_setting_child(
        settings, collector->kind == ETWKIT_COLLECTOR_HYPERVISOR ? "BuffersPerCPU" : "Buffers");
    double size = EK_DEFAULT_BUFFER_KB;
    bool size_is_known = read_number(settings, etwkit_setting_child(settings, "BufferSize"), &size);
    collector->buffer_kb = size_is_known ? (uint64_t)size : 0;
    collector->buffers = EK_DEFAULT_BUFFERS;
    collector->buffers_are_known =
        read_number(settings, buffers, &collector->buffers) && size_is_known;
    collector->buffers_are_percent =
        ek_is_true(etwkit_setting_get(buffers, "PercentageOfTotalMemory"));
    if (collector->buffers_are_percent) {
        etwkit_parse_number(etwkit_setting_get(buffers, "MaximumBufferSpace"),
                            &collector->maximum_mb);
    }
}

static void read_collector(ek_resolver *resolver, const etwkit_setting *settings,
                           etwkit_collector_kind kind)
{
    etwkit_profile *profile = resolver->profile;
    etwkit_profile_collector *collector = etwkit_pool_alloc(profile->pool, 1, sizeof *collector);
    if (!ETWKIT_APPEND(profile->pool, &profile->collectors, collector) || collector == NULL) {
        return;
    }
    *collector = (etwkit_profile_collector){
        .settings = settings,
        .kind = kind,
        .id = id_of(settings),
        .name = etwkit_setting_get(settings, "Name"),
        .is_partial = is_partial(settings),
    };
    collector->keywords = unite(resolver, settings, "Keywords", "Keyword", "CustomKeyword");
    collector->stacks = unite(resolver, settings, "Stacks", "Stack", "CustomStack");
    read_providers(resolver, collector);
    read_buffers(collector);
}

/* NOLINTNEXTLINE(misc-no-recursion): the tree is no deeper than the grammar */
static void remark_on_builtins(ek_resolver *resolver, const etwkit_setting *setting)
{
    if (setting->builtin != NULL) {
        ek_resolver_remark(resolver,
                           (etwkit_remark){ETWKIT_REMARK_BUILTIN, setting->node, setting, NULL});
    }
    ETWKIT_EACH_SETTING(child, setting, NULL) {
        remark_on_builtins(resolver, child);
    }
}

void ek_read_view(ek_resolver *resolver)
{
    static const char *const names[] = {
        [ETWKIT_COLLECTOR_SYSTEM] = "SystemCollector",
        [ETWKIT_COLLECTOR_EVENT] = "EventCollector",
        [ETWKIT_COLLECTOR_HEAP] = "HeapEventCollector",
        [ETWKIT_COLLECTOR_HYPERVISOR] = "HypervisorEventCollector",
    };
    const etwkit_setting *root = &resolver->profile->settings;
    for (size_t kind = 0; kind < EK_COUNT(names); kind++) {
        ETWKIT_EACH_SETTING(collector, etwkit_setting_child(root, "Collectors"), names[kind]) {
            read_collector(resolver, collector, (etwkit_collector_kind)kind);
        }
    }
    remark_on_builtins(resolver, root);
}
