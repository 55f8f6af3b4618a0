/* Each limit on both sides, and the worst cases by the work counter and peak memory. */
#include "trace/reading.h"

typedef trace_bytes maker(uint32_t size);

/* `make(size)` must be read under a limit of `value`, and `make(larger)` refused. */
static void expect_limit(etwkit_limit limit, uint64_t value, maker *make, uint32_t size,
                         uint32_t larger)
{
    reading got =
        READ(.files = {make(size)}, .limit = limit, .limit_value = value, .is_large = true);
    assert_true(got.count > 0);
    expect_reading(got, "", "");
    expect_failure(
        READ(.files = {make(larger)}, .limit = limit, .limit_value = value, .is_large = true),
        ETWKIT_ERROR_LIMIT, etwkit_limit_describe(limit)->name);
}

static etwkit_usage usage_of(trace_bytes file)
{
    reading got = READ(.files = {file}, .is_large = true);
    assert_ok(got.status);
    reading_free(&got);
    return got.usage;
}

static void expect_linear(maker *make, uint32_t size)
{
    const etwkit_usage small = usage_of(make(size));
    const etwkit_usage large = usage_of(make(4 * size));
    assert_in_range(large.work, small.work, 5 * small.work);
    assert_in_range(large.peak_memory, 0, 6 * small.peak_memory);
}

static nettrace_writer *with_one_kind(const nettrace_options *options, const nettrace_field *fields)
{
    nettrace_writer *writer = nettrace_new(options);
    nettrace_define(writer, &(nettrace_metadata){.provider = "P", .fields = fields});
    return writer;
}

static trace_bytes with_event(nettrace_writer *writer, trace_bytes payload)
{
    nettrace_add(writer, &(nettrace_event){.metadata = 1, .payload = payload});
    return nettrace_finish(writer);
}

static trace_bytes etl_buffer_size(uint32_t size)
{
    return etl_finish(etl_new(&(etl_options){.buffer_size = size}));
}

static trace_bytes nettrace_block_size(uint32_t size)
{
    enum {
        HEADERS = 20 + 80
    };
    static const uint8_t zeroes[1000];
    return with_event(with_one_kind(&(nettrace_options){.is_plain = true}, NULL),
                      trace_view(zeroes, size - HEADERS));
}

TEST(trace_buffer)
{
    expect_limit(ETWKIT_LIMIT_TRACE_BUFFER, 600, etl_buffer_size, 600, 601);
    expect_limit(ETWKIT_LIMIT_TRACE_BUFFER, 600, nettrace_block_size, 600, 601);
}

static trace_bytes etl_claiming_cpus(uint32_t count)
{
    return etl_finish(etl_new(&(etl_options){.buffer_size = 512, .cpu_count = count}));
}

static trace_bytes nettrace_claiming_cpus(uint32_t count)
{
    return with_event(with_one_kind(&(nettrace_options){.cpu_count = count}, NULL),
                      (trace_bytes){0});
}

TEST(cpus)
{
    expect_limit(ETWKIT_LIMIT_CPUS, 0, etl_claiming_cpus, 2048, 2049);
    expect_limit(ETWKIT_LIMIT_CPUS, 0, nettrace_claiming_cpus, 2048, 2049);
}

/* Buffers of about 100 bytes, which each expand to 32 KiB. */
static trace_bytes bomb(uint32_t buffers)
{
    static const uint8_t zeroes[32768 - 80];
    etl_writer *writer = etl_new(&(etl_options){.buffer_size = 40000, .is_compressed = true});
    for (uint32_t i = 0; i < buffers; i++) {
        etl_add(writer, &(etl_record){.payload = trace_view(zeroes, sizeof zeroes)});
    }
    return etl_finish(writer);
}

TEST(expansion)
{
    expect_limit(ETWKIT_LIMIT_EXPANSION, 3, bomb, 6, 7); /* a small file counts as 64 KiB */
}

TEST(a_bomb_is_refused_before_it_is_expanded)
{
    trace_bytes file = bomb(1);
    const size_t first = file.bytes[0] + 256U * file.bytes[1];
    trace_bytes many = {0};
    put_bytes(&many, file.bytes, first);
    for (int i = 0; i < 2000; i++) {
        put_bytes(&many, file.bytes + first, file.length - first);
    }
    trace_bytes_free(&file);
    const reading got = READ(.files = {many});
    assert_in_range(got.usage.work, 0, 4 * many.length);
    expect_failure(got, ETWKIT_ERROR_LIMIT, "expansion");
}

static trace_bytes nested(uint32_t depth, uint8_t type)
{
    nettrace_field lists[40][2] = {{{0}}};
    for (uint32_t i = 0; i < depth; i++) {
        lists[i][0] = (nettrace_field){"s", type, lists[i + 1], 0};
    }
    lists[depth][0] = (nettrace_field){"n", NETTRACE_UINT8, NULL, 0};
    return with_event(with_one_kind(&(nettrace_options){.version = 5}, lists[0]), (trace_bytes){0});
}

static trace_bytes nested_structs(uint32_t depth)
{
    return nested(depth, NETTRACE_STRUCT);
}

static trace_bytes nested_arrays(uint32_t depth)
{
    return nested(depth + 1, NETTRACE_ARRAY);
}

TEST(field_depth)
{
    expect_limit(ETWKIT_LIMIT_FIELD_DEPTH, 0, nested_structs, 32, 33);
    expect_limit(ETWKIT_LIMIT_FIELD_DEPTH, 0, nested_arrays, 32, 33);
}

/* Blocks of 50 events, backwards within each. */
static trace_bytes nettrace_blocks(uint32_t count, bool is_marked, bool has_points)
{
    nettrace_writer *writer = with_one_kind(NULL, NULL);
    for (int64_t block = 0; block < count; block++) {
        for (int64_t i = 49; i >= 0; i--) {
            nettrace_add(writer, &(nettrace_event){.metadata = 1,
                                                   .time = 50 * block + i,
                                                   .is_sorted = is_marked && i == 0});
        }
        nettrace_flush(writer);
        if (has_points) {
            nettrace_sequence_point(writer, 0);
        }
    }
    return nettrace_finish(writer);
}

static trace_bytes unmarked_blocks(uint32_t count)
{
    return nettrace_blocks(count, false, false);
}

TEST(the_sort_window_is_under_the_memory_limit)
{
    expect_limit(ETWKIT_LIMIT_MEMORY, 200000, unmarked_blocks, 10, 100);
    expect_linear(unmarked_blocks, 25);
}

TEST(a_nettrace_streams_by_marks_or_by_sequence_points)
{
    for (int is_marked = 0; is_marked < 2; is_marked++) {
        assert_int_equal(usage_of(nettrace_blocks(10, is_marked, !is_marked)).peak_memory,
                         usage_of(nettrace_blocks(100, is_marked, !is_marked)).peak_memory);
    }
}

/* Every buffer spans the whole trace. */
static trace_bytes many_cpus(uint32_t count)
{
    etl_writer *writer = etl_new(&(etl_options){.buffer_size = 512});
    for (uint32_t i = 0; i < 2 * count; i++) {
        etl_add(writer, &(etl_record){.time = i, .cpu = (uint16_t)(count - i % count)});
    }
    return etl_finish(writer);
}

TEST(thousands_of_cpus)
{
    expect_linear(many_cpus, 1000);
}

static trace_bytes steady(uint32_t count, int64_t step)
{
    etl_writer *writer = etl_new(NULL);
    for (uint32_t i = 0; i < count; i++) {
        etl_add(writer, &(etl_record){.time = i * step, .cpu = (uint16_t)(i % 4)});
    }
    return etl_finish(writer);
}

TEST(an_etl_streams_even_if_all_times_are_equal)
{
    for (int64_t step = 0; step < 2; step++) {
        const uint64_t small = usage_of(steady(2000, step)).peak_memory;
        const uint64_t index_entries = 160;
        assert_in_range(usage_of(steady(10000, step)).peak_memory, 0, small + index_entries * 128);
    }
}

/* One stray byte after each buffer, so that each must be searched for. */
static trace_bytes stray_bytes(uint32_t count)
{
    trace_bytes whole = many_cpus(count);
    trace_bytes file = {0};
    for (size_t offset = 0; offset < whole.length; offset += 512) {
        put_bytes(&file, whole.bytes + offset, 512);
        put_u8(&file, 1);
    }
    trace_bytes_free(&whole);
    return file;
}

/* No header is sound, so every search for one would reach the file's end. */
static trace_bytes bad_headers(uint32_t count)
{
    trace_bytes file = many_cpus(count);
    for (size_t offset = 0; offset < file.length; offset += 512) {
        patch_number(&file, offset, 4, 0);
    }
    return file;
}

/* Objects that each claim to reach far ahead, where no end tag is. */
static trace_bytes false_objects(uint32_t count)
{
    trace_bytes file = nettrace_finish(nettrace_new(NULL));
    for (uint32_t i = 0; i < count; i++) {
        put_bytes(&file, "\5\5\1\2\0\0\0\2\0\0\0\7\0\0\0SPBlock\6", 23);
        put_u32(&file, 32ULL * (count - i) - 40);
        put_fill(&file, 0, 5);
    }
    return file;
}

TEST(finding_the_way_again_is_linear)
{
    expect_linear(stray_bytes, 100);
    expect_linear(bad_headers, 100);
    expect_linear(false_objects, 500);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trace_buffer),
        cmocka_unit_test(cpus),
        cmocka_unit_test(expansion),
        cmocka_unit_test(a_bomb_is_refused_before_it_is_expanded),
        cmocka_unit_test(field_depth),
        cmocka_unit_test(the_sort_window_is_under_the_memory_limit),
        cmocka_unit_test(a_nettrace_streams_by_marks_or_by_sequence_points),
        cmocka_unit_test(thousands_of_cpus),
        cmocka_unit_test(an_etl_streams_even_if_all_times_are_equal),
        cmocka_unit_test(finding_the_way_again_is_linear),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
