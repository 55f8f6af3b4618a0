/* Pairs starts with stops. */
#ifndef ETWKIT_REGIONS_PAIRING_H
#define ETWKIT_REGIONS_PAIRING_H

#include "regions/evaluate/fields.h"

typedef struct region_plan region_plan;

/* One occurrence of a start or a stop. */
typedef struct mark {
    moment at;
    etwkit_side side;
    bool is_usable; /* false if its key or its duration could not be read: it is only counted */
    uint64_t alternatives;
    const char *key;
    size_t key_size;
    const instance *details; /* the name and traits that it gives; NULL to ask the current event */
} mark;

/*
 * The regions whose stops are alike. A stop comes to the group once, and visits only the regions
 * that have a start open under its key.
 */
typedef struct stop_group {
    region_plan *first; /* the only one, unless the stops are all plain Events */
    key_plan key;
    uint64_t stamp; /* the latest event that was a stop */
    uint64_t count; /* of stops */
    uint64_t waiting;

    /* Stops that found starts open, but none with their key, are compared with the latest. */
    key_bytes latest_key;
    uint64_t misses;
    uint64_t *differences; /* for each part of the key */
} stop_group;

typedef struct waiting_room {
    etwkit_map *by_region; /* a queue for each region and key */
    etwkit_map *by_group;  /* the same queues, chained for each group and key */
    struct queue *spare;
} waiting_room;

void roi_pair_start(evaluator *run, region_plan *plan, const mark *start);
void roi_pair_stop(evaluator *run, stop_group *group, const mark *stop);

#endif
