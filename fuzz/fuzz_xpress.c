/* Expands an XPRESS stream. Less input, or less room, must give a prefix of the same bytes. */
#include "harness.h"

#include "trace/etl/xpress.h"

#include <stdlib.h>

enum {
    CAPACITY = 80000 /* more than a 16-bit length can fill */
};

/* In a block of exactly that size, so that a sanitizer sees one byte too many. */
static size_t expand_prefix(ek_reader input, size_t capacity, const uint8_t *whole)
{
    uint8_t *part = malloc(capacity);
    REQUIRE(part != NULL);
    const size_t size = ek_xpress_expand(input, part, capacity);
    REQUIRE(size <= capacity && memcmp(part, whole, size) == 0);
    free(part);
    return size;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint8_t *whole = malloc(CAPACITY);
    REQUIRE(whole != NULL);
    const ek_reader input = ek_reader_of(data, size);
    const size_t expanded = ek_xpress_expand(input, whole, CAPACITY);
    REQUIRE(expanded <= CAPACITY);
    if (expanded > 0) {
        const size_t less = expanded - data[size - 1] % expanded;
        REQUIRE(expand_prefix(input, expanded, whole) == expanded);
        REQUIRE(expand_prefix(input, less, whole) == less);
        expand_prefix(ek_reader_of(data, size - 1), expanded, whole);
    }
    free(whole);
    return 0;
}
