/* The plugin's commands. */
#ifndef ETWKIT_EXPORT_COMMANDS_H
#define ETWKIT_EXPORT_COMMANDS_H

#include <etwkit/plugin.h>

extern const etwkit_command export_show_command;
extern const etwkit_command export_export_command;

#endif
