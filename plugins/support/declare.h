/* Shorthand for a plugin's static descriptors. */
#ifndef ETWKIT_SUPPORT_DECLARE_H
#define ETWKIT_SUPPORT_DECLARE_H

#include <etwkit/plugin.h>

/* A list that ends in NULL: LIST(char, "text", "json"), LIST(etwkit_command, &show) */
#define LIST(type, ...) ((const type *const[]){__VA_ARGS__, NULL})

#define OPTION(...) (&(const etwkit_option){.size = sizeof(etwkit_option), __VA_ARGS__})

#endif
