/* Which events the user asked for. */
#ifndef ETWKIT_EVENTS_FILTER_H
#define ETWKIT_EVENTS_FILTER_H

#include <etwkit/plugin.h>

#include "events/kinds.h"

typedef struct events_filter {
    const etwkit_host *host; /* has the names to match */
    bool is_active;
    bool by_provider;
    bool by_process;
    bool uses_time;
    uint64_t level;
    int64_t from_ns;
    int64_t to_ns;
    /* The latest verdict on a process, since its events come in runs. */
    bool has_verdict;
    bool verdict;
    uint32_t verdict_pid;
    const char *verdict_name;
} events_filter;

etwkit_exit events_filter_read(events_filter *filter, const etwkit_host *host);

/* By provider, event and level. */
bool events_filter_wants_kind(const events_filter *filter, const event_kind *kind);

/* By those, and by time and process. */
etwkit_status events_filter_wants(events_filter *filter, etwkit_catalog *catalog,
                                  const event_kind *kind, const etwkit_event *event,
                                  bool *is_wanted);

#endif
