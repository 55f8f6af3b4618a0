/* Building bytes: numbers, text, GUIDs and XPRESS. */
#include "trace/writer.h"

#include <stdlib.h>
#include <string.h>

trace_bytes trace_view(const void *bytes, size_t length)
{
    const union {
        const void *given;
        uint8_t *held;
    } view = {bytes};
    return (trace_bytes){view.held, length, 0};
}

void trace_bytes_free(trace_bytes *old)
{
    free(old->bytes);
    *old = (trace_bytes){0};
}

static uint8_t *extend(trace_bytes *to, size_t count)
{
    if (to->bytes == NULL || count > to->capacity - to->length) {
        to->capacity = 2 * (to->length + count) + 64;
        uint8_t *bytes = realloc(to->bytes, to->capacity);
        if (bytes == NULL) {
            abort();
        }
        to->bytes = bytes;
    }
    to->length += count;
    return to->bytes + to->length - count;
}

void put_bytes(trace_bytes *to, const void *bytes, size_t length)
{
    if (length > 0) {
        memcpy(extend(to, length), bytes, length);
    }
}

void put_fill(trace_bytes *to, uint8_t byte, size_t count)
{
    memset(extend(to, count), byte, count);
}

void patch_number(trace_bytes *in, size_t offset, size_t size, uint64_t value)
{
    if (offset + size > in->length) {
        abort();
    }
    for (size_t i = 0; i < size; i++) {
        in->bytes[offset + i] = (uint8_t)(value >> 8 * i);
    }
}

static void put_number(trace_bytes *to, size_t size, uint64_t value)
{
    extend(to, size);
    patch_number(to, to->length - size, size, value);
}

void put_u8(trace_bytes *to, uint64_t value)
{
    put_number(to, 1, value);
}

void put_u16(trace_bytes *to, uint64_t value)
{
    put_number(to, 2, value);
}

void put_u32(trace_bytes *to, uint64_t value)
{
    put_number(to, 4, value);
}

void put_u64(trace_bytes *to, uint64_t value)
{
    put_number(to, 8, value);
}

void put_varint(trace_bytes *to, uint64_t value)
{
    for (; value >= 0x80; value >>= 7) {
        put_u8(to, value | 0x80);
    }
    put_u8(to, value);
}

void put_guid(trace_bytes *to, etwkit_guid guid)
{
    put_bytes(to, guid.bytes, sizeof guid.bytes);
}

void put_text(trace_bytes *to, const char *text)
{
    put_bytes(to, text, strlen(text) + 1);
}

void put_utf16(trace_bytes *to, const char *text)
{
    for (const uint8_t *next = (const uint8_t *)text; *next != 0;) {
        const unsigned more = (unsigned)((*next >= 0xC0) + (*next >= 0xE0) + (*next >= 0xF0));
        uint32_t character = *next++ & (more == 0 ? 0x7FU : 0x3FU >> more);
        for (unsigned i = 0; i < more; i++) {
            character = character << 6 | (*next++ & 0x3FU);
        }
        if (character > 0xFFFF) {
            put_u16(to, 0xD800 + ((character - 0x10000) >> 10));
            character = 0xDC00 + (character & 0x3FF);
        }
        put_u16(to, character);
    }
    put_u16(to, 0);
}

etwkit_guid trace_guid(const char *text)
{
    static const uint8_t places[] = {6, 4, 2, 0, 11, 9, 16, 14, 19, 21, 24, 26, 28, 30, 32, 34};
    etwkit_guid guid;
    if (strlen(text) != ETWKIT_GUID_TEXT_SIZE - 1) {
        abort();
    }
    for (size_t i = 0; i < sizeof places; i++) {
        const char digits[] = {text[places[i]], text[places[i] + 1], '\0'};
        guid.bytes[i] = (uint8_t)strtoul(digits, NULL, 16);
    }
    return guid;
}

enum {
    MIN_MATCH = 3,
    MAX_DISTANCE = 8192,
    HASH_SIZE = 1024
};

typedef struct compressor {
    trace_bytes *out;
    size_t flags_offset;
    unsigned flags_left;
    size_t nibble_offset; /* of a byte whose high half is free, or 0 */
} compressor;

static void put_flag(compressor *self, bool is_match)
{
    if (self->flags_left == 0) {
        self->flags_offset = self->out->length;
        self->flags_left = 32;
        put_u32(self->out, 0);
    }
    const unsigned bit = --self->flags_left;
    self->out->bytes[self->flags_offset + bit / 8] |= (uint8_t)(is_match << bit % 8);
}

static size_t at_most(size_t value, size_t limit)
{
    return value < limit ? value : limit;
}

static void put_match(compressor *self, size_t distance, size_t length)
{
    trace_bytes *out = self->out;
    const size_t code = length - MIN_MATCH;
    put_flag(self, true);
    put_u16(out, (distance - 1) << 3 | at_most(code, 7));
    if (code < 7) {
        return;
    }
    if (self->nibble_offset == 0) {
        self->nibble_offset = out->length;
        put_u8(out, at_most(code - 7, 15));
    } else {
        out->bytes[self->nibble_offset] |= (uint8_t)(at_most(code - 7, 15) << 4);
        self->nibble_offset = 0;
    }
    if (code >= 7 + 15) {
        put_u8(out, at_most(code - 7 - 15, 255));
    }
    if (code > UINT16_MAX) {
        put_u16(out, 0);
        put_u32(out, code);
    } else if (code >= 7 + 15 + 255) {
        put_u16(out, code);
    }
}

/* Greedy, with one candidate for each hash of three bytes. */
void put_xpress(trace_bytes *to, trace_bytes plain)
{
    compressor self = {.out = to};
    size_t latest[HASH_SIZE] = {0};
    for (size_t at = 0; at < plain.length;) {
        const uint8_t *here = plain.bytes + at;
        size_t distance = 0;
        size_t length = 0;
        if (plain.length - at >= MIN_MATCH) {
            size_t *candidate = &latest[(here[0] * 961U + here[1] * 31U + here[2]) % HASH_SIZE];
            distance = at - *candidate;
            *candidate = at;
        }
        while (distance - 1 < MAX_DISTANCE && at + length < plain.length &&
               here[length] == (here - distance)[length]) {
            length++;
        }
        if (length >= MIN_MATCH) {
            put_match(&self, distance, length);
            at += length;
        } else {
            put_flag(&self, false);
            put_u8(to, plain.bytes[at++]);
        }
    }
}
