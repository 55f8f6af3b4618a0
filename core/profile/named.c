/* Lookup in a sorted table of names. */
#include "profile/named.h"

#include <stdlib.h>
#include <string.h>

static int compare_name(const void *name, const void *row)
{
    return strcmp(name, *(const char *const *)row);
}

const void *ek_find_named(const void *table, size_t count, size_t row_size, const char *name)
{
    return name != NULL ? bsearch(name, table, count, row_size, compare_name) : NULL;
}
