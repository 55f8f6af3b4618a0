/* The files that one compilation makes. */
#ifndef ETWKIT_MC_OUTPUTS_H
#define ETWKIT_MC_OUTPUTS_H

#include "mc/job.h"

/* Makes all files in memory, and writes them only if the job was not refused. */
etwkit_exit mc_write_outputs(mc_job *job);

#endif
