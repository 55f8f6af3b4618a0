/* Splits a message into text, escapes and inserts, as Windows' FormatMessage reads it. */
#include <string.h>

#include <etwkit/manifest.h>

#include "base/text.h"

enum {
    INSERT_DIGITS = 2,
    PARAMETER_DIGITS = 9 /* as many as always fit 32 bits */
};

/* Each letter that may follow a percent sign, and at the same place what the two stand for. */
static const char escape_letters[] = "nrtb .!%";
static const char escape_meanings[] = "\n\r\t  .!%";

/* Returns the end of the digits. */
static const char *read_digits(const char *text, size_t most, uint32_t *number)
{
    for (; most > 0 && ek_is_digit(*text); most--, text++) {
        *number = *number * 10 + (uint32_t)(*text - '0');
    }
    return text;
}

/* Each of these takes the start of a piece, and returns its end. */

static const char *read_insert(const char *percent, etwkit_message_piece *piece)
{
    const char *end = read_digits(percent + 1, INSERT_DIGITS, &piece->number);
    piece->kind = ETWKIT_PIECE_INSERT;
    if (*end != '!') {
        return end;
    }
    const char *close = strchr(end + 1, '!');
    if (close == NULL) {
        piece->kind = ETWKIT_PIECE_UNCLOSED;
        return end;
    }
    piece->format = end + 1;
    piece->format_length = (size_t)(close - piece->format);
    return close + 1;
}

static const char *read_escape(const char *percent, etwkit_message_piece *piece)
{
    const char *letter = percent[1] != '\0' ? strchr(escape_letters, percent[1]) : NULL;
    if (letter == NULL) {
        piece->kind = ETWKIT_PIECE_STRAY;
        return percent + 1;
    }
    piece->text = &escape_meanings[letter - escape_letters];
    piece->length = 1;
    return percent + 2;
}

static const char *read_piece(const char *start, etwkit_message_piece *piece)
{
    const char *end = NULL;
    if (start[0] != '%') {
        end = start + strcspn(start, "%");
    } else if (start[1] == '0') {
        piece->kind = ETWKIT_PIECE_END;
        return start + strlen(start);
    } else if (ek_is_digit(start[1])) {
        end = read_insert(start, piece);
    } else if (start[1] == '%' && ek_is_digit(start[2])) {
        piece->kind = ETWKIT_PIECE_PARAMETER;
        end = read_digits(start + 2, PARAMETER_DIGITS, &piece->number);
    } else {
        return read_escape(start, piece);
    }
    piece->length = (size_t)(end - start);
    return end;
}

bool etwkit_message_next(const char **cursor, etwkit_message_piece *piece)
{
    if (**cursor == '\0') {
        return false;
    }
    *piece = (etwkit_message_piece){.kind = ETWKIT_PIECE_TEXT, .text = *cursor};
    *cursor = read_piece(*cursor, piece);
    return true;
}
