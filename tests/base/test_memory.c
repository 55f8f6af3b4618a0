/* The budget, pools, maps and sorting. */
#include "testing.h"

#include <etwkit/memory.h>

#include <string.h>

static etwkit_status allocate_under(uint64_t limit, uint64_t *peak)
{
    etwkit_context *context = test_context_new();
    assert_ok(etwkit_context_set_limit(context, ETWKIT_LIMIT_MEMORY, limit));
    etwkit_pool *pool = etwkit_pool_new(context);
    etwkit_pool_alloc(pool, 1000, 10);
    const etwkit_status status = etwkit_pool_status(pool);
    if (status != ETWKIT_OK) {
        assert_contains(etwkit_context_error(context)->message, "memory limit");
    }
    *peak = etwkit_context_usage(context)->peak_memory;
    etwkit_pool_free(pool);
    test_context_free(context);
    return status;
}

TEST(the_memory_limit_is_exact)
{
    uint64_t needed = 0;
    uint64_t peak = 0;
    assert_ok(allocate_under(1 << 20, &needed));
    assert_ok(allocate_under(needed, &peak));
    assert_int_equal(allocate_under(needed - 1, &peak), ETWKIT_ERROR_LIMIT);
}

TEST(limits_stop_at_their_ceilings)
{
    etwkit_context *context = test_context_new();
    const etwkit_limit_info *info = NULL;
    etwkit_limit limit = ETWKIT_LIMIT_MEMORY;
    for (; (info = etwkit_limit_describe(limit)) != NULL; limit++) {
        assert_int_equal(etwkit_context_limit(context, limit), info->initial);
        assert_ok(etwkit_context_set_limit(context, limit, info->ceiling));
        assert_int_equal(etwkit_context_set_limit(context, limit, info->ceiling + 1),
                         ETWKIT_ERROR_ARGUMENT);
        assert_int_equal(etwkit_context_limit(context, limit), info->ceiling);
    }
    assert_int_equal(etwkit_context_set_limit(context, limit, 1), ETWKIT_ERROR_ARGUMENT);
    test_context_free(context);
}

TEST(an_array_that_cannot_grow_stays_as_it_was)
{
    etwkit_context *context = test_context_new();
    etwkit_pool *pool = etwkit_pool_new(context);
    ETWKIT_VECTOR(int) numbers = {0};
    assert_true(ETWKIT_APPEND(pool, &numbers, 7));
    const size_t capacity = numbers.capacity;
    assert_null(etwkit_pool_grow(pool, numbers.items, &numbers.capacity, SIZE_MAX, sizeof(int)));
    assert_false(ETWKIT_RESERVE(pool, &numbers, capacity + 1));
    assert_int_equal(numbers.capacity, capacity);
    assert_int_equal(numbers.items[0], 7);
    etwkit_pool_free(pool);
    test_context_free(context);
}

TEST(an_overflowing_size_fails_and_latches)
{
    etwkit_context *context = etwkit_context_new(NULL);
    etwkit_pool *pool = etwkit_pool_new(context);
    assert_non_null(etwkit_pool_alloc(pool, 1, 1));
    assert_null(etwkit_pool_alloc(pool, SIZE_MAX / 2 + 2, 2));
    assert_null(etwkit_pool_alloc(pool, 1, 1));
    assert_int_equal(etwkit_pool_status(pool), ETWKIT_ERROR_LIMIT);
    etwkit_pool_free(pool);
    test_context_free(context);
}

TEST(objects_in_shared_chunks_do_not_overlap)
{
    enum {
        OBJECTS = 3000
    };
    static const char text[300] = {0};
    etwkit_context *context = etwkit_context_new(NULL);
    etwkit_pool *pool = etwkit_pool_new(context);
    char *objects[OBJECTS];
    size_t sizes[OBJECTS];
    uint64_t seed = 1;
    for (size_t i = 0; i < OBJECTS; i++) {
        const bool is_text = random_below(&seed, 2) == 0;
        sizes[i] = random_below(&seed, sizeof text);
        objects[i] = is_text ? etwkit_pool_string(pool, text, sizes[i])
                             : etwkit_pool_alloc(pool, 1, sizes[i]);
        assert_true(is_text || (uintptr_t)objects[i] % 8 == 0);
        assert_memory_equal(objects[i], text, sizes[i]);
        memset(objects[i], (int)(i % 100), sizes[i]);
    }
    for (size_t i = 0; i < OBJECTS; i++) {
        assert_true(sizes[i] == 0 || ((size_t)objects[i][0] == i % 100 &&
                                      (size_t)objects[i][sizes[i] - 1] == i % 100));
    }
    etwkit_pool_free(pool);
    test_context_free(context);
}

TEST(a_map_agrees_with_an_array_and_reuses_its_memory)
{
    enum {
        KEYS = 500
    };
    etwkit_context *context = test_context_new();
    etwkit_pool *pool = etwkit_pool_new(context);
    etwkit_map *map = etwkit_map_new(pool);
    uint64_t values[KEYS] = {0};
    uint64_t seed = 2;
    for (uint64_t step = 1; step <= 50000; step++) {
        const uint64_t key[] = {random_below(&seed, KEYS), 0, 0, 0};
        const size_t size = (1 + key[0] % 4) * sizeof key[0];
        const etwkit_slot *found = etwkit_map_find(map, key, size);
        assert_int_equal(found != NULL ? found->number : 0, values[key[0]]);
        values[key[0]] = random_below(&seed, 2) * step;
        if (values[key[0]] != 0) {
            etwkit_map_insert(map, key, size)->number = step;
        } else {
            etwkit_map_remove(map, key, size);
        }
    }
    assert_in_range(etwkit_context_usage(context)->peak_memory, 1, 200 * KEYS);
    etwkit_pool_free(pool);
    test_context_free(context);
}

TEST(adding_a_text_key_keeps_the_first_value)
{
    static const char first[] = "first";
    etwkit_context *context = test_context_new();
    etwkit_pool *pool = etwkit_pool_new(context);
    etwkit_map *map = etwkit_map_new(pool);
    assert_null(etwkit_map_add(map, "", first));
    assert_ptr_equal(etwkit_map_add(map, "", "second"), first);
    assert_ptr_equal(etwkit_map_get(map, ""), first);
    etwkit_map_clear(map);
    assert_null(etwkit_map_get(map, ""));
    etwkit_pool_free(pool);
    test_context_free(context);
}

typedef struct ranked {
    uint16_t key;
    uint16_t place;
} ranked;

static int compare_keys(const void *left, const void *right)
{
    return ETWKIT_ORDER(((const ranked *)left)->key, ((const ranked *)right)->key);
}

TEST(a_sort_of_any_length_keeps_equal_items_in_order)
{
    etwkit_context *context = test_context_new();
    etwkit_pool *pool = etwkit_pool_new(context);
    uint64_t seed = 3;
    ranked items[130];
    for (size_t count = 0; count <= COUNT_OF(items); count++) {
        uint16_t keys[COUNT_OF(items)];
        for (size_t i = 0; i < count; i++) {
            keys[i] = (uint16_t)random_below(&seed, 20);
            items[i] = (ranked){keys[i], (uint16_t)i};
        }
        etwkit_pool_sort(pool, items, count, sizeof *items, compare_keys);
        for (size_t i = 0; i < count; i++) {
            assert_int_equal(items[i].key, keys[items[i].place]);
            assert_true(i == 0 || items[i - 1].key < items[i].key ||
                        (items[i - 1].key == items[i].key && items[i - 1].place < items[i].place));
        }
    }
    etwkit_pool_free(pool);
    test_context_free(context);
}

TEST(a_sort_stays_within_the_budget)
{
    etwkit_context *context = test_context_new();
    etwkit_pool *pool = etwkit_pool_new(context);
    assert_ok(etwkit_context_set_limit(context, ETWKIT_LIMIT_MEMORY,
                                       etwkit_context_usage(context)->memory));
    ranked items[] = {{1, 0}, {2, 1}, {0, 2}};
    etwkit_pool_sort(pool, items, 2, sizeof *items, compare_keys);
    assert_int_equal(etwkit_pool_outcome(pool, ETWKIT_ERROR_IO), ETWKIT_ERROR_IO);
    etwkit_pool_sort(pool, items, 3, sizeof *items, compare_keys);
    assert_int_equal(etwkit_pool_outcome(pool, ETWKIT_ERROR_IO), ETWKIT_ERROR_LIMIT);
    assert_memory_equal(items, ((ranked[]){{1, 0}, {2, 1}, {0, 2}}), sizeof items);
    etwkit_pool_free(pool);
    test_context_free(context);
}

static etwkit_status fill_a_pool(etwkit_context *context, const etwkit_source *source, void *user)
{
    (void)source;
    (void)user;
    etwkit_pool *pool = etwkit_pool_new(context);
    if (pool == NULL) {
        return etwkit_context_error(context)->status;
    }
    etwkit_map *map = etwkit_map_new(pool);
    ETWKIT_VECTOR(int) numbers = {0};
    for (int i = 0; i < 40; i++) {
        etwkit_map_add(map, etwkit_pool_format(pool, "%d", i), pool);
        (void)ETWKIT_APPEND(pool, &numbers, i);
    }
    const etwkit_status status = etwkit_pool_status(pool);
    assert_true(status != ETWKIT_OK || (numbers.count == 40 && etwkit_map_count(map) == 40));
    etwkit_pool_free(pool);
    return status;
}

TEST(every_failure_latches)
{
    sweep_faults("", 0, fill_a_pool, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_memory_limit_is_exact),
        cmocka_unit_test(limits_stop_at_their_ceilings),
        cmocka_unit_test(an_array_that_cannot_grow_stays_as_it_was),
        cmocka_unit_test(an_overflowing_size_fails_and_latches),
        cmocka_unit_test(objects_in_shared_chunks_do_not_overlap),
        cmocka_unit_test(a_map_agrees_with_an_array_and_reuses_its_memory),
        cmocka_unit_test(adding_a_text_key_keeps_the_first_value),
        cmocka_unit_test(a_sort_of_any_length_keeps_equal_items_in_order),
        cmocka_unit_test(a_sort_stays_within_the_budget),
        cmocka_unit_test(every_failure_latches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
