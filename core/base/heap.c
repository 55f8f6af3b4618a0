/* The C library's heap, with large blocks on huge pages. */
#include "base/heap.h"

#include <stdlib.h>
#include <sys/mman.h>

/* On ordinary pages, page faults are a quarter of the time that a large document takes. */
static void *allocate_large(size_t size)
{
    void *block = NULL;
    if (posix_memalign(&block, EK_HUGE_PAGE, size) != 0) {
        return NULL;
    }
#ifdef MADV_HUGEPAGE
    madvise(block, size, MADV_HUGEPAGE); /* only advice, so a failure does no harm */
#endif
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
