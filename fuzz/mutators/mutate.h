/* Mutations that know what an input is made of. Both engines call them. */
#ifndef ETWKIT_FUZZ_MUTATE_H
#define ETWKIT_FUZZ_MUTATE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* An input being changed in place. */
typedef struct mutant {
    uint8_t *data;
    size_t size;
    size_t capacity;
    uint64_t random;
    bool changed;
} mutant;

/* 0 if `bound` is 0. */
size_t mutant_random(mutant *input, size_t bound);

/* Replaces the bytes from `begin` to `end`. Does nothing if the result would not fit. */
void mutant_splice(mutant *input, size_t begin, size_t end, const void *bytes, size_t count);

/* Edits the tree of the document between `begin` and `end`, if there is one, keeping it
 * well-formed. */
void mutate_xml(mutant *input, size_t begin, size_t end);

/* Chooses a new stress, or edits a document in the input. Returns 0 if it changed nothing. */
size_t mutate_structure(uint8_t *data, size_t size, size_t capacity, unsigned seed);

#endif
