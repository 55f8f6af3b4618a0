/*
 * Decoding: finding an event's schema, and reading its payload by it. base.h has the conventions.
 */
#ifndef ETWKIT_DECODE_H
#define ETWKIT_DECODE_H

#include <etwkit/trace.h>

#ifdef __cplusplus
extern "C" {
#endif

struct etwkit_manifest;

/* The schemas at hand. It starts empty. */
typedef struct etwkit_catalog etwkit_catalog;

ETWKIT_API etwkit_status etwkit_catalog_new(etwkit_context *context, etwkit_catalog **catalog);
ETWKIT_API void etwkit_catalog_free(etwkit_catalog *catalog);

/* Adds the tables of kernel and .NET runtime events. */
ETWKIT_API etwkit_status etwkit_catalog_add_built_in(etwkit_catalog *catalog);

/* The manifest and its document must outlive the catalog. */
ETWKIT_API etwkit_status etwkit_catalog_add_manifest(etwkit_catalog *catalog,
                                                     const struct etwkit_manifest *manifest);

/*
 * Adds the schemas that a trace carries. They may come after their events, so they are gathered in
 * a pass of their own, which is put off until a look-up needs it. The trace must outlive the
 * catalog.
 */
ETWKIT_API etwkit_status etwkit_catalog_add_trace(etwkit_catalog *catalog, etwkit_trace *trace);

/* `*schema` is NULL if there is none, and otherwise lives as long as the catalog. */
ETWKIT_API etwkit_status etwkit_catalog_find(etwkit_catalog *catalog, const etwkit_event *event,
                                             const etwkit_schema **schema);

typedef enum etwkit_value_kind {
    ETWKIT_VALUE_SIGNED,
    ETWKIT_VALUE_UNSIGNED,
    ETWKIT_VALUE_REAL,
    ETWKIT_VALUE_BOOLEAN,  /* in `as.unsigned_number` */
    ETWKIT_VALUE_POINTER,  /* likewise */
    ETWKIT_VALUE_FILETIME, /* likewise */
    ETWKIT_VALUE_GUID,
    ETWKIT_VALUE_TEXT, /* valid UTF-8 that may hold NULs; SIDs and SYSTEMTIMEs too */
    ETWKIT_VALUE_BYTES,
    ETWKIT_VALUE_ARRAY,
    ETWKIT_VALUE_STRUCT
} etwkit_value_kind;

typedef struct etwkit_value etwkit_value;

struct etwkit_value {
    etwkit_value_kind kind;
    const etwkit_field *field; /* an array's items have the array's */
    const etwkit_value *next;  /* the next field, member or item */
    size_t length;             /* bytes of text or of a blob; items or members */
    union {
        int64_t signed_number;
        uint64_t unsigned_number;
        double real;
        etwkit_guid guid;
        const char *text;
        const uint8_t *bytes;
        const etwkit_value *first; /* item or member; NULL if there is none */
    } as;
};

typedef struct etwkit_payload {
    const etwkit_value *first;  /* the top-level fields that could be read; NULL if none */
    const etwkit_field *failed; /* the top-level field that could not be read, or NULL */
    const char *failure;        /* why not */
    size_t unread;              /* bytes after the last field that was read */
} etwkit_payload;

/* Holds the values of one event at a time. */
typedef struct etwkit_decoder etwkit_decoder;

ETWKIT_API etwkit_status etwkit_decoder_new(etwkit_context *context, etwkit_decoder **decoder);
ETWKIT_API void etwkit_decoder_free(etwkit_decoder *decoder);

/*
 * `*payload` lives until the next event is decoded, and no longer than `event`. A payload that does
 * not fit its schema is no error: see `failed`.
 */
ETWKIT_API etwkit_status etwkit_decode(etwkit_decoder *decoder, const etwkit_schema *schema,
                                       const etwkit_event *event, const etwkit_payload **payload);

/* The top-level field of exactly this name, or NULL. */
ETWKIT_API const etwkit_value *etwkit_payload_field(const etwkit_payload *payload,
                                                    const char *name);

#ifdef __cplusplus
}
#endif

#endif
