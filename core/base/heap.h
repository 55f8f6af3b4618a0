/* The allocator of a context that was given none. */
#ifndef ETWKIT_CORE_HEAP_H
#define ETWKIT_CORE_HEAP_H

#include <stddef.h>

enum {
    EK_HUGE_PAGE = 2 << 20
};

/* An etwkit_context_options.resize over the C library's heap. */
void *ek_heap_resize(void *user, void *block, size_t old_size, size_t new_size);

#endif
