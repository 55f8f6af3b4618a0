/* Writes the records by which a trace describes its own events and processes. */
#ifndef ETWKIT_TESTS_SCHEMA_WRITER_H
#define ETWKIT_TESTS_SCHEMA_WRITER_H

#include "trace/writer.h"

#define SHOP "0c9a7e52-41d3-4b6f-8e27-93f5a1c0d846"
#define RUNTIME "e13c0d23-ccbc-4e12-931b-d9cc2eee27e4"

/* A manifest whose event 1 has one UInt32 field. */
#define MANIFEST_OF(guid, version, field)                                                          \
    "<instrumentationManifest xmlns='http://schemas.microsoft.com/win/2004/08/events'>"            \
    "<instrumentation><events><provider name='Shop' guid='{" guid "}'>"                            \
    "<tasks><task name='Sale' value='1'/></tasks>"                                                 \
    "<templates><template tid='t'><data name='" field "' inType='win:UInt32'/></template>"         \
    "</templates><events><event value='1' version='" version "' task='Sale' opcode='win:Start' "   \
    "template='t' message='$(string.m)'/></events></provider></events></instrumentation>"          \
    "<localization><resources culture='en-US'><stringTable><string id='m' value='Sold %1'/>"       \
    "</stringTable></resources></localization></instrumentationManifest>"

/* A file with small buffers, which keeps it small. */
etl_writer *small_etl(void);

/* An event of process 4. */
void add_event(etl_writer *writer, const char *provider, uint16_t id, uint16_t version,
               trace_bytes payload);

/* `fields` are the bytes of the description after the event's name. The provider is Shop. */
void add_tracelogging(etl_writer *writer, const char *name, uint8_t opcode, trace_bytes fields,
                      trace_bytes payload);

void add_manifest_chunk(etl_writer *writer, uint32_t pid, const char *manifest, size_t index,
                        size_t count);

/* A list of these ends in one without a name. */
typedef struct merged_property {
    const char *name;
    uint16_t in_type;  /* of a struct, its first member */
    uint16_t out_type; /* of a struct, how many members it has */
    uint32_t flags;
    uint16_t count;
    uint16_t length;
    const char *map;
} merged_property;

enum {
    MERGED_STRUCT = 1,
    MERGED_LENGTH_IN_FIELD = 2,
    MERGED_COUNT_IN_FIELD = 4,
    MERGED_FIXED_COUNT = 0x20
};

typedef struct merged_event {
    const char *provider; /* or the class of a classic event */
    bool is_classic;
    uint16_t id;
    uint8_t version;
    uint8_t opcode;
    const char *task_name;
    const char *opcode_name;
    const char *message;
    const merged_property *properties;
    uint32_t member_count; /* how many of the properties are not at the top */
} merged_event;

/* The payloads of merge metadata. A map's `names` end in NULL, and are those of 4, 2 and 1. */
trace_bytes event_info(const merged_event *event);
trace_bytes map_info(const char *name, uint32_t flags, const char *const *names);

/* These free the payload. */
void add_event_info(etl_writer *writer, trace_bytes payload);
void add_map_info(etl_writer *writer, trace_bytes payload);

void add_process(etl_writer *writer, int64_t time, uint8_t opcode, uint32_t pid, const char *name);

#endif
