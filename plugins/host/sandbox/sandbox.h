/* Confines the process to the paths that a command was given. */
#ifndef ETWKIT_HOST_SANDBOX_H
#define ETWKIT_HOST_SANDBOX_H

#include "host/run.h"

etwkit_exit host_confine(host_run *run);

/* Each returns 0, or the errno that says why the kernel would not do it. */
int host_restrict_paths(host_run *run);
int host_restrict_calls(void);

#endif
