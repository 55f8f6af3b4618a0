/* A stream is words of 32 flags, each followed by what they announce: a literal or a match. */
#include "trace/etl/xpress.h"

enum {
    MIN_MATCH = 3,
    NO_NIBBLE = 0x10,
    STRIDE = 8
};

/* A length goes on in an ever wider field while each is full. Two matches share one byte. */
static uint64_t read_length(ek_reader *input, unsigned length, unsigned *spare_nibble)
{
    if (length < 7) {
        return length;
    }
    unsigned nibble = *spare_nibble;
    *spare_nibble = NO_NIBBLE;
    if (nibble == NO_NIBBLE) {
        const uint8_t both = ek_u8(input);
        nibble = both & 15U;
        *spare_nibble = both >> 4;
    }
    if (nibble < 15) {
        return 7 + nibble;
    }
    const unsigned byte = ek_u8(input);
    if (byte < 255) {
        return 7 + 15 + byte;
    }
    const uint16_t whole = ek_u16(input);
    return whole != 0 ? whole : ek_u32(input);
}

/* A match may overlap its own output. With room to spare, whole strides are copied. */
static void copy_match(uint8_t *to, size_t distance, size_t length, size_t room)
{
    const uint8_t *from = to - distance;
    if (distance >= STRIDE && room - length >= STRIDE) {
        for (size_t i = 0; i < length; i += STRIDE) {
            memcpy(to + i, from + i, STRIDE);
        }
        return;
    }
    for (size_t i = 0; i < length; i++) {
        to[i] = from[i];
    }
}

size_t ek_xpress_expand(ek_reader input, uint8_t *out, size_t capacity)
{
    size_t size = 0;
    uint32_t flags = 0;
    unsigned flags_left = 0;
    unsigned spare_nibble = NO_NIBBLE;
    while (size < capacity && !input.failed) {
        if (flags_left == 0) {
            flags = ek_u32(&input);
            flags_left = 32;
        }
        if ((flags >> --flags_left & 1) == 0) {
            out[size] = ek_u8(&input);
            size += !input.failed;
            continue;
        }
        const unsigned match = ek_u16(&input);
        const size_t distance = (match >> 3) + 1;
        const uint64_t wanted = read_length(&input, match & 7, &spare_nibble) + MIN_MATCH;
        if (input.failed || distance > size) {
            break;
        }
        const size_t room = capacity - size;
        const size_t length = wanted < room ? (size_t)wanted : room;
        copy_match(out + size, distance, length, room);
        size += length;
    }
    return size;
}
