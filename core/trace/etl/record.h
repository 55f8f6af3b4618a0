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

bool ek_read_message_time(ek_reader record, uint64_t *raw_time);

/* False if the record has no time, which leaves `raw_time` alone. */
static inline bool ek_read_record_time(const ek_layout *layout, ek_reader record,
                                       uint64_t *raw_time)
{
    if (layout->time_offset == 0) {
        return layout == &ek_layouts[EK_TYPE_MESSAGE] && ek_read_message_time(record, raw_time);
    }
    ek_skip(&record, layout->time_offset);
    const uint64_t time = ek_u64(&record);
    *raw_time = record.failed ? *raw_time : time;
    return !record.failed;
}

/* Sets all of `event` but its time, source and CPU. False if the record's parts overrun it. */
bool ek_parse_record(const ek_layout *layout, const uint8_t *record, size_t size,
                     etwkit_event *event);

/* How far into `rest` records seem to start again; all of it if they do not. */
size_t ek_find_record(ek_reader rest);

#endif
