/* Lookup in a table that is sorted by strcmp, and whose rows start with their name. */
#ifndef ETWKIT_CORE_NAMED_H
#define ETWKIT_CORE_NAMED_H

#include <etwkit/profile.h>

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

static inline int ek_compare_named(const void *name, const void *row)
{
    return strcmp(name, *(const char *const *)row);
}

/* The row, or NULL. `name` may be NULL. */
#define EK_FIND_NAMED(table, name)                                                                 \
    ((name) == NULL ? NULL                                                                         \
                    : bsearch(name, table, EK_COUNT(table), sizeof((table)[0]), ek_compare_named))

#endif
