/* What the error codes of wpr.exe mean. */
#ifndef ETWKIT_VALIDATE_WPR_CODES_H
#define ETWKIT_VALIDATE_WPR_CODES_H

#include <stddef.h>
#include <stdint.h>

typedef struct wpr_code {
    uint32_t code;
    const char *meaning; /* one line */
    const char *advice;  /* sentences, or NULL */
} wpr_code;

/* NULL if the code is not known. */
const wpr_code *wpr_code_find(uint32_t code);

/* By ascending code. NULL past the last. */
const wpr_code *wpr_code_at(size_t index);

#endif
