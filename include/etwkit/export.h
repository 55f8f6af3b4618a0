/* Formats, as a plugin adds them to `etwkit export --to`. plugin.h has the conventions. */
#ifndef ETWKIT_EXPORT_H
#define ETWKIT_EXPORT_H

#include <etwkit/document.h>
#include <etwkit/plugin.h>

#ifdef __cplusplus
extern "C" {
#endif

struct etwkit_profile;
struct etwkit_profiles;

/* One document being exported. Members are only ever added at the end. */
typedef struct etwkit_export {
    size_t size;
    const etwkit_host *host;
    const char *name; /* the file's, for messages */
    const etwkit_document *document;
    const struct etwkit_profiles *profiles; /* if the document holds recording profiles */
    /* The selected one. NULL if the exporter needs none and the user gave no selector. */
    const struct etwkit_profile *profile;
    const etwkit_sink *sink; /* committed only if `write` succeeds */
} etwkit_export;

/* Several exporters may share a name, each for another kind of document. */
struct etwkit_exporter {
    size_t size;
    const char *name;
    const char *summary;       /* one line */
    etwkit_document_kind kind; /* ETWKIT_DOCUMENT_UNKNOWN for documents of every kind */
    bool needs_profile;
    /* Tells the user why it fails, and of all that the format cannot express. */
    etwkit_exit (*write)(const etwkit_export *job);
};

#ifdef __cplusplus
}
#endif

#endif
