/* The pieces that both readable views are written with. */
#include "export/outline.h"

#include "support/escape.h"

enum {
    LINE_WIDTH = 100
};

void outline_attribute(writer *out, const char *name, const char *value)
{
    const char *quote = value[0] == '\0' || strpbrk(value, " =") != NULL ? "\"" : "";
    if (name != NULL) {
        write_shown(out, name);
        write_char(out, '=');
    }
    write_text(out, quote);
    write_shown(out, value);
    write_text(out, quote);
}

void outline_list_add(outline_list *list, const char *value)
{
    size_t width = shown_width(value, strlen(value));
    if (list->has_begun && list->column + width + strlen(", ,") > LINE_WIDTH) {
        write_text(list->out, ",\n");
        write_repeated(list->out, ' ', list->indent);
        list->column = list->indent;
    } else if (list->has_begun) {
        write_text(list->out, ", ");
        list->column += 2;
    }
    write_shown(list->out, value);
    list->column += width;
    list->has_begun = true;
}
