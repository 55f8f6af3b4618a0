/* Writes the records by which a trace describes its own events and processes. */
#include "schema_writer.h"

#include <string.h>

enum {
    AT_PROPERTIES = 112,
    PROPERTY_SIZE = 24
};

etl_writer *small_etl(void)
{
    return etl_new(&(etl_options){.buffer_size = 1024, .cpu_count = 1});
}

void add_event(etl_writer *writer, const char *provider, uint16_t id, uint16_t version,
               trace_bytes payload)
{
    etl_add(writer, &(etl_record){.provider = trace_guid(provider),
                                  .id = id,
                                  .version = version,
                                  .level = 4,
                                  .pid = 4,
                                  .tid = 8,
                                  .payload = payload});
}

void add_tracelogging(etl_writer *writer, const char *name, uint8_t opcode, trace_bytes fields,
                      trace_bytes payload)
{
    trace_bytes description = {0};
    put_u16(&description, 0);
    put_bytes(&description, "\x81\x00", 2); /* tags */
    put_text(&description, name);
    put_bytes(&description, fields.bytes, fields.length);
    patch_number(&description, 0, 2, description.length);
    etl_add(writer,
            &(etl_record){.provider = trace_guid(SHOP),
                          .opcode = opcode,
                          .level = 5,
                          .pid = 4,
                          .tid = 8,
                          .items = {{ETWKIT_EXTRA_PROVIDER_TRAITS, TRACE_LITERAL("\x07\0Shop\0")},
                                    {ETWKIT_EXTRA_TRACELOGGING_SCHEMA, description}},
                          .payload = payload});
    trace_bytes_free(&description);
}

void add_manifest_chunk(etl_writer *writer, uint32_t pid, const char *manifest, size_t index,
                        size_t count)
{
    const size_t start = strlen(manifest) * index / count;
    trace_bytes payload = {0};
    put_bytes(&payload, "\x01\x01\x00\x5B", 4);
    put_u16(&payload, count);
    put_u16(&payload, index);
    put_bytes(&payload, manifest + start, strlen(manifest) * (index + 1) / count - start);
    etl_add(writer, &(etl_record){.provider = trace_guid(SHOP),
                                  .id = 0xFFFE,
                                  .opcode = 0xFE,
                                  .pid = pid,
                                  .payload = payload});
    trace_bytes_free(&payload);
}

/* Adds a string, and notes at `position` where it is. */
static void put_string(trace_bytes *to, size_t position, const char *text)
{
    if (text != NULL) {
        patch_number(to, position, 4, to->length);
        put_utf16(to, text);
    }
}

static void put_property(trace_bytes *to, size_t at, const merged_property *property)
{
    patch_number(to, at, 4, property->flags);
    put_string(to, at + 4, property->name);
    patch_number(to, at + 8, 2, property->in_type);
    patch_number(to, at + 10, 2, property->out_type);
    put_string(to, at + 12, property->map);
    patch_number(to, at + 16, 2, property->count);
    patch_number(to, at + 18, 2, property->length);
}

trace_bytes event_info(const merged_event *event)
{
    size_t count = 0;
    while (event->properties[count].name != NULL) {
        count++;
    }
    trace_bytes info = {0};
    put_guid(&info, event->is_classic ? (etwkit_guid){{1}} : trace_guid(event->provider));
    put_guid(&info, event->is_classic ? trace_guid(event->provider) : (etwkit_guid){{1}});
    put_fill(&info, 0, AT_PROPERTIES - info.length + count * PROPERTY_SIZE);
    patch_number(&info, 32, 2, event->id);
    patch_number(&info, 34, 1, event->version);
    patch_number(&info, 37, 1, event->opcode);
    patch_number(&info, 48, 4, event->is_classic);
    put_string(&info, 52, "Shop");
    put_string(&info, 68, event->task_name);
    put_string(&info, 72, event->opcode_name);
    put_string(&info, 76, event->message);
    patch_number(&info, 100, 4, count);
    patch_number(&info, 104, 4, count - event->member_count);
    for (size_t i = 0; i < count; i++) {
        put_property(&info, AT_PROPERTIES + i * PROPERTY_SIZE, &event->properties[i]);
    }
    return info;
}

trace_bytes map_info(const char *name, uint32_t flags, const char *const *names)
{
    size_t count = 0;
    while (names[count] != NULL) {
        count++;
    }
    trace_bytes map = {0};
    put_fill(&map, 0, 16 + 8 * count);
    put_string(&map, 0, name);
    patch_number(&map, 4, 4, flags);
    patch_number(&map, 8, 4, count);
    for (size_t i = 0; i < count; i++) {
        put_string(&map, 16 + 8 * i, names[i]);
        patch_number(&map, 20 + 8 * i, 4, 4U >> i);
    }
    trace_bytes info = {0};
    put_guid(&info, trace_guid(SHOP));
    put_bytes(&info, map.bytes, map.length);
    trace_bytes_free(&map);
    return info;
}

static void add_metadata(etl_writer *writer, uint8_t opcode, trace_bytes payload)
{
    etl_add(writer, &(etl_record){.kind = ETWKIT_RECORD_CLASSIC,
                                  .provider = trace_guid("bbccf6c1-6cd1-48c4-80ff-839482e37671"),
                                  .opcode = opcode,
                                  .payload = payload});
    trace_bytes_free(&payload);
}

void add_event_info(etl_writer *writer, trace_bytes payload)
{
    add_metadata(writer, 32, payload);
}

void add_map_info(etl_writer *writer, trace_bytes payload)
{
    add_metadata(writer, 33, payload);
}

void add_process(etl_writer *writer, int64_t time, uint8_t opcode, uint32_t pid, const char *name)
{
    trace_bytes payload = {0};
    put_u64(&payload, 0xFFFF0000);
    put_u32(&payload, pid);
    put_fill(&payload, 0, 4 + 4 + 4 + 8 + 4); /* parent, session, status, page tables, no SID */
    put_text(&payload, name);
    put_utf16(&payload, name);
    etl_add(writer, &(etl_record){.kind = ETWKIT_RECORD_SYSTEM,
                                  .time = time,
                                  .group = 3,
                                  .opcode = opcode,
                                  .version = 3,
                                  .pid = 1,
                                  .payload = payload});
    trace_bytes_free(&payload);
}
