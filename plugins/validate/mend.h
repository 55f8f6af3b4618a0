/* Applying the fixes of findings to a file. */
#ifndef ETWKIT_VALIDATE_MEND_H
#define ETWKIT_VALIDATE_MEND_H

#include "inspection.h"

/* Empty when zeroed. */
typedef struct mending {
    etwkit_pool *pool;
    uint64_t fixes;           /* how many were applied */
    ETWKIT_VECTOR(char) file; /* the whole file after them, in its own encoding */
    subject mended;           /* that, loaded */
} mending;

/*
 * Applies the fixes that `work` found, and then those that they bring to light. If there were any,
 * `work` is afterwards the inspection of the mended document. Free the mending in any case.
 */
etwkit_status mending_run(mending *result, inspection *work);
void mending_free(mending *old);

#endif
