/* Chooses between mutating an input's stress and one of its documents. */
#include "mutate.h"

#include "harness.h"

#include <string.h>

size_t mutant_random(mutant *input, size_t bound)
{
    input->random = input->random * 6364136223846793005U + 1442695040888963407U;
    return bound > 0 ? (size_t)(input->random >> 33) % bound : 0;
}

void mutant_splice(mutant *input, size_t begin, size_t end, const void *bytes, size_t count)
{
    const size_t size = input->size - (end - begin) + count;
    if (size <= input->capacity) {
        memmove(input->data + begin + count, input->data + end, input->size - end);
        memcpy(input->data + begin, bytes, count);
        input->size = size;
        input->changed = true;
    }
}

static void mutate_stress(mutant *input, size_t trailer_begin)
{
    /* Mostly no stress or an early fault: the rest are seldom reached. */
    const size_t stress = mutant_random(input, 2) == 0 ? 0 : mutant_random(input, 4);
    const size_t a = mutant_random(input, stress == 1 || mutant_random(input, 4) == 0 ? 16 : 1);
    const size_t b = mutant_random(input, mutant_random(input, 2) == 0 ? 8 : 256);
    const uint8_t trailer[] = {FUZZ_TRAILER_MARK, (uint8_t)(mutant_random(input, 64) << 2 | stress),
                               (uint8_t)a, (uint8_t)b};
    mutant_splice(input, trailer_begin, input->size, trailer, sizeof trailer);
}

static void mutate_part(mutant *input, fuzz_bytes rest)
{
    fuzz_bytes chosen = fuzz_take_part(&rest);
    for (size_t seen = 2; rest.size > 0; seen++) {
        const fuzz_bytes part = fuzz_take_part(&rest);
        chosen = mutant_random(input, seen) == 0 ? part : chosen;
    }
    const size_t begin = (size_t)(chosen.data - input->data);
    mutate_xml(input, begin, begin + chosen.size);
}

size_t mutate_structure(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    mutant input = {.size = size, .capacity = capacity, .random = seed};
    input.data = data;
    const fuzz_bytes contents = fuzz_without_trailer(data, size);
    if (mutant_random(&input, 6) == 0) {
        mutate_stress(&input, contents.size);
    } else {
        mutate_part(&input, contents);
    }
    return input.changed ? input.size : 0;
}
