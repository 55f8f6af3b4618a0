/* The pieces that both readable views are written with. */
#ifndef ETWKIT_EXPORT_OUTLINE_H
#define ETWKIT_EXPORT_OUTLINE_H

#include "support/writer.h"

/* Name=value, in quotes if the value needs them. A NULL name gives the value alone. */
void outline_attribute(writer *out, const char *name, const char *value);

/* Values with commas between them, on as many lines as they need. */
typedef struct outline_list {
    writer *out;
    size_t indent; /* of the later lines */
    size_t column; /* where the first value starts */
    bool has_begun;
} outline_list;

void outline_list_add(outline_list *list, const char *value);

#endif
