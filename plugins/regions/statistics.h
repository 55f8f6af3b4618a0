/* Figures over instances, whole or in groups. Failures latch in the pool. */
#ifndef ETWKIT_REGIONS_STATISTICS_H
#define ETWKIT_REGIONS_STATISTICS_H

#include <string.h>

#include "regions/results.h"

enum {
    PARTS_PER_PERCENT = 10000 /* percentiles are given in millionths */
};

/* One of the times in `statistics`, as the reports and budgets name it. */
typedef struct measure {
    const char *name;    /* in a budget */
    const char *heading; /* in text; NULL if it is not shown there */
    const char *key;     /* in JSON and CSV */
    size_t offset;
} measure;

enum {
    MEASURE_COUNT = 8
};

extern const measure roi_measures[MEASURE_COUNT];

static inline uint64_t measure_of(const statistics *totals, const measure *which)
{
    uint64_t value = 0;
    memcpy(&value, (const char *)totals + which->offset, sizeof value);
    return value;
}

/* `items` are sorted by start. */
statistics roi_measure(etwkit_pool *pool, instance *const *items, size_t count);

/* By nearest rank: the least duration that so many millionths of the instances do not exceed. */
uint64_t roi_percentile(etwkit_pool *pool, const instance_list *instances, uint32_t millionths);

typedef enum grouping {
    GROUP_BY_NAME,
    GROUP_BY_PROCESS,
    GROUPING_COUNT
} grouping;

typedef struct instance_group {
    const instance *first; /* has the name, or starts in the process */
    statistics totals;
} instance_group;

typedef ETWKIT_VECTOR(const instance_group *) group_list;

/* The largest total first. */
group_list roi_group(etwkit_pool *pool, const instance_list *instances, grouping by);

#endif
