/* The structure-aware mutations, as a custom mutator that AFL++ runs beside its own. */
#include "mutate.h"

#include <stdlib.h>
#include <string.h>

enum {
    LARGEST_INPUT = 64 * 1024
};

typedef struct afl_mutator {
    unsigned seed;
    uint8_t buffer[LARGEST_INPUT];
} afl_mutator;

#pragma GCC visibility push(default)
afl_mutator *afl_custom_init(void *afl, unsigned seed);
size_t afl_custom_fuzz(afl_mutator *mutator, const uint8_t *data, size_t size, uint8_t **mutated,
                       const uint8_t *other, size_t other_size, size_t capacity);
void afl_custom_deinit(afl_mutator *mutator);
#pragma GCC visibility pop

afl_mutator *afl_custom_init(void *afl, unsigned seed)
{
    (void)afl;
    afl_mutator *mutator = malloc(sizeof *mutator);
    if (mutator != NULL) {
        mutator->seed = seed;
    }
    return mutator;
}

/* A size of 0 tells AFL++ to skip the run. */
size_t afl_custom_fuzz(afl_mutator *mutator, const uint8_t *data, size_t size, uint8_t **mutated,
                       const uint8_t *other, size_t other_size, size_t capacity)
{
    (void)other;
    (void)other_size;
    *mutated = mutator->buffer;
    capacity = capacity < LARGEST_INPUT ? capacity : LARGEST_INPUT;
    if (size > capacity) {
        return 0;
    }
    memcpy(mutator->buffer, data, size);
    return mutate_structure(mutator->buffer, size, capacity, mutator->seed++);
}

void afl_custom_deinit(afl_mutator *mutator)
{
    free(mutator);
}
