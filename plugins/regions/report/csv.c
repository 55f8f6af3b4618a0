/* The report as CSV: a row for each region and group, or a row for each instance. */
#include "support/csv.h"

#include "regions/report/report.h"

static void put_all(csv_writer *csv, const char *const *texts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        csv_put_text(csv, texts[i]);
    }
}

static void put_guid(csv_writer *csv, const region *named)
{
    char guid[ETWKIT_GUID_TEXT_SIZE];
    csv_put_text(csv, etwkit_guid_format(&named->definition->guid, guid));
}

static void put_identity(csv_writer *csv, const region *named)
{
    put_guid(csv, named);
    csv_put_text(csv, named->definition->name);
    csv_put_text(csv, named->path);
    csv_put_text(csv, named->file->name);
    csv_put_text(csv, named->definition->is_container ? "true" : "false");
}

static void put_optional(csv_writer *csv, bool is_known, uint64_t number)
{
    if (is_known) {
        csv_put_unsigned(csv, number);
    } else {
        csv_put_text(csv, NULL);
    }
}

/* As "name=value; name=value". NULL if there is none. */
static const char *metadata_text(report *to, const etwkit_region *definition)
{
    ETWKIT_VECTOR(char) text = {0};
    for (size_t i = 0; i < definition->metadata_count; i++) {
        const char *pieces[] = {i > 0 ? "; " : "", etwkit_node_name(definition->metadata[i]), "=",
                                etwkit_node_text(definition->metadata[i])};
        for (size_t j = 0; j < COUNT_OF(pieces); j++) {
            size_t length = strlen(pieces[j]);
            if (!ETWKIT_RESERVE(to->pool, &text, text.count + length + 1)) {
                return NULL;
            }
            memcpy(text.items + text.count, pieces[j], length + 1);
            text.count += length;
        }
    }
    return text.items;
}

static void put_instances(report *to, csv_writer *csv, const region *owner)
{
    const char *metadata = metadata_text(to, owner->definition);
    for (size_t i = 0; i < owner->instances.count; i++) {
        const instance *at = owner->instances.items[i];
        put_identity(csv, owner);
        csv_put_unsigned(csv, i);
        csv_put_text(csv, at->name);
        csv_put_signed(csv, at->ends[START].time_ns);
        csv_put_signed(csv, at->ends[STOP].time_ns);
        csv_put_unsigned(csv, duration_of(at));
        for (size_t side = 0; side < COUNT_OF(at->ends); side++) {
            put_optional(csv, at->ends[side].has_pid, at->ends[side].pid);
            put_optional(csv, at->ends[side].has_tid, at->ends[side].tid);
        }
        if (at->parent != NULL) {
            put_guid(csv, &to->found->regions[at->parent->region_number]);
        } else {
            csv_put_text(csv, NULL);
        }
        put_optional(csv, at->parent != NULL, at->parent != NULL ? at->parent->number : 0);
        csv_put_text(csv, metadata);
        csv_end_row(csv);
    }
}

/* `by` and `label` are NULL in the row of the whole region. */
static void put_totals(csv_writer *csv, const region *whole, const char *by, const char *label,
                       const statistics *totals)
{
    put_identity(csv, whole);
    csv_put_text(csv, by);
    csv_put_text(csv, label);
    csv_put_unsigned(csv, totals->count);
    for (size_t i = 0; i < MEASURE_COUNT; i++) {
        csv_put_unsigned(csv, measure_of(totals, &roi_measures[i]));
    }
    put_optional(csv, by == NULL, whole->starts_left_open);
    put_optional(csv, by == NULL, whole->stops_without_start);
    csv_put_text(csv, whole->is_skipped ? "false" : "true");
    csv_end_row(csv);
}

static void put_summary(report *to, csv_writer *csv, const region *whole)
{
    put_totals(csv, whole, NULL, NULL, &whole->totals);
    for (grouping by = 0; by < GROUPING_COUNT; by++) {
        group_list groups =
            to->groups[by] ? roi_group(to->pool, &whole->instances, by) : (group_list){0};
        for (size_t i = 0; i < groups.count; i++) {
            put_totals(csv, whole, by == GROUP_BY_NAME ? "name" : "process",
                       roi_group_label(to, groups.items[i]->first, by), &groups.items[i]->totals);
        }
    }
}

static void put_heading(csv_writer *csv, bool of_instances)
{
    static const char *const identity[] = {"guid", "region", "path", "file", "container"};
    static const char *const of_instance[] = {
        "instance", "name",     "start_ns", "stop_ns",     "duration_ns",     "pid",
        "tid",      "stop_pid", "stop_tid", "parent_guid", "parent_instance", "metadata"};
    static const char *const of_group[] = {"by", "group", "instances"};
    static const char *const of_region[] = {"starts_left_open", "stops_without_start", "evaluated"};
    put_all(csv, identity, COUNT_OF(identity));
    if (of_instances) {
        put_all(csv, of_instance, COUNT_OF(of_instance));
    } else {
        put_all(csv, of_group, COUNT_OF(of_group));
        for (size_t i = 0; i < MEASURE_COUNT; i++) {
            csv_put_text(csv, roi_measures[i].key);
        }
        put_all(csv, of_region, COUNT_OF(of_region));
    }
    csv_end_row(csv);
}

void roi_write_csv(report *to)
{
    csv_writer csv = {.out = to->out};
    put_heading(&csv, to->lists_instances);
    for (size_t i = 0; i < to->found->region_count; i++) {
        (to->lists_instances ? put_instances : put_summary)(to, &csv, &to->found->regions[i]);
    }
}
