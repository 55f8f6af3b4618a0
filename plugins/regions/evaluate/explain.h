/* Sentences on what the trace showed. Each is NULL if the pool fails. */
#ifndef ETWKIT_REGIONS_EXPLAIN_H
#define ETWKIT_REGIONS_EXPLAIN_H

#include "regions/evaluate/evaluator.h"

/* Why no event reached an endpoint's gate. */
const char *roi_why_unreached(evaluator *run, const etwkit_selector *selector, const gate *last);

/* That a selector's event also came in versions that it leaves out. NULL if it did not. */
const char *roi_other_versions(evaluator *run, const etwkit_selector *selector);

/* That a selector without a version took its event in several. NULL if it did not. */
const char *roi_several_versions(evaluator *run, const etwkit_selector *selector, const gate *last);

/* That the events lack a field, and what they have in its place. */
const char *roi_why_absent(evaluator *run, const field_use *use);

#endif
