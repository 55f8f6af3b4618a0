/* The report for people: a tree of figures, then the reasons, instances and budgets. */
#include <inttypes.h>

#include "regions/report/report.h"
#include "support/escape.h"
#include "support/table.h"

enum {
    INDENT = 2,
    START_WIDTH = 18,
    GROUPS_SHOWN = 20
};

typedef struct tree {
    report *to;
    table grid;
    bool *is_shown; /* by region number */
    size_t hidden;
    bool has_spans;
    bool has_unpaired;
} tree;

/* Children follow their parents, so one pass from the end shows the way to each that is shown. */
static void choose_regions(tree *view)
{
    const results *found = view->to->found;
    for (size_t i = found->region_count; i-- > 0;) {
        const region *at = &found->regions[i];
        view->is_shown[i] |=
            !roi_hides_empty(view->to) || at->instances.count > 0 || at->starts_left_open > 0;
        view->hidden += !view->is_shown[i];
        if (view->is_shown[i] && at->parent != NULL) {
            view->is_shown[at->parent->number] = true;
        }
        view->has_unpaired |=
            view->is_shown[i] && at->starts_left_open + at->stops_without_start > 0;
    }
}

static void end_row(tree *view)
{
    while (view->grid.cells.count % view->grid.columns != 0 && !roi_report_failed(view->to)) {
        table_add(&view->grid, "");
    }
}

static void add_heading(tree *view)
{
    table_add(&view->grid, "Region");
    table_add(&view->grid, "Count");
    for (size_t i = 0; i < MEASURE_COUNT; i++) {
        if (roi_measures[i].heading != NULL) {
            table_add(&view->grid, roi_measures[i].heading);
        }
    }
    if (view->has_unpaired) {
        table_add(&view->grid, "Open starts");
        table_add(&view->grid, "Lone stops");
    }
    end_row(view);
}

static void add_label(tree *view, size_t depth, const char *prefix, const char *label)
{
    table_add(&view->grid, etwkit_pool_format(view->to->pool, "%*s%s%s", (int)(depth * INDENT), "",
                                              prefix, clipped(label).text));
}

static void add_figures(tree *view, const statistics *totals)
{
    table_add_count(&view->grid, totals->count);
    for (size_t i = 0; i < MEASURE_COUNT; i++) {
        if (roi_measures[i].heading != NULL) {
            phrase time = milliseconds(measure_of(totals, &roi_measures[i]));
            table_add(&view->grid, totals->count > 0 ? time.text : "");
        }
    }
}

static void add_groups(tree *view, const region *whole, grouping by)
{
    group_list groups = roi_group(view->to->pool, &whole->instances, by);
    size_t shown = view->to->shows_all || groups.count < GROUPS_SHOWN ? groups.count : GROUPS_SHOWN;
    for (size_t i = 0; i < shown; i++) {
        const char *label = roi_group_label(view->to, groups.items[i]->first, by);
        if (label == NULL && groups.count == 1) {
            break;
        }
        add_label(view, whole->depth + 1, by == GROUP_BY_NAME ? "= " : "process ",
                  label != NULL ? label : "(none)");
        add_figures(view, &groups.items[i]->totals);
        end_row(view);
    }
    if (shown < groups.count) {
        add_label(view, whole->depth + 1, grouped(groups.count - shown).text, " more (--all)");
        end_row(view);
    }
}

/* A container's one instance is not time spent, so it stands apart. */
static void add_container(tree *view, const region *container)
{
    if (container->instances.count > 0) {
        view->has_spans = true;
        table_add(&view->grid, "");
        table_add(&view->grid, etwkit_pool_format(view->to->pool, "(%s)",
                                                  milliseconds(container->totals.sum_ns).text));
    }
    end_row(view);
}

static void add_region(tree *view, const region *added)
{
    add_label(view, added->depth, "", title_of(added));
    if (added->definition->is_container) {
        add_container(view, added);
        return;
    }
    add_figures(view, &added->totals);
    if (view->has_unpaired) {
        const uint64_t counts[] = {added->starts_left_open, added->stops_without_start};
        for (size_t i = 0; i < COUNT_OF(counts); i++) {
            table_add(&view->grid, counts[i] > 0 ? grouped(counts[i]).text : "");
        }
    }
    end_row(view);
    for (grouping by = 0; by < GROUPING_COUNT; by++) {
        if (view->to->groups[by]) {
            add_groups(view, added, by);
        }
    }
}

static void write_tree(tree *view)
{
    const results *found = view->to->found;
    writer *out = view->to->out;
    add_heading(view);
    for (size_t i = 0; i < found->region_count; i++) {
        if (view->is_shown[i]) {
            add_region(view, &found->regions[i]);
        }
    }
    if (roi_report_failed(view->to)) {
        return;
    }
    table_write(&view->grid, out, 0);
    if (view->has_spans || view->hidden > 0) {
        write_char(out, '\n');
    }
    if (view->has_spans) {
        write_text(out, "In parentheses: a container's span, from first start to last stop.\n");
    }
    if (view->hidden > 0) {
        write_format(out, "Not shown: %s. --all lists each with the reason.\n",
                     counted(view->hidden, "empty region").text);
    }
}

static void write_title(writer *out, const region *titled, const char *verdict)
{
    write_char(out, '\n');
    write_shown(out, clipped(title_of(titled)).text);
    write_format(out, "%s\n", verdict);
}

static void write_notes(const report *to, const region *noted)
{
    writer *out = to->out;
    bool has_instances = noted->instances.count > 0;
    bool has_asides =
        has_instances && noted->stops_with_choice + noted->orphans + noted->filtered_out > 0;
    if (noted->reasons.count == 0 && !has_asides) {
        return;
    }
    write_title(out, noted,
                !has_instances             ? " has no instances:"
                : noted->reasons.count > 0 ? " has starts left open:"
                                           : ":");
    for (size_t i = 0; i < noted->reasons.count; i++) {
        write_text(out, "  ");
        write_shown(out, noted->reasons.items[i]);
        write_char(out, '\n');
    }
    if (has_asides && noted->stops_with_choice > 0) {
        write_format(out, "  %s found several starts open; --pairing %s pairs them otherwise\n",
                     counted(noted->stops_with_choice, "stop").text,
                     to->closes_oldest ? "newest" : "oldest");
    }
    if (has_asides && noted->filtered_out > 0) {
        write_format(out, "  filters dropped %s\n", counted(noted->filtered_out, "instance").text);
    }
    if (noted->orphans > 0) {
        write_format(out, "  %s found no parent in the enclosing region\n",
                     counted(noted->orphans, "instance").text);
    }
}

/* If every region is hidden, the first reason is still given, as it is likely that of most. */
static void write_all_notes(const tree *view)
{
    const results *found = view->to->found;
    bool needs_example = view->hidden == found->region_count;
    for (size_t i = 0; i < found->region_count; i++) {
        if (view->is_shown[i] || needs_example) {
            write_notes(view->to, &found->regions[i]);
            needs_example &= found->regions[i].reasons.count == 0;
        }
    }
}

static void write_id(writer *out, bool is_known, uint64_t id)
{
    if (is_known) {
        write_format(out, " %8" PRIu64, id);
    } else {
        write_format(out, " %8s", "-");
    }
}

/* Written row by row, since a table would hold every cell in memory. */
static void write_instances(writer *out, const region *listed)
{
    write_title(out, listed, ":");
    write_format(out, "%*s %16s %8s %8s  Name\n", START_WIDTH, "Start", "Duration", "Process",
                 "Thread");
    for (size_t i = 0; i < listed->instances.count; i++) {
        const instance *at = listed->instances.items[i];
        const moment *start = &at->ends[START];
        bool is_early = start->time_ns < 0;
        phrase time =
            milliseconds(is_early ? 0 - (uint64_t)start->time_ns : (uint64_t)start->time_ns);
        size_t width = strlen(time.text) + is_early;
        write_repeated(out, ' ', width < START_WIDTH ? START_WIDTH - width : 0);
        write_format(out, "%s%s %16s", is_early ? "-" : "", time.text,
                     milliseconds(duration_of(at)).text);
        write_id(out, start->has_pid, start->pid);
        write_id(out, start->has_tid, start->tid);
        if (at->name != NULL && at->name[0] != '\0') {
            write_text(out, "  ");
            write_shown(out, at->name);
        }
        write_text(out, is_orphan(listed, at) ? "  (no parent)\n" : "\n");
    }
}

static void write_budgets(const report *to)
{
    for (size_t i = 0; i < to->budgets->count; i++) {
        const budget *judged = &to->budgets->items[i];
        write_format(to->out, "%sBudget %s: ", i == 0 ? "\n" : "",
                     judged->is_met ? "met" : "MISSED");
        write_shown(to->out, judged->text);
        write_format(to->out, " (%s)\n", roi_budget_value(judged).text);
    }
}

void roi_write_text(report *to)
{
    const results *found = to->found;
    tree view = {
        .to = to,
        .grid = table_start(to->pool, "lrrrrrrrrrr"),
        .is_shown = etwkit_pool_alloc(to->pool, found->region_count, sizeof(bool)),
    };
    if (view.is_shown == NULL) {
        return;
    }
    choose_regions(&view);
    write_tree(&view);
    write_all_notes(&view);
    for (size_t i = 0; to->lists_instances && i < found->region_count; i++) {
        if (found->regions[i].instances.count > 0 && !found->regions[i].definition->is_container) {
            write_instances(to->out, &found->regions[i]);
        }
    }
    write_budgets(to);
    if (to->input->damaged_parts > 0) {
        write_text(to->out, "\nINCOMPLETE: the trace is damaged, and these figures leave out what "
                            "could not be read.\n");
    }
}
