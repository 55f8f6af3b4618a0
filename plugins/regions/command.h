/* etwkit regions */
#ifndef ETWKIT_REGIONS_COMMAND_H
#define ETWKIT_REGIONS_COMMAND_H

#include <etwkit/plugin.h>

etwkit_exit roi_run_command(const etwkit_host *host);

#endif
