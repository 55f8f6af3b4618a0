/* Finding an event's extended items, and making them for a format that stores them otherwise. */
#include "trace/item.h"

#include <etwkit/trace.h>

const uint8_t *etwkit_event_extra(const etwkit_event *event, etwkit_extra_type type, size_t *size)
{
    ek_reader items = ek_reader_of(event->extras, event->extras_size);
    while (items.left > 0) {
        const ek_item item = ek_read_item(&items);
        if (item.type == type) {
            *size = item.data.left;
            return item.data.next;
        }
    }
    *size = 0;
    return NULL;
}

void ek_write_item_header(uint8_t header[EK_ITEM_HEADER_SIZE], uint16_t type, size_t data_size)
{
    const size_t words[] = {EK_ITEM_HEADER_SIZE + data_size, type, 0, data_size};
    for (size_t i = 0; i < EK_ITEM_HEADER_SIZE; i++) {
        header[i] = (uint8_t)(words[i / 2] >> (i % 2 * 8));
    }
}
