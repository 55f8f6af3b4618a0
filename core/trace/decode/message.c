/* An event's message, with its inserts filled in. */
#include "trace/decode/decoder.h"

#include <etwkit/manifest.h>

#include <inttypes.h>

enum {
    MAX_INSERT = 99,
    /* Windows stops near this size too. Repeated inserts could otherwise multiply a payload. */
    MAX_MESSAGE_SIZE = 128 * 1024
};

/* Of all that a !format! can ask for, only the base changes what a reader takes a value for. */
static void show_insert(etwkit_decoder *decoder, const etwkit_message_piece *piece,
                        const etwkit_value *value)
{
    const char *type = piece->format_length > 0 ? &piece->format[piece->format_length - 1] : "s";
    if (value->kind == ETWKIT_VALUE_UNSIGNED && (*type == 'x' || *type == 'X')) {
        ek_show_format(decoder, *type == 'x' ? "%" PRIx64 : "%" PRIX64, value->as.unsigned_number);
    } else {
        ek_show_value(decoder, value, ETWKIT_TEXT_MAPPED);
    }
}

static void show_message(etwkit_decoder *decoder, const char *message,
                         const etwkit_value *const *inserts, size_t insert_count)
{
    etwkit_message_piece piece;
    while (etwkit_message_next(&message, &piece) && piece.kind != ETWKIT_PIECE_END) {
        if (decoder->shown.count > MAX_MESSAGE_SIZE) {
            ek_show(decoder, "...");
            return;
        }
        if (piece.kind == ETWKIT_PIECE_INSERT && piece.number - 1 < insert_count) {
            show_insert(decoder, &piece, inserts[piece.number - 1]);
        } else {
            ek_show_bytes(decoder, piece.text, piece.length);
        }
    }
}

etwkit_status etwkit_payload_message(etwkit_decoder *decoder, const etwkit_schema *schema,
                                     const etwkit_payload *payload, const char **text,
                                     size_t *length)
{
    const etwkit_value *inserts[MAX_INSERT];
    size_t count = 0;
    if (schema->message != NULL) {
        for (const etwkit_value *value = payload->first; value != NULL && count < MAX_INSERT;
             value = value->next) {
            inserts[count++] = value;
        }
        show_message(decoder, schema->message, inserts, count);
    }
    const etwkit_status status = ek_show_end(decoder, text, length);
    if (schema->message == NULL) {
        *text = NULL;
    }
    return status;
}
