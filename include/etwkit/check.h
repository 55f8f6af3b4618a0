/*
 * Check rules, as a plugin adds them to `etwkit check`, and the service that runs them for other
 * plugins. plugin.h has the conventions.
 */
#ifndef ETWKIT_CHECK_H
#define ETWKIT_CHECK_H

#include <etwkit/document.h>
#include <etwkit/memory.h>
#include <etwkit/plugin.h>

#ifdef __cplusplus
extern "C" {
#endif

struct etwkit_manifest;
struct etwkit_profiles;
struct etwkit_regions;

/* How it is known that what a rule finds is wrong. */
typedef enum etwkit_evidence {
    ETWKIT_EVIDENCE_DOCUMENTED,
    ETWKIT_EVIDENCE_REPORTED,
    ETWKIT_EVIDENCE_INFERRED
} etwkit_evidence;

typedef struct etwkit_rule {
    size_t size;
    const char *id; /* words: "profile-id-mismatch" */
    etwkit_severity severity;
    etwkit_evidence evidence;
    const char *summary; /* one line */
    const char *reason;  /* what goes wrong on Windows */
    /* XML that the rule fires on, and the same mended. */
    const char *bad;
    const char *good;
    /* A whole document with a line "..." where `bad` and `good` go; NULL if they are whole. */
    const char *frame;
    const uint32_t *wpr_codes; /* what wpr.exe answers to this fault; ends in 0; or NULL */
} etwkit_rule;

/* Its strings are copied. Messages start in lower case and have no full stop. */
typedef struct etwkit_finding {
    size_t size;
    const etwkit_rule *rule;
    etwkit_span span; /* the narrowest place that is wrong */
    const char *message;
    const char *help;    /* how to mend it, or NULL */
    const char *related; /* what there is to see at `related_span`, or NULL */
    etwkit_span related_span;
    const char *fix; /* the one safe replacement for `fix_span`, as XML source; or NULL */
    etwkit_span fix_span;
} etwkit_finding;

typedef struct etwkit_check etwkit_check;

/* One document being checked. Members are only ever added at the end. */
struct etwkit_check {
    size_t size;
    /* Of the command that asked. `check` has the inputs "manifest", "trace" and "profile". */
    const etwkit_host *host;
    const char *name; /* the file's */
    etwkit_context *context;
    etwkit_pool *pool; /* scratch; a failure in it fails the check, so a checker need not say so */
    const etwkit_document *document;
    /* The typed view that fits the document's kind. The other two are NULL. */
    struct etwkit_profiles *profiles;
    const struct etwkit_manifest *manifest;
    const struct etwkit_regions *regions;

    /*
     * Returns the copy that was kept, or NULL if none was. Until the next report, the checker may
     * give the copy its help, related place and fix, with strings that are static or in `pool`.
     */
    etwkit_finding *(*report)(const etwkit_check *check, const etwkit_finding *finding);

    /* How many more names all checkers together may compare to find near misses. Count it down. */
    uint64_t *comparisons_left;
};

struct etwkit_checker {
    size_t size;
    etwkit_document_kind kind; /* ETWKIT_DOCUMENT_UNKNOWN for documents of every kind */
    const etwkit_rule *const *rules;
    /* Fails only if it could not finish. Leave the cause in the context: etwkit_context_fail. */
    etwkit_status (*run)(const etwkit_check *check);
};

#define ETWKIT_VALIDATE_SERVICE "etwkit.validate"
#define ETWKIT_VALIDATE_VERSION 1

typedef struct etwkit_validate_service {
    /*
     * Runs all rules on a document that was loaded from the file `name`, and shows errors and
     * warnings on the host's `err`. Returns ETWKIT_EXIT_BAD_INPUT if there was an error.
     * Comments cannot silence errors here, and pasted text is the caller's to report.
     */
    etwkit_exit (*check)(const etwkit_host *host, const char *name,
                         const etwkit_document *document);
} etwkit_validate_service;

#ifdef __cplusplus
}
#endif

#endif
