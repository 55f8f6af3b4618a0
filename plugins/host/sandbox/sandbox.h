/* Confines the process to the paths that a command was given. */
#ifndef ETWKIT_HOST_SANDBOX_H
#define ETWKIT_HOST_SANDBOX_H

#include "host/run.h"

/* The run-times of sanitizers and coverage need files and calls that the sandbox denies. */
#if defined(ETWKIT_INSTRUMENTED) || defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SANDBOX_DEFAULT SANDBOX_OFF
#else
#define SANDBOX_DEFAULT SANDBOX_AUTO
#endif

etwkit_exit host_confine(host_run *run);

/* Each returns 0, or the errno that says why the kernel would not do it. */
int host_restrict_paths(host_run *run);
int host_restrict_calls(void);

#endif
