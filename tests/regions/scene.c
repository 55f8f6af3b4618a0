/* Puts scenes, evaluates them, and reads the results back. */
#include "scene.h"

#include <string.h>

int scene_set_up(void **state)
{
    *state = shell_new();
    return 0;
}

int scene_tear_down(void **state)
{
    shell_free(*state);
    return 0;
}

void put_regions(shell *sh, const char *path, const char *regions)
{
    buffer xml = {0};
    buffer_format(
        &xml,
        "<InstrumentationManifest><Instrumentation><Regions>"
        "<RegionRoot Guid='" GUID(0) "' Name='Top'>\n%s</RegionRoot>"
                                     "</Regions></Instrumentation></InstrumentationManifest>",
        regions);
    shell_put(sh, path, xml.bytes);
    buffer_free(&xml);
}

void put_trace(shell *sh, const char *path, trace_bytes trace)
{
    shell_put_bytes(sh, path, trace.bytes, trace.length);
    trace_bytes_free(&trace);
}

void put_scene(shell *sh, const char *regions, const char *script)
{
    put_regions(sh, "r.xml", regions);
    put_trace(sh, "t.etl", script_trace(script));
}

void play(shell *sh, const char *regions, const char *script)
{
    put_scene(sh, regions, script);
    if (RUN(sh, "regions", SCENE, AS_JSON) != ETWKIT_EXIT_DONE) {
        fail_msg("%s", sh->err.bytes);
    }
}

static json_int_t number_in(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    assert_true(json_is_integer(value));
    return json_integer_value(value);
}

static const char *name_of(const json_t *object)
{
    return json_string_value(json_object_get(object, "name"));
}

json_t *region_named(shell *sh, const char *name)
{
    json_t *regions = shell_json(sh, "regions");
    for (size_t i = 0; i < json_array_size(regions); i++) {
        if (strcmp(name_of(json_array_get(regions, i)), name) == 0) {
            return json_array_get(regions, i);
        }
    }
    fail_msg("no region is named %s", name);
    return NULL;
}

json_int_t figure(shell *sh, const char *name, const char *key)
{
    return number_in(region_named(sh, name), key);
}

static void spell_parent(shell *sh, const json_t *interval, buffer *text)
{
    const json_t *parent = json_object_get(interval, "parent");
    if (json_is_object(parent)) {
        const json_t *owner =
            json_array_get(shell_json(sh, "regions"), (size_t)number_in(parent, "region"));
        buffer_format(text, "<%s:%lld", name_of(owner), number_in(parent, "interval"));
    } else if (json_is_true(json_object_get(interval, "orphan"))) {
        buffer_format(text, "<?");
    }
}

buffer spell_instances(shell *sh, const char *name, bool parents)
{
    buffer text = {0};
    buffer_add(&text, "", 0);
    const json_t *intervals = json_object_get(region_named(sh, name), "intervals");
    assert_int_equal(json_array_size(intervals), figure(sh, name, "instances"));
    for (size_t i = 0; i < json_array_size(intervals); i++) {
        const json_t *interval = json_array_get(intervals, i);
        buffer_format(&text, "%s%lld-%lld", i > 0 ? " " : "", number_in(interval, "start_ns"),
                      number_in(interval, "stop_ns"));
        if (name_of(interval) != NULL) {
            buffer_format(&text, "=%s", name_of(interval));
        }
        if (parents) {
            spell_parent(sh, interval, &text);
        }
    }
    return text;
}

void check_instances(shell *sh, const char *name, bool parents, const char *wanted,
                     const char *file, int line)
{
    buffer text = spell_instances(sh, name, parents);
    _assert_string_equal(text.bytes, wanted, file, line);
    buffer_free(&text);
}
