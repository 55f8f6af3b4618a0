/* Evaluates regions files over a trace. */
#ifndef ETWKIT_REGIONS_EVALUATE_H
#define ETWKIT_REGIONS_EVALUATE_H

#include "regions/results.h"
#include "support/trace_input.h"

typedef struct evaluator evaluator;

typedef struct evaluator_options {
    const regions_file *files; /* these must outlive the results */
    size_t file_count;
    bool closes_oldest;
} evaluator_options;

/*
 * Lists the regions in `out`, with remarks on what cannot be evaluated. The pool owns the evaluator
 * and the results. NULL on failure, with the cause in the context's error.
 */
evaluator *roi_prepare(trace_input *input, etwkit_pool *pool, const evaluator_options *options,
                       results *out);

/* Reads the trace, and completes the results. What fails has told the user why. */
etwkit_exit roi_evaluate(evaluator *run);

/* "dotnet (1234)", or "1234" if no trace names it. NULL on failure, which `*status` then has. */
const char *roi_process_label(trace_input *input, etwkit_pool *pool, uint32_t pid, int64_t time_ns,
                              etwkit_status *status);

#endif
