/* The grammar of regions files: the documented syntax, and what real files add to it. */
#include "xml/grammar_table.h"

#define CHOICE(...) .syntax = ETWKIT_SYNTAX_CHOICE, .choices = STRINGS(__VA_ARGS__)

static const etwkit_value_def byte = {.syntax = ETWKIT_SYNTAX_NUMBER, .max = UINT8_MAX};
static const etwkit_value_def word = {.syntax = ETWKIT_SYNTAX_NUMBER, .max = UINT16_MAX};
static const etwkit_value_def factor = {.syntax = ETWKIT_SYNTAX_NUMBER};
static const etwkit_value_def flag = {.syntax = ETWKIT_SYNTAX_BOOLEAN, .ignores_case = true};
static const etwkit_value_def side = {CHOICE("Start", "Stop")};
static const etwkit_value_def relation = {CHOICE("IsPresent")};
static const etwkit_value_def relationship = {
    CHOICE("IsEqual", "Equal", "Contains", "DoesNotContain", "RegEx")};
static const etwkit_value_def filter_type = {
    CHOICE("In", "Out", "InPost", "OutPost", "InPrev", "OutPrev")};
static const etwkit_value_def name_type = {
    .syntax = ETWKIT_SYNTAX_CHOICE,
    .choices = STRINGS("Device", "GUID", "CLSID", "PID"),
    .ignores_case = true,
};

/* Endpoints. */

#define SELECTOR                                                                                   \
    REQUIRED("Provider", ek_value_guid), OPTIONAL("Id", word), OPTIONAL("Version", byte),          \
        OPTIONAL("Name", ek_value_text), OPTIONAL("Opcode", byte)

static const etwkit_element_def event = {
    .name = "Event",
    .attributes = ATTRIBUTES(SELECTOR, OPTIONAL("IgnoreRepetition", flag)),
};

static const etwkit_element_def duration = {
    .name = "Duration",
    .attributes =
        ATTRIBUTES(SELECTOR, REQUIRED("Duration", ek_value_text), OPTIONAL("Multiplier", factor)),
};

static const etwkit_element_def reference = {
    .name = "Region",
    .attributes = ATTRIBUTES(REQUIRED("RegionGuid", ek_value_guid), OPTIONAL("Endpoint", side)),
};

static const etwkit_element_def payload_identifier = {
    .name = "PayloadIdentifier",
    .attributes =
        ATTRIBUTES(REQUIRED("FieldName", ek_value_text), REQUIRED("FieldValue", ek_value_text),
                   OPTIONAL("FieldValueRelationship", relationship)),
};

static const etwkit_child_def *const endpoint_parts[] = {
    MAYBE(0, event), MAYBE(0, duration), MAYBE(0, reference), ANY(0, payload_identifier), NULL,
};

static const etwkit_element_def start = {
    .name = "Start",
    .children = endpoint_parts,
    .flags = ETWKIT_ELEMENT_NOT_EMPTY,
};

static const etwkit_element_def stop = {
    .name = "Stop",
    .children = endpoint_parts,
    .flags = ETWKIT_ELEMENT_NOT_EMPTY,
};

/* Matching. */

static const etwkit_element_def payload = {
    .name = "Payload",
    .attributes =
        ATTRIBUTES(REQUIRED("FieldName", ek_value_text), OPTIONAL("TargetFieldName", ek_value_text),
                   OPTIONAL("FieldValueRegEx", ek_value_text),
                   OPTIONAL("TargetFieldValueRegEx", ek_value_text)),
};

static const etwkit_attribute_def *const tie_flags[] = {
    OPTIONAL("PID", flag),
    OPTIONAL("TID", flag),
    OPTIONAL("AID", flag),
    NULL,
};

static const etwkit_child_def *const tie_parts[] = {ANY(0, payload), NULL};

#define TIE(element_name) .name = element_name, .attributes = tie_flags, .children = tie_parts

static const etwkit_element_def event_tie = {TIE("Event")};
static const etwkit_element_def parent_tie = {TIE("Parent")};
static const etwkit_element_def self_tie = {TIE("SelfNest")};

static const etwkit_element_def match = {
    .name = "Match",
    .children = CHILDREN(MAYBE(0, event_tie), MAYBE(0, parent_tie), MAYBE(0, self_tie)),
};

/* Filters. The event form has spellings of its own. */

static const etwkit_element_def event_trigger = {
    .name = "Event",
    .attributes = ATTRIBUTES(REQUIRED("ProviderId", ek_value_guid), OPTIONAL("Id", word),
                             OPTIONAL("Version", byte), OPTIONAL("OpCode", byte),
                             REQUIRED("Type", filter_type)),
};

static const etwkit_element_def region_trigger = {
    .name = "Region",
    .attributes = ATTRIBUTES(REQUIRED("RegionGuid", ek_value_guid), REQUIRED("Type", filter_type)),
};

static const etwkit_element_def filter = {
    .name = "Filter",
    .children = CHILDREN(ANY(0, event_trigger), ANY(0, region_trigger)),
    .flags = ETWKIT_ELEMENT_NOT_EMPTY,
};

/* Naming and metadata. */

static const etwkit_element_def payload_based = {
    .name = "PayloadBased",
    .attributes = ATTRIBUTES(REQUIRED("NameField", ek_value_text),
                             OPTIONAL("InstanceEndpoint", side), OPTIONAL("Type", name_type)),
};

static const etwkit_element_def region_based = {
    .name = "RegionBased",
    .attributes = ATTRIBUTES(REQUIRED("RegionGuid", ek_value_guid), REQUIRED("Relation", relation),
                             REQUIRED("IfRelationTrue", ek_value_text),
                             REQUIRED("IfRelationFalse", ek_value_text)),
};

static const etwkit_element_def naming = {
    .name = "Naming",
    .children = CHILDREN(MAYBE(0, payload_based), MAYBE(0, region_based)),
};

static const etwkit_element_def metadata = {
    .name = "Metadata",
    .flags = ETWKIT_ELEMENT_FREE_CONTENT,
};

/* Regions and the envelope. */

static const etwkit_attribute_def *const identity[] = {
    REQUIRED("Guid", ek_value_guid),
    REQUIRED("Name", ek_value_text),
    OPTIONAL("FriendlyName", ek_value_text),
    NULL,
};

static const etwkit_element_def region = {
    .name = "Region",
    .attributes = identity,
    .children = CHILDREN(ANY(0, start), ANY(0, stop), MAYBE(0, match), MAYBE(0, naming),
                         ANY(0, filter), ANY(0, metadata), ANY(0, region)),
};

static const etwkit_element_def region_root = {
    .name = "RegionRoot",
    .attributes = identity,
    .children = CHILDREN(MAYBE(0, naming), ANY(0, metadata), ANY(0, region)),
};

static const etwkit_element_def regions = {
    .name = "Regions",
    .children = CHILDREN(SOME(0, region_root)),
};

static const etwkit_element_def instrumentation = {
    .name = "Instrumentation",
    .children = CHILDREN(ONE(0, regions)),
};

static const etwkit_element_def root = {
    .name = "InstrumentationManifest",
    .children = CHILDREN(ONE(0, instrumentation)),
    .flags = ETWKIT_ELEMENT_FOREIGN_ATTRIBUTES,
};

const etwkit_element_def *const ek_regions_roots[] = {&root, NULL};
