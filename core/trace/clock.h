/* From a trace's ticks to nanoseconds, exactly and without overflow. */
#ifndef ETWKIT_CORE_TRACE_CLOCK_H
#define ETWKIT_CORE_TRACE_CLOCK_H

#include "base/reader.h"
#include "trace/order.h"

/* Times are held within this, about 146 years, so that two of them can be added. */
#define EK_TIME_MAX (INT64_MAX / 2)

enum {
    EK_FILETIME_RATE = 10000000,
    EK_NS_PER_FILETIME = 100
};

typedef struct ek_clock {
    uint64_t origin;    /* the raw time at which the trace starts */
    int64_t rate;       /* ticks in a second */
    int64_t tick_ns;    /* rounded down */
    int64_t span;       /* the most ticks that stay within EK_TIME_MAX */
    uint64_t easy_span; /* the same if `tick_ns` is exact, and otherwise 0 */
} ek_clock;

/* False if no clock can have that rate; it then counts as FILETIME does. */
bool ek_clock_init(ek_clock *clock, uint64_t origin, uint64_t rate);

/* Ticks since the origin, as a key can hold them. */
static inline int64_t ek_clock_ticks(const ek_clock *clock, uint64_t raw)
{
    const int64_t ticks = (int64_t)(raw - clock->origin);
    return ticks < EK_KEY_TIME_MAX ? ticks : EK_KEY_TIME_MAX;
}

int64_t ek_clock_divide(const ek_clock *clock, int64_t ticks);

/* Rounded down. The usual clocks, of 10 MHz and 1 GHz, need no division. */
static inline int64_t ek_clock_ns(const ek_clock *clock, int64_t ticks)
{
    return (uint64_t)ticks < clock->easy_span ? ticks * clock->tick_ns
                                              : ek_clock_divide(clock, ticks);
}

/* `divisor` is positive. */
static inline int64_t ek_divide_down(int64_t dividend, int64_t divisor)
{
    return dividend / divisor - (dividend % divisor < 0);
}

/* Reads a SYSTEMTIME as a FILETIME: 0 if it is no date. */
uint64_t ek_read_systemtime(ek_reader *reader);

#endif
