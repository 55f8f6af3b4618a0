/* A document to be checked, with its typed view or with the reason that it has none. */
#ifndef ETWKIT_VALIDATE_SUBJECT_H
#define ETWKIT_VALIDATE_SUBJECT_H

#include <etwkit/check.h>

enum {
    SUBJECT_FAULT_SIZE = 512
};

typedef struct subject_fault {
    etwkit_status status; /* ETWKIT_OK if there is none */
    uint32_t offset;
    char message[SUBJECT_FAULT_SIZE];
} subject_fault;

/* Empty when zeroed. */
typedef struct subject {
    etwkit_format format;
    const etwkit_document *document; /* NULL if not even its text could be read */
    etwkit_document *owned;
    subject_fault fault;
    struct etwkit_profiles *profiles;
    struct etwkit_manifest *manifest;
    struct etwkit_regions *regions;
} subject;

/* Bad input is no failure here: it becomes the subject's fault. Free the subject in any case. */
etwkit_status subject_load(subject *loaded, etwkit_context *context, etwkit_format format,
                           const etwkit_source *source);

/* The same, for a document that stays the caller's. */
etwkit_status subject_borrow(subject *loaded, etwkit_context *context,
                             const etwkit_document *document);

void subject_free(subject *old);

/* The lines in a span of pasted text, but for line numbers and blank lines. */
size_t subject_worded_lines(const char *text, etwkit_span span);

/* Whether what seems pasted in could be the heading of a page that quotes the document. */
bool subject_may_be_quoted(const subject *loaded, const char *path);

/* Whether a file is something else, and not even a broken one of the three documents. */
bool subject_is_other(const subject *loaded, const char *path);

#endif
