/* etwkit mc: compiles an instrumentation manifest as mc.exe does. */
#ifndef ETWKIT_MC_COMMAND_H
#define ETWKIT_MC_COMMAND_H

#include <etwkit/plugin.h>

extern const etwkit_command mc_command;

#endif
