/*
 * What the logman and xperf exporters share: a script for cmd.exe with one session for each
 * collector, and the list of what it cannot express.
 */
#ifndef ETWKIT_EXPORT_SCRIPT_H
#define ETWKIT_EXPORT_SCRIPT_H

#include "export/formats.h"
#include "export/settings.h"

/* All text in these is safe between double quotes, in cmd.exe, PowerShell and POSIX shells. */

typedef struct script_provider {
    const etwkit_profile_provider *provider; /* the first that has this name */
    const char *name;                        /* a GUID without braces, or a registered name */
    bool is_guid;
    uint64_t keywords;
    unsigned level;
    bool has_stacks;
} script_provider;

typedef struct script_session {
    const etwkit_profile_collector *collector;
    const char *name;
    const char *file;
    uint64_t buffer_kb; /* 0 where the tool's default has to do; likewise those below */
    uint64_t buffers;
    uint64_t maximum_file_mb;
    uint64_t flush_seconds;
    bool is_circular;
    bool is_realtime;
    ETWKIT_VECTOR(script_provider) providers;
} script_session;

typedef struct script script;

typedef struct script_tool {
    const char *name;
    bool has_heap;
    bool has_stacks;
    bool has_memory_mode;
    /* The tool's name for a system keyword, or NULL. */
    const char *(*keyword)(const etwkit_system_keyword *keyword);
    void (*start)(const script *plan, const script_session *session);
    void (*stop)(const script *plan);
} script_tool;

struct script {
    const export_run *run;
    const script_tool *tool;
    const char *name; /* the profile's, fit for a file */
    bool is_in_memory;
    ETWKIT_VECTOR(script_session) sessions;
    etwkit_map *names; /* of the sessions, in lower case */
};

void script_write(const export_run *run, const script_tool *tool);

/* The tool's name for a member of a collector's `keywords`, or NULL. */
const char *script_keyword(const script *plan, const etwkit_setting *keyword);

/* Tells the user that `what`, of a collector or provider, is not in the script. */
void script_leave_out(const script *plan, const etwkit_setting *owner, const char *what);

#endif
