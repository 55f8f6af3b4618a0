/* Unlike qsort, this sort is stable and takes its memory from a pool. */
#ifndef ETWKIT_REGIONS_SORT_H
#define ETWKIT_REGIONS_SORT_H

#include <etwkit/memory.h>

/* Whether `a` must come before `b`. They are the pointers in the array, not pointers to them. */
typedef bool precedes_function(const void *a, const void *b);

/* Sorts an array of `count` pointers. If the pool fails, the order is as it was. */
void roi_sort(etwkit_pool *pool, void *pointers, size_t count, precedes_function *precedes);

#endif
