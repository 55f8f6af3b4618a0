/* Clock rates and calendar dates. */
#include "trace/clock.h"

#define NS_PER_SECOND INT64_C(1000000000)

/* Below this, 18 GHz, a second's ticks times NS_PER_SECOND fit in 64 bits. */
#define RATE_MAX (UINT64_MAX / NS_PER_SECOND)

bool ek_clock_init(ek_clock *clock, uint64_t origin, uint64_t rate)
{
    const bool is_possible = rate > 0 && rate <= RATE_MAX;
    const int64_t seconds = EK_TIME_MAX / NS_PER_SECOND;
    clock->origin = origin;
    clock->rate = is_possible ? (int64_t)rate : EK_FILETIME_RATE;
    clock->tick_ns = NS_PER_SECOND / clock->rate;
    clock->span = clock->rate > NS_PER_SECOND ? EK_TIME_MAX : seconds * clock->rate;
    clock->easy_span = NS_PER_SECOND % clock->rate == 0 ? (uint64_t)clock->span : 0;
    return is_possible;
}

int64_t ek_clock_divide(const ek_clock *clock, int64_t ticks)
{
    if (ticks > clock->span || ticks < -clock->span) {
        return ticks < 0 ? -EK_TIME_MAX : EK_TIME_MAX;
    }
    const int64_t seconds = ek_divide_down(ticks, clock->rate);
    const uint64_t rest = (uint64_t)(ticks - seconds * clock->rate);
    return seconds * NS_PER_SECOND + (int64_t)(rest * NS_PER_SECOND / (uint64_t)clock->rate);
}

/* Counting years from March puts each leap day at a year's end. */
static uint64_t days_since_1601(uint64_t year, uint64_t month, uint64_t day)
{
    enum {
        DAYS_FROM_MARCH_TO_JANUARY = 306
    };
    const uint64_t years = year - 1600 - (month < 3);
    const uint64_t months = (month + 9) % 12;
    const uint64_t leap_days = years / 4 - years / 100 + years / 400;
    return years * 365 + leap_days + (months * 153 + 2) / 5 + day - 1 - DAYS_FROM_MARCH_TO_JANUARY;
}

uint64_t ek_read_systemtime(ek_reader *reader)
{
    const uint64_t year = ek_u16(reader);
    const uint64_t month = ek_u16(reader);
    ek_skip(reader, 2); /* the day of the week */
    const uint64_t day = ek_u16(reader);
    const uint64_t hour = ek_u16(reader);
    const uint64_t minute = ek_u16(reader);
    const uint64_t second = ek_u16(reader);
    const uint64_t millisecond = ek_u16(reader);
    if (year < 1601 || year > 30827 || month - 1 >= 12 || day - 1 >= 31) {
        return 0;
    }
    const uint64_t seconds =
        ((days_since_1601(year, month, day) * 24 + hour) * 60 + minute) * 60 + second;
    return seconds * EK_FILETIME_RATE + millisecond * (EK_FILETIME_RATE / 1000);
}
