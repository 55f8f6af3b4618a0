/* Prints a line for each event of a trace, and then its totals, for ci_real_traces.sh. */
#include <etwkit/trace.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static bool read_at(void *file, uint64_t offset, void *buffer, size_t count)
{
    return fseeko(file, (off_t)offset, SEEK_SET) == 0 && fread(buffer, 1, count, file) == count;
}

static void print_event(const etwkit_event *event)
{
    char guid[ETWKIT_GUID_TEXT_SIZE];
    const bool has_id = event->kind == ETWKIT_RECORD_EVENT || event->kind >= ETWKIT_RECORD_WPP;
    printf("%s\t%s\t%" PRIu32 "\t%" PRIu32 "%s\n", etwkit_guid_format(&event->provider, guid),
           has_id ? "id" : "opcode", has_id ? event->id : event->opcode, event->version,
           (event->flags & ETWKIT_EVENT_TIME_RAISED) != 0 ? "\tlate" : "");
}

static etwkit_status print_trace(etwkit_trace *trace)
{
    etwkit_cursor *cursor = NULL;
    const etwkit_event *event = NULL;
    uint64_t count = 0;
    int64_t first = 0;
    int64_t last = 0;
    etwkit_status status = etwkit_cursor_open(trace, NULL, &cursor);
    while (status == ETWKIT_OK && (status = etwkit_cursor_next(cursor, &event)) == ETWKIT_OK &&
           event != NULL) {
        first = count++ == 0 ? event->time_ns : first;
        last = event->time_ns;
        print_event(event);
    }
    printf("%" PRIu64 "\t%" PRIu64 "\t%" PRIu64 "\t%" PRIu64 "\n", count,
           etwkit_trace_filetime(trace, first), etwkit_trace_filetime(trace, last),
           etwkit_trace_source(trace, 0)->events_lost);
    etwkit_cursor_close(cursor);
    return status;
}

int main(int argc, char **argv)
{
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    etwkit_context *context = etwkit_context_new(NULL);
    if (file == NULL || context == NULL || fseeko(file, 0, SEEK_END) != 0) {
        fputs("usage: trace_census TRACE\n", stderr);
        exit(2);
    }
    const etwkit_source source = {sizeof source, (uint64_t)ftello(file), NULL, read_at, file};
    etwkit_trace *trace = NULL;
    const bool is_read = etwkit_trace_new(context, &trace) == ETWKIT_OK &&
                         etwkit_trace_add(trace, &source) == ETWKIT_OK &&
                         print_trace(trace) == ETWKIT_OK;
    if (!is_read) {
        fprintf(stderr, "%s: %s\n", argv[1], etwkit_context_error(context)->message);
    }
    etwkit_trace_free(trace);
    etwkit_context_free(context);
    fclose(file);
    return is_read ? 0 : 1;
}
