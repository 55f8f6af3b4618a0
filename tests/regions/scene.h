/* Shorthand for a test's regions file and trace, and for what comes of them. */
#ifndef ETWKIT_TESTS_REGIONS_SCENE_H
#define ETWKIT_TESTS_REGIONS_SCENE_H

#include "command.h"
#include "script.h"

/* A region is known by one hexadecimal digit: REGION(1, ...) is named R1. */
#define GUID(digit) "{00000000-0000-4000-8000-00000000000" #digit "}"
#define REGION(digit, body) "<Region Guid='" GUID(digit) "' Name='R" #digit "'>" body "</Region>\n"
#define PROVIDER "Provider='{" SCRIPT_PROVIDER "}' "
#define EVENT(attributes) "<Event " PROVIDER attributes "/>"
#define ID(id) EVENT("Id='" #id "'")
#define DURATION(id, attributes) "<Duration " PROVIDER "Id='" #id "' " attributes "/>"
#define AT(digit, attributes) "<Region RegionGuid='" GUID(digit) "' " attributes "/>"
#define FROM(body) "<Start>" body "</Start>"
#define TO(body) "<Stop>" body "</Stop>"
#define BETWEEN(start_id, stop_id) FROM(ID(start_id)) TO(ID(stop_id))
#define IF(field, value) "<PayloadIdentifier FieldName='" field "' FieldValue='" value "'/>"
#define IF_IT(field, relationship, value)                                                          \
    "<PayloadIdentifier FieldName='" field "' FieldValue='" value                                  \
    "' FieldValueRelationship='" relationship "'/>"
#define MATCH(body) "<Match>" body "</Match>"
#define PAYLOAD(field) "<Payload FieldName='" field "'/>"
#define NAMED_BY(field, attributes)                                                                \
    "<Naming><PayloadBased NameField='" field "' " attributes "/></Naming>"

/* The files of a scene, as operands. */
#define SCENE "r.xml", "t.etl"
#define AS_JSON "--format", "json", "--instances"

/* For cmocka_run_group_tests: all tests of a program share one shell. */
int scene_set_up(void **state);
int scene_tear_down(void **state);

#define SCENE_TEST(name)                                                                           \
    static void name##_in(shell *sh);                                                              \
    static void name(void **state)                                                                 \
    {                                                                                              \
        name##_in(*state);                                                                         \
    }                                                                                              \
    static void name##_in(shell *sh)

/* `regions` go into a root named Top. The first is on line 2. */
void put_regions(shell *sh, const char *path, const char *regions);
void put_trace(shell *sh, const char *path, trace_bytes trace); /* and frees it */
void put_scene(shell *sh, const char *regions, const char *script);

/* Puts the scene, and evaluates it to JSON with instances. That must succeed. */
void play(shell *sh, const char *regions, const char *script);

/* These look at the latest JSON. */
json_t *region_named(shell *sh, const char *name);
json_int_t figure(shell *sh, const char *name, const char *key);

/*
 * A region's instances, as "10-20 30-40=name". With `parents`, each that has one goes on with it,
 * as in "12-14<R1:0", and an orphan with "<?". The caller frees the buffer.
 */
buffer spell_instances(shell *sh, const char *name, bool parents);

#define assert_instances(sh, name, wanted)                                                         \
    check_instances(sh, name, false, wanted, __FILE__, __LINE__)
#define assert_nesting(sh, name, wanted) check_instances(sh, name, true, wanted, __FILE__, __LINE__)

void check_instances(shell *sh, const char *name, bool parents, const char *wanted,
                     const char *file, int line);

#endif
