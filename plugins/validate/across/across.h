/* The rules that hold one document against others, and against traces. */
#ifndef ETWKIT_VALIDATE_ACROSS_H
#define ETWKIT_VALIDATE_ACROSS_H

#include "surroundings.h"
#include "validate/rule.h"

extern const etwkit_checker validate_across_checker;

/* One document being held against its surroundings. */
typedef struct across {
    const etwkit_check *check;
    surroundings *around;
    uint64_t mark; /* stands for this document in providers and events */

    /* What the recording profile enables. */
    etwkit_map *enabled_guids; /* lists of etwkit_profile_provider */
    etwkit_map *enabled_names;
    bool enables_by_name;   /* some are named in a way that only Windows can look up */
    bool may_enable_others; /* a built-in decides */
    bool has_system_collector;
} across;

/* A region's starts, or its stops. */
typedef struct alternatives {
    const etwkit_endpoint *const *items;
    size_t count;
} alternatives;

static inline alternatives across_side(const etwkit_region *region, etwkit_side side)
{
    return side == ETWKIT_SIDE_START ? (alternatives){region->starts, region->start_count}
                                     : (alternatives){region->stops, region->stop_count};
}

/* checker.c: what the rules share. */

/* The events that a selector takes, and their provider; NULL if there is no telling. */
known_provider *across_select(const across *state, const etwkit_selector *selector,
                              selection *taken);

/* "event 12 version 1", "event 'Checkout' with opcode 2"; and a provider's name or GUID. */
phrase across_selector_name(const etwkit_selector *selector);
phrase across_provider_name(const known_provider *provider);

/* events.c: whether the events exist and occur. */
extern const etwkit_rule across_unknown_event, across_absent_event, across_unlisted_version;
void across_check_events(const across *state, const etwkit_region *region);

/* fields.c */
extern const etwkit_rule across_unknown_field, across_duration_type;
void across_check_fields(const across *state, const etwkit_region *region);

/* recording.c: whether the recording profile records them. */
extern const etwkit_rule across_not_recorded;
void across_read_recording(across *state);
void across_check_recording(const across *state, const etwkit_region *region);

/* keywords.c: a profile's keywords against their provider's. */
extern const etwkit_rule across_undefined_keyword;
void across_check_keywords(const across *state);

#endif
