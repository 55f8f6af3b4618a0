/* The C library's heap, with large blocks on huge pages. */
#include "base/heap.h"

#include <stdbool.h>
#include <stdlib.h>
#include <sys/mman.h>

/* On ordinary pages, page faults are a quarter of the time that a large document takes. */
static void *allocate_large(size_t size)
{
    void *block = NULL;
    const bool allocated = posix_memalign(&block, EK_HUGE_PAGE, size) == 0;
    madvise(block, size * allocated, MADV_HUGEPAGE); /* only advice, so a failure does no harm */
    return block;
}

void *ek_heap_resize(void *user, void *block, size_t old_size, size_t new_size)
{
    (void)user;
    if (new_size == 0) {
        free(block);
        return NULL;
    }
    return old_size == 0 && new_size >= EK_HUGE_PAGE ? allocate_large(new_size)
                                                     : realloc(block, new_size);
}
