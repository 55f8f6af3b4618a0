/* The manifest rules beyond their examples: boundaries, one report for a mistake, and fixes. */
#include "validate/checking.h"

#define SAMPLE "corpus/samples/kiln.man"

/* A provider's content starts on line 2, and the strings on the line after it. */
#define DOCUMENT(content, strings)                                                                 \
    "<instrumentationManifest xmlns='http://schemas.microsoft.com/win/2004/08/events'"             \
    " xmlns:win='http://manifests.microsoft.com/win/2004/08/windows/events'"                       \
    " xmlns:xs='http://www.w3.org/2001/XMLSchema'><instrumentation><events>"                       \
    "<provider name='P' symbol='P' guid='{3b1f6c52-7a0d-4e89-9c34-5d2e8f10a6b7}'>\n" content       \
    "</provider></events></instrumentation><localization><resources "                              \
    "culture='en-US'><stringTable>\n" strings                                                      \
    "</stringTable></resources></localization></instrumentationManifest>"

#define TEXT(value) "<string id='m' value='" value "'/>"
#define WITH(content) DOCUMENT(content, TEXT("text"))
#define ALL(list, content) "<" list ">" content "</" list ">"
#define FIELDS(fields) ALL("templates", "<template tid='T'>" fields "</template>")
#define DATA(name, type, rest) "<data name='" name "' inType='win:" type "' " rest "/>"
#define INTEGER(name) DATA(name, "UInt32", "")
#define SHOWING(fields, text)                                                                      \
    DOCUMENT(FIELDS(fields)                                                                        \
                 ALL("events", "<event value='1' template='T' message='$(string.m)'/>"),           \
             TEXT(text))
#define VALUED(kind, value) WITH(ALL(kind "s", "<" kind " name='A' value='" value "'/>"))
#define CHANNEL(value) WITH(ALL("channels", "<channel name='A' type='Debug' value='" value "'/>"))
#define MASK(mask) WITH(ALL("keywords", "<keyword name='A' mask='" mask "'/>"))
#define ADMIN(level)                                                                               \
    WITH(ALL("events", "<event value='1' channel='System' message='$(string.m)' " level "/>"))
#define TASK_WITH_OPCODE(name, value)                                                              \
    "<task name='" name "' value='" value "' eventGUID='{00000000-0000-0000-0000-000000000000}'>"  \
    "<opcodes><opcode name='O' value='10' symbol='O'/></opcodes></task>"
#define USER_DATA(content)                                                                         \
    WITH(FIELDS(INTEGER("A") INTEGER("B") "<UserData><R xmlns='urn:r'" content "</R></UserData>"))

typedef struct example {
    const char *findings;
    const char *xml;
} example;

static void expect_all(shell *sh, const example *examples, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        shell_put(sh, "doc", examples[i].xml);
        RUN(sh, "check", "doc", "--format=json");
        if (strcmp(findings_of(sh).text, examples[i].findings) != 0) {
            fail_msg("example %zu gives \"%s\", not \"%s\"", i, findings_of(sh).text,
                     examples[i].findings);
        }
    }
}

SHELL_TEST(the_sample_has_no_finding)
{
    shell_put_sample(sh, SAMPLE);
    assert_int_equal(RUN(sh, "check", SAMPLE, "--format=json"), ETWKIT_EXIT_DONE);
    assert_int_equal(json_array_size(shell_json(sh, "diagnostics")), 0);
}

SHELL_TEST(ranges_end_where_they_should)
{
    static const example examples[] = {
        {"manifest-reserved-value@2", VALUED("level", "15")},
        {"", VALUED("level", "16")},
        {"", VALUED("level", "255")},
        {"manifest-reserved-value@2", VALUED("level", "256")},
        {"manifest-reserved-value@2", VALUED("opcode", "9")},
        {"", VALUED("opcode", "239")},
        {"manifest-reserved-value@2", VALUED("opcode", "240")},
        {"manifest-reserved-value@2", VALUED("task", "0")},
        {"", VALUED("task", "0xFFFF")},
        {"manifest-reserved-value@2", VALUED("task", "65536")},
        {"invalid-value@2", VALUED("task", "one")},
        {"manifest-reserved-value@2", CHANNEL("15")},
        {"", CHANNEL("255")},
        {"manifest-keyword-mask@2", MASK("0x0")},
        {"manifest-keyword-mask@2", MASK("0x3")},
        {"", MASK("8")},
        {"", WITH(ALL("events", "<event value='65535' version='255'/>"))},
        {"manifest-event-id-range@2", WITH(ALL("events", "<event value='65536'/>"))},
        {"manifest-admin-event@2", ADMIN("")},
        {"manifest-admin-event@2", ADMIN("level='win:LogAlways'")},
        {"", ADMIN("level='win:Verbose'")},
        {"", WITH(FIELDS(DATA("A", "UInt8", "count='65535'")))},
        {"manifest-payload-too-large@2",
         WITH(FIELDS(DATA("A", "UnicodeString", "length='32768'")))},
        {"manifest-bad-count-or-length@2", WITH(FIELDS(DATA("A", "UInt8", "count='65536'")))},
    };
    expect_all(sh, examples, COUNT_OF(examples));
}

SHELL_TEST(what_the_compiler_accepts_is_not_refused)
{
    static const example examples[] = {
        {"", WITH("")},
        {"", WITH(ALL("events", "<event value='0' opcode='win:Start'/><event value='1' "
                                "opcode='win:Start' symbol=''/>"))},
        {"", WITH(ALL("tasks", TASK_WITH_OPCODE("A", "1") TASK_WITH_OPCODE("B", "2")))},
        {"", WITH(ALL("channels", "<channel name='A' type='Debug'>remark</channel>"))},
        {"", WITH(ALL("channels", "<channel name='A' type='Debug'><logging><retention/><maxSize/>"
                                  "</logging><publishing><level/><keywords/><clockType/>"
                                  "</publishing></channel>"))},
        {"", WITH(ALL("filters", "remark"))},
        {"", WITH(ALL("tasks", "<task name='A' value='1'>remark</task>"))},
        {"", WITH(FIELDS("<struct name='S'>remark" INTEGER("A") "</struct>"))},
        {"", WITH(FIELDS(""))},
        {"", WITH(FIELDS(DATA("two words", "SID", "length='2' count='0'")))},
        {"", WITH(FIELDS(INTEGER("A") "<struct name='S' count='A'>" INTEGER("A") "</struct>"))},
        {"",
         WITH(FIELDS("<data xmlns:w='http://manifests.microsoft.com/win/2004/08/windows/events' "
                     "name='A' inType='w:UInt32' outType='w:PID'/>"))},
        {"", WITH(ALL("maps", "<bitMap name='M'><map value='0x0' message='$(string.m)'/><map "
                              "value='0x1' message='$(mc.ONE)'/></bitMap>"))},
        {"", WITH(ALL("filters",
                      "<filter name='F' value='1'/><filter name='F' value='1' version='1'/>"))},
        {"", SHOWING(INTEGER("A") INTEGER("B"), "%2 of %1, so %2 %%1833 %p")},
        {"", SHOWING(INTEGER("A") DATA("B", "Binary", "length='A'"), "%1 bytes: %2")},
    };
    expect_all(sh, examples, COUNT_OF(examples));
}

SHELL_TEST(a_mistake_is_reported_once)
{
    static const example examples[] = {
        {"manifest-duplicate-name@3",
         WITH(ALL("tasks",
                  "<task name='A' value='1' symbol='A'/>\n<task name='A' value='1' symbol='A'/>"))},
        {"manifest-duplicate-event@3",
         WITH(ALL("events", "<event value='1' symbol='A'/>\n<event value='1' symbol='A'/>"))},
        {"manifest-undefined-name@2",
         WITH(ALL("events", "<event value='1' task='X'/>\n<event value='2' task='X'/>"))},
        {"manifest-undefined-name@2",
         DOCUMENT(ALL("events", "<event value='1' template='X' message='$(string.m)'/>"),
                  TEXT("%1"))},
        {"manifest-undefined-name@2", ADMIN("level='Error'")},
        {"manifest-undefined-name@2",
         WITH(ALL("tasks", "<task name='A' value='1'>" ALL(
                               "opcodes", "<opcode name='O' value='10'/>") "</task>")
                  ALL("events", "<event value='1' task='X' opcode='O'/>"))},
        {"manifest-prefix-binding@2",
         WITH("<events xmlns:win='urn:other'>\n<event value='1' level='win:Error'/>\n<event "
              "value='2' keywords='win:SQM'/></events>")},
        {"manifest-unknown-type@2",
         WITH(FIELDS(DATA("A", "Number", "outType='xs:int'") DATA("B", "Binary", "length='A'")))},
        {"manifest-bad-count-or-length@2", WITH(FIELDS(DATA("B", "Binary", "length='A'")))},
        {"manifest-insert-beyond-fields@3", SHOWING(INTEGER("A") INTEGER("B"), "%1 %1 %3 %4")},
        {"invalid-value@2", WITH(ALL("events", "<event value='1' message='Plain text'/>"))},
    };
    expect_all(sh, examples, COUNT_OF(examples));
}

SHELL_TEST(rules_apply_in_every_place)
{
    static const example examples[] = {
        {"manifest-duplicate-name@2", WITH(FIELDS(INTEGER("A") INTEGER("A")))},
        {"manifest-duplicate-name@2", WITH(FIELDS("") FIELDS(""))},
        {"manifest-duplicate-name@2",
         WITH(ALL("channels",
                  "<importChannel name='A' chid='c'/><importChannel name='B' chid='c'/>"))},
        {"manifest-duplicate-value@2",
         WITH(ALL("maps", "<valueMap name='M'><map value='1' message='$(string.m)'/><map "
                          "value='0x1' message='$(string.m)'/></valueMap>"))},
        {"manifest-undefined-name@2", WITH(FIELDS(DATA("A", "UInt8", "map='M'")))},
        {"manifest-undefined-name@2", WITH(ALL("filters", "<filter name='F' value='1' tid='T'/>"))},
        {"manifest-unknown-type@2", WITH(FIELDS("<data name='A' inType='UInt8'/>"))},
        {"manifest-unknown-type@2", WITH(FIELDS(DATA("A", "SizeT", "")))},
        {"manifest-unknown-type@2", WITH(FIELDS(DATA("A", "UInt8", "outType='no:HexInt8'")))},
        {"manifest-bad-count-or-length@2",
         WITH(FIELDS(DATA("A", "GUID", "") "<struct name='S'>" DATA("B", "UInt8",
                                                                    "count='A'") "</struct>"))},
        {"manifest-bad-count-or-length@2", WITH(FIELDS(DATA("A", "CountedBinary", "length='4'")))},
        {"manifest-insert-beyond-fields@2", USER_DATA(" a='%3'>")},
        {"manifest-insert-repeated@3", USER_DATA("><A>%2</A>\n<B> %2 </B>")},
        {"", USER_DATA(" xmlns:x='urn:%3' a='%1'><B>%2</B>")},
        {"manifest-user-data-root@2", WITH(FIELDS("<UserData><R/></UserData>"))},
    };
    expect_all(sh, examples, COUNT_OF(examples));
}

SHELL_TEST(near_misses_are_suggested)
{
    EXPECT(sh, "manifest-undefined-name@2",
           WITH(ALL("events", "<event value='1' opcode='Start'/>")));
    assert_help(sh, "'win:Start'");
    EXPECT(sh, "manifest-undefined-name@2",
           WITH(ALL("keywords", "<keyword name='Heat' mask='1'/>")
                    ALL("events", "<event value='1' keywords='Heat Hat'/>")));
    assert_message(sh, "'Hat'");
    assert_help(sh, "'Heat'");
    EXPECT(sh, "manifest-unknown-type@2", WITH(FIELDS(DATA("A", "UnicodeStrng", ""))));
    assert_help(sh, "'win:UnicodeString'");
    EXPECT(sh, "manifest-reserved-value@2", VALUED("opcode", "2"));
    assert_help(sh, "win:Stop");
    EXPECT(sh, "manifest-out-type-mismatch@2",
           WITH(FIELDS(DATA("A", "Int32", "outType='win:HexInt32'"))));
    assert_help(sh, "xs:int or win:HResult");
}

SHELL_TEST(common_slips_get_their_own_help)
{
    static const char *const cases[][2] = {
        {WITH(ALL("events", "<event value='1' keywords='A,B'/>")), "separate keywords with spaces"},
        {WITH(ALL("events", "<event value='1' level='4'/>")), "win:Informational"},
        {WITH(ALL("events", "<event value='1' level='win:Fatal'/>")), "win:Critical"},
        {WITH(ALL("events", "<event value='1' opcode='start'/>")), "did you mean 'win:Start'?"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        EXPECT(sh, "manifest-undefined-name@2", cases[i][0]);
        assert_help(sh, cases[i][1]);
    }
}

SHELL_TEST(letter_case_and_https_are_fixed)
{
    shell_put(
        sh, "doc",
        WITH("<templates xmlns:xs='https://www.w3.org/2001/XMLSchema'><template tid='T'>" DATA(
            "Size", "uint8", "outType='xs:string'")
                 DATA("B", "Binary", "length='size'") "</template></templates>" ALL(
                     "keywords", "<keyword name='Heat' mask='1'/>")
                     ALL("events",
                         "<event value='1' template='t' level='win:error' keywords='win:SQM "
                         "heat'/><event value='2' template='t' message='$(string.M)'/>")));
    assert_int_equal(RUN(sh, "check", "doc"), ETWKIT_EXIT_BAD_INPUT);
    assert_int_equal(RUN(sh, "check", "doc", "--fix"), ETWKIT_EXIT_DONE);
    assert_int_equal(RUN(sh, "check", "doc", "--strict"), ETWKIT_EXIT_DONE);
}

SHELL_TEST(a_failed_allocation_fails_the_check)
{
    shell_put(sh, "doc",
              DOCUMENT(ALL("tasks", "<task name='A' value='1' symbol='A'>" ALL(
                                        "opcodes", "<opcode name='O' value='10'/>") "</task>")
                           ALL("events", "<event value='1' level='X' message='$(string.m)'/><event "
                                         "value='2' message='$(string.n)'/>"),
                       TEXT("%1")));
    SWEEP(sh, "check", "doc");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_SHELL(the_sample_has_no_finding),
        WITH_SHELL(ranges_end_where_they_should),
        WITH_SHELL(what_the_compiler_accepts_is_not_refused),
        WITH_SHELL(a_mistake_is_reported_once),
        WITH_SHELL(rules_apply_in_every_place),
        WITH_SHELL(near_misses_are_suggested),
        WITH_SHELL(common_slips_get_their_own_help),
        WITH_SHELL(letter_case_and_https_are_fixed),
        WITH_SHELL(a_failed_allocation_fails_the_check),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
