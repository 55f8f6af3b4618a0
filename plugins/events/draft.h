/* Text that is put together in memory, with the same functions that write output. */
#ifndef ETWKIT_EVENTS_DRAFT_H
#define ETWKIT_EVENTS_DRAFT_H

#include <etwkit/memory.h>

#include "support/writer.h"

typedef struct shown_text {
    const char *bytes;
    size_t length;
} shown_text;

/* It must not move. A failure latches in the pool. */
typedef struct draft {
    writer out;
    etwkit_sink sink;
    etwkit_pool *pool;
    ETWKIT_VECTOR(char) text;
} draft;

void draft_start(draft *text, etwkit_pool *pool);

/* All that was written since the last call, which lives until the next write. */
shown_text draft_take(draft *text);

#endif
