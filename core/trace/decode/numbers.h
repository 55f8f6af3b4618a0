/* The input types of fixed width that give a number. They are most fields, so all is inline. */
#ifndef ETWKIT_CORE_DECODE_NUMBERS_H
#define ETWKIT_CORE_DECODE_NUMBERS_H

#include <etwkit/decode.h>

#include "base/reader.h"
#include "base/text.h"

enum {
    EK_POINTER_WIDE = 0xFF
};

static const struct {
    uint8_t width;
    uint8_t kind; /* etwkit_value_kind */
} ek_number_types[] = {
    [ETWKIT_IN_INT8] = {1, ETWKIT_VALUE_SIGNED},
    [ETWKIT_IN_UINT8] = {1, ETWKIT_VALUE_UNSIGNED},
    [ETWKIT_IN_INT16] = {2, ETWKIT_VALUE_SIGNED},
    [ETWKIT_IN_UINT16] = {2, ETWKIT_VALUE_UNSIGNED},
    [ETWKIT_IN_INT32] = {4, ETWKIT_VALUE_SIGNED},
    [ETWKIT_IN_UINT32] = {4, ETWKIT_VALUE_UNSIGNED},
    [ETWKIT_IN_INT64] = {8, ETWKIT_VALUE_SIGNED},
    [ETWKIT_IN_UINT64] = {8, ETWKIT_VALUE_UNSIGNED},
    [ETWKIT_IN_FLOAT] = {4, ETWKIT_VALUE_REAL},
    [ETWKIT_IN_DOUBLE] = {8, ETWKIT_VALUE_REAL},
    [ETWKIT_IN_BOOL32] = {4, ETWKIT_VALUE_BOOLEAN},
    [ETWKIT_IN_POINTER] = {EK_POINTER_WIDE, ETWKIT_VALUE_POINTER},
    [ETWKIT_IN_FILETIME] = {8, ETWKIT_VALUE_FILETIME},
    [ETWKIT_IN_HEX32] = {4, ETWKIT_VALUE_UNSIGNED},
    [ETWKIT_IN_HEX64] = {8, ETWKIT_VALUE_UNSIGNED},
    [ETWKIT_IN_BOOL8] = {1, ETWKIT_VALUE_BOOLEAN},
};

/* 0 for any other type. */
static inline size_t ek_number_width(etwkit_in_type type, size_t pointer_size)
{
    const size_t width = (size_t)type < EK_COUNT(ek_number_types) ? ek_number_types[type].width : 0;
    return width == EK_POINTER_WIDE ? pointer_size : width;
}

static inline uint64_t ek_read_bits(ek_reader *in, size_t width)
{
    switch (width) {
    case 1:
        return ek_u8(in);
    case 2:
        return ek_u16(in);
    case 4:
        return ek_u32(in);
    default:
        return ek_u64(in);
    }
}

static inline void ek_read_number(ek_reader *in, size_t width, etwkit_value *value)
{
    const etwkit_field *field = value->field;
    const etwkit_value_kind kind = (etwkit_value_kind)ek_number_types[field->in_type].kind;
    uint64_t bits = ek_read_bits(in, width);
    if (kind == ETWKIT_VALUE_SIGNED) {
        const uint64_t sign = UINT64_C(1) << (width * 8 - 1);
        bits = (bits ^ sign) - sign;
    } else if (field->out_type == ETWKIT_OUT_PORT && width == 2) {
        bits = (bits & 0xFF) << 8 | bits >> 8; /* it is in network order */
    }
    value->kind = kind;
    value->as.unsigned_number = bits;
    if (field->in_type == ETWKIT_IN_FLOAT) {
        const union {
            uint32_t bits;
            float real;
        } single = {(uint32_t)bits};
        value->as.real = single.real;
    }
}

#endif
