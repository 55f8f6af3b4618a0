/* A stable merge sort. qsort is not stable, and allocates outside the budget. */
#include "base/context.h"
#include "base/pool.h"

#include <string.h>

typedef struct sorting {
    char *items;
    size_t count;
    size_t item_size;
    etwkit_compare_function *compare;
    char *spare; /* has room for half of the items */
} sorting;

static char *item_at(const sorting *sort, size_t index)
{
    return sort->items + index * sort->item_size;
}

static bool follows_in_order(const sorting *sort, size_t index)
{
    return sort->compare(item_at(sort, index - 1), item_at(sort, index)) <= 0;
}

static bool is_sorted(const sorting *sort)
{
    size_t index = 1;
    while (index < sort->count && follows_in_order(sort, index)) {
        index++;
    }
    return index >= sort->count;
}

/* Merges two sorted stretches from their ends. The second is never the longer, so it steps aside.
 */
static void merge(const sorting *sort, size_t start, size_t middle, size_t end)
{
    const size_t size = sort->item_size;
    size_t left = middle;
    size_t right = end - middle;
    memcpy(sort->spare, item_at(sort, middle), right * size);
    while (right > 0) {
        char *out = item_at(sort, left + right - 1);
        const char *last = sort->spare + (right - 1) * size;
        if (left > start && sort->compare(item_at(sort, left - 1), last) > 0) {
            last = item_at(sort, --left);
        } else {
            right--;
        }
        memcpy(out, last, size);
    }
}

static void merge_neighbours(const sorting *sort, size_t width)
{
    for (size_t middle = width; middle < sort->count; middle += 2 * width) {
        const size_t rest = sort->count - middle;
        if (!follows_in_order(sort, middle)) {
            merge(sort, middle - width, middle, middle + (rest < width ? rest : width));
        }
    }
}

void etwkit_pool_sort(etwkit_pool *pool, void *items, size_t count, size_t item_size,
                      etwkit_compare_function *compare)
{
    sorting sort = {items, count, item_size, compare, NULL};
    if (is_sorted(&sort)) {
        return;
    }
    size_t capacity = 0;
    sort.spare = etwkit_pool_grow(pool, NULL, &capacity, count / 2, item_size);
    for (size_t width = 1; sort.spare != NULL && width < count; width *= 2) {
        merge_neighbours(&sort, width);
        ek_work(ek_pool_context(pool), count);
    }
    etwkit_pool_release(pool, sort.spare);
}
