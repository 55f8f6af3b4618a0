/* The names in a generated header. ci_compilers.sh compiles the same headers. */
#include "manifest_text.h"

static const char *header_of(shell *sh, const char *path)
{
    shell_put_sample(sh, path);
    assert_int_equal(RUN(sh, "mc", "-um", "-z", "a", path), ETWKIT_EXIT_DONE);
    return file_text(sh, "a.h");
}

TEST(only_what_is_in_use_is_defined)
{
    const char *header = header_of(*state, "corpus/mc/every-list.man");
    assert_contains(header, "#define MSG_paid 0xb0010007L\n");
    assert_contains(header, "#define MSG_CLOSED 0x100L\n");
    assert_contains(header, "#define MSG_level_Error 0x50000002L\n");
    assert_lacks(header, "MSG_opcode_Start");
    assert_lacks(header, "MSG_unused");
    assert_lacks(header, "ShopRetired");
    assert_lacks(header, "win_");
}

TEST(sizes_come_before_what_the_caller_packs)
{
    const char *header = header_of(*state, "corpus/mc/every-type.man");
    assert_contains(header, "#define EventWriteSingles(None, One, Text) ");
    assert_contains(header, "#define EventWriteSizedArrays(Count, Length, Wide, Ansi, Blob) ");
    assert_contains(header, "#define EventWriteStructs(Plain_Len_, Plain, Count, Points_Len_, "
                            "Points, Pair_Len_, Pair) ");
    assert_contains(header, "#define Every_TypeHandle ");
}

TEST(text_cannot_break_out_of_an_identifier)
{
    const char *header = header_of(*state, "corpus/mc/awkward-names.man");
    assert_contains(header,
                    "#define EventWriteOpened(a_b, etwkit_mc_argument_2, etwkit_mc_argument_3, "
                    "etwkit_mc_argument_4, etwkit_mc_argument_5, Context, etwkit_mc_argument_7, "
                    "_9______error__broke_out_, Gr__e) ");
    assert_contains(header, "#define _1_odd___xHandle ");
    assert_contains(header, "#define MSG_a_b_c ");
    assert_lacks(header, "#error");
    assert_lacks(header, "#x");
}

TEST(names_that_meet_are_kept_apart_with_a_warning)
{
    shell *sh = *state;
    const char *header = header_of(sh, "corpus/mc/awkward-names.man");
    assert_contains(header, "#define int_2 0x1\n");
    assert_contains(header, "#undef SAVING\n#define SAVING 0x3\n");
    assert_contains(header, "const GUID SaveId_2 =");
    assert_contains(header, "#define EventWriteOpened_2() ");
    assert_contains(header, "#define EventRegister1_odd___x_2() ");
    assert_contains(sh->err.bytes,
                    "the name 'Opened' is taken, so the header calls this 'Opened_2'");
    assert_contains(sh->err.bytes, "defines 'SAVING' as 0x3, which hides its earlier value 0x2");
}

TEST(dropping_a_prefix_keeps_macros_distinct)
{
    shell *sh = *state;
    put_manifest(sh,
                 "<templates><template tid='t'><data name='Shut' inType='win:UInt8'/></template>"
                 "</templates><events><event value='1' symbol='DoorOpen'/>"
                 "<event value='2' symbol='Open'/><event value='3' symbol='Door'/>"
                 "<event value='4' symbol='DoorShut' template='t'/></events>",
                 "");
    assert_int_equal(RUN(sh, "mc", "-um", "-P", "door", "a.man"), ETWKIT_EXIT_DONE);
    const char *header = file_text(sh, "a.h");
    assert_contains(header, "#define EventWriteOpen() ");
    assert_contains(header, "#define EventWriteOpen_2() ");
    assert_contains(header, "#define EventWriteDoor() ");
    assert_contains(header, "#define EventWriteShut(etwkit_mc_argument_1) ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_SHELL(only_what_is_in_use_is_defined),
        IN_SHELL(sizes_come_before_what_the_caller_packs),
        IN_SHELL(text_cannot_break_out_of_an_identifier),
        IN_SHELL(names_that_meet_are_kept_apart_with_a_warning),
        IN_SHELL(dropping_a_prefix_keeps_macros_distinct),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
