/* Contexts, pools, maps and sorting. The input is a list of operations, checked against arrays. */
#include "harness.h"

#include <etwkit/memory.h>

#include "base/reader.h"

enum {
    KEY_COUNT = 256
};

typedef struct subject {
    etwkit_pool *pool;
    etwkit_map *map;
    bool present[KEY_COUNT];
    size_t count;
} subject;

/* A different text for each number, of up to 75 bytes. The one for 0 is empty. */
static size_t make_key(uint8_t number, char key[80])
{
    const size_t length = number == 0 ? 0 : 1 + (size_t)number % 75;
    memset(key, number, length);
    key[length] = '\0';
    return length;
}

static void insert_key(subject *test, uint8_t number, const char *key)
{
    const void *earlier = etwkit_map_add(test->map, key, &test->present[number]);
    REQUIRE(earlier == (test->present[number] ? &test->present[number] : NULL));
    if (etwkit_map_count(test->map) > test->count) {
        test->present[number] = true;
        test->count++;
    }
    REQUIRE(test->present[number] || etwkit_pool_status(test->pool) != ETWKIT_OK);
}

static void allocate(const subject *test, uint8_t count, const char *key)
{
    const uint8_t *bytes = etwkit_pool_alloc(test->pool, count, count < 255 ? count : SIZE_MAX);
    REQUIRE(bytes == NULL ||
            ((uintptr_t)bytes % 8 == 0 && (count == 0 || bytes[count * count - 1] == 0)));
    const char *copy = etwkit_pool_format(test->pool, "%s", key);
    REQUIRE(copy != NULL ? strcmp(copy, key) == 0 : etwkit_pool_status(test->pool) != ETWKIT_OK);
}

static void apply(subject *test, uint8_t operation, uint8_t number)
{
    char key[80];
    const size_t length = make_key(number, key);
    if (operation % 16 < 8) {
        insert_key(test, number, key);
    } else if (operation % 16 < 14) {
        etwkit_map_remove(test->map, key, length);
        test->count -= test->present[number];
        test->present[number] = false;
    } else if (operation % 16 == 14) {
        allocate(test, number, key);
    } else if (number == 0) {
        etwkit_map_clear(test->map);
        *test = (subject){.pool = test->pool, .map = test->map};
    }
    REQUIRE(etwkit_map_count(test->map) == test->count);
    REQUIRE((etwkit_map_get(test->map, key) != NULL) == test->present[number]);
    REQUIRE(etwkit_map_get(test->map, NULL) == NULL &&
            etwkit_map_add(test->map, NULL, key) == NULL);
}

static int compare_bytes(const void *left, const void *right)
{
    return ETWKIT_ORDER(**(const uint8_t *const *)left, **(const uint8_t *const *)right);
}

/* Pointers to the input's bytes are sorted, so that equal ones can be told apart. */
static void check_sort(etwkit_pool *pool, fuzz_bytes input)
{
    const uint8_t **sorted = etwkit_pool_alloc(pool, input.size, sizeof *sorted);
    if (sorted == NULL) {
        return;
    }
    for (size_t i = 0; i < input.size; i++) {
        sorted[i] = &input.data[i];
    }
    etwkit_pool_sort(pool, sorted, input.size, sizeof *sorted, compare_bytes);
    const bool has_failed = etwkit_pool_status(pool) != ETWKIT_OK;
    for (size_t i = 1; i < input.size; i++) {
        const int order = has_failed ? 0 : compare_bytes(&sorted[i - 1], &sorted[i]);
        REQUIRE(order < 0 || (order == 0 && sorted[i - 1] < sorted[i]));
    }
}

/* A context with the defaults takes exactly the limits that are described. */
static void check_limit(etwkit_limit limit, uint64_t value)
{
    etwkit_context *context = etwkit_context_new(NULL);
    REQUIRE(context != NULL && strcmp(etwkit_version(), ETWKIT_VERSION) == 0);
    const etwkit_limit_info *info = etwkit_limit_describe(limit);
    const bool allowed = info != NULL && value <= info->ceiling;
    REQUIRE((etwkit_context_set_limit(context, limit, value) == ETWKIT_OK) == allowed);
    REQUIRE(etwkit_context_limit(context, limit) == (allowed        ? value
                                                     : info != NULL ? info->initial
                                                                    : 0));
    REQUIRE((etwkit_context_fail_limit(context, limit) == ETWKIT_ERROR_LIMIT) == (info != NULL));
    etwkit_context_free(NULL);
    REQUIRE(etwkit_context_new(&(etwkit_context_options){.hash_seed = 1}) == NULL);
    etwkit_context_add_work(context, value);
    REQUIRE(etwkit_context_usage(context)->work == value);
    etwkit_context_free(context);
}

/* The default allocator takes another path for a large block, which must still grow. */
static void check_large_block(size_t extra)
{
    const size_t size = ((size_t)2 << 20) + extra;
    etwkit_context *context = etwkit_context_new(NULL);
    etwkit_pool *pool = context != NULL ? etwkit_pool_new(context) : NULL;
    size_t capacity = 0;
    char *bytes = pool != NULL ? etwkit_pool_grow(pool, NULL, &capacity, size, 1) : NULL;
    REQUIRE(bytes != NULL);
    bytes[size - 1] = 'x';
    bytes = etwkit_pool_grow(pool, bytes, &capacity, size + 1, 1);
    REQUIRE(bytes != NULL && capacity > size && bytes[size - 1] == 'x');
    etwkit_pool_free(pool);
    etwkit_context_free(context);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_case run;
    fuzz_begin(&run, data, size);
    ek_reader operations = ek_reader_of(run.input.data, run.input.size);
    check_limit((etwkit_limit)(run.choice % 16), ek_u16(&operations));

    if (run.choice == 63) {
        check_large_block(size);
    }

    subject test = {.pool = etwkit_pool_new(run.context)};
    if (test.pool != NULL) {
        test.map = etwkit_map_new(test.pool);
        while (operations.left > 0) {
            const uint8_t operation = ek_u8(&operations);
            apply(&test, operation, ek_u8(&operations));
        }
        check_sort(test.pool, run.input);
    }
    fuzz_ok(&run, test.pool != NULL ? etwkit_pool_status(test.pool)
                                    : etwkit_context_error(run.context)->status);
    etwkit_pool_free(test.pool);
    fuzz_end(&run);
    return 0;
}
