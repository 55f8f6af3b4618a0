/* The index of a document's definitions, for the resolver. */
#ifndef ETWKIT_CORE_PROFILE_INDEX_H
#define ETWKIT_CORE_PROFILE_INDEX_H

#include <etwkit/memory.h>
#include <etwkit/profile.h>

enum {
    EK_DEFINITION_KINDS = 11
};

/* The definitions of one kind, by Id. The first of an Id counts. */
typedef struct ek_definitions {
    etwkit_map *shared; /* the root's grandchildren */
    etwkit_map *nested; /* those inside a Profile */
} ek_definitions;

/* Resolving a profile again costs the shared budget nothing, and has the same outcome. */
typedef struct ek_account {
    bool is_charged;
    uint64_t steps_before;
} ek_account;

struct etwkit_profiles {
    etwkit_context *context;
    etwkit_pool *pool;
    const etwkit_document *document;
    ek_definitions definitions[EK_DEFINITION_KINDS];
    ETWKIT_VECTOR(const etwkit_node *) runnable;
    uint64_t steps;       /* taken by all profiles resolved so far */
    etwkit_map *accounts; /* an ek_account for each Profile element */
};

/* "EventProvider" for an EventProvider or an EventProviderId. NULL for neither. */
const char *ek_definition_name(const etwkit_node *node);

/* The Id that a reference or a definition's Base names. NULL if there is none. */
const char *ek_named_id(const etwkit_node *node);

/* An attribute that is absent or unreadable is false. */
static inline bool ek_is_true(const char *text)
{
    bool value = false;
    etwkit_parse_boolean(text, &value);
    return value;
}

#endif
