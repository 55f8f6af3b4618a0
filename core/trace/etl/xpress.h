/* Plain LZ77 XPRESS decompression, as in section 2.4 of Microsoft's MS-XCA. */
#ifndef ETWKIT_CORE_TRACE_ETL_XPRESS_H
#define ETWKIT_CORE_TRACE_ETL_XPRESS_H

#include "base/reader.h"

/* Stops when `out` is full, or where the input ends or is invalid. Returns the bytes written. */
size_t ek_xpress_expand(ek_reader input, uint8_t *out, size_t capacity);

#endif
