/* An effective profile as JSON: what most readers want, and then every setting. */
#include "export/formats.h"
#include "export/settings.h"

static void put_setting(json_writer *json, const char *key, placed_setting placed);

/* NOLINTNEXTLINE(misc-no-recursion): settings nest no deeper than the grammar */
static void put_members(json_writer *json, const char *key, setting_walk walk)
{
    if (!setting_walk_next(&walk)) {
        return;
    }
    json_begin_array(json, key);
    do {
        put_setting(json, NULL, walk.at);
    } while (setting_walk_next(&walk));
    json_end_array(json);
}

/* NOLINTNEXTLINE(misc-no-recursion): settings nest no deeper than the grammar */
static void put_setting(json_writer *json, const char *key, placed_setting placed)
{
    const etwkit_setting *setting = placed.setting;
    json_begin_object(json, key);
    json_put_text(json, "element", etwkit_setting_name(setting));
    if (etwkit_setting_builtin(setting) != NULL) {
        json_put_text(json, "builtin", etwkit_setting_builtin(setting));
    }
    if (etwkit_setting_operation(setting) != ETWKIT_OPERATION_SET) {
        json_put_text(json, "operation", setting_operation_name(etwkit_setting_operation(setting)));
    }
    json_begin_object(json, "attributes");
    const char *name = NULL;
    for (size_t i = 0; (name = setting_attribute_name(setting, i)) != NULL; i++) {
        if (etwkit_setting_get(setting, name) != NULL) {
            export_json_value(json, name, setting_attribute_def(setting, i),
                              etwkit_setting_get(setting, name));
        }
    }
    json_end_object(json);
    put_members(json, "removed", setting_walk_removed(placed));
    put_members(json, "children", setting_walk_members(placed));
    json_end_object(json);
}

static void put_if_known(json_writer *json, const char *key, bool is_known, uint64_t value)
{
    if (is_known) {
        json_put_unsigned(json, key, value);
    } else {
        json_put_null(json, key);
    }
}

static void put_provider(json_writer *json, const etwkit_profile_provider *provider)
{
    json_begin_object(json, NULL);
    json_put_text(json, "id", provider->id);
    json_put_text(json, "name", provider->name);
    if (provider->naming != ETWKIT_NAMING_UNKNOWN) {
        json_put_guid(json, "guid", &provider->guid);
    } else {
        json_put_null(json, "guid");
    }
    put_if_known(json, "level", provider->level_is_known, provider->level);
    if (provider->keywords_are_known) {
        json_put_mask(json, "keywords", provider->keywords);
    } else {
        json_put_null(json, "keywords");
    }
    json_put_boolean(json, "stack", provider->stack);
    json_put_boolean(json, "non_paged_memory", provider->non_paged);
    json_put_boolean(json, "capture_state_only", provider->capture_state_only);
    json_end_object(json);
}

static void put_values(json_writer *json, const char *key, const etwkit_setting *const *settings)
{
    json_begin_array(json, key);
    for (; *settings != NULL; settings++) {
        json_put_text(json, NULL, etwkit_setting_get(*settings, "Value"));
    }
    json_end_array(json);
}

static void put_buffers(json_writer *json, const etwkit_profile_collector *collector)
{
    if (!collector->buffers_are_known) {
        json_put_null(json, "buffers");
        return;
    }
    json_begin_object(json, "buffers");
    json_put_unsigned(json, "size_kb", collector->buffer_kb);
    bool is_per_cpu = collector->kind == ETWKIT_COLLECTOR_HYPERVISOR;
    const char *count = is_per_cpu ? "count_per_cpu" : "count";
    json_put_real(json, collector->buffers_are_percent ? "percent_of_memory" : count,
                  collector->buffers);
    if (collector->maximum_mb > 0) {
        json_put_real(json, "maximum_mb", (double)collector->maximum_mb);
    }
    uint64_t bytes = 0;
    bool is_known = setting_buffer_bytes(collector, &bytes);
    put_if_known(json, "bytes", is_known, bytes);
    json_end_object(json);
}

static void put_collector(json_writer *json, const etwkit_profile_collector *collector)
{
    json_begin_object(json, NULL);
    json_put_text(json, "id", collector->id);
    json_put_text(json, "kind", setting_collector_kind(collector->kind));
    json_put_text(json, "name", collector->name);
    json_put_boolean(json, "partial", collector->is_partial);
    put_buffers(json, collector);
    if (collector->kind == ETWKIT_COLLECTOR_SYSTEM) {
        put_values(json, "keywords", collector->keywords);
        put_values(json, "stacks", collector->stacks);
    }
    json_begin_array(json, "providers");
    for (size_t i = 0; collector->providers[i] != NULL; i++) {
        put_provider(json, collector->providers[i]);
    }
    json_end_array(json);
    json_end_object(json);
}

/* NOLINTNEXTLINE(misc-no-recursion): settings nest no deeper than the grammar */
static void put_builtins(json_writer *json, etwkit_map *seen, placed_setting placed)
{
    const char *id = etwkit_setting_builtin(placed.setting);
    if (id != NULL && etwkit_map_add(seen, id, id) == NULL) {
        json_put_text(json, NULL, id);
    }
    for (setting_walk walk = setting_walk_members(placed); setting_walk_next(&walk);) {
        put_builtins(json, seen, walk.at);
    }
}

void export_profile_json(json_writer *json, etwkit_pool *pool, const etwkit_profile *profile)
{
    const etwkit_setting *settings = etwkit_profile_settings(profile);
    json_begin_object(json, "profile");
    json_put_text(json, "id", etwkit_setting_get(settings, "Id"));
    json_put_text(json, "name", etwkit_setting_get(settings, "Name"));
    json_put_text(json, "description", etwkit_setting_get(settings, "Description"));
    json_put_text(json, "detail_level", etwkit_setting_get(settings, "DetailLevel"));
    json_put_text(json, "logging_mode", etwkit_setting_get(settings, "LoggingMode"));
    json_begin_array(json, "not_expanded");
    put_builtins(json, etwkit_map_new(pool), setting_as_defined(settings));
    json_end_array(json);
    json_begin_array(json, "collectors");
    const etwkit_profile_collector *collector = NULL;
    for (size_t i = 0; (collector = etwkit_profile_collector_at(profile, i)) != NULL; i++) {
        put_collector(json, collector);
    }
    json_end_array(json);
    put_setting(json, "settings", setting_as_defined(settings));
    json_end_object(json);
}
