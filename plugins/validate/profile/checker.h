/* The rules for recording profiles that go beyond the grammar. */
#ifndef ETWKIT_VALIDATE_PROFILE_CHECKER_H
#define ETWKIT_VALIDATE_PROFILE_CHECKER_H

#include <etwkit/check.h>

extern const etwkit_checker validate_profile_checker;

#endif
