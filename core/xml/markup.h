/*
 * Finds where markup stands in the text, which libxml2 does not say. These functions judge nothing.
 * They are exact on text that the parser accepts, and stop at the closing NUL on any other.
 */
#ifndef ETWKIT_CORE_MARKUP_H
#define ETWKIT_CORE_MARKUP_H

#include "xml/model.h"

/* The offset of the next tag, comment or DOCTYPE at or after `from`. */
uint32_t ek_find_markup(ek_text xml, uint32_t from);

/* The offset just after the next `closing`. */
uint32_t ek_find_end(ek_text xml, uint32_t from, const char *closing);

/* The offset just after a tag's or an attribute's name. */
uint32_t ek_find_name_end(ek_text xml, uint32_t from);

/* Finds the attribute at `*at`, and moves past it. False at the end of the tag. */
bool ek_find_attribute(ek_text xml, uint32_t *at, etwkit_span *name, etwkit_span *value);

/* The offset of the first tag with more than `most` attributes, or the text's length. */
uint32_t ek_find_crowded_tag(ek_text xml, uint64_t most);

#endif
