/* Reads a script (see script.h) from standard input, and writes its .etl to standard output. */
#include "script.h"

int main(void)
{
    trace_bytes script = {0};
    for (int c = getchar(); c != EOF; c = getchar()) {
        put_u8(&script, (uint64_t)c);
    }
    put_u8(&script, 0);
    trace_bytes trace = script_trace((const char *)script.bytes);
    const bool is_written = fwrite(trace.bytes, 1, trace.length, stdout) == trace.length;
    trace_bytes_free(&trace);
    trace_bytes_free(&script);
    return is_written && fflush(stdout) == 0 ? 0 : 1;
}
