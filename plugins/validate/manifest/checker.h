/* The rules for instrumentation manifests that go beyond the grammar. */
#ifndef ETWKIT_VALIDATE_MANIFEST_CHECKER_H
#define ETWKIT_VALIDATE_MANIFEST_CHECKER_H

#include <etwkit/check.h>

extern const etwkit_checker validate_manifest_checker;

#endif
