/* A keyed hash, so that an input cannot be crafted to collide. */
#ifndef ETWKIT_CORE_HASH_H
#define ETWKIT_CORE_HASH_H

#include <stddef.h>
#include <stdint.h>

/* SipHash-1-3, with `seed` as both halves of the key. */
uint64_t ek_hash(uint64_t seed, const void *bytes, size_t size);

#endif
