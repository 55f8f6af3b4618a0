/* Reads every event of a trace through the library, as an embedder would. */
#include <etwkit/trace.h>

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static bool read_at(void *user, uint64_t offset, void *buffer, size_t count)
{
    return pread(*(const int *)user, buffer, count, (off_t)offset) == (ssize_t)count;
}

static etwkit_status walk(etwkit_trace *trace, bool any_order)
{
    const etwkit_cursor_options options = {.size = sizeof options, .any_order = any_order};
    etwkit_cursor *cursor = NULL;
    const etwkit_event *event = NULL;
    uint64_t count = 0;
    uint64_t payload_bytes = 0;
    uint64_t steps_back = 0;
    int64_t latest = INT64_MIN;
    etwkit_status status = etwkit_cursor_open(trace, &options, &cursor);
    while (status == ETWKIT_OK && (status = etwkit_cursor_next(cursor, &event)) == ETWKIT_OK &&
           event != NULL) {
        count++;
        payload_bytes += event->payload_size;
        steps_back += event->time_ns < latest;
        latest = event->time_ns;
    }
    etwkit_cursor_close(cursor);
    printf("%" PRIu64 " events, %" PRIu64 " bytes of payload, %" PRIu64 " steps back in time\n",
           count, payload_bytes, steps_back);
    return status;
}

int main(int argc, char **argv)
{
    const bool any_order = argc == 3 && strcmp(argv[2], "--any-order") == 0;
    int file = argc == 2 || any_order ? open(argv[1], O_RDONLY | O_CLOEXEC) : -1;
    const off_t length = file >= 0 ? lseek(file, 0, SEEK_END) : -1;
    etwkit_context *context = length >= 0 ? etwkit_context_new(NULL) : NULL;
    if (context == NULL) {
        fputs("usage: bench_walk TRACE [--any-order]\n", stderr);
        return 2;
    }
    const etwkit_source source = {sizeof source, (uint64_t)length, NULL, read_at, &file};
    etwkit_trace *trace = NULL;
    const bool is_read = etwkit_trace_new(context, &trace) == ETWKIT_OK &&
                         etwkit_trace_add(trace, &source) == ETWKIT_OK &&
                         walk(trace, any_order) == ETWKIT_OK;
    if (!is_read) {
        fprintf(stderr, "%s: %s\n", argv[1], etwkit_context_error(context)->message);
    }
    etwkit_trace_free(trace);
    etwkit_context_free(context);
    close(file);
    return is_read ? 0 : 1;
}
