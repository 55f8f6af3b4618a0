/* XPRESS: the examples of its specification, and round trips through the tests' compressor. */
#include "trace/etl/xpress.h"

#include "testing.h"
#include "trace/writer.h"

static void expect_expansion(trace_bytes compressed, size_t capacity, trace_bytes wanted)
{
    trace_bytes out = {0};
    put_fill(&out, 0, capacity);
    const ek_reader input = ek_reader_of(compressed.bytes, compressed.length);
    assert_int_equal(ek_xpress_expand(input, out.bytes, capacity), wanted.length);
    assert_memory_equal(out.bytes, wanted.bytes, wanted.length);
    trace_bytes_free(&out);
}

TEST(the_examples_of_the_specification)
{
    expect_expansion(TRACE_LITERAL("\x3F\0\0\0abcdefghijklmnopqrstuvwxyz"), 100,
                     TRACE_LITERAL("abcdefghijklmnopqrstuvwxyz"));
    trace_bytes wanted = {0};
    for (int i = 0; i < 100; i++) {
        put_bytes(&wanted, "abc", 3);
    }
    expect_expansion(TRACE_LITERAL("\xFF\xFF\xFF\x1F\x61\x62\x63\x17\0\x0F\xFF\x26\x01"), 400,
                     wanted);
    trace_bytes_free(&wanted);
}

TEST(it_stops_at_a_full_output_or_bad_input)
{
    expect_expansion(TRACE_LITERAL("\0\0\0\x40x\6\0"), 4, TRACE_LITERAL("xxxx"));
    expect_expansion(TRACE_LITERAL("\0\0\0\x40x\x08\0"), 9, TRACE_LITERAL("x")); /* too far back */
    expect_expansion(TRACE_LITERAL("\0\0\0\x40x\7\0"), 99, TRACE_LITERAL("x"));  /* no length */
    expect_expansion(TRACE_LITERAL("\0\0\0\x40x\7\0\x0F\xFF\0\0\xFF\xFF\xFF\xFF"), 3,
                     TRACE_LITERAL("xxx"));
}

TEST(round_trips)
{
    static const size_t longest[] = {12, 30, 300, 300, 90000};
    for (uint64_t round = 0; round < 25; round++) {
        uint64_t seed = round + 1;
        trace_bytes plain = {0};
        trace_bytes compressed = {0};
        for (int piece = 0; piece < (round % 5 == 4 ? 3 : 40); piece++) {
            put_u32(&plain, random_below(&seed, UINT32_MAX));
            const size_t distance = 1 + random_below(&seed, plain.length < 40 ? plain.length : 40);
            for (size_t left = random_below(&seed, longest[round % 5]); left > 0; left--) {
                put_u8(&plain, plain.bytes[plain.length - distance]);
            }
        }
        put_xpress(&compressed, plain);
        expect_expansion(compressed, plain.length, plain);
        trace_bytes_free(&plain);
        trace_bytes_free(&compressed);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_examples_of_the_specification),
        cmocka_unit_test(it_stops_at_a_full_output_or_bad_input),
        cmocka_unit_test(round_trips),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
