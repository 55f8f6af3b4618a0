/* The grammar of recording profiles, after the schema of toolkit 10.0.25145. */
#include "profile/system_names.h"
#include "xml/grammar_table.h"

#define CHOICE(...)                                                                                \
    {                                                                                              \
        .syntax = ETWKIT_SYNTAX_CHOICE, .choices = STRINGS(__VA_ARGS__)                            \
    }
#define RANGE(low, high)                                                                           \
    {                                                                                              \
        .syntax = ETWKIT_SYNTAX_DECIMAL, .min = (low), .max = (high)                               \
    }
#define NAME_OF(name, ...) name,

/* Values. */

static const etwkit_value_def identifier = {.syntax = ETWKIT_SYNTAX_ID};
static const etwkit_value_def real = {.syntax = ETWKIT_SYNTAX_REAL};
static const etwkit_value_def hex = {.syntax = ETWKIT_SYNTAX_HEX};
static const etwkit_value_def flags = {.syntax = ETWKIT_SYNTAX_PREFIXED_HEX, .max = UINT32_MAX};
static const etwkit_value_def some_text = {.syntax = ETWKIT_SYNTAX_TEXT, .min = 1};
static const etwkit_value_def tag = {.syntax = ETWKIT_SYNTAX_TEXT, .min = 1, .max = 4};
static const etwkit_value_def level = RANGE(0, UINT8_MAX);
static const etwkit_value_def count32 = RANGE(0, UINT32_MAX);
static const etwkit_value_def positive16 = RANGE(1, UINT16_MAX);
static const etwkit_value_def positive32 = RANGE(1, UINT32_MAX);
static const etwkit_value_def file_count = RANGE(0, 16);
static const etwkit_value_def sample_interval = RANGE(1221, INT32_MAX);
static const etwkit_value_def delay = RANGE(1, 3600);
static const etwkit_value_def timeout = {
    .syntax = ETWKIT_SYNTAX_DECIMAL, .max = 4294967, .choices = STRINGS("infinite")};

static const etwkit_value_def operation = CHOICE("Set", "Add", "Remove");
static const etwkit_value_def set_or_add = CHOICE("Set", "Add");
static const etwkit_value_def file_mode = CHOICE("Circular", "Sequential");
static const etwkit_value_def logging_mode = CHOICE("File", "Memory");
static const etwkit_value_def detail_level = CHOICE("Light", "Verbose");
static const etwkit_value_def rundown_flag = CHOICE("Start", "Stop");
static const etwkit_value_def architecture = CHOICE("ARM", "INTEL", "AMD");
static const etwkit_value_def trace_buffer_kb = CHOICE("4", "8", "16", "32");
static const etwkit_value_def code_kind = CHOICE("User", "Kernel", "UserKernel");
static const etwkit_value_def branch_kind =
    CHOICE("ConditionalBranches", "NearRelativeCalls", "NearIndirectCalls", "NearReturns",
           "NearIndirectJumps", "FarBranches", "Kernel", "User", "StackMode");
static const etwkit_value_def merge_event =
    CHOICE("None", "ImageId", "BuildInfo", "VolumeMapping", "EventMetadata", "PerfTrackMetadata",
           "WinSAT", "NetworkInterface");
static const etwkit_value_def transition =
    CHOICE("On/Off - Boot", "On/Off - FastStartup", "On/Off - Shutdown", "On/Off - RebootCycle",
           "On/Off - Standby/Resume", "On/Off - Hibernate/Resume");
static const etwkit_value_def keyword_name = {
    .syntax = ETWKIT_SYNTAX_CHOICE,
    .choices = (const char *const[]){EK_SYSTEM_KEYWORDS(NAME_OF) NULL},
};
static const etwkit_value_def stack_name = {
    .syntax = ETWKIT_SYNTAX_CHOICE,
    .choices = (const char *const[]){EK_SYSTEM_STACKS(NAME_OF) NULL},
};

/* The shapes that most elements have. */

#define TEXT(name) OPTIONAL(name, ek_value_text)
#define FLAG(name) OPTIONAL(name, ek_value_boolean)
#define VALUE(value) REQUIRED("Value", value)
#define OPERATION OPTIONAL("Operation", operation)
#define ID_AND_BASE REQUIRED("Id", identifier), TEXT("Base")

#define LEAF(variable, element, ...)                                                               \
    static const etwkit_element_def variable = {.name = element,                                   \
                                                .attributes = ATTRIBUTES(__VA_ARGS__)}
#define PARENT(variable, element, attribute_list, ...)                                             \
    static const etwkit_element_def variable = {                                                   \
        .name = element, .attributes = attribute_list, .children = CHILDREN(__VA_ARGS__)}
#define LIST(variable, element, ...) PARENT(variable, element, ATTRIBUTES(OPERATION), __VA_ARGS__)
#define REFERENCE(variable, element, ...)                                                          \
    PARENT(variable, element, ATTRIBUTES(VALUE(identifier)), __VA_ARGS__)

/* Collectors. */

LEAF(buffer_size, "BufferSize", VALUE(count32), OPERATION);
LEAF(buffers, "Buffers", VALUE(real), OPERATION, FLAG("PercentageOfTotalMemory"),
     OPTIONAL("MaximumBufferSpace", positive32), OPTIONAL("MinimumRundownSpace", positive16));
LEAF(buffers_per_cpu, "BuffersPerCPU", VALUE(real), OPERATION);
LEAF(stack_caching, "StackCaching", REQUIRED("BucketCount", count32),
     REQUIRED("CacheSize", count32));
LEAF(maximum_file_size, "MaximumFileSize", VALUE(count32), OPTIONAL("FileMode", file_mode),
     OPERATION);
LEAF(file_max, "FileMax", VALUE(file_count), OPERATION);
LEAF(flush_timer, "FlushTimer", VALUE(count32), OPERATION);
LEAF(flush_threshold, "FlushThreshold", VALUE(count32), OPERATION);

#define BUFFERING                                                                                  \
    MAYBE(0, buffer_size), MAYBE(1, buffers), MAYBE(2, stack_caching),                             \
        MAYBE(3, maximum_file_size), MAYBE(4, file_max), MAYBE(5, flush_timer),                    \
        MAYBE(6, flush_threshold)
#define HYPERVISOR_BUFFERING                                                                       \
    MAYBE(0, buffer_size), MAYBE(1, buffers_per_cpu), MAYBE(2, maximum_file_size),                 \
        MAYBE(3, file_max)
#define NAMED ID_AND_BASE, REQUIRED("Name", ek_value_text)
#define SESSION FLAG("Realtime"), FLAG("HostGuestCorrelation")

PARENT(system_collector, "SystemCollector", ATTRIBUTES(ID_AND_BASE, TEXT("Name"), SESSION),
       BUFFERING);
PARENT(event_collector, "EventCollector",
       ATTRIBUTES(NAMED, SESSION, FLAG("Private"), FLAG("ProcessPrivate"), FLAG("Secure")),
       BUFFERING);
PARENT(heap_collector, "HeapEventCollector", ATTRIBUTES(NAMED, SESSION, FLAG("Secure")), BUFFERING);
PARENT(hypervisor_collector, "HypervisorEventCollector",
       ATTRIBUTES(NAMED, SESSION, FLAG("MergeAlone")), HYPERVISOR_BUFFERING);

/* System providers. */

#define RUNDOWN REQUIRED("RundownFlag", rundown_flag)

LEAF(system_keyword, "Keyword", VALUE(keyword_name), FLAG("Strict"));
LEAF(custom_keyword, "CustomKeyword", VALUE(flags), FLAG("Strict"));
LEAF(rundown_keyword, "Keyword", VALUE(keyword_name), FLAG("Strict"), RUNDOWN);
LEAF(rundown_custom_keyword, "CustomKeyword", VALUE(flags), FLAG("Strict"), RUNDOWN);
LEAF(stack, "Stack", VALUE(stack_name), FLAG("Strict"));
LEAF(custom_stack, "CustomStack", VALUE(hex));
LEAF(pool_tag, "PoolTag", VALUE(tag));

#define RUNDOWN_KEYWORDS SOME(0, rundown_keyword), ANY(1, rundown_custom_keyword)

LIST(system_keywords, "Keywords", SOME(0, system_keyword), ANY(1, custom_keyword));
LIST(system_on_start, "CaptureStateOnStart", RUNDOWN_KEYWORDS);
LIST(system_on_save, "CaptureStateOnSave", RUNDOWN_KEYWORDS);
LIST(system_on_demand, "CaptureStateOnDemand", RUNDOWN_KEYWORDS);
LIST(pool_tags, "PoolTags", BETWEEN(0, pool_tag, 1, 4));

static const etwkit_element_def stacks = {
    .name = "Stacks",
    .attributes = ATTRIBUTES(OPERATION),
    .children = CHILDREN(ANY(0, stack), ANY(0, custom_stack)),
    .flags = ETWKIT_ELEMENT_NOT_EMPTY,
};

PARENT(system_provider, "SystemProvider", ATTRIBUTES(ID_AND_BASE, FLAG("SuppressHighVolume")),
       ANY(0, system_keywords), ANY(1, system_on_start), ANY(2, system_on_save),
       ANY(3, system_on_demand), ANY(4, stacks), ANY(5, pool_tags));
REFERENCE(system_provider_id, "SystemProviderId", ANY(0, system_keywords), ANY(1, system_on_start),
          ANY(2, system_on_save), ANY(3, stacks), ANY(4, pool_tags));

/* Event providers. */

LEAF(keyword, "Keyword", VALUE(ek_value_text));
LEAF(event_id, "EventId", VALUE(hex));
LEAF(event_name, "EventName", VALUE(ek_value_text));
LEAF(custom_filter, "CustomFilter", VALUE(identifier), REQUIRED("Type", hex));

#define CAPTURE ATTRIBUTES(OPERATION, OPTIONAL("Timeout", timeout))
#define FILTER_IN REQUIRED("FilterIn", ek_value_boolean)
#define ID_FILTER ATTRIBUTES(FILTER_IN, OPERATION)
#define LEVEL_FILTER                                                                               \
    ATTRIBUTES(FILTER_IN, OPTIONAL("Level", level), OPTIONAL("Operation", set_or_add))

LIST(keywords, "Keywords", SOME(0, keyword));
PARENT(on_start, "CaptureStateOnStart", CAPTURE, SOME(0, keyword));
PARENT(on_save, "CaptureStateOnSave", CAPTURE, SOME(0, keyword));
PARENT(on_demand, "CaptureStateOnDemand", CAPTURE, SOME(0, keyword));
PARENT(event_filters, "EventFilters", ID_FILTER, BETWEEN(0, event_id, 0, 64));
PARENT(stack_filters, "StackFilters", ID_FILTER, BETWEEN(0, event_id, 0, 64));
PARENT(name_filters, "EventNameFilters", LEVEL_FILTER, ANY(0, keyword),
       BETWEEN(1, event_name, 0, 64));
PARENT(stack_name_filters, "StackEventNameFilters", LEVEL_FILTER, ANY(0, keyword),
       BETWEEN(1, event_name, 0, 64));
PARENT(stack_level_filter, "StackKeywordLevelFilter", LEVEL_FILTER, ANY(0, keyword));

PARENT(event_provider, "EventProvider",
       ATTRIBUTES(NAMED, OPTIONAL("Level", level), TEXT("ProcessExeFilter"), FLAG("NonPagedMemory"),
                  FLAG("Stack"), FLAG("SID"), FLAG("TSID"), FLAG("CaptureStateOnly"),
                  FLAG("Strict"), FLAG("EventKey"), FLAG("ExcludeInPrivate"), FLAG("EnableSilos"),
                  FLAG("ContainerId")),
       ANY(0, keywords), ANY(1, on_start), ANY(2, on_save), ANY(3, on_demand), ANY(4, stacks),
       MAYBE(5, event_filters), MAYBE(6, stack_filters), MAYBE(7, name_filters),
       MAYBE(8, stack_name_filters), MAYBE(9, stack_level_filter), MAYBE(10, custom_filter));
REFERENCE(event_provider_id, "EventProviderId", ANY(0, keywords), ANY(1, on_start),
          ANY(2, on_save));
LIST(event_providers, "EventProviders", ANY(0, event_provider_id), ANY(1, event_provider));

/* Heap providers. */

LEAF(process_id, "HeapProcessId", VALUE(count32));
LIST(process_ids, "HeapProcessIds", BETWEEN(0, process_id, 1, 2));
PARENT(heap_provider, "HeapEventProvider", ATTRIBUTES(ID_AND_BASE), MAYBE(0, process_ids));
REFERENCE(heap_provider_id, "HeapEventProviderId", MAYBE(0, process_ids));
LIST(heap_providers, "HeapEventProviders", ANY(0, heap_provider_id), ANY(1, heap_provider));

/* Hardware counters. */

LEAF(profile_source, "ProfileSource", REQUIRED("Name", ek_value_text), REQUIRED("Event", hex),
     OPTIONAL("Unit", hex), OPTIONAL("Interval", hex), OPTIONAL("ExtendedBits", hex),
     FLAG("AllowsHalt"), FLAG("Persist"));
PARENT(profile_sources, "ProfileSources",
       ATTRIBUTES(REQUIRED("Architecture", architecture), OPTIONAL("Family", count32),
                  OPTIONAL("Model", count32), OPTIONAL("Stepping", count32), TEXT("Description")),
       SOME(0, profile_source));
PARENT(cpu_config, "MicroArchitecturalConfig", ATTRIBUTES(ID_AND_BASE, FLAG("Strict")),
       ANY(0, profile_sources));
REFERENCE(cpu_config_id, "MicroArchitecturalConfigId", ANY(0, profile_sources));

LEAF(counter, "Counter", VALUE(ek_value_text));
LEAF(counter_event, "Event", VALUE(stack_name), FLAG("Strict"));
LEAF(sampled_counter, "SampledCounter", VALUE(ek_value_text),
     OPTIONAL("Interval", sample_interval));
LEAF(branch_filter, "LastBranchFilterOut", VALUE(branch_kind));
LEAF(trace_buffer_size, "BufferSize", VALUE(trace_buffer_kb));
LEAF(code_mode, "CodeMode", VALUE(code_kind));

LIST(counters, "Counters", SOME(0, counter));
LIST(counter_events, "Events", BETWEEN(0, counter_event, 1, 4));
LIST(sampled_counters, "SampledCounters", SOME(0, sampled_counter));
LIST(branch_filters, "LastBranchFilters", ANY(0, branch_filter));
PARENT(last_branch, "LastBranch", NULL, ANY(0, counter_events), ANY(1, branch_filters));
PARENT(processor_trace, "ProcessorTrace", NULL, ONE(0, trace_buffer_size), ONE(1, code_mode),
       ANY(2, counter_events));

#define COUNTING                                                                                   \
    ANY(1, counters), ANY(2, counter_events), ANY(3, sampled_counters), MAYBE(4, last_branch),     \
        MAYBE(5, processor_trace)

PARENT(hardware_counter, "HardwareCounter", ATTRIBUTES(ID_AND_BASE, FLAG("Strict")),
       MAYBE(0, cpu_config_id), COUNTING);
REFERENCE(hardware_counter_id, "HardwareCounterId", COUNTING);

/* Merging. */

LEAF(delete_files, "DeletePreMergedTraceFiles", FLAG("Value"));
LEAF(compression, "FileCompression", FLAG("Value"));
LEAF(inject_only, "InjectOnly", FLAG("Value"));
LEAF(skip_merge, "SkipMerge", FLAG("Value"));
LEAF(custom_event, "CustomEvent", OPTIONAL("Value", merge_event));
LIST(custom_events, "CustomEvents", SOME(0, custom_event));
PARENT(merge_property, "TraceMergeProperty", ATTRIBUTES(NAMED), MAYBE(0, delete_files),
       MAYBE(1, compression), MAYBE(2, inject_only), MAYBE(3, skip_merge), MAYBE(4, custom_events));
PARENT(merge_properties, "TraceMergeProperties", NULL, SOME(0, merge_property));

/* Profiles. */

REFERENCE(system_collector_id, "SystemCollectorId", BUFFERING, MAYBE(7, system_provider_id),
          MAYBE(8, system_provider), MAYBE(9, hardware_counter_id), MAYBE(10, hardware_counter),
          ANY(11, event_providers));
REFERENCE(event_collector_id, "EventCollectorId", BUFFERING, ANY(7, event_providers));
REFERENCE(heap_collector_id, "HeapEventCollectorId", BUFFERING, ANY(7, heap_providers));
REFERENCE(hypervisor_collector_id, "HypervisorEventCollectorId", HYPERVISOR_BUFFERING,
          ANY(4, event_providers));
LIST(collectors, "Collectors", MAYBE(0, system_collector_id), ANY(1, event_collector_id),
     ANY(2, heap_collector_id), ANY(3, hypervisor_collector_id));

LEAF(category, "ProblemCategory", VALUE(ek_value_text));
LIST(categories, "ProblemCategories", SOME(0, category));

PARENT(profile, "Profile",
       ATTRIBUTES(ID_AND_BASE, REQUIRED("Name", identifier), REQUIRED("Description", ek_value_text),
                  REQUIRED("LoggingMode", logging_mode), REQUIRED("DetailLevel", detail_level),
                  FLAG("Internal"), FLAG("Default")),
       ANY(0, categories), ANY(1, collectors), MAYBE(2, merge_properties));
PARENT(profiles, "Profiles", NULL, ANY(0, system_collector), ANY(1, event_collector),
       ANY(2, heap_collector), ANY(3, hypervisor_collector), ANY(4, system_provider),
       ANY(5, cpu_config), ANY(6, hardware_counter), ANY(7, event_provider), ANY(8, heap_provider),
       SOME(9, profile));

/* Recording across a boot, a shutdown or a sleep. */

LEAF(prepare_system, "PrepareSystem", VALUE(ek_value_boolean));
LEAF(runs, "NumberOfRuns", VALUE(positive16));
LEAF(boot_delay, "PostBootDelay", VALUE(delay));
LEAF(wakeup_delay, "WakeupDelay", VALUE(delay));
LEAF(transition_tag, "TransitionTag", VALUE(some_text));
PARENT(on_off, "OnOffTransitionConfiguration",
       ATTRIBUTES(REQUIRED("Id", identifier), REQUIRED("Name", ek_value_text),
                  REQUIRED("Type", transition)),
       ONE(0, prepare_system), ONE(1, runs), ONE(2, boot_delay), ONE(3, wakeup_delay),
       ONE(4, transition_tag));
PARENT(on_offs, "OnOffTransitionConfigurations", NULL, BETWEEN(0, on_off, 1, 6));

PARENT(recorder, "WindowsPerformanceRecorder",
       ATTRIBUTES(REQUIRED("Version", real), TEXT("Author"), TEXT("Team"), TEXT("Copyright"),
                  TEXT("Company"), TEXT("Comments"), TEXT("Tag")),
       MAYBE(0, profiles), ANY(1, merge_properties), MAYBE(2, on_offs));

const etwkit_element_def *const ek_profile_roots[] = {&recorder, NULL};
