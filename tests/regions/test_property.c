/* Random regions on random traces give what the naive evaluator gives. */
#include "naive.h"
#include "scene.h"

#include <string.h>

enum {
    ROUNDS = 100
};

static int draw(uint64_t *seed, int bound)
{
    return (int)random_below(seed, (uint64_t)bound);
}

static bool one_in(uint64_t *seed, int chances)
{
    return draw(seed, chances) == 0;
}

static model_tie draw_tie(uint64_t *seed)
{
    const int bits = draw(seed, 8) * !one_in(seed, 3);
    return (model_tie){bits & 1, bits & 2, bits & 4};
}

static model_endpoint draw_endpoint(uint64_t *seed, model_origin origin, int earlier)
{
    static const char *const parts[] = {"a", "ab", "c"};
    model_endpoint drawn = {.origin = origin};
    drawn.id = 1 + draw(seed, 3);
    drawn.version = one_in(seed, 3) ? draw(seed, 2) : ANY;
    drawn.key = one_in(seed, 4) ? draw(seed, 2) : ANY;
    drawn.part = one_in(seed, 4) ? parts[draw(seed, COUNT_OF(parts))] : NULL;
    drawn.lacks = one_in(seed, 2);
    drawn.target = origin == ON_REGION ? draw(seed, earlier) : 0;
    drawn.target_end = draw(seed, 2);
    return drawn;
}

static model_origin draw_origin(uint64_t *seed, int earlier, bool may_be_duration)
{
    if (earlier > 0 && one_in(seed, 5)) {
        return ON_REGION;
    }
    return may_be_duration && one_in(seed, 6) ? ON_DURATION : ON_EVENT;
}

static void draw_region(uint64_t *seed, model_region *region, int earlier)
{
    const model_origin start = draw_origin(seed, earlier, true);
    const model_origin stop = draw_origin(seed, earlier, start != ON_DURATION);
    region->start_count = one_in(seed, 3) ? 2 : 1;
    for (size_t i = 0; i < region->start_count; i++) {
        region->starts[i] = draw_endpoint(seed, start, earlier);
    }
    region->stop = draw_endpoint(seed, stop, earlier);
    region->match = draw_tie(seed);
    if (earlier > 0 && stop == ON_EVENT && region[-1].stop.origin == ON_EVENT && one_in(seed, 2)) {
        region->stop = region[-1].stop; /* such regions share their stops */
        region->match = region[-1].match;
    }
    region->match.key &= start != ON_REGION && stop != ON_REGION;
    region->filter_target = earlier > 0 && one_in(seed, 4) ? draw(seed, earlier) : ANY;
    region->filter_type = draw(seed, 6);
    region->is_child = earlier % 2 == 1 && one_in(seed, 2);
    region->parent_tie = draw_tie(seed);
    region->nests_itself = one_in(seed, 3);
    region->self_tie = draw_tie(seed);
}

static void draw_events(uint64_t *seed, model *world, buffer *script)
{
    static const char *const tags[] = {"a", "ab", "cab", "x"};
    int time = 1;
    for (model_event *event = world->events; event < world->events + MODEL_EVENTS; event++) {
        event->time = time += draw(seed, 3);
        event->id = 1 + draw(seed, 3);
        event->version = draw(seed, 2);
        event->pid = 1 + draw(seed, 2);
        event->tid = 1 + draw(seed, 2);
        event->key = draw(seed, 2);
        event->span = draw(seed, 20);
        event->tag = tags[draw(seed, COUNT_OF(tags))];
        buffer_format(script, "%d #%d v%d p%d t%d Key:u=%d Span:q=%d Tag:s=%s\n", event->time,
                      event->id, event->version, event->pid, event->tid, event->key, event->span,
                      event->tag);
    }
}

/* Region i is named R(i + 1), since R0's GUID is the root's. */
#define GUID_FORMAT "{00000000-0000-4000-8000-00000000000%d}"

static void write_endpoint(buffer *xml, const char *side, const model_endpoint *endpoint)
{
    buffer_format(xml, "<%s>", side);
    if (endpoint->origin == ON_REGION) {
        buffer_format(xml, "<Region RegionGuid='" GUID_FORMAT "' Endpoint='%s'/></%s>",
                      endpoint->target + 1, endpoint->target_end == 0 ? "Start" : "Stop", side);
        return;
    }
    buffer_format(xml, "<%s " PROVIDER "Id='%d'",
                  endpoint->origin == ON_EVENT ? "Event" : "Duration Duration='Span'",
                  endpoint->id);
    if (endpoint->version != ANY) {
        buffer_format(xml, " Version='%d'", endpoint->version);
    }
    buffer_format(xml, "/>");
    if (endpoint->part != NULL) {
        buffer_format(xml, IF_IT("Tag", "%s", "%s"), endpoint->part,
                      endpoint->lacks ? "DoesNotContain" : "Contains");
    }
    if (endpoint->key != ANY) {
        buffer_format(xml, IF("Key", "%d"), endpoint->key);
    }
    buffer_format(xml, "</%s>", side);
}

static void write_tie(buffer *xml, const char *name, model_tie tie)
{
    buffer_format(xml, "<%s PID='%d' TID='%d'>%s</%s>", name, tie.pid, tie.tid,
                  tie.key ? PAYLOAD("Key") : "", name);
}

static void open_region(buffer *xml, const model *world, int index)
{
    static const char *const types[] = {"In", "Out", "InPost", "OutPost", "InPrev", "OutPrev"};
    const model_region *region = &world->regions[index];
    buffer_format(xml, "<Region Guid='" GUID_FORMAT "' Name='R%d'>", index + 1, index + 1);
    for (size_t i = 0; i < region->start_count; i++) {
        write_endpoint(xml, "Start", &region->starts[i]);
    }
    write_endpoint(xml, "Stop", &region->stop);
    buffer_format(xml, "<Match>");
    write_tie(xml, "Event", region->match);
    write_tie(xml, "Parent", region->parent_tie);
    if (region->nests_itself) {
        write_tie(xml, "SelfNest", region->self_tie);
    }
    buffer_format(xml, "</Match>");
    if (region->filter_target != ANY) {
        buffer_format(xml, "<Filter><Region RegionGuid='" GUID_FORMAT "' Type='%s'/></Filter>",
                      region->filter_target + 1, types[region->filter_type]);
    }
}

/* The last pair is written first, so that most references point forward. */
static void write_regions(buffer *xml, const model *world)
{
    for (int i = MODEL_REGIONS - 2; i >= 0; i -= 2) {
        const bool nests = world->regions[i + 1].is_child;
        open_region(xml, world, i);
        buffer_format(xml, "%s\n", nests ? "" : "</Region>");
        open_region(xml, world, i + 1);
        buffer_format(xml, "</Region>%s\n", nests ? "</Region>" : "");
    }
}

static void compare_region(shell *sh, const model_region *region, int index)
{
    const char name[] = {'R', (char)('1' + index), '\0'};
    buffer wanted = {0};
    buffer_add(&wanted, "", 0);
    for (int i = 0; i < region->count; i++) {
        const model_instance *instance = &region->instances[i];
        buffer_format(&wanted, "%s%d-%d", i > 0 ? " " : "", instance->ends[0].time,
                      instance->ends[1].time);
        if (instance->parent != ANY) {
            buffer_format(&wanted, "<R%d:%d", index + instance->is_in_sibling, instance->parent);
        } else {
            buffer_format(&wanted, "%s", region->is_child ? "<?" : "<Top:0");
        }
    }
    assert_nesting(sh, name, wanted.bytes);
    assert_int_equal(figure(sh, name, "starts_left_open"), region->starts_left_open);
    assert_int_equal(figure(sh, name, "stops_without_start"), region->stops_without_start);
    buffer_free(&wanted);
}

SCENE_TEST(agrees_with_the_naive_evaluator)
{
    static model world;
    uint64_t seed = 6;
    int instances = 0;
    for (int round = 0; round < ROUNDS; round++) {
        buffer script = {0};
        buffer xml = {0};
        memset(&world, 0, sizeof world);
        world.closes_oldest = round % 2 == 1;
        draw_events(&seed, &world, &script);
        for (int i = 0; i < MODEL_REGIONS; i++) {
            draw_region(&seed, &world.regions[i], i);
        }
        write_regions(&xml, &world);
        put_scene(sh, xml.bytes, script.bytes);
        buffer_free(&script);
        buffer_free(&xml);

        naive_evaluate(&world);
        assert_int_equal(RUN(sh, "regions", SCENE, AS_JSON, "--pairing",
                             world.closes_oldest ? "oldest" : "newest"),
                         ETWKIT_EXIT_DONE);
        for (int i = 0; i < MODEL_REGIONS; i++) {
            compare_region(sh, &world.regions[i], i);
            instances += world.regions[i].count;
        }
    }
    assert_true(instances > 10 * ROUNDS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(agrees_with_the_naive_evaluator)};
    return cmocka_run_group_tests(tests, scene_set_up, scene_tear_down);
}
