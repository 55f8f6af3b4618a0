/* Sound .nettrace files of every version: metadata, event headers, order and lost events. */
#include "trace/reading.h"

#define FIELDS(...) ((const nettrace_field[]){__VA_ARGS__, {0}})
#define FIELD(field_name, ...)                                                                     \
    {                                                                                              \
        .name = (field_name), .type = __VA_ARGS__                                                  \
    }
#define ITEM(...) .inner = (&(const nettrace_field){.type = __VA_ARGS__})

static const nettrace_options layouts[] = {{.version = 4},
                                           {.version = 4, .is_plain = true},
                                           {.version = 6},
                                           {.version = 6, .is_plain = true}};

static trace_bytes file_of(unsigned version, nettrace_metadata metadata)
{
    nettrace_writer *writer = nettrace_new(&(nettrace_options){.version = version});
    metadata.provider = metadata.provider != NULL ? metadata.provider : "P";
    nettrace_add(writer, &(nettrace_event){.metadata = nettrace_define(writer, &metadata)});
    return nettrace_finish(writer);
}

static void expect_schema(reading got, const char *schema, const char *part_of_details)
{
    assert_string_equal(got.schemas.bytes, schema);
    assert_contains(got.details.bytes, part_of_details);
    expect_reading(got, "0", "");
}

static nettrace_writer *with_one_kind(const nettrace_options *options)
{
    nettrace_writer *writer = nettrace_new(options);
    nettrace_define(writer, &(nettrace_metadata){.provider = "Microsoft-Windows-DotNETRuntime"});
    return writer;
}

static void add_at(nettrace_writer *writer, uint64_t tid, int64_t time)
{
    nettrace_add(writer, &(nettrace_event){.metadata = 1, .tid = tid, .time = time});
}

TEST(event_headers_in_each_layout)
{
    for (size_t i = 0; i < COUNT(layouts); i++) {
        nettrace_writer *writer = with_one_kind(&layouts[i]);
        const nettrace_metadata metadata = {.provider = "Microsoft-Windows-DotNETRuntimeRundown",
                                            .id = 7,
                                            .name = "Go",
                                            .version = 2,
                                            .level = 4,
                                            .opcode = 9,
                                            .keywords = 48};
        nettrace_event event = {.metadata = nettrace_define(writer, &metadata),
                                .time = 5,
                                .tid = 1ULL << 40,
                                .cpu = 3,
                                .activity = trace_guid(ACTIVITY),
                                .related_activity =
                                    trace_guid("41414141-4141-4141-4141-414141414141"),
                                .stack = TRACE_LITERAL("frame_01"),
                                .payload = TRACE_LITERAL("abc")};
        nettrace_add(writer, &event);
        nettrace_add(writer, &(nettrace_event){.metadata = 1,
                                               .time = 6,
                                               .tid = 9,
                                               .cpu = UINT32_MAX,
                                               .stack = TRACE_LITERAL("frame_02")});
        nettrace_add(writer, &(nettrace_event){.metadata = 1,
                                               .time = 7,
                                               .tid = 9,
                                               .related_activity = event.related_activity});
        reading got = READ(.files = {nettrace_finish(writer)});
        assert_string_equal(
            got.details.bytes,
            "nettrace64 provider=a669021c id=7 version=2 opcode=9 level=4 keywords=48 pid=100 "
            "tid=1099511627776 cpu=3 activity=aaaaaaaa item1=AAAAAAAAAAAAAAAA "
            "item6=........frame_01 [abc]\n"
            "nettrace64 provider=e13c0d23 pid=100 tid=9 item6=........frame_02 []\n"
            "nettrace64 provider=e13c0d23 pid=100 tid=9 cpu=0 item1=AAAAAAAAAAAAAAAA []\n");
        assert_int_equal(got.info.start_filetime, TRACE_START);
        assert_int_equal(got.info.cpu_count, 8);
        assert_int_equal(got.info.events_lost, 0);
        expect_reading(got, "5 6 7", "");
    }
}

TEST(narrow_pointers_and_another_clock)
{
    nettrace_writer *writer = with_one_kind(&(nettrace_options){.pointer_size = 4, .rate = 3});
    nettrace_add(writer,
                 &(nettrace_event){.metadata = 1, .time = 1, .stack = TRACE_LITERAL("ip32")});
    reading got = READ(.files = {nettrace_finish(writer)});
    assert_contains(got.details.bytes, "nettrace32");
    assert_contains(got.details.bytes, "item5=........ip32");
    expect_reading(got, "333333333", "");
}

TEST(start_dates)
{
    enum {
        DATE = 53
    };
    static const struct {
        uint64_t year, month, day, filetime;
    } dates[] = {{1601, 1, 1, 0},
                 {1970, 1, 1, 116444736000000000},
                 {2000, 2, 29, 125962560000000000},
                 {2100, 3, 1, 157520160000000000},
                 {1600, 1, 1, 0},
                 {40000, 1, 1, 0},
                 {2000, 13, 1, 0},
                 {2000, 1, 0, 0}};
    for (size_t i = 0; i < COUNT(dates); i++) {
        const uint64_t date = dates[i].year | dates[i].month << 16 | dates[i].day << 48;
        reading got = READ(.files = {patched(nettrace_finish(nettrace_new(NULL)), DATE, 8, date)});
        assert_int_equal(got.info.start_filetime, dates[i].filetime);
        expect_reading(got, "", "");
    }
}

TEST(names_and_what_follows_from_them)
{
    for (unsigned version = 4; version <= 6; version++) {
        expect_schema(READ(.files = {file_of(version, (nettrace_metadata){.provider = ""})}),
                      "-/-()\n", " pid=100");
        expect_schema(
            READ(.files = {file_of(version, (nettrace_metadata){.provider = "System.Runtime",
                                                                .name = "JobStart"})}),
            "System.Runtime/JobStart()\n", "provider=49592c0f opcode=1");
        expect_schema(READ(.files = {file_of(version, (nettrace_metadata){.name = "JobStop"})}),
                      "P/JobStop()\n", "opcode=2");
        expect_schema(
            READ(.files = {file_of(version, (nettrace_metadata){.name = "JobStop", .opcode = 7})}),
            "P/JobStop()\n", "opcode=7");
    }
}

TEST(scalars_and_structs)
{
    const nettrace_metadata metadata = {
        .fields =
            FIELDS(FIELD("n", NETTRACE_INT32), FIELD("d", 15), FIELD("when", 16),
                   FIELD("s", NETTRACE_STRUCT, .inner = FIELDS(FIELD("\xC3\xA9", NETTRACE_STRING))),
                   FIELD("new", 99))};
    for (unsigned version = 4; version <= 6; version++) {
        expect_schema(READ(.files = {file_of(version, metadata)}),
                      "P/-(n:7 d:14<16> when:17 s:24(\xC3\xA9:1) new:0)\n", "");
    }
}

TEST(a_nameless_struct_round_all_fields_is_left_out)
{
    nettrace_field only[] = {
        FIELD("", NETTRACE_STRUCT, .inner = FIELDS(FIELD("n", NETTRACE_UINT8))), {0}};
    expect_schema(READ(.files = {file_of(4, (nettrace_metadata){.fields = only})}), "P/-(n:4)\n",
                  "");
    only[0].name = "s";
    expect_schema(READ(.files = {file_of(4, (nettrace_metadata){.fields = only})}),
                  "P/-(s:24(n:4))\n", "");
}

TEST(arrays)
{
    nettrace_metadata metadata = {
        .fields =
            FIELDS(FIELD("a", NETTRACE_ARRAY,
                         ITEM(NETTRACE_STRUCT, .inner = FIELDS(FIELD("n", NETTRACE_UINT8)))))};
    expect_schema(READ(.files = {file_of(5, metadata)}), "P/-(a:24[4,0](n:4))\n", "");
    metadata.fields = FIELDS(FIELD("f", NETTRACE_FIXED_ARRAY, ITEM(23), .count = 5),
                             FIELD("r", NETTRACE_RELATIVE_ARRAY, ITEM(NETTRACE_UINT8)),
                             FIELD("d", NETTRACE_ABSOLUTE_ARRAY, ITEM(26)),
                             FIELD("m", NETTRACE_FIXED_ARRAY,
                                   ITEM(NETTRACE_FIXED_ARRAY, ITEM(21), .count = 3), .count = 2));
    expect_schema(READ(.files = {file_of(6, metadata)}),
                  "P/-(f:66[1,5] r:4[6,0] d:64[7,0] m:24[1,2](items:68[1,3]))\n", "");
}

TEST(tags_and_options)
{
    nettrace_metadata metadata = {.extra = TRACE_LITERAL("\2\0\0\0\x63??\0\0\0\0\1\1\0\0\0\1\x0B")};
    expect_schema(READ(.files = {file_of(4, metadata)}), "P/-()\n", "opcode=11");
    metadata.extra = TRACE_LITERAL("\2\0\0\0\2??"); /* an unreadable list is as none */
    expect_schema(READ(.files = {file_of(4, metadata)}), "P/-()\n", "");
    metadata.extra = TRACE_LITERAL("\4\2Hi\5\1?\6\1k\1v\7AAAAAAAAAAAAAAAA\x63\1\2");
    expect_schema(READ(.files = {file_of(6, metadata)}), "P/-()Hi\n", "provider=41414141 pid");
}

TEST(labels_override_metadata)
{
    nettrace_writer *writer = with_one_kind(&layouts[2]);
    const trace_bytes labels = TRACE_LITERAL("\3trace_id_16bytes\4span_id8\5\1k\1v\6\1k\x81\1"
                                             "\7\2\x08\x40\0\0\0\0\0\0\0\x09\5\x0A\3");
    nettrace_add(writer, &(nettrace_event){.metadata = 1, .labels = labels});
    expect_schema(READ(.files = {nettrace_finish(writer)}), "Microsoft-Windows-DotNETRuntime/-()\n",
                  "version=3 opcode=2 level=5 keywords=64");
}

TEST(threads_are_defined_and_removed)
{
    nettrace_writer *writer = with_one_kind(&layouts[2]);
    add_at(writer, 9, 1);
    nettrace_add_block(writer, 6, TRACE_LITERAL("\x0F\0\1\1\1n\4\1k\1v\2\x37\3\x38\x63?"));
    add_at(writer, 9, 2);
    nettrace_add_block(writer, 7, TRACE_LITERAL("\1\5"));
    nettrace_add_block(writer, 99, TRACE_LITERAL("a block of the future"));
    add_at(writer, 9, 3);
    reading got = READ(.files = {nettrace_finish(writer)});
    assert_string_equal(got.details.bytes, "nettrace64 provider=e13c0d23 pid=100 tid=9 cpu=0 []\n"
                                           "nettrace64 provider=e13c0d23 pid=55 tid=56 cpu=0 []\n"
                                           "nettrace64 provider=e13c0d23 pid=100 cpu=0 []\n");
    assert_int_equal(got.info.events_lost, 3 + 2); /* 3 to 5, and then the new thread's first two */
    expect_reading(got, "1 2 3", "");
}

TEST(a_trace_of_many_processes_has_no_id_of_its_own)
{
    enum {
        FIRST_DIGIT_OF_PID = 24 + 40 + 11
    };
    reading got =
        READ(.files = {patched(file_of(6, (nettrace_metadata){0}), FIRST_DIGIT_OF_PID, 1, 'x')});
    assert_lacks(got.details.bytes, "pid=");
    expect_reading(got, "0", "");
}

static trace_bytes interleaved(const nettrace_options *options)
{
    nettrace_writer *writer = with_one_kind(options);
    add_at(writer, 1, 30);
    add_at(writer, 2, 10);
    nettrace_flush(writer);
    nettrace_add(writer, &(nettrace_event){.metadata = 1, .tid = 2, .time = 20, .is_sorted = true});
    add_at(writer, 2, 40);
    nettrace_flush(writer);
    add_at(writer, 3, 25);
    nettrace_sequence_point(writer, 1);
    add_at(writer, 1, 60);
    add_at(writer, 2, 50);
    add_at(writer, 3, 35);
    return nettrace_finish(writer);
}

TEST(events_wait_until_nothing_earlier_can_follow)
{
    for (size_t i = 0; i < COUNT(layouts); i++) {
        expect_reading(READ(.files = {interleaved(&layouts[i])}), "10 20 25 30 40 40^ 50 60", "");
        expect_reading(READ(.files = {interleaved(&layouts[i])}, .any_order = true),
                       "30 10 20 40 25 60 50 35", "");
    }
}

TEST(gaps_in_sequence_numbers_are_lost_events)
{
    for (size_t i = 0; i < COUNT(layouts); i++) {
        nettrace_writer *writer = with_one_kind(&layouts[i]);
        nettrace_add(writer, &(nettrace_event){.metadata = 1, .tid = 1, .lost_before = 1});
        nettrace_add(writer, &(nettrace_event){.metadata = 1, .tid = 1, .lost_before = 20});
        nettrace_lose(writer, 1, 300);
        nettrace_lose(writer, 2, 4000);
        nettrace_sequence_point(writer, 0);
        add_at(writer, 1, 0);
        nettrace_lose(writer, 1, 0 - 324U); /* a new thread with the same id starts again at 1 */
        nettrace_sequence_point(writer, 0);
        add_at(writer, 1, 0);
        add_at(writer, 1, 0);
        reading got = READ(.files = {nettrace_finish(writer)});
        assert_int_equal(got.info.events_lost, 4321);
        expect_reading(got, "0 0 0 0 0", "");
    }
}

TEST(faults)
{
    const nettrace_metadata metadata = {
        .provider = "P",
        .fields = FIELDS(FIELD("m", NETTRACE_ARRAY, ITEM(NETTRACE_ARRAY, ITEM(NETTRACE_UINT8))))};
    for (unsigned version = 5; version <= 6; version++) {
        nettrace_writer *writer = nettrace_new(&(nettrace_options){.version = version});
        const nettrace_event event = {nettrace_define(writer, &metadata), 9,
                                      .activity = trace_guid(ACTIVITY),
                                      .stack = TRACE_LITERAL("frame_01")};
        nettrace_add(writer, &event);
        add_at(writer, 2, 5);
        nettrace_sequence_point(writer, 0);
        trace_bytes file = nettrace_finish(writer);
        put_u8(&file, 0);
        sweep_faults(file.bytes, file.length, read_twice, NULL);
        trace_bytes_free(&file);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(event_headers_in_each_layout),
        cmocka_unit_test(narrow_pointers_and_another_clock),
        cmocka_unit_test(start_dates),
        cmocka_unit_test(names_and_what_follows_from_them),
        cmocka_unit_test(scalars_and_structs),
        cmocka_unit_test(a_nameless_struct_round_all_fields_is_left_out),
        cmocka_unit_test(arrays),
        cmocka_unit_test(tags_and_options),
        cmocka_unit_test(labels_override_metadata),
        cmocka_unit_test(threads_are_defined_and_removed),
        cmocka_unit_test(a_trace_of_many_processes_has_no_id_of_its_own),
        cmocka_unit_test(events_wait_until_nothing_earlier_can_follow),
        cmocka_unit_test(gaps_in_sequence_numbers_are_lost_events),
        cmocka_unit_test(faults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
