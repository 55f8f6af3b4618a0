/* A merge sort of pointers that is linear on input that is already in order. */
#include "regions/sort.h"

#include <string.h>

/* The array's own type is not known here, so its items are read and written as bytes. */
typedef struct cell {
    unsigned char bytes[sizeof(void *)];
} cell;

static bool cell_precedes(const cell *a, const cell *b, precedes_function *precedes)
{
    const void *first = NULL;
    const void *second = NULL;
    memcpy(&first, a, sizeof first);
    memcpy(&second, b, sizeof second);
    return precedes(first, second);
}

// NOLINTNEXTLINE(misc-no-recursion): each level halves `count`
static void merge_sort(cell *items, size_t count, cell *spare, precedes_function *precedes)
{
    if (count < 2) {
        return;
    }
    size_t half = count / 2;
    merge_sort(items, half, spare, precedes);
    merge_sort(items + half, count - half, spare, precedes);
    if (!cell_precedes(&items[half], &items[half - 1], precedes)) {
        return;
    }
    memcpy(spare, items, half * sizeof *items);
    for (size_t left = 0, right = half, out = 0; left < half; out++) {
        bool takes_right = right < count && cell_precedes(&items[right], &spare[left], precedes);
        memcpy(&items[out], takes_right ? &items[right++] : &spare[left++], sizeof *items);
    }
}

void roi_sort(etwkit_pool *pool, void *pointers, size_t count, precedes_function *precedes)
{
    if (count < 2) {
        return;
    }
    size_t capacity = 0;
    cell *spare = etwkit_pool_grow(pool, NULL, &capacity, count / 2, sizeof *spare);
    if (spare != NULL) {
        merge_sort(pointers, count, spare, precedes);
        etwkit_pool_release(pool, spare);
    }
}
