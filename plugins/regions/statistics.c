/* Totals, unions, percentiles and groups. */
#include "regions/statistics.h"

#include <string.h>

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

static const instance *instance_at(const void *item)
{
    return *(instance *const *)item;
}

static int compare_durations(const void *left, const void *right)
{
    return ETWKIT_ORDER(duration_of(instance_at(left)), duration_of(instance_at(right)));
}

/* Release it with etwkit_pool_release. NULL if there are none, or if the pool fails. */
static instance **sorted_copy(etwkit_pool *pool, instance *const *items, size_t count,
                              etwkit_compare_function *compare)
{
    size_t capacity = 0;
    instance **copy =
        count > 0 ? etwkit_pool_grow(pool, NULL, &capacity, count, sizeof *copy) : NULL;
    if (copy != NULL) {
        memcpy(copy, items, count * sizeof *copy);
        etwkit_pool_sort(pool, copy, count, sizeof *copy, compare);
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
    instance **by_duration = sorted_copy(pool, items, count, compare_durations);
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
    instance **by_duration =
        sorted_copy(pool, instances->items, instances->count, compare_durations);
    uint64_t duration = by_duration != NULL ? ranked(by_duration, instances->count, millionths) : 0;
    etwkit_pool_release(pool, by_duration);
    return duration;
}

/* Those without a name come first. */
static int compare_names(const void *left, const void *right)
{
    const char *a = instance_at(left)->name;
    const char *b = instance_at(right)->name;
    return a != NULL && b != NULL ? strcmp(a, b) : ETWKIT_ORDER(a != NULL, b != NULL);
}

static int64_t process_rank(const instance *timed)
{
    return timed->ends[START].has_pid ? (int64_t)timed->ends[START].pid : -1;
}

static int compare_processes(const void *left, const void *right)
{
    return ETWKIT_ORDER(process_rank(instance_at(left)), process_rank(instance_at(right)));
}

/* The largest first. */
static int compare_totals(const void *left, const void *right)
{
    const instance_group *a = *(instance_group *const *)left;
    const instance_group *b = *(instance_group *const *)right;
    return ETWKIT_ORDER(b->totals.sum_ns, a->totals.sum_ns);
}

group_list roi_group(etwkit_pool *pool, const instance_list *instances, grouping by)
{
    etwkit_compare_function *compare = by == GROUP_BY_NAME ? compare_names : compare_processes;
    instance **sorted = sorted_copy(pool, instances->items, instances->count, compare);
    group_list groups = {0};
    for (size_t begin = 0, end = 0; sorted != NULL && begin < instances->count; begin = end) {
        while (end < instances->count && compare(&sorted[begin], &sorted[end]) == 0) {
            end++;
        }
        instance_group *group = etwkit_pool_alloc(pool, 1, sizeof *group);
        if (group == NULL || !ETWKIT_APPEND(pool, &groups, group)) {
            break;
        }
        *group = (instance_group){sorted[begin], roi_measure(pool, sorted + begin, end - begin)};
    }
    etwkit_pool_release(pool, sorted);
    ETWKIT_SORT(pool, &groups, compare_totals);
    return groups;
}
