/*
 * The evaluator's state. An event passes through these stages, and none loops over the regions:
 *
 *   selectors.c   its provider, id, version, opcode and name lead to the selectors that take it
 *   gates.c       its payload leads from there to the endpoints whose conditions it meets
 *   stream.c      each such endpoint makes a mark: a start or a stop, with its match key
 *   pairing.c     marks with equal keys become instances
 *
 * After the trace, finish.c evaluates what depends on other regions, nesting.c finds parents, and
 * explain.c says why a region is empty.
 *
 * Failures latch: a function that cannot do its work skips it, and roi_status tells.
 */
#ifndef ETWKIT_REGIONS_EVALUATOR_H
#define ETWKIT_REGIONS_EVALUATOR_H

#include "regions/evaluate.h"
#include "regions/evaluate/fields.h"
#include "regions/evaluate/gates.h"
#include "regions/evaluate/pairing.h"
#include "regions/evaluate/selectors.h"

enum {
    MAX_ALTERNATIVES = 64 /* further Starts share the last bit of instance.alternatives */
};

/* A filter, and when its trigger occurred. */
typedef struct trigger {
    const etwkit_filter *filter;
    bool occurred;
    int64_t first_ns;
    int64_t last_ns;
    uint64_t dropped;
} trigger;

typedef enum listener_role {
    LISTENER_START,
    LISTENER_STOP,
    LISTENER_TRIGGER
} listener_role;

/* What wants the events that pass a gate. */
struct listener {
    listener *next;
    listener_role role;
    region_plan *plan;   /* for a start */
    uint64_t bit;        /* likewise: which alternative */
    stop_group *group;   /* for a stop */
    field_use *duration; /* for a start or a stop; NULL unless it is a Duration */
    uint64_t multiplier;
    trigger *trigger;
};

/* How a Parent or a SelfNest is judged. Its activity and payload are among the plans' traits. */
typedef struct nesting_plan {
    bool same_process;
    bool same_thread;
    bool has_traits;
    size_t inner_trait;
    size_t outer_trait;
} nesting_plan;

/* A mark that waits to be put in order. A duration's own time is not its place in the trace. */
typedef struct timed_mark {
    int64_t time_ns;
    mark mark;
    bool goes_first; /* among those of its time */
} timed_mark;

struct region_plan {
    region *result;
    bool is_deferred; /* an endpoint is on a region, so its marks wait until that is known */
    bool has_duration;
    gate **gates[2]; /* by side and alternative; NULL for one that selects no events */
    key_plan start_key;
    stop_group *stops;
    trigger *triggers;             /* one for each filter */
    const field_use *durations[2]; /* by side: the last alternative that is one, or NULL */
    field_use *name_field;
    const etwkit_region_naming *region_naming; /* NULL also if its relation is not known */
    nesting_plan in_parent;
    nesting_plan in_self;

    /* What nesting needs of the events. An instance keeps a number for each, or 0 if it has none.
     */
    ETWKIT_VECTOR(key_plan) traits;

    ETWKIT_VECTOR(const timed_mark *) marks; /* if it is deferred */
    uint64_t opened;
    uint64_t closed;
    uint64_t stops_before;  /* its group's count when it last had nothing open */
    uint64_t misses_before; /* likewise */
    uint64_t start_stamp;   /* the latest event that started it, and by which alternatives */
    uint64_t start_bits;
    uint64_t events_at_both_ends;
    bool is_finished;
    instance span; /* of its instances, once it is finished */
};

struct evaluator {
    trace_input *input;
    etwkit_context *context;
    etwkit_pool *pool;
    etwkit_status status; /* the first failure outside `pool` */
    results *out;
    region_plan *plans; /* by region.number */
    bool closes_oldest;

    pattern_engine *patterns;
    etwkit_map *compiled;   /* patterns, by use and text */
    etwkit_map *shared;     /* stop groups and traits, by what defines them */
    etwkit_map *stop_lists; /* by their gates */
    etwkit_map *names;      /* of instances */
    etwkit_map *trait_ids;  /* by their keys */
    selector_index selectors;
    gate_index gates;
    waiting_room waiting;
    ETWKIT_VECTOR(field_use *) fields;
    size_t names_compared;

    event_view current;
    ETWKIT_VECTOR(const listener *) heard; /* of the current event */
    key_bytes key;                         /* of the current mark */
    key_bytes scratch;                     /* for one look-up; any call may overwrite it */
};

static inline etwkit_status roi_status(const evaluator *run)
{
    return etwkit_pool_outcome(run->pool, run->status);
}

/* Latches a failure. Returns whether `status` is ETWKIT_OK. */
static inline bool roi_ok(evaluator *run, etwkit_status status)
{
    if (run->status == ETWKIT_OK) {
        run->status = status;
    }
    return status == ETWKIT_OK;
}

/* For what one step needs. NULL on failure, which latches. */
static inline etwkit_pool *roi_new_pool(evaluator *run)
{
    etwkit_pool *pool = etwkit_pool_new(run->context);
    if (pool == NULL) {
        roi_ok(run, etwkit_context_error(run->context)->status);
    }
    return pool;
}

#define NEW(run, type) ((type *)etwkit_pool_alloc((run)->pool, 1, sizeof(type)))

/* The plan of a region in the same file as `from`. NULL if `target` is. */
static inline region_plan *plan_of(region_plan *from, const etwkit_region *target)
{
    return target != NULL ? from - from->result->definition->index + target->index : NULL;
}

static inline size_t endpoint_count(const etwkit_region *definition, etwkit_side side)
{
    return side == START ? definition->start_count : definition->stop_count;
}

static inline const etwkit_endpoint *endpoint_at(const etwkit_region *definition, etwkit_side side,
                                                 size_t index)
{
    return side == START ? definition->starts[index] : definition->stops[index];
}

static inline uint64_t alternative_bit(size_t index)
{
    return UINT64_C(1) << (index < MAX_ALTERNATIVES ? index : MAX_ALTERNATIVES - 1);
}

/* Whether a tie, which may be NULL, compares what only an event has. */
static inline bool needs_events(const etwkit_tie *tie)
{
    return tie != NULL && (tie->same_activity || tie->pair_count > 0);
}

static inline const char *side_name(etwkit_side side)
{
    return side == START ? "start" : "stop";
}

/* review.c: remarks on a file, and on a region. `text` is NULL if the pool has failed. */
void roi_remark(evaluator *run, const regions_file *file, const etwkit_node *node, bool is_error,
                const char *text);
void roi_review_file(evaluator *run, const regions_file *file);
void roi_review_region(evaluator *run, region_plan *plan);

#define WARN(run, file, node, ...)                                                                 \
    roi_remark(run, file, node, false, etwkit_pool_format((run)->pool, __VA_ARGS__))
#define REFUSE(run, file, node, ...)                                                               \
    roi_remark(run, file, node, true, etwkit_pool_format((run)->pool, __VA_ARGS__))

/* stream.c: gives an instance the name and traits that the current event has for it. */
void roi_describe(evaluator *run, region_plan *plan, etwkit_side side, instance *described);

/* The steps after the trace, in this order. */
void roi_finish(evaluator *run);
void roi_nest(evaluator *run);
void roi_explain(evaluator *run);

#endif
