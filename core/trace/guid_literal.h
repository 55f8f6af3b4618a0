/* A GUID as an initializer, from the five groups of its text. */
#ifndef ETWKIT_CORE_TRACE_GUID_LITERAL_H
#define ETWKIT_CORE_TRACE_GUID_LITERAL_H

#include <stdint.h>

#define EK_BYTE(value, n) (uint8_t)((uint64_t)(value) >> 8 * (n)&0xFF)

#define EK_GUID(a, b, c, d, e)                                                                     \
    {                                                                                              \
        {                                                                                          \
            EK_BYTE(a, 0), EK_BYTE(a, 1), EK_BYTE(a, 2), EK_BYTE(a, 3), EK_BYTE(b, 0),             \
                EK_BYTE(b, 1), EK_BYTE(c, 0), EK_BYTE(c, 1), EK_BYTE(d, 1), EK_BYTE(d, 0),         \
                EK_BYTE(e, 5), EK_BYTE(e, 4), EK_BYTE(e, 3), EK_BYTE(e, 2), EK_BYTE(e, 1),         \
                EK_BYTE(e, 0)                                                                      \
        }                                                                                          \
    }

#endif
