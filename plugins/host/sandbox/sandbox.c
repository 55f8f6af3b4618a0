/* Decides whether to confine the process, and what it means if the kernel cannot. */
#include "host/sandbox/sandbox.h"

#include <string.h>
#include <sys/prctl.h>
#include <time.h>

static etwkit_exit unavailable(host_run *run, const char *part, int error)
{
    if (error == 0 || run->sandbox != SANDBOX_REQUIRE) {
        return ETWKIT_EXIT_DONE;
    }
    return host_error(run, ETWKIT_EXIT_CANNOT_RUN,
                      "the sandbox is required, but %s is not available: %s", part,
                      strerror(error));
}

etwkit_exit host_confine(host_run *run)
{
    if (run->sandbox == SANDBOX_REQUIRE && !run->loader->may_confine) {
        return host_error(run, ETWKIT_EXIT_CANNOT_RUN,
                          "the sandbox is required, but this program does not allow it");
    }
    if (run->sandbox == SANDBOX_OFF || !run->loader->may_confine) {
        return ETWKIT_EXIT_DONE;
    }
    tzset(); /* reads the time zone while it still can */
    prctl(PR_SET_NO_NEW_PRIVS, 1UL, 0UL, 0UL, 0UL);
    const int error = host_restrict_paths(run);
    if (etwkit_pool_status(run->pool) != ETWKIT_OK) {
        return host_fail(run, NULL);
    }
    run->is_confined = error == 0;
    const etwkit_exit status = unavailable(run, "Landlock", error);
    return status == ETWKIT_EXIT_DONE ? unavailable(run, "seccomp", host_restrict_calls()) : status;
}
