/* The structure-aware mutations, for libFuzzer. */
#include "mutate.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);

__attribute__((visibility("default"))) size_t
LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    const size_t mutated = seed % 3 != 0 ? mutate_structure(data, size, capacity, seed) : 0;
    return mutated > 0 ? mutated : LLVMFuzzerMutate(data, size, capacity);
}
