/* An output file in memory. */
#include "mc/bytes.h"

#include <string.h>

/* Room for `count` more bytes, or NULL. */
static uint8_t *extend(mc_bytes *out, size_t count)
{
    if (count == 0 || !ETWKIT_RESERVE(out->pool, out, out->count + count)) {
        return NULL;
    }
    out->count += count;
    return out->items + out->count - count;
}

void mc_put(mc_bytes *out, const void *bytes, size_t count)
{
    uint8_t *room = extend(out, count);
    if (room != NULL) {
        memcpy(room, bytes, count);
    }
}

size_t mc_skip(mc_bytes *out, size_t count)
{
    size_t start = out->count;
    uint8_t *room = extend(out, count);
    if (room != NULL) {
        memset(room, 0, count);
    }
    return start;
}

void mc_align(mc_bytes *out, size_t alignment)
{
    mc_skip(out, (alignment - out->count % alignment) % alignment);
}

static void patch(mc_bytes *out, size_t at, uint64_t value, size_t size)
{
    if (at + size > out->count) {
        return; /* the pool has failed */
    }
    for (size_t i = 0; i < size; i++, value >>= 8) {
        out->items[at + i] = (uint8_t)value;
    }
    out->overflowed |= value != 0;
}

void mc_patch16(mc_bytes *out, size_t at, uint64_t value)
{
    patch(out, at, value, sizeof(uint16_t));
}

void mc_patch32(mc_bytes *out, size_t at, uint64_t value)
{
    patch(out, at, value, sizeof(uint32_t));
}

static void put_number(mc_bytes *out, uint64_t value, size_t size)
{
    patch(out, mc_skip(out, size), value, size);
}

void mc_put8(mc_bytes *out, uint8_t value)
{
    put_number(out, value, sizeof(uint8_t));
}

void mc_put16(mc_bytes *out, uint64_t value)
{
    put_number(out, value, sizeof(uint16_t));
}

void mc_put32(mc_bytes *out, uint64_t value)
{
    put_number(out, value, sizeof(uint32_t));
}

void mc_put64(mc_bytes *out, uint64_t value)
{
    put_number(out, value, sizeof(uint64_t));
}

void mc_put_guid(mc_bytes *out, const etwkit_guid *guid)
{
    mc_put(out, guid->bytes, sizeof guid->bytes);
}

static uint8_t *store_unit(uint8_t *at, uint32_t unit)
{
    at[0] = (uint8_t)unit;
    at[1] = (uint8_t)(unit >> 8);
    return at + 2;
}

static uint8_t *store_character(uint8_t *at, uint32_t character)
{
    if (character < 0x10000) {
        return store_unit(at, character);
    }
    at = store_unit(at, 0xD800 | (character - 0x10000) >> 10);
    return store_unit(at, 0xDC00 | (character & 0x3FF));
}

size_t mc_put_utf16(mc_bytes *out, const char *text, size_t length)
{
    uint8_t *start = extend(out, 2 * length); /* no byte makes more than one unit */
    if (start == NULL) {
        return 0;
    }
    uint8_t *at = start;
    for (size_t i = 0; i < length;) {
        uint32_t character = (uint8_t)text[i];
        size_t size = character < 0x80 ? 1 : etwkit_utf8_decode(text + i, length - i, &character);
        at = store_character(at, size > 0 ? character : 0xFFFD);
        i += size > 0 ? size : 1;
    }
    out->count = (size_t)(at - out->items);
    return (size_t)(at - start) / 2;
}

void mc_put_utf16_string(mc_bytes *out, const char *text)
{
    mc_put_utf16(out, text, strlen(text) + 1);
}

/* U+E000 to U+FFFF come before the four-byte characters in UTF-8, and after them in UTF-16. */
static int utf16_rank(char c)
{
    int byte = (uint8_t)c;
    return byte == 0xEE || byte == 0xEF ? byte + 0x10 : byte;
}

int mc_compare_utf16(const char *a, const char *b)
{
    while (*a == *b && *a != '\0') {
        a++;
        b++;
    }
    return utf16_rank(*a) - utf16_rank(*b);
}

static bool add_to_bytes(void *user, const void *bytes, size_t count)
{
    mc_bytes *out = user;
    mc_put(out, bytes, count);
    return etwkit_pool_status(out->pool) == ETWKIT_OK;
}

etwkit_sink mc_bytes_sink(mc_bytes *out)
{
    return (etwkit_sink){.size = sizeof(etwkit_sink), .write = add_to_bytes, .user = out};
}
