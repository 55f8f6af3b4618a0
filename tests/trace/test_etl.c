/* Sound .etl files: each kind of record, the clocks, and the order of events. */
#include "trace/reading.h"

#include <stdlib.h>
#include <string.h>

#define SMALL .buffer_size = 512

static void add_at(etl_writer *writer, uint16_t cpu, int64_t time)
{
    etl_add(writer, &(etl_record){.kind = ETWKIT_RECORD_PERFINFO, .cpu = cpu, .time = time});
}

static etl_record full_record(etwkit_record_kind kind, uint8_t pointer_size)
{
    return (etl_record){.kind = kind,
                        .time = 5,
                        .cpu = 3,
                        .pointer_size = pointer_size,
                        .provider = trace_guid(SHOP),
                        .group = 5,
                        .id = 7,
                        .version = 2,
                        .opcode = 9,
                        .level = 4,
                        .channel = 16,
                        .task = 300,
                        .keywords = 1ULL << 40,
                        .pid = 40,
                        .tid = 44,
                        .activity = trace_guid(ACTIVITY),
                        .payload = TRACE_LITERAL("abc")};
}

/* `wanted` is the line that follows the header record's. */
static void expect_line(reading got, const char *wanted)
{
    assert_string_equal(strchr(got.details.bytes, '\n') + 1, wanted);
    expect_reading(got, "0 5", "");
}

static trace_bytes file_of(etl_record record)
{
    etl_writer *writer = etl_new(&(etl_options){SMALL});
    etl_add(writer, &record);
    return etl_finish(writer);
}

TEST(each_kind_of_record_in_both_widths)
{
    static const char *const lines[][2] = {
        {"event", "provider=11111111 id=7 version=2 opcode=9 level=4 channel=16 task=300 "
                  "keywords=1099511627776 pid=40 tid=44 cpu=3 activity=aaaaaaaa"},
        {"system", "provider=3d6fa8d1 version=2 opcode=9 pid=40 tid=44 cpu=3"},
        {"compact", "provider=3d6fa8d1 version=2 opcode=9 pid=40 tid=44 cpu=3"},
        {"perfinfo", "provider=3d6fa8d1 version=2 opcode=9 cpu=3"},
        {"classic", "provider=11111111 version=2 opcode=9 level=4 pid=40 tid=44 cpu=3"},
        {"instance", "provider=11111111 version=2 opcode=9 level=4 pid=40 tid=44 cpu=3"},
        {"wpp", "provider=11111111 id=7 opcode=0 pid=40 tid=44 cpu=3"},
    };
    for (size_t i = 0; i < 2 * COUNT(lines); i++) {
        const etl_record record = full_record((etwkit_record_kind)(i / 2), i % 2 == 0 ? 4 : 8);
        buffer wanted = {0};
        buffer_format(&wanted, "%s%d %s [abc]\n", lines[i / 2][0], 8 * record.pointer_size,
                      lines[i / 2][1]);
        expect_line(READ(.files = {file_of(record)}), wanted.bytes);
        expect_line(READ(.files = {file_of(record)}, .any_order = true), wanted.bytes);
        buffer_free(&wanted);
    }
}

TEST(nothing_of_one_record_stays_for_the_next)
{
    etl_writer *writer = etl_new(&(etl_options){SMALL});
    etl_record record = full_record(ETWKIT_RECORD_EVENT, 8);
    record.items[0] = (etl_item){ETWKIT_EXTRA_SID, TRACE_LITERAL("sid")};
    etl_add(writer, &record);
    etl_add(writer, &(etl_record){.kind = ETWKIT_RECORD_WPP, .time = 6, .wpp_flags = 8});
    reading got = READ(.files = {etl_finish(writer)});
    assert_contains(got.details.bytes, "\nwpp64 opcode=0 cpu=0 []\n");
    expect_reading(got, "0 5 6", "");
}

TEST(extended_items_and_string_payloads)
{
    const etl_record record = {.time = 5,
                               .is_string = true,
                               .items = {{ETWKIT_EXTRA_PROVIDER_TRAITS, TRACE_LITERAL("traits")},
                                         {ETWKIT_EXTRA_SID, TRACE_LITERAL("")},
                                         {ETWKIT_EXTRA_STACK64, TRACE_LITERAL("12345678")}},
                               .payload = TRACE_LITERAL("a\0")};
    expect_line(READ(.files = {file_of(record)}), "event64 opcode=0 pid=0 tid=0 cpu=0 item2= "
                                                  "item6=12345678 item12=traits string[a.]\n");
}

TEST(kernel_groups_and_counters)
{
    etl_record record = {.kind = ETWKIT_RECORD_PERFINFO, .time = 5, .group = 3, .opcode = 10};
    expect_line(READ(.files = {file_of(record)}),
                "perfinfo64 provider=2cb15d1d opcode=10 cpu=0 []\n");
    record.opcode = 1;
    expect_line(READ(.files = {file_of(record)}),
                "perfinfo64 provider=3d6fa8d0 opcode=1 cpu=0 []\n");
    record.group = 0x70;
    record.version = 0x8202;
    record.payload = TRACE_LITERAL("counter1counter2pebs....data");
    expect_line(READ(.files = {file_of(record)}),
                "perfinfo64 version=2 opcode=1 task=112 cpu=0 [data]\n");
}

TEST(wpp_fields_follow_its_flags)
{
    etl_record record = full_record(ETWKIT_RECORD_WPP, 0);
    record.wpp_flags = 0x1 | 0x4 | 0x8;
    expect_line(READ(.files = {file_of(record)}),
                "wpp64 provider=11111111 id=7 opcode=0 cpu=3 [abc]\n");
}

TEST(wpp_without_a_time_takes_its_neighbours)
{
    const etl_record untimed = {.kind = ETWKIT_RECORD_WPP, .wpp_flags = 0x2};
    etl_writer *writer = etl_new(&(etl_options){SMALL});
    etl_add(writer, &untimed);
    add_at(writer, 0, 10);
    add_at(writer, 0, 20);
    etl_add(writer, &untimed);
    etl_flush(writer, 0);
    add_at(writer, 1, 30);
    etl_add(writer, &untimed); /* alone in its buffer, which is flushed at 30 */
    expect_reading(READ(.files = {etl_finish(writer)}), "0 10 10 20 20 30 30", "");
}

TEST(failed_writes_and_filler_are_no_damage)
{
    etl_writer *writer = etl_new(&(etl_options){SMALL});
    etl_add_raw(writer, 0, TRACE_LITERAL("\x10\0\x0D\xC0............"));
    add_at(writer, 0, 10);
    etl_add_raw(writer, 0, TRACE_LITERAL("\xFF\xFF\xFF\xFF............"));
    expect_reading(READ(.files = {etl_finish(writer)}), "0 10", "");
}

static trace_bytes clock_file(uint32_t clock, uint64_t rate, int64_t first, int64_t second)
{
    etl_writer *writer = etl_new(&(etl_options){SMALL, .clock = clock, .rate = rate});
    add_at(writer, 1, first);
    add_at(writer, 1, second);
    return etl_finish(writer);
}

TEST(clocks_are_exact_and_round_down)
{
    expect_reading(READ(.files = {clock_file(ETL_CLOCK_COUNTER, 3000000, -1, 1)}), "-334 0 333",
                   "");
    expect_reading(READ(.files = {clock_file(ETL_CLOCK_SYSTEM_TIME, 0, -1, 7)}), "-100 0 700", "");
    expect_reading(READ(.files = {clock_file(ETL_CLOCK_CYCLES, 2500000000, 4, 5)}), "0 1 2", "");
    const int64_t year = 365 * 86400LL * 1818300;
    expect_reading(READ(.files = {clock_file(ETL_CLOCK_COUNTER, 1818300, year, year + 1)}),
                   "0 31536000000000000 31536000000000549", "");
}

TEST(absurd_times_saturate)
{
    expect_reading(READ(.files = {clock_file(ETL_CLOCK_SYSTEM_TIME, 0, INT64_MIN, INT64_MAX)}),
                   "-4611686018427387903 0 4611686018427387903", "");
}

TEST(the_header_in_both_widths)
{
    for (uint8_t width = 4; width <= 8; width += 4) {
        const etl_options options = {SMALL,
                                     .pointer_size = width,
                                     .cpu_count = 12,
                                     .events_lost = 3,
                                     .buffers_lost = 2,
                                     .is_unfinished = width == 4};
        reading got = READ(.files = {etl_finish(etl_new(&options))});
        assert_int_equal(got.info.format, ETWKIT_FORMAT_ETL);
        assert_int_equal(got.info.length, 512);
        assert_int_equal(got.info.start_filetime, TRACE_START);
        assert_int_equal(got.info.cpu_count, 12);
        assert_int_equal(got.info.events_lost, 3);
        assert_int_equal(got.info.buffers_lost, 2);
        assert_int_equal(got.info.is_unfinished, width == 4);
        expect_reading(got, "0", "");
    }
}

TEST(an_unfinished_file_has_flags_and_unused_space)
{
    etl_writer *writer = etl_new(&(etl_options){SMALL, .is_unfinished = true});
    add_at(writer, 0x803, 10);
    trace_bytes file = patched(etl_finish(writer), 512 + 0x34, 2, 0x02 | 0x04);
    put_fill(&file, 0, 700);
    reading got = READ(.files = {file});
    assert_int_equal(got.info.events_lost, 1);
    assert_int_equal(got.info.buffers_lost, 1);
    assert_contains(got.details.bytes, "cpu=3 "); /* without flag 0x20, one byte is the CPU */
    expect_reading(got, "0 10", "");
}

static trace_bytes ring_file(int64_t buffers, int64_t step)
{
    etl_writer *writer = etl_new(&(etl_options){SMALL, .ring = 3});
    for (int64_t i = 1; i <= buffers; i++) {
        etl_add(writer, &(etl_record){.time = 1 + i * step, .id = (uint16_t)i});
        etl_flush(writer, 0);
    }
    return etl_finish(writer);
}

TEST(a_circular_file_is_read_from_its_oldest_buffer)
{
    reading got = READ(.files = {ring_file(3, 10)});
    assert_false(got.info.has_wrapped);
    expect_reading(got, "0 11 21 31", "");
    got = READ(.files = {ring_file(5, 10)});
    assert_true(got.info.has_wrapped);
    expect_reading(got, "0 31 41 51", "");
    expect_reading(READ(.files = {ring_file(5, 10)}, .any_order = true), "0 41 51 31", "");

    got = READ(.files = {ring_file(5, 0)});
    assert_contains(got.details.bytes, "id=3 opcode=0 pid=0 tid=0 cpu=0 []\nevent64 id=4");
    expect_reading(got, "0 1 1 1", "");
}

TEST(records_out_of_order_on_one_cpu_are_sorted)
{
    etl_writer *writer = etl_new(&(etl_options){SMALL});
    add_at(writer, 0, 10);
    add_at(writer, 0, 50);
    add_at(writer, 0, 20);
    etl_flush(writer, 0);
    add_at(writer, 0, 40);
    add_at(writer, 0, 15);
    expect_reading(READ(.files = {etl_finish(writer)}), "0 10 15 20 40 50", "");
}

TEST(a_record_far_too_late_is_marked)
{
    etl_writer *writer = etl_new(&(etl_options){SMALL});
    for (uint16_t cpu = 1; cpu <= 3; cpu++) {
        add_at(writer, cpu, 10LL * cpu);
    }
    add_at(writer, 3, 5);
    expect_reading(READ(.files = {etl_finish(writer)}), "0 10 20 20^ 30", "");
}

/* Ids rise with time, and so must come back rising on each CPU even where times are equal. */
static trace_bytes random_file(uint64_t seed, bool is_compressed, buffer *times)
{
    etl_writer *writer = etl_new(&(etl_options){SMALL, .is_compressed = is_compressed});
    const uint64_t cpus = 1 + random_below(&seed, 20);
    int64_t time = 0;
    buffer_format(times, "0");
    for (uint16_t id = 1; id < 300; id++) {
        time += (int64_t)random_below(&seed, 3);
        const uint16_t cpu = (uint16_t)random_below(&seed, 1 + random_below(&seed, cpus));
        etl_add(writer, &(etl_record){.time = time, .cpu = cpu, .id = id});
        buffer_format(times, " %lld", (long long)time);
    }
    return etl_finish(writer);
}

static void expect_rising_ids(const char *details)
{
    long latest[20] = {0};
    for (const char *line = details; (line = strstr(line, " id=")) != NULL; line++) {
        const long id = strtol(line + 4, NULL, 10);
        const long cpu = strtol(strstr(line, "cpu=") + 4, NULL, 10);
        assert_true(id > latest[cpu]);
        latest[cpu] = id;
    }
}

TEST(cpus_merge_by_time_and_keep_their_own_order)
{
    for (uint64_t seed = 1; seed <= 10; seed++) {
        buffer times = {0};
        const reading got = READ(.files = {random_file(seed, seed % 2 == 0, &times)});
        expect_rising_ids(got.details.bytes);
        expect_reading(got, times.bytes, "");
        buffer_free(&times);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_record_in_both_widths),
        cmocka_unit_test(nothing_of_one_record_stays_for_the_next),
        cmocka_unit_test(extended_items_and_string_payloads),
        cmocka_unit_test(kernel_groups_and_counters),
        cmocka_unit_test(wpp_fields_follow_its_flags),
        cmocka_unit_test(wpp_without_a_time_takes_its_neighbours),
        cmocka_unit_test(failed_writes_and_filler_are_no_damage),
        cmocka_unit_test(clocks_are_exact_and_round_down),
        cmocka_unit_test(absurd_times_saturate),
        cmocka_unit_test(the_header_in_both_widths),
        cmocka_unit_test(an_unfinished_file_has_flags_and_unused_space),
        cmocka_unit_test(a_circular_file_is_read_from_its_oldest_buffer),
        cmocka_unit_test(records_out_of_order_on_one_cpu_are_sorted),
        cmocka_unit_test(a_record_far_too_late_is_marked),
        cmocka_unit_test(cpus_merge_by_time_and_keep_their_own_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
