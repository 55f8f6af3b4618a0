/* What the output formats share. */
#include "regions/report/report.h"

#include "regions/evaluate.h"

enum {
    MOST_REGIONS_SHOWN_EMPTY = 100
};

bool roi_report_failed(const report *to)
{
    return to->status != ETWKIT_OK || etwkit_pool_status(to->pool) != ETWKIT_OK;
}

bool roi_hides_empty(const report *to)
{
    return !to->shows_all && to->found->region_count > MOST_REGIONS_SHOWN_EMPTY;
}

const char *roi_group_label(report *to, const instance *member, grouping by)
{
    const moment *start = &member->ends[START];
    if (by == GROUP_BY_NAME) {
        return member->name;
    }
    if (!start->has_pid || roi_report_failed(to)) {
        return NULL;
    }
    return roi_process_label(to->input, to->pool, start->pid, start->time_ns, &to->status);
}

/* A tournament tree: each leaf has the time at which its row is free, each node the least below. */
static size_t take_row(int64_t *tree, size_t leaves, const instance *placed)
{
    size_t node = 1;
    while (node < leaves) {
        node = 2 * node + (tree[2 * node] < placed->ends[START].time_ns ? 0 : 1);
    }
    size_t row = node - leaves;
    tree[node] = placed->ends[STOP].time_ns;
    for (node /= 2; node > 0; node /= 2) {
        tree[node] = tree[2 * node] < tree[2 * node + 1] ? tree[2 * node] : tree[2 * node + 1];
    }
    return row;
}

uint32_t *roi_assign_rows(report *to, const instance_list *instances, uint32_t *row_count)
{
    *row_count = 0;
    if (instances->count == 0) {
        return NULL;
    }
    size_t leaves = 1;
    while (leaves < instances->count) {
        leaves *= 2;
    }
    size_t capacities[2] = {0};
    int64_t *tree = etwkit_pool_grow(to->pool, NULL, &capacities[0], 2 * leaves, sizeof *tree);
    uint32_t *rows =
        etwkit_pool_grow(to->pool, NULL, &capacities[1], instances->count, sizeof *rows);
    if (tree == NULL || rows == NULL) {
        return NULL;
    }
    for (size_t i = 0; i < 2 * leaves; i++) {
        tree[i] = INT64_MIN;
    }
    for (size_t i = 0; i < instances->count; i++) {
        rows[i] = (uint32_t)take_row(tree, leaves, instances->items[i]);
        *row_count = rows[i] >= *row_count ? rows[i] + 1 : *row_count;
    }
    etwkit_pool_release(to->pool, tree);
    return rows;
}
