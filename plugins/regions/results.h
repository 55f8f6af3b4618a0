/* What evaluating regions gives: instances, counts and explanations. Reports read only this. */
#ifndef ETWKIT_REGIONS_RESULTS_H
#define ETWKIT_REGIONS_RESULTS_H

#include <etwkit/memory.h>
#include <etwkit/regions.h>
#include <etwkit/trace.h>

#define START ETWKIT_SIDE_START
#define STOP ETWKIT_SIDE_STOP

typedef struct regions_file {
    const char *name;
    etwkit_document *document;
    etwkit_regions *view;
} regions_file;

/* One end of an instance. */
typedef struct moment {
    int64_t time_ns;
    uint64_t tid;
    uint32_t pid;
    bool has_pid;
    bool has_tid;
    bool is_duration; /* until it is paired, `time_ns` is the distance from the other end */
} moment;

typedef struct instance instance;

struct instance {
    moment ends[2];   /* by etwkit_side */
    const char *name; /* or NULL */
    uint32_t *traits; /* see region_plan.traits */
    union {
        struct { /* while it lacks an end */
            instance *next;
            uint64_t alternatives; /* a bit for each Start that it has matched */
        };
        struct {
            const instance *parent; /* of its own region or of the enclosing one; or NULL */
            uint32_t region_number;
            uint32_t number;
        };
    };
};

/* Sorted by start; of two that start together, the longer is first. */
typedef ETWKIT_VECTOR(instance *) instance_list;

typedef struct statistics {
    uint64_t count;
    uint64_t sum_ns; /* stops growing at UINT64_MAX */
    uint64_t union_ns;
    uint64_t mean_ns;
    uint64_t min_ns;
    uint64_t p50_ns;
    uint64_t p95_ns;
    uint64_t p99_ns;
    uint64_t max_ns;
} statistics;

typedef struct region region;

struct region {
    const etwkit_region *definition;
    const regions_file *file;
    region *parent;
    const char *path; /* the names from the root down, joined by slashes */
    uint32_t number;  /* among the regions of all files */
    uint32_t depth;
    bool is_skipped; /* it could not be evaluated, and a remark says why */
    bool has_gap;    /* it rests on a skipped region, or on a field that was never decoded */

    instance_list instances;
    statistics totals;
    uint64_t starts_left_open;
    uint64_t stops_without_start;
    uint64_t starts_merged;     /* taken as a second record of an open start */
    uint64_t stops_with_choice; /* several starts were open, so the pairing order mattered */
    uint64_t filtered_out;
    uint64_t orphans; /* no instance of the enclosing region holds them */

    /* Why it is empty, or has starts left open. */
    ETWKIT_VECTOR(const char *) reasons;
};

typedef struct remark {
    const regions_file *file;
    etwkit_position position;
    const char *text;
    bool is_error;
} remark;

typedef struct results {
    region *regions; /* file by file, in document order */
    size_t region_count;
    ETWKIT_VECTOR(remark) remarks;
    size_t error_count;
} results;

static inline uint64_t duration_of(const instance *timed)
{
    return (uint64_t)timed->ends[STOP].time_ns - (uint64_t)timed->ends[START].time_ns;
}

/* The name for people. */
static inline const char *title_of(const region *named)
{
    const char *friendly = named->definition->friendly_name;
    return friendly != NULL && friendly[0] != '\0' ? friendly : named->definition->name;
}

/* Whether its instances should each lie in one of the enclosing region. */
static inline bool needs_parent(const region *child)
{
    return child->parent != NULL && !child->parent->definition->is_container;
}

static inline bool is_orphan(const region *owner, const instance *child)
{
    return needs_parent(owner) && child->parent == NULL;
}

#endif
