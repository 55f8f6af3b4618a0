/* Buffered output. A failure latches, so callers write freely and check once, at the flush. */
#ifndef ETWKIT_SUPPORT_WRITER_H
#define ETWKIT_SUPPORT_WRITER_H

#include <etwkit/base.h>

#include <string.h>

enum {
    WRITER_BUFFER_SIZE = 32 * 1024,
    WRITER_SHORT_SIZE = 32
};

/* For code that works on eight bytes at a time. */
#define EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

typedef struct writer {
    const etwkit_sink *sink;
    size_t used;
    bool failed;
    char buffer[WRITER_BUFFER_SIZE];
} writer;

void writer_init(writer *out, const etwkit_sink *sink);

/* False if any write has failed. The host has then told the user. */
bool writer_flush(writer *out);

/* The slow path of write_bytes. */
void writer_spill(writer *out, const void *bytes, size_t count);

static inline void write_bytes(writer *out, const void *bytes, size_t count)
{
    if (count > sizeof out->buffer - out->used) {
        writer_spill(out, bytes, count);
    } else if (count > 0) {
        memcpy(out->buffer + out->used, bytes, count);
        out->used += count;
    }
}

/* Faster for text that is mostly short, if WRITER_SHORT_SIZE bytes of it can always be read. */
static inline void write_short(writer *out, const char *padded, size_t count)
{
    if (count > WRITER_SHORT_SIZE || WRITER_SHORT_SIZE > sizeof out->buffer - out->used) {
        write_bytes(out, padded, count);
    } else {
        memcpy(out->buffer + out->used, padded, WRITER_SHORT_SIZE);
        out->used += count;
    }
}

static inline void write_char(writer *out, char c)
{
    write_bytes(out, &c, 1);
}

/* For the program's own text. Text from an input goes through escape.h, json.h or csv.h. */
static inline void write_text(writer *out, const char *text)
{
    write_bytes(out, text, strlen(text));
}

void write_format(writer *out, const char *format, ...) ETWKIT_PRINTF(2, 3);
void write_repeated(writer *out, char c, size_t count);
void write_unsigned(writer *out, uint64_t value);
void write_signed(writer *out, int64_t value);

/* 0x and lower-case digits, padded to at least `digits`. */
void write_hex(writer *out, uint64_t value, unsigned digits);

/* Two lower-case digits for each byte. */
void write_hex_bytes(writer *out, const uint8_t *bytes, size_t count);

void write_guid(writer *out, const etwkit_guid *guid);

#endif
