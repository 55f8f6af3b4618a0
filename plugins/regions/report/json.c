/* The report as JSON. */
#include "regions/report/report.h"

static void put_budgets(json_writer *json, const budget_list *budgets)
{
    json_begin_array(json, "budgets");
    for (size_t i = 0; i < budgets->count; i++) {
        const budget *judged = &budgets->items[i];
        json_begin_object(json, NULL);
        json_put_text(json, "budget", judged->text);
        json_put_unsigned(json, "region", judged->subject->number);
        json_put_guid(json, "guid", &judged->subject->definition->guid);
        json_put_boolean(json, "met", judged->is_met);
        json_key(json, judged->is_count ? "count" : "value_ns");
        if (judged->has_value) {
            json_put_unsigned(json, NULL, judged->value);
        } else {
            json_put_null(json, NULL);
        }
        json_end_object(json);
    }
    json_end_array(json);
}

static void put_warnings(json_writer *json, const results *found)
{
    json_begin_array(json, "warnings");
    for (size_t i = 0; i < found->remarks.count; i++) {
        const remark *next = &found->remarks.items[i];
        json_begin_object(json, NULL);
        json_put_text(json, "file", next->file->name);
        json_put_unsigned(json, "line", next->position.line);
        json_put_unsigned(json, "column", next->position.column);
        json_put_text(json, "message", next->text);
        json_end_object(json);
    }
    json_end_array(json);
}

void roi_put_overview(report *to, json_writer *json)
{
    json_begin_array(json, "traces");
    for (size_t i = 0; i < to->input->names.count; i++) {
        json_put_text(json, NULL, to->input->names.items[i]);
    }
    json_end_array(json);
    trace_input_put_facts(to->input, json);
    json_put_text(json, "pairing", to->closes_oldest ? "oldest" : "newest");
    put_budgets(json, to->budgets);
    put_warnings(json, to->found);
}

static void put_totals(json_writer *json, const statistics *totals)
{
    json_put_unsigned(json, "instances", totals->count);
    for (size_t i = 0; i < MEASURE_COUNT; i++) {
        json_put_unsigned(json, roi_measures[i].key, measure_of(totals, &roi_measures[i]));
    }
}

/* A list, since a name may repeat. */
void roi_put_metadata(json_writer *json, const region *shown)
{
    const etwkit_region *definition = shown->definition;
    json_begin_array(json, "metadata");
    for (size_t i = 0; i < definition->metadata_count; i++) {
        json_begin_object(json, NULL);
        json_put_text(json, "name", etwkit_node_name(definition->metadata[i]));
        json_put_text(json, "value", etwkit_node_text(definition->metadata[i]));
        json_end_object(json);
    }
    json_end_array(json);
}

static void put_id(json_writer *json, const char *key, bool is_known, uint64_t id)
{
    if (is_known) {
        json_put_unsigned(json, key, id);
    } else {
        json_put_null(json, key);
    }
}

void roi_put_ids(json_writer *json, const char *pid_key, const char *tid_key, const moment *at)
{
    put_id(json, pid_key, at->has_pid, at->pid);
    put_id(json, tid_key, at->has_tid, at->tid);
}

static void put_groups(report *to, json_writer *json, const region *whole, grouping by)
{
    group_list groups = roi_group(to->pool, &whole->instances, by);
    json_begin_array(json, by == GROUP_BY_NAME ? "by_name" : "by_process");
    for (size_t i = 0; i < groups.count; i++) {
        const instance *first = groups.items[i]->first;
        json_begin_object(json, NULL);
        json_put_text(json, "name", roi_group_label(to, first, by));
        if (by == GROUP_BY_PROCESS) {
            put_id(json, "pid", first->ends[START].has_pid, first->ends[START].pid);
        }
        put_totals(json, &groups.items[i]->totals);
        json_end_object(json);
    }
    json_end_array(json);
}

void roi_put_region(report *to, json_writer *json, const region *shown)
{
    const etwkit_region *definition = shown->definition;
    json_put_guid(json, "guid", &definition->guid);
    json_put_text(json, "name", definition->name);
    json_put_text(json, "friendly_name", definition->friendly_name);
    json_put_text(json, "path", shown->path);
    json_put_text(json, "file", shown->file->name);
    put_id(json, "parent", shown->parent != NULL,
           shown->parent != NULL ? shown->parent->number : 0);
    json_put_boolean(json, "container", definition->is_container);
    json_put_boolean(json, "evaluated", !shown->is_skipped);
    put_totals(json, &shown->totals);
    json_put_unsigned(json, "starts_left_open", shown->starts_left_open);
    json_put_unsigned(json, "stops_without_start", shown->stops_without_start);
    json_put_unsigned(json, "starts_merged", shown->starts_merged);
    json_put_unsigned(json, "stops_with_choice", shown->stops_with_choice);
    json_put_unsigned(json, "filtered_out", shown->filtered_out);
    json_put_unsigned(json, "orphans", shown->orphans);
    json_begin_array(json, "reasons");
    for (size_t i = 0; i < shown->reasons.count; i++) {
        json_put_text(json, NULL, shown->reasons.items[i]);
    }
    json_end_array(json);
    roi_put_metadata(json, shown);
    for (grouping by = 0; by < GROUPING_COUNT; by++) {
        if (to->groups[by]) {
            put_groups(to, json, shown, by);
        }
    }
}

static void put_instance(json_writer *json, const region *owner, const instance *shown)
{
    json_begin_object(json, NULL);
    json_put_signed(json, "start_ns", shown->ends[START].time_ns);
    json_put_signed(json, "stop_ns", shown->ends[STOP].time_ns);
    json_put_text(json, "name", shown->name);
    roi_put_ids(json, "pid", "tid", &shown->ends[START]);
    roi_put_ids(json, "stop_pid", "stop_tid", &shown->ends[STOP]);
    if (shown->parent != NULL) {
        json_begin_object(json, "parent");
        json_put_unsigned(json, "region", shown->parent->region_number);
        json_put_unsigned(json, "interval", shown->parent->number);
        json_end_object(json);
    } else {
        json_put_null(json, "parent");
    }
    json_put_boolean(json, "orphan", is_orphan(owner, shown));
    json_end_object(json);
}

void roi_write_json(report *to)
{
    json_writer json = json_start(to->out, true);
    json_begin_object(&json, NULL);
    roi_put_overview(to, &json);
    json_begin_array(&json, "regions");
    for (size_t i = 0; i < to->found->region_count; i++) {
        const region *shown = &to->found->regions[i];
        json_begin_object(&json, NULL);
        roi_put_region(to, &json, shown);
        if (to->lists_instances) {
            json_begin_array(&json, "intervals");
            for (size_t j = 0; j < shown->instances.count; j++) {
                put_instance(&json, shown, shown->instances.items[j]);
            }
            json_end_array(&json);
        }
        json_end_object(&json);
    }
    json_end_array(&json);
    json_end_object(&json);
}
