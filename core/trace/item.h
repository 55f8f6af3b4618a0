/* Extended items, as an .etl record stores them between its header and its payload. */
#ifndef ETWKIT_CORE_TRACE_ITEM_H
#define ETWKIT_CORE_TRACE_ITEM_H

#include "base/reader.h"

enum {
    EK_ITEM_HEADER_SIZE = 8,
    EK_ITEM_DATA_MAX = 0xFFF0
};

typedef struct ek_item {
    uint16_t type;
    bool has_next;
    ek_reader data;
} ek_item;

/* Fails the reader unless it starts with a whole item. */
static inline ek_item ek_read_item(ek_reader *reader)
{
    ek_reader size = *reader;
    ek_reader whole = ek_take(reader, ek_u16(&size));
    ek_item item;
    ek_skip(&whole, 2);
    item.type = ek_u16(&whole);
    item.has_next = (ek_u16(&whole) & 1) != 0;
    item.data = ek_take(&whole, ek_u16(&whole));
    if (whole.failed) {
        ek_reader_fail(reader);
    }
    return item;
}

/* Writes the header of an item with at most EK_ITEM_DATA_MAX bytes of data. */
void ek_write_item_header(uint8_t header[EK_ITEM_HEADER_SIZE], uint16_t type, size_t data_size);

#endif
