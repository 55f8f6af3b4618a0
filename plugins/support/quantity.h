/* Quantities on a command line, read exactly: no floating point stands between text and value. */
#ifndef ETWKIT_SUPPORT_QUANTITY_H
#define ETWKIT_SUPPORT_QUANTITY_H

#include <etwkit/base.h>

/* Digits with an optional fraction, as a whole number of 1/`scale`, which is a power of ten. */
bool parse_scaled(const char *text, size_t length, uint64_t scale, uint64_t *value);

/* Such a number and ns, us, ms or s. A bare one counts in `bare_unit_ns`, unless that is 0. */
bool parse_nanoseconds(const char *text, uint64_t bare_unit_ns, uint64_t *nanoseconds);

#endif
