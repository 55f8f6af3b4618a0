/* Fails each allocation and each read of an operation in turn. */
#include "faults.h"
#include "testing.h"

typedef struct sweep {
    const void *bytes;
    size_t length;
    attempt_function *attempt;
    void *user;
} sweep;

/* Returns whether the planned fault struck. */
static bool attempt_once(const sweep *plan, uint64_t allocations, uint64_t reads)
{
    faulty_allocator allocator = {.fault = {NO_FAULT, false}};
    const etwkit_context_options options = faulty_context_options(&allocator);
    etwkit_context *context = etwkit_context_new(&options);
    assert_non_null(context);
    allocator.fault.calls_left = allocations;
    fault read_fault = {reads, false};
    faulty_source source;
    faulty_source_init(&source, plan->bytes, plan->length, &read_fault);

    const etwkit_status status = plan->attempt(context, &source.source, plan->user);
    const etwkit_status wanted = allocator.fault.struck ? ETWKIT_ERROR_NO_MEMORY
                                 : read_fault.struck    ? ETWKIT_ERROR_IO
                                                        : ETWKIT_OK;
    const etwkit_error *error = etwkit_context_error(context);
    if (status != wanted || (status != ETWKIT_OK && error->status != status)) {
        fail_msg("failing allocation %lld, read %lld: status %d, not %d (%s)",
                 (long long)allocations, (long long)reads, status, wanted, error->message);
    }
    test_context_free(context);
    assert_int_equal(allocator.held, 0);
    return wanted != ETWKIT_OK;
}

void sweep_faults(const void *bytes, size_t length, attempt_function *attempt, void *user)
{
    const sweep plan = {bytes, length, attempt, user};
    uint64_t faults = 0;
    for (uint64_t allocation = 0; attempt_once(&plan, allocation, NO_FAULT); allocation++) {
        faults++;
    }
    for (uint64_t read = 0; attempt_once(&plan, NO_FAULT, read); read++) {
        faults++;
    }
    assert_true(faults > 0);
}
