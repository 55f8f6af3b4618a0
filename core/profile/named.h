/* Lookup in a table that is sorted by strcmp, and whose rows start with their name. */
#ifndef ETWKIT_CORE_NAMED_H
#define ETWKIT_CORE_NAMED_H

#include <etwkit/profile.h>

#include "base/text.h"

/* The row, or NULL. `name` may be NULL. */
const void *ek_find_named(const void *table, size_t count, size_t row_size, const char *name);

#define EK_FIND_NAMED(table, name) ek_find_named(table, EK_COUNT(table), sizeof((table)[0]), name)

#endif
