/* The grammar of instrumentation manifests: events, counters, strings and the assembly wrapper. */
#include <etwkit/manifest.h>

#include "xml/grammar_table.h"

static const char *const in_events[] = {ETWKIT_EVENTS_NAMESPACE, NULL};
static const char *const in_counters[] = {"http://schemas.microsoft.com/win/2005/12/counters",
                                          NULL};

#define ASSEMBLY_NAMESPACES                                                                        \
    "urn:schemas-microsoft-com:asm.v3", "urn:schemas-microsoft-com:asm.v2",                        \
        "urn:schemas-microsoft-com:asm.v1"

static const char *const in_assembly[] = {ASSEMBLY_NAMESPACES, NULL};
static const char *const in_either[] = {ETWKIT_EVENTS_NAMESPACE, ASSEMBLY_NAMESPACES, NULL};

/* An element with children. Other namespaces may extend it. */
#define BRANCH(tag, where)                                                                         \
    .name = (tag), .namespaces = (where),                                                          \
    .flags = ETWKIT_ELEMENT_FOREIGN_ATTRIBUTES | ETWKIT_ELEMENT_FOREIGN_CHILDREN

/* A branch in which text is allowed too, and means nothing. */
#define MIXED(tag, where) BRANCH(tag, where), .text = &ek_value_text

/* An element without children. Text in it is allowed, and means nothing. */
#define LEAF(tag, where)                                                                           \
    .name = (tag), .namespaces = (where), .flags = ETWKIT_ELEMENT_FOREIGN_ATTRIBUTES,              \
    .text = &ek_value_text

/* An element that holds one value as its text. */
#define SETTING(tag, value)                                                                        \
    ((const etwkit_element_def){.name = (tag), .namespaces = in_events, .text = &(value)})

#define CHOICE(...) .syntax = ETWKIT_SYNTAX_CHOICE, .choices = STRINGS(__VA_ARGS__)

/* Values. Where Windows reserves part of a range, the grammar leaves the range to a rule. */

static const etwkit_value_def name = {.syntax = ETWKIT_SYNTAX_TEXT, .min = 1};
static const etwkit_value_def symbol = {.syntax = ETWKIT_SYNTAX_SYMBOL, .choices = STRINGS("")};
static const etwkit_value_def reference = {.syntax = ETWKIT_SYNTAX_MESSAGE};
static const etwkit_value_def number = {.syntax = ETWKIT_SYNTAX_NUMBER};
static const etwkit_value_def uint8 = {.syntax = ETWKIT_SYNTAX_NUMBER, .max = UINT8_MAX};
static const etwkit_value_def uint32 = {.syntax = ETWKIT_SYNTAX_NUMBER, .max = UINT32_MAX};
static const etwkit_value_def tags = {.syntax = ETWKIT_SYNTAX_NUMBER, .max = 0x0FFFFFFF};

#define SYMBOL OPTIONAL("symbol", symbol)
#define MESSAGE OPTIONAL("message", reference)
#define OPTIONAL_TEXT(attribute) OPTIONAL(attribute, ek_value_text)

/* Channels. */

static const etwkit_value_def channel_type = {CHOICE("Admin", "Operational", "Analytic", "Debug")};
static const etwkit_value_def isolation = {CHOICE("Application", "System", "Custom")};
static const etwkit_value_def clock_type = {CHOICE("SystemTime", "QPC", "")};
static const etwkit_value_def sid_type = {CHOICE("None", "Publishing")};

/* A setting that has a default may be left empty. */
#define OR_EMPTY .choices = STRINGS("")
static const etwkit_value_def retention = {.syntax = ETWKIT_SYNTAX_BOOLEAN, OR_EMPTY};
static const etwkit_value_def session_level = {
    .syntax = ETWKIT_SYNTAX_NUMBER, .max = UINT8_MAX, OR_EMPTY};
static const etwkit_value_def number_or_empty = {.syntax = ETWKIT_SYNTAX_NUMBER, OR_EMPTY};

static const etwkit_element_def logging = {
    BRANCH("logging", in_events),
    .children = CHILDREN(MAYBE(0, SETTING("autoBackup", ek_value_boolean)),
                         MAYBE(1, SETTING("retention", retention)),
                         MAYBE(2, SETTING("maxSize", number_or_empty))),
};

static const etwkit_element_def publishing = {
    BRANCH("publishing", in_events),
    .children = CHILDREN(
        MAYBE(0, SETTING("level", session_level)), MAYBE(1, SETTING("keywords", number_or_empty)),
        MAYBE(2, SETTING("controlGuid", ek_value_guid)), MAYBE(3, SETTING("bufferSize", uint32)),
        MAYBE(4, SETTING("fileMax", uint32)), MAYBE(5, SETTING("minBuffers", uint32)),
        MAYBE(6, SETTING("maxBuffers", uint32)), MAYBE(7, SETTING("latency", uint32)),
        MAYBE(8, SETTING("clockType", clock_type)), MAYBE(9, SETTING("sidType", sid_type))),
};

static const etwkit_element_def channel = {
    MIXED("channel", in_events),
    .attributes =
        ATTRIBUTES(REQUIRED("name", name), REQUIRED("type", channel_type), OPTIONAL_TEXT("chid"),
                   SYMBOL, OPTIONAL("value", number), OPTIONAL("enabled", ek_value_boolean),
                   OPTIONAL("isolation", isolation), OPTIONAL_TEXT("access"), MESSAGE),
    .children = CHILDREN(MAYBE(0, logging), MAYBE(1, publishing)),
};

static const etwkit_element_def import_channel = {
    LEAF("importChannel", in_events),
    .attributes = ATTRIBUTES(REQUIRED("name", name), OPTIONAL_TEXT("chid"), SYMBOL),
};

static const etwkit_element_def channels = {
    BRANCH("channels", in_events),
    .children = CHILDREN(ANY(0, channel), ANY(0, import_channel)),
};

/* Levels, opcodes, tasks, keywords and filters. */

static const etwkit_element_def level = {
    LEAF("level", in_events),
    .attributes = ATTRIBUTES(REQUIRED("name", name), REQUIRED("value", number), SYMBOL, MESSAGE),
};

static const etwkit_element_def levels = {
    BRANCH("levels", in_events),
    .children = CHILDREN(ANY(0, level)),
};

static const etwkit_element_def opcode = {
    LEAF("opcode", in_events),
    .attributes = ATTRIBUTES(REQUIRED("name", name), REQUIRED("value", number), SYMBOL,
                             OPTIONAL("mofValue", uint8), MESSAGE),
};

static const etwkit_element_def opcodes = {
    BRANCH("opcodes", in_events),
    .children = CHILDREN(ANY(0, opcode)),
};

static const etwkit_element_def task = {
    MIXED("task", in_events),
    .attributes = ATTRIBUTES(REQUIRED("name", name), REQUIRED("value", number), SYMBOL,
                             OPTIONAL("eventGUID", ek_value_guid), MESSAGE),
    .children = CHILDREN(ANY(0, opcodes)),
};

static const etwkit_element_def tasks = {
    BRANCH("tasks", in_events),
    .children = CHILDREN(ANY(0, task)),
};

static const etwkit_element_def keyword = {
    LEAF("keyword", in_events),
    .attributes = ATTRIBUTES(REQUIRED("name", name), REQUIRED("mask", number), SYMBOL, MESSAGE),
};

static const etwkit_element_def keywords = {
    BRANCH("keywords", in_events),
    .children = CHILDREN(ANY(0, keyword)),
};

static const etwkit_element_def filter = {
    LEAF("filter", in_events),
    .attributes = ATTRIBUTES(REQUIRED("name", name), REQUIRED("value", uint8),
                             OPTIONAL("version", uint8), SYMBOL, MESSAGE, OPTIONAL_TEXT("tid")),
};

static const etwkit_element_def filters = {
    MIXED("filters", in_events),
    .children = CHILDREN(ANY(0, filter)),
};

/* Maps. */

static const etwkit_element_def map_entry = {
    LEAF("map", in_events),
    .attributes = ATTRIBUTES(REQUIRED("value", uint32), REQUIRED("message", reference), SYMBOL),
};

static const etwkit_element_def value_map = {
    BRANCH("valueMap", in_events),
    .attributes = ATTRIBUTES(REQUIRED("name", name), SYMBOL),
    .children = CHILDREN(SOME(0, map_entry)),
};

static const etwkit_element_def bit_map = {
    BRANCH("bitMap", in_events),
    .attributes = ATTRIBUTES(REQUIRED("name", name), SYMBOL),
    .children = CHILDREN(SOME(0, map_entry)),
};

static const etwkit_element_def maps = {
    BRANCH("maps", in_events),
    .children = CHILDREN(ANY(0, value_map), ANY(0, bit_map)),
};

static const etwkit_element_def pattern = {
    LEAF("map", in_events),
    .attributes = ATTRIBUTES(REQUIRED("name", ek_value_text), REQUIRED("value", ek_value_text)),
};

static const etwkit_element_def pattern_map = {
    BRANCH("patternMap", in_events),
    .attributes = ATTRIBUTES(REQUIRED("name", name), REQUIRED("format", ek_value_text), SYMBOL),
    .children = CHILDREN(SOME(0, pattern)),
};

static const etwkit_element_def pattern_maps = {
    BRANCH("patternMaps", in_events),
    .children = CHILDREN(ANY(0, pattern_map)),
};

static const etwkit_element_def named_queries = {
    BRANCH("namedQueries", in_events),
    .children = CHILDREN(ANY(0, pattern_maps)),
};

/* Templates and events. */

static const etwkit_element_def data = {
    LEAF("data", in_events),
    .attributes =
        ATTRIBUTES(REQUIRED("name", name), REQUIRED("inType", name), OPTIONAL_TEXT("outType"),
                   OPTIONAL_TEXT("map"), OPTIONAL_TEXT("length"), OPTIONAL_TEXT("count"),
                   OPTIONAL("tags", tags)),
};

static const etwkit_element_def structure = {
    MIXED("struct", in_events),
    .attributes = ATTRIBUTES(REQUIRED("name", name), OPTIONAL_TEXT("count"),
                             OPTIONAL_TEXT("length"), OPTIONAL("tags", tags)),
    .children = CHILDREN(SOME(0, data)),
};

static const etwkit_element_def binary = {
    LEAF("binary", in_events),
    .attributes = ATTRIBUTES(OPTIONAL_TEXT("name")),
};

static const etwkit_element_def user_data = {
    .name = "UserData",
    .namespaces = in_events,
    .flags = ETWKIT_ELEMENT_FREE_CONTENT | ETWKIT_ELEMENT_FOREIGN_ATTRIBUTES,
};

static const etwkit_element_def template = {
    BRANCH("template", in_events),
    .attributes = ATTRIBUTES(REQUIRED("tid", name), OPTIONAL_TEXT("name"), OPTIONAL("tags", tags)),
    .children = CHILDREN(ANY(0, data), ANY(0, structure), MAYBE(1, binary), MAYBE(2, user_data)),
};

static const etwkit_element_def templates = {
    BRANCH("templates", in_events),
    .children = CHILDREN(ANY(0, template)),
};

static const etwkit_element_def event = {
    LEAF("event", in_events),
    .attributes = ATTRIBUTES(
        REQUIRED("value", number), OPTIONAL("version", uint8), SYMBOL, OPTIONAL_TEXT("channel"),
        OPTIONAL_TEXT("level"), OPTIONAL_TEXT("task"), OPTIONAL_TEXT("opcode"),
        OPTIONAL_TEXT("keywords"), OPTIONAL_TEXT("template"), MESSAGE, OPTIONAL_TEXT("name"),
        OPTIONAL_TEXT("attributes"), OPTIONAL("notLogged", ek_value_boolean),
        OPTIONAL("suppressProjection", ek_value_boolean)),
};

static const etwkit_element_def events = {
    BRANCH("events", in_events),
    .children = CHILDREN(ANY(0, event)),
};

/* Providers of events. */

static const etwkit_value_def source = {CHOICE("Xml", "Wbem")};

static const etwkit_element_def traits = {
    LEAF("traits", in_events),
    .attributes =
        ATTRIBUTES(OPTIONAL("includeName", ek_value_boolean), OPTIONAL("groupGuid", ek_value_guid)),
};

static const etwkit_element_def provider = {
    BRANCH("provider", in_events),
    .attributes =
        ATTRIBUTES(REQUIRED("name", name), REQUIRED("guid", ek_value_guid),
                   REQUIRED("symbol", symbol), OPTIONAL_TEXT("resourceFileName"),
                   OPTIONAL_TEXT("messageFileName"), OPTIONAL_TEXT("parameterFileName"), MESSAGE,
                   OPTIONAL_TEXT("helpLink"), OPTIONAL("controlGuid", ek_value_guid),
                   OPTIONAL_TEXT("namespace"), OPTIONAL("source", source),
                   OPTIONAL("warnOnApplicationCompatibilityError", ek_value_boolean)),
    .children = CHILDREN(ANY(0, channels), ANY(0, levels), ANY(0, tasks), ANY(0, opcodes),
                         ANY(0, keywords), ANY(0, maps), ANY(0, named_queries), ANY(0, templates),
                         ANY(0, events), ANY(0, filters), MAYBE(0, traits)),
};

static const etwkit_element_def message = {
    LEAF("message", in_events),
    .attributes = ATTRIBUTES(REQUIRED("value", uint32), REQUIRED("message", reference), SYMBOL,
                             OPTIONAL_TEXT("mid")),
};

static const etwkit_element_def message_table = {
    BRANCH("messageTable", in_events),
    .children = CHILDREN(ANY(0, message)),
};

static const etwkit_element_def event_section = {
    BRANCH("events", in_events),
    .children = CHILDREN(ANY(0, provider), ANY(0, message_table)),
};

/* Performance counters. */

static const etwkit_value_def counter_name = {.syntax = ETWKIT_SYNTAX_TEXT, .max = 1023};
static const etwkit_value_def scale = {.syntax = ETWKIT_SYNTAX_SIGNED, .min = 10, .max = 10};
static const etwkit_value_def detail_level = {CHOICE("standard", "advanced")};
static const etwkit_value_def aggregate = {CHOICE("sum", "avg", "max", "min", "undefined")};
static const etwkit_value_def provider_type = {CHOICE("userMode", "kernelMode")};
static const etwkit_value_def callback = {CHOICE("default", "custom")};

static const etwkit_value_def instances = {
    CHOICE("single", "multiple", "globalAggregate", "multipleAggregate", "globalAggregateHistory",
           "instanceAggregate"),
};

static const etwkit_value_def counter_trait = {
    CHOICE("reference", "noDisplay", "noDigitGrouping", "displayAsHex", "displayAsReal"),
};

static const etwkit_value_def counter_type = {
    CHOICE("perf_100nsec_multi_timer", "perf_100nsec_multi_timer_inv", "perf_100nsec_timer",
           "perf_100nsec_timer_inv", "perf_average_base", "perf_average_bulk", "perf_average_timer",
           "perf_counter_100ns_queuelen_type", "perf_counter_bulk_count", "perf_counter_composite",
           "perf_counter_counter", "perf_counter_delta", "perf_counter_large_delta",
           "perf_counter_large_queuelen_type", "perf_counter_large_rawcount",
           "perf_counter_large_rawcount_hex", "perf_counter_multi_base", "perf_counter_multi_timer",
           "perf_counter_multi_timer_inv", "perf_counter_obj_time_queuelen_type",
           "perf_counter_queuelen_type", "perf_counter_rawcount", "perf_counter_rawcount_hex",
           "perf_counter_text", "perf_counter_timer", "perf_counter_timer_inv", "perf_elapsed_time",
           "perf_large_raw_base", "perf_large_raw_fraction", "perf_obj_time_timer",
           "perf_precision_100ns_timer", "perf_precision_object_timer",
           "perf_precision_system_timer", "perf_raw_base", "perf_raw_fraction", "perf_sample_base",
           "perf_sample_counter", "perf_sample_fraction"),
};

static const etwkit_element_def counter_attribute = {
    LEAF("counterAttribute", in_counters),
    .attributes = ATTRIBUTES(REQUIRED("name", counter_trait)),
};

static const etwkit_element_def counter_attributes = {
    BRANCH("counterAttributes", in_counters),
    .children = CHILDREN(BETWEEN(0, counter_attribute, 1, 5)),
};

static const etwkit_element_def counter = {
    BRANCH("counter", in_counters),
    .attributes = ATTRIBUTES(REQUIRED("id", uint32), REQUIRED("uri", ek_value_text),
                             REQUIRED("type", counter_type), REQUIRED("detailLevel", detail_level),
                             OPTIONAL("name", counter_name), OPTIONAL("nameID", uint32),
                             OPTIONAL_TEXT("description"), OPTIONAL("descriptionID", uint32),
                             SYMBOL, OPTIONAL("baseID", uint32), OPTIONAL("defaultScale", scale),
                             OPTIONAL("aggregate", aggregate), OPTIONAL("perfTimeID", uint32),
                             OPTIONAL("perfFreqID", uint32), OPTIONAL("multiCounterID", uint32),
                             OPTIONAL("struct", symbol), OPTIONAL("field", symbol)),
    .children = CHILDREN(MAYBE(0, counter_attributes)),
};

static const etwkit_element_def counter_struct = {
    LEAF("struct", in_counters),
    .attributes = ATTRIBUTES(REQUIRED("name", symbol), REQUIRED("type", symbol)),
};

static const etwkit_element_def counter_structs = {
    BRANCH("structs", in_counters),
    .children = CHILDREN(SOME(0, counter_struct)),
};

static const etwkit_element_def counter_set = {
    BRANCH("counterSet", in_counters),
    .attributes = ATTRIBUTES(REQUIRED("symbol", symbol), REQUIRED("guid", ek_value_guid),
                             REQUIRED("uri", ek_value_text), REQUIRED("name", counter_name),
                             REQUIRED("description", ek_value_text), OPTIONAL("nameID", uint32),
                             OPTIONAL("descriptionID", uint32), OPTIONAL("instances", instances)),
    .children = CHILDREN(MAYBE(0, counter_structs), SOME(1, counter)),
};

static const etwkit_element_def counter_provider = {
    BRANCH("provider", in_counters),
    .attributes = ATTRIBUTES(REQUIRED("providerGuid", ek_value_guid),
                             REQUIRED("applicationIdentity", ek_value_text), SYMBOL,
                             OPTIONAL_TEXT("providerName"), OPTIONAL("providerType", provider_type),
                             OPTIONAL("callback", callback), OPTIONAL("resourceBase", uint32)),
    .children = CHILDREN(ANY(0, counter_set)),
};

static const etwkit_element_def counter_section = {
    BRANCH("counters", in_counters),
    .attributes = ATTRIBUTES(REQUIRED("schemaVersion", ek_value_text)),
    .children = CHILDREN(ONE(0, counter_provider)),
};

/* Strings. */

static const etwkit_element_def string = {
    LEAF("string", in_either),
    .attributes = ATTRIBUTES(REQUIRED("id", name), REQUIRED("value", ek_value_text),
                             OPTIONAL_TEXT("stringType")),
};

static const etwkit_element_def string_table = {
    BRANCH("stringTable", in_either),
    .children = CHILDREN(ANY(0, string)),
};

static const etwkit_element_def resources = {
    BRANCH("resources", in_either),
    .attributes = ATTRIBUTES(REQUIRED("culture", name)),
    .children = CHILDREN(ANY(0, string_table)),
};

static const etwkit_element_def localization = {
    BRANCH("localization", in_either),
    .attributes = ATTRIBUTES(OPTIONAL_TEXT("fallbackCulture")),
    .children = CHILDREN(ANY(0, resources)),
};

/* Roots. */

static const etwkit_element_def instrumentation = {
    BRANCH("instrumentation", in_either),
    .children = CHILDREN(ANY(0, event_section), ANY(0, counter_section)),
};

/* Where Windows declares its predefined names. */
static const etwkit_element_def metadata = {
    .name = "metadata",
    .namespaces = in_events,
    .flags = ETWKIT_ELEMENT_FREE_CONTENT | ETWKIT_ELEMENT_ANY_ATTRIBUTES,
};

static const etwkit_element_def manifest = {
    BRANCH("instrumentationManifest", in_events),
    .children = CHILDREN(ANY(0, instrumentation), MAYBE(0, metadata), ANY(0, localization)),
};

/* The manifest of a Windows component, most of which has nothing to do with events. */
static const etwkit_element_def assembly = {
    .name = "assembly",
    .namespaces = in_assembly,
    .children = CHILDREN(ANY(0, instrumentation), ANY(0, localization)),
    .flags = ETWKIT_ELEMENT_FREE_CONTENT | ETWKIT_ELEMENT_ANY_ATTRIBUTES,
};

const etwkit_element_def *const ek_manifest_roots[] = {&manifest, &assembly, NULL};
