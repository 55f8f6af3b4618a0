/* Messages, security descriptors and the tables of types and predefined names. */
#include <inttypes.h>
#include <string.h>

#include <etwkit/manifest.h>

#include "testing.h"

/* Text stands for itself, and any other piece is put in brackets. */
static buffer pieces_of(const char *message)
{
    static const char *const kinds[] = {"", "insert", "parameter", "stray", "unclosed", "end"};
    buffer all = {0};
    etwkit_message_piece piece;
    buffer_add(&all, "", 0);
    while (etwkit_message_next(&message, &piece)) {
        if (piece.kind == ETWKIT_PIECE_TEXT) {
            buffer_add(&all, piece.text, piece.length);
        } else {
            buffer_format(&all, "[%s %" PRIu32 "%.*s]", kinds[piece.kind], piece.number,
                          (int)piece.format_length, piece.format != NULL ? piece.format : "");
        }
    }
    return all;
}

TEST(a_message_is_split_into_pieces)
{
    static const char *const cases[][2] = {
        {"", ""},
        {"a%nb%tc%rd%be%.%!%%% ", "a\nb\tc\rd e.!% "},
        {"%1%99%100", "[insert 1][insert 99][insert 10]0"},
        {"%2!08x! and %3!s!", "[insert 208x] and [insert 3s]"},
        {"done: %1!", "done: [unclosed 1]!"},
        {"%%1833 %%%1", "[parameter 1833] %[insert 1]"},
        {"%%12345678901", "[parameter 123456789]01"},
        {"%p at 100%", "[stray 0]p at 100[stray 0]"},
        {"a%0 %1", "a[end 0]"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        buffer pieces = pieces_of(cases[i][0]);
        assert_string_equal(pieces.bytes, cases[i][1]);
        buffer_free(&pieces);
    }
}

TEST(security_descriptors_are_accepted)
{
    static const char *const good[] = {
        "",
        "O:BAG:SYD:",
        "O:S-1-5-32-544G:SYD:PAI(A;;0xf0007;;;SY)(D;OICI;GA;;;S-1-5-7)S:(AU;FA;GA;;;WD)",
        "D:NO_ACCESS_CONTROL",
        " D:(A;;0x1;;;BA) (A;;0x2;;;SO) ",
        "D:(XA;;FX;;;WD;(@User.Title==\"P)M\" && (Member_of {SID(BA)})))",
    };
    for (size_t i = 0; i < COUNT_OF(good); i++) {
        size_t fault = 0;
        assert_true(etwkit_access_is_sddl(good[i], &fault));
    }
}

TEST(a_bad_security_descriptor_has_a_place)
{
    /* Each is split at its fault. */
    static const char *const bad[][2] = {
        {"", "everyone"},      {"O", "BA"},
        {"O:", "1"},           {"G:S-1-5-", ""},
        {"D:(A;;0x7;BA", ")"}, {"D:(A;;0x7;;;BA", ""},
        {"D:(A;;0x7;;;", ")"}, {"D:(A;;;;;WD;((", ""},
    };
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        buffer text = {0};
        size_t fault = SIZE_MAX;
        buffer_format(&text, "%s%s", bad[i][0], bad[i][1]);
        assert_false(etwkit_access_is_sddl(text.bytes, &fault));
        assert_int_equal(fault, strlen(bad[i][0]));
        buffer_free(&text);
    }
}

TEST(every_type_is_found_by_its_name)
{
    size_t in_types = 0;
    for (unsigned code = 0; code < 100; code++) {
        const etwkit_in_type_info *in = etwkit_in_type_describe((etwkit_in_type)code);
        const char *out = etwkit_out_type_name((etwkit_out_type)code);
        assert_int_equal(etwkit_in_type_find(in != NULL ? in->name : NULL), in != NULL ? code : 0);
        assert_int_equal(etwkit_out_type_find(out), code <= ETWKIT_OUT_DATETIME_UTC ? code : 0);
        in_types += in != NULL;
    }
    assert_int_equal(in_types, 24);
    assert_int_equal(etwkit_in_type_describe(ETWKIT_IN_POINTER)->out_types[0], ETWKIT_OUT_HEX64);
    assert_int_equal(etwkit_out_type_find("xs:hexint64"), ETWKIT_OUT_HEX64);
    assert_int_equal(etwkit_in_type_find("win:"), ETWKIT_IN_UNKNOWN);
}

TEST(predefined_items_have_rising_values)
{
    const size_t counts[] = {6, 16, 1, 26, 17, 0, 0, 0};
    for (unsigned kind = 0; kind < COUNT_OF(counts); kind++) {
        size_t count = 0;
        uint64_t least = 0;
        for (const etwkit_manifest_item *item = NULL;
             (item = etwkit_manifest_predefined((etwkit_item_kind)kind, count)) != NULL; count++) {
            assert_true(item->kind == kind && item->value >= least);
            least = item->value + 1;
        }
        assert_int_equal(count, counts[kind]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_message_is_split_into_pieces),
        cmocka_unit_test(security_descriptors_are_accepted),
        cmocka_unit_test(a_bad_security_descriptor_has_a_place),
        cmocka_unit_test(every_type_is_found_by_its_name),
        cmocka_unit_test(predefined_items_have_rising_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
