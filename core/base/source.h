/* Reading from a caller's source. */
#ifndef ETWKIT_CORE_SOURCE_H
#define ETWKIT_CORE_SOURCE_H

#include <etwkit/base.h>

/* Checks a caller's source and copies it, whichever version of the struct it is. */
etwkit_status ek_source_adopt(etwkit_context *context, const etwkit_source *given,
                              etwkit_source *source);

/* A range beyond the end gives ETWKIT_ERROR_DAMAGED; a failed callback, ETWKIT_ERROR_IO. */
etwkit_status ek_source_read(etwkit_context *context, const etwkit_source *source, uint64_t offset,
                             void *buffer, size_t count);

#endif
