/*
 * Finds which win:Stop event of a provider ends which win:Start event. The two always have the same
 * task, or none. Each way to pair them takes what those before it have left.
 */
#include <ctype.h>
#include <strings.h>

#include "export/from_manifest.h"

enum {
    OPCODE_START = 1,
    OPCODE_STOP = 2
};

typedef struct endpoint {
    const etwkit_manifest_event *event;
    const char *stem; /* its name without "Start" or "Stop"; NULL if it has none */
    const struct endpoint *partner;
} endpoint;

typedef ETWKIT_VECTOR(endpoint) endpoint_list;

/* The endpoints that share a key. They pair if there is just one of each kind. */
typedef struct gathering {
    endpoint *latest[2]; /* a start and a stop */
    size_t counts[2];
} gathering;

/* NULL if this way does not apply to the endpoint. */
typedef const char *key_function(etwkit_pool *pool, const endpoint *point);

static bool is_stop(const endpoint *point)
{
    return point->event->descriptor.opcode == OPCODE_STOP;
}

/* The length of `name` without a suffix such as _V2. */
static size_t without_version(const char *name)
{
    size_t length = strlen(name);
    size_t digits = length;
    while (digits > 0 && isdigit((unsigned char)name[digits - 1])) {
        digits--;
    }
    bool has_suffix = digits < length && digits > 2 && strncasecmp(name + digits - 2, "_v", 2) == 0;
    return has_suffix ? digits - 2 : length;
}

/* The length of the word for a start or stop that `text` begins with, or 0. */
static size_t marker_length(const char *text)
{
    static const char *const markers[] = {"start", "stop", "begin", "end",
                                          "enter", "exit", "leave"};
    for (size_t i = 0; i < sizeof markers / sizeof *markers; i++) {
        if (strncasecmp(text, markers[i], strlen(markers[i])) == 0) {
            return strlen(markers[i]);
        }
    }
    return 0;
}

/* Whether a word of a symbol starts here, as in load_start, LOAD_START or LoadStart. */
static bool starts_word(const char *name, size_t at)
{
    return at == 0 || !isalpha((unsigned char)name[at - 1]) || isupper((unsigned char)name[at]);
}

/* Cuts the last marker, and any underscore beside it, out of a name. */
static const char *stem_of(etwkit_pool *pool, const char *name)
{
    size_t length = without_version(name);
    for (size_t at = length; at-- > 0;) {
        size_t after = at + marker_length(name + at);
        if (after > at && starts_word(name, at) &&
            (after == length || starts_word(name, after) || name[after] == '_')) {
            size_t before = at > 0 && name[at - 1] == '_' ? at - 1 : at;
            after += before == 0 && after < length && name[after] == '_';
            return etwkit_pool_format(pool, "%.*s%.*s", (int)before, name, (int)(length - after),
                                      name + after);
        }
    }
    return NULL;
}

static endpoint_list find_endpoints(etwkit_pool *pool, const etwkit_manifest_provider *provider)
{
    endpoint_list points = {0};
    etwkit_map *seen = etwkit_map_new(pool);
    for (size_t i = 0; i < provider->event_count; i++) {
        const etwkit_manifest_event *event = provider->events[i];
        const uint16_t key[] = {event->descriptor.id, event->descriptor.opcode};
        if (!event->has_id || event->earlier != NULL || event->not_logged ||
            (key[1] != OPCODE_START && key[1] != OPCODE_STOP)) {
            continue;
        }
        etwkit_slot *versions = etwkit_map_insert(seen, key, sizeof key);
        if (versions != NULL && versions->number++ == 0) {
            const char *name = event->schema->name;
            endpoint point = {event, name != NULL ? stem_of(pool, name) : NULL, NULL};
            (void)ETWKIT_APPEND(pool, &points, point);
        }
    }
    return points;
}

static const char *by_name(etwkit_pool *pool, const endpoint *point)
{
    return point->stem != NULL
               ? etwkit_pool_format(pool, "%d %s", point->event->descriptor.task, point->stem)
               : NULL;
}

static const char *by_task(etwkit_pool *pool, const endpoint *point)
{
    return etwkit_pool_format(pool, "%d", point->event->descriptor.task);
}

static const char *by_next_id(etwkit_pool *pool, const endpoint *point)
{
    const etwkit_descriptor *descriptor = &point->event->descriptor;
    return etwkit_pool_format(pool, "%d %d", descriptor->task, descriptor->id - is_stop(point));
}

static void pair_by(etwkit_pool *pool, const endpoint_list *points, key_function *key_of)
{
    etwkit_map *by_key = etwkit_map_new(pool);
    gathering *all = etwkit_pool_alloc(pool, points->count, sizeof *all);
    for (size_t i = 0; all != NULL && i < points->count; i++) {
        endpoint *point = &points->items[i];
        const char *key = point->partner == NULL ? key_of(pool, point) : NULL;
        etwkit_slot *slot = key != NULL ? etwkit_map_insert(by_key, key, strlen(key)) : NULL;
        if (slot != NULL) {
            gathering *met = slot->pointer != NULL ? slot->pointer : &all[i];
            slot->pointer = met;
            met->latest[is_stop(point)] = point;
            met->counts[is_stop(point)]++;
        }
    }
    for (size_t i = 0; all != NULL && i < points->count; i++) {
        if (all[i].counts[0] == 1 && all[i].counts[1] == 1) {
            all[i].latest[0]->partner = all[i].latest[1];
            all[i].latest[1]->partner = all[i].latest[0];
        }
    }
}

/* How many starts each task has. */
static etwkit_map *count_starts(etwkit_pool *pool, const endpoint_list *points)
{
    etwkit_map *starts = etwkit_map_new(pool);
    for (size_t i = 0; i < points->count; i++) {
        const uint16_t *task = &points->items[i].event->descriptor.task;
        etwkit_slot *count = etwkit_map_insert(starts, task, sizeof *task);
        if (count != NULL) {
            count->number += !is_stop(&points->items[i]);
        }
    }
    return starts;
}

/* The task's name where the pair has the task to itself. */
static const char *name_of(const etwkit_map *starts, const endpoint *start)
{
    const etwkit_schema *schema = start->event->schema;
    const etwkit_slot *count = etwkit_map_find(starts, &schema->task, sizeof schema->task);
    bool has_stem = start->stem != NULL && *start->stem != '\0';
    if (schema->task_name != NULL && (!has_stem || (count != NULL && count->number == 1))) {
        return schema->task_name;
    }
    return has_stem ? start->stem : "Activity";
}

event_pairs export_pair_events(etwkit_pool *pool, const etwkit_manifest_provider *provider)
{
    endpoint_list points = find_endpoints(pool, provider);
    pair_by(pool, &points, by_name);
    pair_by(pool, &points, by_next_id);
    pair_by(pool, &points, by_task);

    const etwkit_map *starts = count_starts(pool, &points);
    event_pairs found = {0};
    for (size_t i = 0; i < points.count; i++) {
        const endpoint *point = &points.items[i];
        if (point->partner == NULL) {
            (void)ETWKIT_APPEND(pool, &found.unpaired, point->event);
        } else if (!is_stop(point)) {
            event_pair pair = {point->event, point->partner->event, name_of(starts, point)};
            (void)ETWKIT_APPEND(pool, &found.pairs, pair);
        }
    }
    return found;
}
