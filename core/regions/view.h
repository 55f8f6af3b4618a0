/* What the files of the regions view share. */
#ifndef ETWKIT_CORE_REGIONS_VIEW_H
#define ETWKIT_CORE_REGIONS_VIEW_H

#include <etwkit/memory.h>
#include <etwkit/regions.h>

struct etwkit_regions {
    etwkit_pool *pool;
    ETWKIT_VECTOR(etwkit_region *) all;
    const etwkit_region **ordered;
    etwkit_map *by_guid;
};

/* Reads all but a region's identity and place. References resolve, so all must be listed first. */
void ek_region_read_parts(const etwkit_regions *regions, etwkit_region *region);

/* Sets `ordered` and marks the cycles, once all parts are read. Returns the steps taken. */
uint64_t ek_regions_order(etwkit_regions *regions);

#endif
