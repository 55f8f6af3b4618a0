/*
 * Memory under a context's budget. The core builds its models with these, and plugins use them so
 * that what they keep counts against the same limit. base.h has the conventions.
 */
#ifndef ETWKIT_MEMORY_H
#define ETWKIT_MEMORY_H

#include <etwkit/base.h>

#include <stdarg.h>

#ifdef __cplusplus
extern "C" {
#endif

/*
 * A pool owns what is allocated from it, and frees it all at once. A failed allocation returns
 * NULL, sets the context's error and latches: all later ones fail too. Code may therefore skip
 * what it could not allocate, and ask etwkit_pool_status once at the end.
 */
typedef struct etwkit_pool etwkit_pool;

/* Returns NULL on failure, with the cause in the context's error. */
ETWKIT_API etwkit_pool *etwkit_pool_new(etwkit_context *context);
ETWKIT_API void etwkit_pool_free(etwkit_pool *pool);

/* ETWKIT_OK, or the first failure: ETWKIT_ERROR_NO_MEMORY or ETWKIT_ERROR_LIMIT. */
ETWKIT_API etwkit_status etwkit_pool_status(const etwkit_pool *pool);

/*
 * How work that used the pool ended, where `status` is its own verdict. Work can fail in both ways,
 * in either order. The pool's failure then wins, and is made the context's error again.
 */
ETWKIT_API etwkit_status etwkit_pool_outcome(etwkit_pool *pool, etwkit_status status);

/* A zeroed array, aligned for any integer, double or pointer. `count` may be 0. */
ETWKIT_API void *etwkit_pool_alloc(etwkit_pool *pool, size_t count, size_t item_size);

/* A copy of `length` bytes, with a NUL added. */
ETWKIT_API char *etwkit_pool_string(etwkit_pool *pool, const char *text, size_t length);

ETWKIT_API char *etwkit_pool_format(etwkit_pool *pool, const char *format, ...) ETWKIT_PRINTF(2, 3);
ETWKIT_API char *etwkit_pool_vformat(etwkit_pool *pool, const char *format, va_list arguments)
    ETWKIT_PRINTF(2, 0);

/*
 * Makes room for `needed` items in an array that this function returned before, or in NULL with a
 * `capacity` of 0. Returns the array, which may have moved; new items are not zeroed. On failure
 * it returns NULL, and the old array and `capacity` are as they were.
 */
ETWKIT_API void *etwkit_pool_grow(etwkit_pool *pool, void *items, size_t *capacity, size_t needed,
                                  size_t item_size);

/* The same for the macros below. `items_address` leads to the array's pointer. False on failure. */
ETWKIT_API bool etwkit_pool_reserve(etwkit_pool *pool, void *items_address, size_t *capacity,
                                    size_t needed, size_t item_size);

/* Frees an array from etwkit_pool_grow early. Accepts NULL. */
ETWKIT_API void etwkit_pool_release(etwkit_pool *pool, void *items);

/* As for qsort: it is given pointers to two items, and returns less than, exactly or more than 0.
 */
typedef int etwkit_compare_function(const void *left, const void *right);

/* Compares two numbers, for such a function. It evaluates each twice. */
#define ETWKIT_ORDER(left, right) (((left) > (right)) - ((left) < (right)))

/*
 * Sorts an array, which need not be the pool's, and keeps equal items in their order. One that is
 * in order costs one scan and no memory. On failure the order is as it was.
 */
ETWKIT_API void etwkit_pool_sort(etwkit_pool *pool, void *items, size_t count, size_t item_size,
                                 etwkit_compare_function *compare);

/* A growable array, empty when zeroed. The macros evaluate `vector` more than once. */
#define ETWKIT_VECTOR(type)                                                                        \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }

/* True if the vector now has room for `needed` items in all. */
#define ETWKIT_RESERVE(pool, vector, needed)                                                       \
    ((needed) <= (vector)->capacity ||                                                             \
     etwkit_pool_reserve((pool), &(vector)->items, &(vector)->capacity, (needed),                  \
                         sizeof *(vector)->items))

/* True if `item` was added. */
#define ETWKIT_APPEND(pool, vector, item)                                                          \
    (ETWKIT_RESERVE(pool, vector, (vector)->count + 1)                                             \
         ? ((vector)->items[(vector)->count] = (item), (vector)->count++, true)                    \
         : false)

#define ETWKIT_SORT(pool, vector, compare)                                                         \
    etwkit_pool_sort((pool), (vector)->items, (vector)->count, sizeof *(vector)->items, (compare))

/*
 * A hash table from bytes to slots, owned by a pool. Keys are copied. Its hash is keyed, so it
 * offers no iteration: keep a vector beside it, and output stays the same from run to run.
 * The NULL from a failed etwkit_map_new acts as an empty map to which nothing can be added.
 */
typedef struct etwkit_map etwkit_map;

/* Never grows. */
typedef union etwkit_slot {
    void *pointer;
    const void *constant;
    uint64_t number;
} etwkit_slot;

ETWKIT_API etwkit_map *etwkit_map_new(etwkit_pool *pool);

/* NULL if absent. A slot stays valid until its map is next changed. */
ETWKIT_API const etwkit_slot *etwkit_map_find(const etwkit_map *map, const void *key, size_t size);

/* The key's slot, zeroed if the key is new. NULL on failure. */
ETWKIT_API etwkit_slot *etwkit_map_insert(etwkit_map *map, const void *key, size_t size);

/* The key's memory is used again, so a map's size follows the most keys that it held at once. */
ETWKIT_API void etwkit_map_remove(etwkit_map *map, const void *key, size_t size);

/* Empties the map and frees its tables. */
ETWKIT_API void etwkit_map_clear(etwkit_map *map);

ETWKIT_API size_t etwkit_map_count(const etwkit_map *map);

/* The pointer under a text key. NULL if absent, or if `key` is NULL. */
ETWKIT_API const void *etwkit_map_get(const etwkit_map *map, const char *key);

/*
 * Stores `value` under a text key unless the key has one already. Returns that earlier value, so
 * that duplicates show; NULL if there was none, if `key` is NULL, or on failure.
 */
ETWKIT_API const void *etwkit_map_add(etwkit_map *map, const char *key, const void *value);

#ifdef __cplusplus
}
#endif

#endif
