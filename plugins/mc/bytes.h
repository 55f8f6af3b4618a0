/* An output file in memory. Numbers are little-endian. A failure latches in the pool. */
#ifndef ETWKIT_MC_BYTES_H
#define ETWKIT_MC_BYTES_H

#include <etwkit/memory.h>

/* Empty when zeroed but for `pool`. */
typedef struct mc_bytes {
    etwkit_pool *pool;
    uint8_t *items;
    size_t count;
    size_t capacity;
    bool overflowed; /* a number did not fit the bits that the format has for it */
} mc_bytes;

void mc_put(mc_bytes *out, const void *bytes, size_t count);
void mc_put8(mc_bytes *out, uint8_t value);
void mc_put16(mc_bytes *out, uint64_t value);
void mc_put32(mc_bytes *out, uint64_t value);
void mc_put64(mc_bytes *out, uint64_t value);
void mc_put_guid(mc_bytes *out, const etwkit_guid *guid);

/* Adds zeros, to be patched later. Returns where they start. */
size_t mc_skip(mc_bytes *out, size_t count);

/* Adds zeros up to a multiple of `alignment`. */
void mc_align(mc_bytes *out, size_t alignment);

void mc_patch16(mc_bytes *out, size_t at, uint64_t value);
void mc_patch32(mc_bytes *out, size_t at, uint64_t value);

/* Adds UTF-8 text as UTF-16, without and with a NUL. The first returns the units added. */
size_t mc_put_utf16(mc_bytes *out, const char *text, size_t length);
void mc_put_utf16_string(mc_bytes *out, const char *text);

/* Orders UTF-8 texts as their UTF-16 forms compare, unit by unit. */
int mc_compare_utf16(const char *a, const char *b);

/* A sink that adds to `out`. */
etwkit_sink mc_bytes_sink(mc_bytes *out);

#endif
