/* The records in an .etl buffer: first where each ends and when it was logged, then its fields. */
#ifndef ETWKIT_CORE_TRACE_ETL_RECORD_H
#define ETWKIT_CORE_TRACE_ETL_RECORD_H

#include <etwkit/trace.h>

#include "base/reader.h"

enum {
    EK_RECORD_ALIGNMENT = 8,
    EK_HEADER_TYPES = 32,
    EK_TYPE_FAILED_WRITE = 13,
    EK_TYPE_MESSAGE = 15
};

/* What the type in a record's third byte says of its header. */
typedef struct ek_layout {
    uint8_t header_size; /* 0 if there is no such type */
    uint8_t size_offset;
    uint8_t time_offset; /* 0 if the time has no fixed place */
    uint8_t pointer_size;
    etwkit_record_kind kind;
} ek_layout;

extern const ek_layout ek_layouts[EK_HEADER_TYPES];

/* A record's first four bytes end in a marker, which tells whether a type stands before it. */
static inline const ek_layout *ek_layout_of(uint64_t first_bytes)
{
    const uint32_t bits = (uint32_t)first_bytes >> 16;
    if ((bits & 0xC0E0) == 0xC000) {
        return &ek_layouts[bits % EK_HEADER_TYPES];
    }
    return &ek_layouts[(bits & 0xD000) == 0x9000 ? EK_TYPE_MESSAGE : 0];
}

typedef struct ek_frame {
    const ek_layout *layout;
    size_t size; /* without padding */
} ek_frame;

/* False unless `rest` starts with a record's header. The record itself may not fit. */
static inline bool ek_read_frame(ek_reader rest, ek_frame *frame)
{
    const uint64_t first_bytes = ek_u64(&rest);
    frame->layout = ek_layout_of(first_bytes);
    frame->size = (uint16_t)(first_bytes >> 8 * frame->layout->size_offset);
    return frame->layout->header_size != 0 && frame->size >= frame->layout->header_size;
}

static inline size_t ek_padded(size_t size)
{
    return (size + EK_RECORD_ALIGNMENT - 1) & ~(size_t)(EK_RECORD_ALIGNMENT - 1);
}

/* The flags of a WPP message, most of which announce a field. */
enum {
    EK_MESSAGE_SEQUENCE = 0x1,
    EK_MESSAGE_GUID = 0x2,
    EK_MESSAGE_COMPONENT = 0x4,
    EK_MESSAGE_TIME = 0x8 | 0x10,
    EK_MESSAGE_THREAD = 0x20,
    EK_MESSAGE_POINTER32 = 0x40,
    EK_MESSAGE_POINTER64 = 0x80
};

/* A message names its source by a GUID, by a component's number, or not at all. */
static inline size_t ek_message_source_size(unsigned flags)
{
    if ((flags & EK_MESSAGE_COMPONENT) != 0) {
        return 4;
    }
    return (flags & EK_MESSAGE_GUID) != 0 ? sizeof(etwkit_guid) : 0;
}

/* Reads a message's fixed header and its sequence number, and returns its flags. */
static inline unsigned ek_read_message_header(ek_reader *record, uint32_t *number)
{
    ek_skip(record, 4);
    *number = ek_u16(record);
    const unsigned flags = ek_u16(record);
    ek_skip(record, (flags & EK_MESSAGE_SEQUENCE) != 0 ? 4 : 0);
    return flags;
}

/* False if the record has no time, which leaves `raw_time` alone. */
static inline bool ek_read_record_time(const ek_layout *layout, ek_reader record,
                                       uint64_t *raw_time)
{
    size_t offset = layout->time_offset;
    if (offset == 0) {
        uint32_t number = 0;
        const unsigned flags = ek_read_message_header(&record, &number);
        if (layout->kind != ETWKIT_RECORD_WPP || (flags & EK_MESSAGE_TIME) == 0) {
            return false;
        }
        offset = ek_message_source_size(flags);
    }
    ek_skip(&record, offset);
    if (record.left < sizeof *raw_time) {
        return false;
    }
    *raw_time = ek_u64(&record);
    return true;
}

/* Sets all of `event` but its time, source and CPU. False if the record's parts overrun it. */
bool ek_parse_record(const ek_layout *layout, const uint8_t *record, size_t size,
                     etwkit_event *event);

/* How far into `rest` records seem to start again; all of it if they do not. */
size_t ek_find_record(ek_reader rest);

#endif
