/* What is known of each system keyword and stack. */
#include "profile/named.h"
#include "profile/system_names.h"

#define ROW(...) {__VA_ARGS__},

static const etwkit_system_keyword keywords[] = {EK_SYSTEM_KEYWORDS(ROW)};
static const etwkit_system_stack stacks[] = {EK_SYSTEM_STACKS(ROW)};

const etwkit_system_keyword *etwkit_system_keyword_find(const char *name)
{
    return EK_FIND_NAMED(keywords, name);
}

const etwkit_system_stack *etwkit_system_stack_find(const char *name)
{
    return EK_FIND_NAMED(stacks, name);
}
