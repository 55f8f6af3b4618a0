/*
 * The report in Chrome's Trace Event format. Its viewers take the events of one thread for a call
 * stack, so each root is shown as a process, and each row of a region as a thread of it.
 */
#include <inttypes.h>

#include "regions/report/report.h"

typedef struct track {
    uint64_t process;
    uint64_t thread;
} track;

static void begin_event(json_writer *json, const char *phase, const char *name, track on)
{
    json_begin_object(json, NULL);
    json_put_text(json, "ph", phase);
    json_put_text(json, "cat", phase[0] == 'M' ? "__metadata" : "region");
    json_put_text(json, "name", name);
    json_put_unsigned(json, "pid", on.process);
    json_put_unsigned(json, "tid", on.thread);
}

static void end_event(json_writer *json)
{
    json_end_object(json); /* of its args */
    json_end_object(json);
}

static void put_microseconds(json_writer *json, const char *key, bool is_negative, uint64_t time_ns)
{
    json_begin_value(json, key);
    write_format(json->out, "%s%" PRIu64 ".%03" PRIu64, is_negative ? "-" : "", time_ns / 1000,
                 time_ns % 1000);
}

static void begin_metadata(json_writer *json, const char *name, track on)
{
    begin_event(json, "M", name, on);
    json_put_unsigned(json, "ts", 0);
    json_begin_object(json, "args");
}

static void name_thread(report *to, json_writer *json, const region *named, track on, uint32_t row)
{
    phrase title = clipped(title_of(named));
    begin_metadata(json, "thread_name", on);
    json_put_text(json, "name",
                  row == 0 ? title.text
                           : etwkit_pool_format(to->pool, "%s (%" PRIu32 ")", title.text, row + 1));
    json_put_text(json, "region", named->path);
    roi_put_metadata(json, named);
    end_event(json);
    begin_metadata(json, "thread_sort_index", on);
    json_put_unsigned(json, "sort_index", on.thread);
    end_event(json);
}

static void put_instance(json_writer *json, const region *owner, const instance *shown, track on)
{
    int64_t start = shown->ends[START].time_ns;
    bool has_name = shown->name != NULL && shown->name[0] != '\0';
    begin_event(json, "X", has_name ? shown->name : title_of(owner), on);
    put_microseconds(json, "ts", start < 0, start < 0 ? 0 - (uint64_t)start : (uint64_t)start);
    put_microseconds(json, "dur", false, duration_of(shown));
    json_begin_object(json, "args");
    json_put_text(json, "region", owner->path);
    roi_put_ids(json, "pid", "tid", &shown->ends[START]);
    roi_put_ids(json, "stop_pid", "stop_tid", &shown->ends[STOP]);
    end_event(json);
}

/* Returns how many threads it took, from `first` on. */
static uint32_t put_region(report *to, json_writer *json, const region *shown, track first)
{
    uint32_t row_count = 0;
    uint32_t *rows = roi_assign_rows(to, &shown->instances, &row_count);
    for (uint32_t row = 0; row < row_count; row++) {
        name_thread(to, json, shown, (track){first.process, first.thread + row}, row);
    }
    for (size_t i = 0; rows != NULL && i < shown->instances.count; i++) {
        put_instance(json, shown, shown->instances.items[i],
                     (track){first.process, first.thread + rows[i]});
    }
    etwkit_pool_release(to->pool, rows);
    return row_count;
}

void roi_write_chrome(report *to)
{
    json_writer json = json_start(to->out, false);
    json_begin_object(&json, NULL);
    json_begin_array(&json, "traceEvents");
    track next = {.thread = to->found->region_count + 1}; /* no thread has its process's number */
    for (size_t i = 0; i < to->found->region_count; i++) {
        const region *shown = &to->found->regions[i];
        if (shown->parent == NULL) {
            next.process++;
            begin_metadata(&json, "process_name", next);
            json_put_text(&json, "name", title_of(shown));
            end_event(&json);
        }
        next.thread += put_region(to, &json, shown, next);
    }
    json_end_array(&json);
    json_put_text(&json, "displayTimeUnit", "ns");
    json_begin_object(&json, "otherData");
    roi_put_overview(to, &json);
    json_end_object(&json);
    json_end_object(&json);
}
