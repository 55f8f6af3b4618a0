/* Buffered output, and numbers as text. */
#include "support/writer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static const char hex_digits[] = "0123456789abcdef";

void writer_init(writer *out, const etwkit_sink *sink)
{
    out->sink = sink;
    out->used = 0;
    out->failed = false;
}

static void send(writer *out, const void *bytes, size_t count)
{
    if (!out->failed && count > 0) {
        out->failed = !out->sink->write(out->sink->user, bytes, count);
    }
}

bool writer_flush(writer *out)
{
    send(out, out->buffer, out->used);
    out->used = 0;
    return !out->failed;
}

void writer_spill(writer *out, const void *bytes, size_t count)
{
    writer_flush(out);
    if (count < sizeof out->buffer) {
        memcpy(out->buffer, bytes, count);
        out->used = count;
    } else {
        send(out, bytes, count);
    }
}

/* For text that did not fit in what was left of the buffer. */
ETWKIT_PRINTF(2, 0)
static void write_long_format(writer *out, const char *format, va_list arguments)
{
    char *text = NULL;
    const int length = vasprintf(&text, format, arguments);
    if (length < 0) {
        out->failed = true;
        return;
    }
    write_bytes(out, text, (size_t)length);
    free(text);
}

void write_format(writer *out, const char *format, ...)
{
    const size_t room = sizeof out->buffer - out->used;
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(out->buffer + out->used, room, format, arguments);
    va_end(arguments);
    if (length >= 0 && (size_t)length < room) {
        out->used += (size_t)length;
        return;
    }
    va_start(arguments, format);
    write_long_format(out, format, arguments);
    va_end(arguments);
}

void write_repeated(writer *out, char c, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        write_char(out, c);
    }
}

/* Makes sure of room for a short text, and returns where it goes. */
static char *claim(writer *out, size_t count)
{
    if (count > sizeof out->buffer - out->used) {
        writer_flush(out);
    }
    out->used += count;
    return out->buffer + out->used - count;
}

static size_t count_digits(uint64_t value)
{
    size_t digits = 1;
    for (; value >= 10000; value /= 10000) {
        digits += 4;
    }
    return digits + (value >= 10) + (value >= 100) + (value >= 1000);
}

void write_unsigned(writer *out, uint64_t value)
{
    /* Two digits at a time: writing numbers is much of the cost of listing a trace. */
    static const char pairs[] = "00010203040506070809101112131415161718192021222324"
                                "25262728293031323334353637383940414243444546474849"
                                "50515253545556575859606162636465666768697071727374"
                                "75767778798081828384858687888990919293949596979899";
    size_t left = count_digits(value);
    char *text = claim(out, left);
    for (; left >= 2; left -= 2, value /= 100) {
        memcpy(text + left - 2, pairs + value % 100 * 2, 2);
    }
    if (left == 1) {
        text[0] = (char)('0' + value);
    }
}

void write_signed(writer *out, int64_t value)
{
    if (value < 0) {
        write_char(out, '-');
    }
    write_unsigned(out, value < 0 ? 0 - (uint64_t)value : (uint64_t)value);
}

void write_hex(writer *out, uint64_t value, unsigned digits)
{
    const size_t needed = (size_t)(67 - __builtin_clzll(value | 1)) / 4;
    write_text(out, "0x");
    write_repeated(out, '0', digits > needed ? digits - needed : 0);
    char *text = claim(out, needed);
    for (size_t i = needed; i > 0; i--, value >>= 4) {
        text[i - 1] = hex_digits[value & 0xF];
    }
}

void write_hex_bytes(writer *out, const uint8_t *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        char *pair = claim(out, 2);
        pair[0] = hex_digits[bytes[i] >> 4];
        pair[1] = hex_digits[bytes[i] & 0xF];
    }
}

void write_guid(writer *out, const etwkit_guid *guid)
{
    char text[ETWKIT_GUID_TEXT_SIZE];
    write_bytes(out, etwkit_guid_format(guid, text), sizeof text - 1);
}
