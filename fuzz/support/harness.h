/*
 * What every fuzz harness shares. An input is a file, optionally followed by four bytes:
 *
 *     0xFF, options, a, b
 *
 * The low two bits of `options` choose a stress, with `a` and `b` as its arguments: none; one small
 * limit; one allocation that fails; one read that fails. The other six are the harness's `choice`.
 * So any sample is a valid input as it is, and the input alone decides what happens.
 */
#ifndef ETWKIT_FUZZ_HARNESS_H
#define ETWKIT_FUZZ_HARNESS_H

#include <etwkit/document.h>

#include "faults.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The harnesses' assertion, which no build flag turns off. */
#define REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(#condition, __FILE__, __LINE__))
_Noreturn void fuzz_fail(const char *condition, const char *file, int line);

typedef struct fuzz_bytes {
    const uint8_t *data;
    size_t size;
} fuzz_bytes;

enum {
    FUZZ_TRAILER_SIZE = 4,
    FUZZ_TRAILER_MARK = 0xFF,
    FUZZ_MEMORY_LIMIT = 64 << 20,
    FUZZ_MAX_SOURCES = 16
};

typedef struct fuzz_case {
    fuzz_bytes input;        /* without the four bytes */
    unsigned choice;         /* 0 to 63 */
    etwkit_context *context; /* under the stress, with a budget that suits fuzzing */
    etwkit_context_options context_options;
    bool stressed;  /* a limit was lowered or a fault is planned */
    bool has_limit; /* `limit` was lowered to `limit_value` */
    etwkit_limit limit;
    uint64_t limit_value;
    faulty_allocator allocator;
    fault reads;
    bool fault_reported;
    faulty_source sources[FUZZ_MAX_SOURCES];
    size_t source_count;
} fuzz_case;

fuzz_bytes fuzz_without_trailer(const uint8_t *data, size_t size);

void fuzz_begin(fuzz_case *run, const uint8_t *data, size_t size);

/* Requires that nothing leaked, and that an injected fault was reported to fuzz_ok. */
void fuzz_end(fuzz_case *run);

/*
 * Every status goes through this. It requires that memory and I/O errors come only from injected
 * faults, and that each failure has a message. Returns whether the status is ETWKIT_OK.
 */
bool fuzz_ok(fuzz_case *run, etwkit_status status);

/* A source over `bytes` that reads through a callback, which the stress can make fail. */
const etwkit_source *fuzz_source(fuzz_case *run, fuzz_bytes bytes);

/* Loads a document from `bytes` through fuzz_ok. NULL if it does not load. */
etwkit_document *fuzz_document(fuzz_case *run, fuzz_bytes bytes);

/* For inputs of several files: takes what stands before the next "\n%%%%\n", or all the rest. */
fuzz_bytes fuzz_take_part(fuzz_bytes *rest);

void fuzz_require_utf8(const char *text, size_t length);

#endif
