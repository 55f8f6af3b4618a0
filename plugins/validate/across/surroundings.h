/* What documents are held against: manifests, traces and a recording profile, by provider. */
#ifndef ETWKIT_VALIDATE_SURROUNDINGS_H
#define ETWKIT_VALIDATE_SURROUNDINGS_H

#include <etwkit/manifest.h>
#include <etwkit/regions.h>

#include "support/profile_input.h"
#include "support/trace_input.h"

/* One event in one version. */
typedef struct known_event {
    etwkit_schema schema; /* what is not known is 0 or NULL */
    bool has_fields;      /* the schema lists all of them */
    uint64_t occurrences; /* in the traces */

    /* Notes that the rules keep. */
    uint64_t taken_by;  /* the mark of the latest group of endpoints that took it */
    uint64_t missed_in; /* that of the latest document told that it is not recorded */
    bool is_judged;
    bool is_recorded;
} known_event;

typedef ETWKIT_VECTOR(known_event *) known_events;

typedef struct known_provider {
    etwkit_guid guid;
    const char *name;                         /* or NULL */
    const etwkit_manifest_provider *declared; /* the first in a manifest at hand, or NULL */
    uint64_t keywords;                        /* all that are declared or used */
    bool is_complete;                         /* an event that is not known does not exist */
    bool occurs;                              /* in the traces */
    bool has_strangers;                       /* some events there have no schema */
    bool is_indexed;
    known_events events;

    /* Notes that the rules keep: the mark of the latest document in which this happened. */
    uint64_t missed_in;   /* it was reported as not recorded */
    uint64_t named_in;    /* one of its events was found by name */
    uint64_t misnamed_in; /* a name was not found */
} known_provider;

/* Empty when zeroed. It must not move while it is open. */
typedef struct surroundings {
    trace_input input;
    loaded_profile recording; /* `profile` is NULL if there is none */
    bool has_traces;
    etwkit_status status;
    etwkit_map *providers;      /* by GUID */
    etwkit_map *provider_names; /* those of manifests, in lower case */
    etwkit_map *events;         /* those in the traces, by what tells them apart */
    etwkit_map *buckets;        /* lists of events, by provider and by id, name or opcode */
    etwkit_map *layouts;        /* for each list of fields, a map of them by name */
    uint64_t serial;            /* the latest mark that the rules have used */
} surroundings;

/* Reads --manifest, --trace and --profile. Call surroundings_close even if this fails. */
etwkit_exit surroundings_open(surroundings *around, const etwkit_host *host);

/* The manifest must outlive the surroundings. */
etwkit_status surroundings_add_manifest(surroundings *around, const etwkit_manifest *manifest);

/* After the manifests have been added, since they describe the events. */
etwkit_exit surroundings_read_traces(surroundings *around);

/* Returns `result`, or worse if a trace was damaged. */
etwkit_exit surroundings_close(surroundings *around, etwkit_exit result);

/* index.c: look-ups. Their failures latch, and this tells the first. */
etwkit_status surroundings_status(const surroundings *around);

/* Makes the provider's entry if it has none. NULL on failure. */
known_provider *surroundings_entry(surroundings *around, const etwkit_guid *guid);

/* The entry, with all that the catalog knows. NULL if no event of the provider is known. */
known_provider *surroundings_provider(surroundings *around, const etwkit_guid *guid);

enum {
    LONGEST_PROVIDER_NAME = 255
};

/* The slot for a provider's name in any case. NULL on failure. */
etwkit_slot *surroundings_name_slot(etwkit_map *map, const char *name);

enum {
    /* A selector that could take more events is not judged, which keeps checking linear. */
    MOST_SELECTED = 256
};

typedef struct selection {
    known_event *events[MOST_SELECTED];
    size_t count;
    bool is_partial; /* there may be more, so nothing follows from these */
} selection;

void surroundings_select(const surroundings *around, const known_provider *provider,
                         const etwkit_selector *selector, selection *taken);

/* A top-level field, or NULL. */
const etwkit_field *surroundings_field(surroundings *around, const known_event *event,
                                       const char *name);

#endif
