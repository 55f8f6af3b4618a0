/* The table behind etwkit_builtin_find. */
#ifndef ETWKIT_CORE_PROFILE_BUILTINS_H
#define ETWKIT_CORE_PROFILE_BUILTINS_H

#include <etwkit/profile.h>

/* In the order of strcmp. */
extern const etwkit_builtin ek_builtins[];
extern const size_t ek_builtin_count;

#endif
