/* Totals, unions, percentiles and groups. */
#include "regions/statistics.h"

#include "regions/sort.h"

const measure roi_measures[MEASURE_COUNT] = {
    {"total", "Total", "sum_ns", offsetof(statistics, sum_ns)},
    {"union", "Union", "union_ns", offsetof(statistics, union_ns)},
    {"mean", "Mean", "mean_ns", offsetof(statistics, mean_ns)},
    {"min", NULL, "min_ns", offsetof(statistics, min_ns)},
    {"p50", "p50", "p50_ns", offsetof(statistics, p50_ns)},
    {"p95", "p95", "p95_ns", offsetof(statistics, p95_ns)},
    {"p99", "p99", "p99_ns", offsetof(statistics, p99_ns)},
    {"max", "Max", "max_ns", offsetof(statistics, max_ns)},
};

static bool is_shorter(const void *a, const void *b)
{
    return duration_of(a) < duration_of(b);
}

/* Release it with etwkit_pool_release. NULL if there are none, or if the pool fails. */
static instance **sorted_copy(etwkit_pool *pool, instance *const *items, size_t count,
                              precedes_function *precedes)
{
    size_t capacity = 0;
    instance **copy =
        count > 0 ? etwkit_pool_grow(pool, NULL, &capacity, count, sizeof *copy) : NULL;
    if (copy != NULL) {
        memcpy(copy, items, count * sizeof *copy);
        roi_sort(pool, copy, count, precedes);
    }
    return copy;
}

static uint64_t ranked(instance *const *by_duration, size_t count, uint32_t millionths)
{
    const uint64_t whole = UINT64_C(100) * PARTS_PER_PERCENT;
    uint64_t rank = ((uint64_t)count * millionths + whole - 1) / whole;
    return duration_of(by_duration[rank > 0 ? rank - 1 : 0]);
}

static uint64_t union_of(instance *const *items, size_t count)
{
    uint64_t covered = 0;
    int64_t reached = INT64_MIN;
    for (size_t i = 0; i < count; i++) {
        int64_t start = items[i]->ends[START].time_ns;
        int64_t stop = items[i]->ends[STOP].time_ns;
        if (stop > reached) {
            covered += (uint64_t)stop - (uint64_t)(start > reached ? start : reached);
            reached = stop;
        }
    }
    return covered;
}

/* The mean is summed in shares, so that it is right even where the sum overflows. */
static void add_up(instance *const *items, size_t count, statistics *totals)
{
    uint64_t remainders = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t duration = duration_of(items[i]);
        totals->sum_ns =
            duration > UINT64_MAX - totals->sum_ns ? UINT64_MAX : totals->sum_ns + duration;
        totals->mean_ns += duration / count;
        remainders += duration % count;
    }
    totals->mean_ns += remainders / count;
}

statistics roi_measure(etwkit_pool *pool, instance *const *items, size_t count)
{
    statistics totals = {.count = count, .union_ns = union_of(items, count)};
    instance **by_duration = sorted_copy(pool, items, count, is_shorter);
    if (by_duration != NULL) {
        add_up(items, count, &totals);
        totals.min_ns = duration_of(by_duration[0]);
        totals.p50_ns = ranked(by_duration, count, 50 * PARTS_PER_PERCENT);
        totals.p95_ns = ranked(by_duration, count, 95 * PARTS_PER_PERCENT);
        totals.p99_ns = ranked(by_duration, count, 99 * PARTS_PER_PERCENT);
        totals.max_ns = duration_of(by_duration[count - 1]);
    }
    etwkit_pool_release(pool, by_duration);
    return totals;
}

uint64_t roi_percentile(etwkit_pool *pool, const instance_list *instances, uint32_t millionths)
{
    instance **by_duration = sorted_copy(pool, instances->items, instances->count, is_shorter);
    uint64_t duration = by_duration != NULL ? ranked(by_duration, instances->count, millionths) : 0;
    etwkit_pool_release(pool, by_duration);
    return duration;
}

static bool name_precedes(const void *a, const void *b)
{
    const char *first = ((const instance *)a)->name;
    const char *second = ((const instance *)b)->name;
    return first != second && second != NULL && (first == NULL || strcmp(first, second) < 0);
}

static int64_t process_rank(const instance *timed)
{
    return timed->ends[START].has_pid ? (int64_t)timed->ends[START].pid : -1;
}

static bool process_precedes(const void *a, const void *b)
{
    return process_rank(a) < process_rank(b);
}

static bool has_larger_total(const void *a, const void *b)
{
    return ((const instance_group *)a)->totals.sum_ns > ((const instance_group *)b)->totals.sum_ns;
}

group_list roi_group(etwkit_pool *pool, const instance_list *instances, grouping by)
{
    precedes_function *precedes = by == GROUP_BY_NAME ? name_precedes : process_precedes;
    instance **sorted = sorted_copy(pool, instances->items, instances->count, precedes);
    group_list groups = {0};
    for (size_t begin = 0, end = 0; sorted != NULL && begin < instances->count; begin = end) {
        while (end < instances->count && !precedes(sorted[begin], sorted[end])) {
            end++;
        }
        instance_group *group = etwkit_pool_alloc(pool, 1, sizeof *group);
        if (group == NULL || !ETWKIT_APPEND(pool, &groups, group)) {
            break;
        }
        *group = (instance_group){sorted[begin], roi_measure(pool, sorted + begin, end - begin)};
    }
    etwkit_pool_release(pool, sorted);
    roi_sort(pool, groups.items, groups.count, has_larger_total);
    return groups;
}
