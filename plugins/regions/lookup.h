/* Finds the region that a budget names. */
#ifndef ETWKIT_REGIONS_LOOKUP_H
#define ETWKIT_REGIONS_LOOKUP_H

#include <etwkit/plugin.h>

#include "regions/results.h"

/* NULL if none fits `name`, or several do. The user has then been told what is wrong with `budget`.
 */
const region *roi_look_up(const etwkit_host *host, const results *listed, const char *name,
                          const char *budget);

#endif
