/* The part of the binary reader that is not inline. */
#include "base/reader.h"

ek_reader ek_take_terminated(ek_reader *reader, size_t unit_size)
{
    ek_reader ahead = *reader;
    size_t length = 0;
    /* Past the end a read gives 0, which ends the loop; the skip below then fails. */
    if (unit_size == 1) {
        while (ek_u8(&ahead) != 0) {
            length += 1;
        }
    } else {
        while (ek_u16(&ahead) != 0) {
            length += 2;
        }
    }
    ek_reader text = ek_take(reader, length);
    if (!ek_skip(reader, unit_size)) {
        ek_reader_fail(&text);
    }
    return text;
}
