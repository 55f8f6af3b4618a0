/* The rules on regions files, at the edges that their examples leave out. */
#include "checking.h"

#define WHERE(field, value) "<PayloadIdentifier FieldName='" field "' FieldValue='" value "'/>"
#define NARROW_START "<Start><Event " SHOP " Id='1'/>" WHERE("Kind", "1") "</Start>"
#define AFTER(guid) "<Start><Region RegionGuid=" guid "/></Start>"

SHELL_TEST(a_copied_region_is_one_finding)
{
    EXPECT(sh, "region-duplicate-guid@4",
           IN_ROOT("<Region Guid=" GUID_1 " Name='A'/>\n"
                   "<Region Guid='{5A3F0C1E-7B24-4D68-9E01-C2D4F6A8B001}' Name='A'/>"));
    assert_int_equal(json_integer_value(shell_json(sh, "notes")), 0);
}

SHELL_TEST(a_loop_through_two_regions_is_one_finding)
{
    EXPECT(sh, "region-cycle@4",
           IN_ROOT("<Region Guid=" GUID_1 " Name='A'>" AFTER(GUID_2) STOP
                   "</Region>\n"
                   "<Region Guid=" GUID_2 " Name='B'>" AFTER(GUID_1) STOP "</Region>"));
}

SHELL_TEST(references_are_followed_from_filters_and_names)
{
    EXPECT(sh, "region-undefined-guid@4 region-undefined-guid@5",
           IN_REGION(START STOP "<Filter><Region Type='Out' RegionGuid=" GUID_2 "/></Filter>\n"
                                "<Naming><RegionBased RegionGuid=" GUID_2 " Relation='IsPresent' "
                                "IfRelationTrue='a' IfRelationFalse='b'/></Naming>"));
    EXPECT(sh, "malformed-guid@4", IN_REGION(AFTER("'{1}'") STOP));
}

SHELL_TEST(a_misspelling_is_not_blamed_twice)
{
    EXPECT(sh, "unknown-element@4", IN_REGION(START "<Stpo/>"));
    EXPECT(sh, "unknown-element@4", IN_REGION("<Start><Evnet/>" WHERE("a", "1") "</Start>" STOP));
    EXPECT(sh, "unknown-attribute@4", IN_REGION("<Start><Event " SHOP " id='1'/></Start>" STOP));
    EXPECT(
        sh, "unknown-attribute@4 unknown-attribute@4",
        IN_REGION("<Start><Event " SHOP " ID='1'/></Start><Stop><Event " SHOP " ID='2'/></Stop>"));
    EXPECT(sh, "unknown-element@4", IN_REGION(NARROW_START STOP "<match/>"));
    EXPECT(sh, "unknown-attribute@4",
           IN_REGION(NARROW_START STOP "<Match><Event Tid='true'/></Match>"));
    EXPECT(sh, "unknown-element@4",
           IN_REGION(NARROW_START "<Stop><Event " SHOP " Id='2'/><Payload/></Stop>"));
    EXPECT(sh, "unknown-attribute@5",
           IN_START(WHERE(
               "a",
               "tea") "<PayloadIdentifier FieldName='a' FieldValue='t' Relationship='Contains'/>"));
    EXPECT(sh, "unknown-attribute@5", IN_MATCH("<Payload FieldName='Kind' TargetField='Millis'/>"),
           SHOP_MANIFEST);
    EXPECT(sh, "unknown-attribute@4",
           IN_REGION("<Start><Event " SHOP " ID='1'/>" WHERE("millis", "1") "</Start>" STOP),
           SHOP_MANIFEST);
}

SHELL_TEST(an_endpoint_has_one_source_of_time)
{
    EXPECT(sh, "region-endpoint-form@5", IN_START("<Duration " SHOP " Id='1' Duration='d'/>"));
    EXPECT(sh, "repeated-element@5", IN_START("<Event " SHOP " Id='3'/>"));
    EXPECT(sh, "region-unusable-duration@5",
           IN_REGION("<Start><Duration " SHOP " Id='1' Duration='d'/></Start>\n"
                     "<Stop><Duration " SHOP " Id='2' Duration='d'/></Stop>"));
    EXPECT(sh, "region-lone-endpoint@4", IN_REGION(STOP));
    assert_message(sh, "has no <Start>");
}

SHELL_TEST(any_tie_or_a_narrowed_stop_is_enough)
{
    EXPECT(sh, "region-stop-not-tied-to-start@4", IN_REGION(NARROW_START STOP));
    EXPECT(sh, "", IN_REGION(NARROW_START START STOP));
    EXPECT(sh, "", IN_REGION(NARROW_START STOP "<Match><Event TID='true'/></Match>"));
    EXPECT(sh, "", IN_REGION(NARROW_START STOP "<Match><Event AID='true'/></Match>"));
    EXPECT(sh, "",
           IN_REGION(NARROW_START "<Stop><Event " SHOP " Id='1'/>" WHERE("Kind", "2") "</Stop>"));
    EXPECT(sh, "region-start-equals-stop@4",
           IN_REGION(NARROW_START "<Stop><Event " SHOP " Id='1'/>" WHERE("Kind", "1") "</Stop>"));
}

SHELL_TEST(every_stop_is_held_against_the_start)
{
    EXPECT(sh, "region-stop-not-tied-to-start@5",
           IN_REGION(NARROW_START "<Stop><Event " SHOP
                                  " Id='3'/>" WHERE("Kind", "1") "</Stop>\n" STOP));
    EXPECT(sh, "region-start-equals-stop@5",
           IN_REGION(START "<Start><Event " SHOP " Id='2'/></Start>\n" STOP));
    EXPECT(sh, "region-start-equals-stop@5",
           IN_REGION(START STOP "\n<Stop><Event " SHOP " Id='1'/></Stop>"));
}

SHELL_TEST(one_value_in_two_spellings_is_no_contradiction)
{
    EXPECT(sh, "", IN_START(WHERE("a", "16") WHERE("a", "0x10") WHERE("b", "1") WHERE("b", "True")),
           "--ignore=region-stop-not-tied-to-start");
}

SHELL_TEST(a_pattern_is_marked_where_it_breaks)
{
    EXPECT(sh, "region-invalid-pattern@5",
           IN_MATCH("<Payload FieldName='a' TargetFieldValueRegEx='ab)c'/>"));
    assert_in_range(json_integer_value(shell_json(sh, "diagnostics.0.column")), 49, 50);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_SHELL(a_copied_region_is_one_finding),
        WITH_SHELL(a_loop_through_two_regions_is_one_finding),
        WITH_SHELL(references_are_followed_from_filters_and_names),
        WITH_SHELL(a_misspelling_is_not_blamed_twice),
        WITH_SHELL(an_endpoint_has_one_source_of_time),
        WITH_SHELL(any_tie_or_a_narrowed_stop_is_enough),
        WITH_SHELL(every_stop_is_held_against_the_start),
        WITH_SHELL(one_value_in_two_spellings_is_no_contradiction),
        WITH_SHELL(a_pattern_is_marked_where_it_breaks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
