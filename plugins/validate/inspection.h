/* Running all checkers on one document, and what they found. */
#ifndef ETWKIT_VALIDATE_INSPECTION_H
#define ETWKIT_VALIDATE_INSPECTION_H

#include "subject.h"

/* What holds for all documents of a run. */
typedef struct inspection_plan {
    const etwkit_host *host;
    const etwkit_map *ignored;         /* rules by id; or NULL */
    struct surroundings *surroundings; /* the other documents and the traces; or NULL */
    bool keeps_errors;                 /* comments silence only warnings and notes */
} inspection_plan;

typedef struct inspection {
    etwkit_check check;      /* first, so that a check leads back to its inspection */
    struct inspection *self; /* the way back that allows changes */
    const inspection_plan *plan;
    uint64_t comparisons_left;
    bool has_bad_finding;                     /* one lacked its size or its rule */
    ETWKIT_VECTOR(etwkit_finding *) findings; /* afterwards in order, and without the silenced */
} inspection;

/* Free the inspection in any case, and do not move it. */
etwkit_status inspection_run(inspection *work, const inspection_plan *plan, const char *name,
                             const subject *checked);
void inspection_free(inspection *old);

/* The plan of the inspection that `check` belongs to. */
const inspection_plan *inspection_plan_of(const etwkit_check *check);

#endif
